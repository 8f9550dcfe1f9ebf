"""What a room and a board both keep beside their match: the score so far, and which commands are stale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from parlor.games import Seat
from parlor.match import Match, Outcome, errors
from parlor.match.commands import Command, Here, Rematch, Restart
from parlor.match.events import Cleared, Event, Finished, Moved, Restarted, Unseated


@dataclass(frozen=True)
class Series:
    wins: tuple[int, int] = (0, 0)
    draws: int = 0

    def after(self, outcome: Outcome) -> Self:
        winner, (first, second) = outcome.winner, self.wins
        return replace(
            self, wins=(first + (winner == 1), second + (winner == 2)), draws=self.draws + (winner is None)
        )


@dataclass(frozen=True)
class FinishedGame:
    match: Match
    """Without its players, who are the present match's."""
    round: int
    version: int

    @classmethod
    def of(cls, match: Match, round_number: int, version: int) -> Self:
        return cls(replace(match, players=(None, None), left=()), round_number, version)


@dataclass(frozen=True, kw_only=True)
class Sitting:
    match: Match
    round: int = 0
    fresh_from: tuple[int, int] = (1, 1)
    """For each seat, the oldest version from which it may still move."""
    series: Series = Series()
    previous: FinishedGame | None = None
    """The last game that finished, which is `match` until another begins."""
    started_by: Seat | None = None
    """Who asked for this round."""
    extended_in: int = 0
    """The version that last started a wait again."""

    def is_already_done(self, command: Command, seat: Seat, seen: int | None) -> bool:
        """So that a resend, or both players asking at once, counts once."""
        match = self.match
        match command:
            case Here():
                return seen is not None and seen < self.extended_in
            case Rematch(_, game_id, options):
                is_begun = bool(self.started_by) and match.is_full and not match.is_over
                return is_begun and seat not in match.movers and match.is_of(game_id, options)
            case Restart():
                return match.is_unplayed
        return False

    def require_fresh(self, seat: Seat, seen: int | None, version: int) -> None:
        """`seen` is the version in which a command was chosen."""
        if seen is not None and not self.fresh_from[seat - 1] <= seen <= version:
            raise errors.StaleVersion

    def after(self, before: Match, events: Sequence[Event], seat: Seat | None, version: int) -> Self:
        """Catch up with the match, which this seat's command has just changed, to make this version."""
        new = replace(self, extended_in=version) if self.match.extensions > before.extensions else self
        if not events:  # Such as a name or a leaving, which makes nobody's move stale.
            return new
        for event in events:
            match event:
                case Finished(ended, outcome) if outcome.counts:
                    previous = FinishedGame.of(ended, new.round, version)
                    new = replace(new, series=new.series.after(outcome), previous=previous)
                case Restarted():
                    new = replace(new, round=new.round + 1, started_by=seat)
                case Unseated() | Cleared():
                    new = replace(new, series=Series(), previous=None, started_by=None)
        first, fresh_from = events[0], (version, version)
        if isinstance(first, Moved) and before.turn is None:
            # Both could move, so the opponent's move may be on its way, and must count too.
            fresh_from = (version, new.fresh_from[1]) if first.seat == 1 else (new.fresh_from[0], version)
        return replace(new, fresh_from=fresh_from)
