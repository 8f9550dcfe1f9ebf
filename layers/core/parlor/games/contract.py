"""What every game is: pure rules, which know nothing of Topia, HTTP or storage."""

import dataclasses
import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from parlor.errors import Conflict
from parlor.games.layout import Layout
from parlor.games.options import Option, Options
from parlor.games.seats import SEATS, Seat

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")
JsonObject = dict[str, Any]
Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


class MalformedMove(Conflict):
    """JSON that is no move of this game, in any position."""

    code = "bad_cell"


class IllegalMove(Conflict):
    """A move that this seat may not make now. `message` tells the player why."""

    code = "illegal_move"


class OffBoard(IllegalMove):
    code = "bad_cell"
    message = "That is off the board."


@dataclass(frozen=True)
class Status:
    kind: Literal["playing", "won", "draw"]
    winner: Seat | None = None


PLAYING = Status("playing")
DRAW = Status("draw")


def won(seat: Seat) -> Status:
    return Status("won", seat)


def decided_by(lead: int) -> Status:
    """The end of a game of points, from seat 1's points less seat 2's."""
    return won(1 if lead > 0 else 2) if lead else DRAW


@dataclass(frozen=True)
class Seo:
    """The copy of a game's own web page, as plain text."""

    title: str
    description: str
    intro: str = ""
    rules: tuple[str, ...] = ()
    faq: tuple[tuple[str, str], ...] = ()


class Game(ABC, Generic[StateT, MoveT]):
    """States and moves are immutable and compare by value: frozen dataclasses serve well."""

    id: str
    name: str
    blurb: str
    category: str
    icon: str
    seo: Seo
    options: tuple[Option, ...] = ()
    rules_version: int = 1
    """Raise it when a stored seed and moves would lead to another state. A match keeps its own version."""
    earlier_rules: "tuple[Game[Any, Any], ...]" = ()
    """This game under each earlier `rules_version`, for the matches that began under one."""

    @abstractmethod
    def create_initial_state(self, seed: str, options: Options) -> StateT:
        """All chance comes from `seed`, which is secret. `options` come from `normalize_options`."""

    @abstractmethod
    def current_seat(self, state: StateT) -> Seat | None:
        """Who must move. None when both may, and when the game is over."""

    @abstractmethod
    def parse_move(self, data: object) -> MoveT:
        """Read any JSON value as a move, or raise MalformedMove."""

    def format_move(self, move: MoveT) -> JsonObject:
        """The JSON that `parse_move` reads as this move. Matches are stored in it."""
        data: JsonObject = _as_json(move)
        return data

    @abstractmethod
    def legal_moves(self, state: StateT, seat: Seat) -> Sequence[MoveT]:
        """Empty when the seat may not move, and where the moves are too many to list."""

    def validate_move(self, state: StateT, move: MoveT, seat: Seat) -> None:
        """Raise IllegalMove, unless this seat may make this move now."""
        if self.get_status(state).kind != "playing":
            raise IllegalMove("The game is over.", code="not_playing")
        if seat not in SEATS or self.current_seat(state) not in (seat, None):
            raise IllegalMove("It is not your turn.", code="not_your_turn")
        self.check_move(state, move, seat)

    def check_move(self, state: StateT, move: MoveT, seat: Seat) -> None:
        """The game's own part of `validate_move`. Override it to tell the player why a move is illegal."""
        if move not in self.legal_moves(state, seat):
            raise IllegalMove("That move is not allowed.")

    @abstractmethod
    def apply_move(self, state: StateT, move: MoveT, seat: Seat) -> StateT:
        """The state after a move that `validate_move` has accepted."""

    @abstractmethod
    def get_status(self, state: StateT) -> Status: ...

    @abstractmethod
    def redact_for(self, state: StateT, seat: Seat | None) -> JsonObject:
        """What this seat may see, or a spectator for None. State leaves the server in no other way."""

    def end_early(self, state: StateT, winner: Seat) -> StateT:
        """The state to show after a resignation or a claim. A game with secrets gives one that shows them."""
        return state

    def explain_ending(self, state: StateT, names: Mapping[Seat, str]) -> str | None:
        """Why the rules have ended the game, in a sentence that anyone may read."""
        return None

    def get_bot_move(self, state: StateT, seat: Seat, level: Level) -> MoveT | None:
        """A legal move, chosen from what the seat may see. None when the seat has nothing to do."""
        return None

    def layout(self, options: Options) -> Layout[StateT, MoveT] | None:
        """How it stands on a Topia canvas, which everyone sees. With None it is played in the drawer."""
        return None

    def describe_score(self, shown: JsonObject, seat: Seat) -> str:
        """For a canvas without a layout: a seat's score in about 15 letters, from a spectator's view."""
        return ""

    @property
    def has_bot(self) -> bool:
        return type(self).get_bot_move is not Game.get_bot_move

    @property
    def folder(self) -> Path:
        """Where the game's pictures and web board are."""
        return Path(inspect.getfile(type(self))).parent


def legal_json(game: Game[StateT, MoveT], state: StateT, seat: Seat | None) -> list[JsonObject]:
    """A view's `legal`: the moves that its viewer may make now. A spectator has none."""
    return [game.format_move(move) for move in game.legal_moves(state, seat)] if seat else []


def _as_json(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        fields = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
        return {field.name: _as_json(item) for field, item in fields if item != field.default}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value
