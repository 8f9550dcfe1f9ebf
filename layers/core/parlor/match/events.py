"""What a command made happen. Results, analytics, particles and spreadsheet rows follow from these."""

from dataclasses import dataclass

from parlor.games import Seat
from parlor.match.match import Match, Outcome


@dataclass(frozen=True)
class Seated:
    """A person took a seat."""

    seat: Seat


@dataclass(frozen=True)
class Unseated:
    """A seat was emptied for someone else."""

    seat: Seat


@dataclass(frozen=True)
class Started:
    """The second seat was filled, by a person or the bot."""


@dataclass(frozen=True)
class Moved:
    seat: Seat


@dataclass(frozen=True)
class Finished:
    match: Match
    """As it ended. The same command may go on to replace it."""
    outcome: Outcome


@dataclass(frozen=True)
class Restarted:
    """The same players began another game."""


@dataclass(frozen=True)
class Cleared:
    """The seats and the board were emptied."""


Event = Seated | Unseated | Started | Moved | Finished | Restarted | Cleared
