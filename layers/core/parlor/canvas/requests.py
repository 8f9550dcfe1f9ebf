"""What a door brings to a board: who is calling, and what they ask."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from parlor.games import Seat
from parlor.match import Player
from parlor.match.commands import Command, Sit
from parlor.names import shown
from parlor.store.board_format import Board, Presence
from parlor.store.results import PROFILE_PREFIX

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Press:
    """One of the layout's buttons. A move may take several."""

    button: int
    arrived_at: float


@dataclass(frozen=True)
class PlayBot:
    """Seat the bot, at the board's level."""


@dataclass(frozen=True)
class ResetBoard:
    """Clear the board or build it, with these options as an admin typed them. None keeps the board's."""

    options: Mapping[str, str] | None


@dataclass(frozen=True)
class ClearBoard:
    """From the Admin tab: free the seats, with no result and no rebuild."""


@dataclass(frozen=True)
class SetUp:
    """From the Admin tab: clear the board, and give it these options until the key asset's URL changes."""

    options: Mapping[str, str]
    url_options: Mapping[str, str] | None
    """Those in that URL now. None if Topia will not say."""


@dataclass(frozen=True)
class Chosen:
    """A command from a page, which sends it again if no reply comes. It counts once."""

    command: Command | PlayBot
    seen: int | None = None
    """The version in which it was chosen."""


BoardRequest = Press | PlayBot | ResetBoard | ClearBoard | SetUp | Sit | Chosen
"""To sit down again after a game asks for a rematch."""


@dataclass(frozen=True)
class Caller:
    """Who is calling, as Topia vouches."""

    name: str
    """Blank if Topia did not say."""
    presence: Presence
    is_admin: bool = False
    visit: str = ""
    """A keyed digest of their nonce."""
    has_secrets: bool = False
    """Whether the board's game may have any."""

    @cached_property
    def player(self) -> Player:
        return shown(Player(self.ids[-1 if self.has_secrets else 0], self.name[:MAX_NAME_LENGTH]))

    @property
    def ids(self) -> list[str]:
        """A seat belongs to the profile. A guest's visitor id can be inherited, so secrets need the visit."""
        if profile_id := self.presence.profile_id:
            return [PROFILE_PREFIX + profile_id]
        return [guest := f"guest:{self.presence.visitor_id}", f"{guest}:{self.visit}"]

    def seat_at(self, board: Board) -> Seat | None:
        return board.match.seat_of(self.player.id)


def asks_for(asked: BoardRequest, *kinds: type) -> bool:
    """Whether it is one of these, from either door."""
    return isinstance(asked.command if isinstance(asked, Chosen) else asked, kinds)
