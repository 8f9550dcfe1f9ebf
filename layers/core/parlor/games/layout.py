"""How a game stands on a canvas, as plain data. Positions are centres, from the key asset, with y down."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, Self, TypeVar

from parlor.games.seats import Seat

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


class Part(StrEnum):
    """Every unique name that Parlor gives to an asset. It touches no asset of another name."""

    # A layout draws these.
    BOARD = "board"
    BUTTON = "selector"
    PIECE = "claimedSpace"
    LAST_MOVE = "lastMove"
    WINNING_LINE = "winningLine"
    HINT = "hint"
    SCORE = "scoreText"
    # Parlor draws these, where the layout's frame says.
    STATUS = "gameText"
    SEAT_1 = "player1"
    SEAT_2 = "player2"
    LABEL_1 = "player1Text"
    LABEL_2 = "player2Text"
    CROWN = "crown"
    BOT_BUTTON = "botButton"
    REMATCH = "rematchText"
    HELP = "helpText"
    STANDINGS = "standings"
    MENU = "menu"


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class Sprite:
    part: Part
    picture: str
    """The name of a file in a `pictures` folder."""
    at: Point
    top: bool = False
    """The top layer covers the bottom one. Within a layer, the greater `at.y + lift` is in front."""
    lift: int = 0
    button: int | None = None
    """The number that a click on it sends to `Layout.press`."""


@dataclass(frozen=True)
class Caption:
    part: Part
    text: str
    at: Point
    size: int = 20
    width: int = 150


@dataclass(frozen=True)
class Frame:
    """Where the things that every game has stand around the board."""

    centre: Point
    status_y: int
    seat_x: int
    """Seat 1's button is this far to the left of the key asset, and seat 2's as far to the right."""
    seat_y: int
    seat_pictures: tuple[str, str]

    @classmethod
    def around(cls, width: int, seat_pictures: tuple[str, str]) -> Self:
        """For a square board of this width, which stands just above the key asset."""
        half = width // 2
        middle = -80 - half
        return cls(Point(0, middle), middle - half - 50, half + 110, middle - 60, seat_pictures)

    def beside(self, seat: Seat, below: int = 0) -> Point:
        """A point under a seat's button. Its label is 70 below it and its crown 80 above; 110 is free."""
        return Point(-self.seat_x if seat == 1 else self.seat_x, self.seat_y + below)


@dataclass(frozen=True)
class Held:
    """The presses so far of a move that takes several, such as a piece that has been picked up."""

    buttons: tuple[int, ...] = ()


class Layout(ABC, Generic[StateT, MoveT]):
    frame: Frame
    buttons: int
    """How many buttons there are. They are numbered from 0."""
    either_may_open = False
    """Whether the first game on a board is opened by whoever clicks first, and not by seat 1."""
    how_to_click: str = "On your turn, click the big board to make your move."
    """How to make a move on the canvas, in a sentence or two that a child of eight can follow."""

    @abstractmethod
    def draw(self, state: StateT, held: Held) -> Iterable[Sprite | Caption]:
        """The board, every button and all that is on them. No two may share both part and position.

        A button keeps its position in every state, so that its webhook lasts. Its picture may change.
        """

    def draw_stopped(self, state: StateT) -> Iterable[Sprite | Caption]:
        """The position of a game that was given up or claimed, with nothing that invites a move."""
        return (thing for thing in self.draw(state, Held()) if thing.part != Part.HINT)

    @abstractmethod
    def press(self, state: StateT, seat: Seat, button: int, held: Held) -> MoveT | Held:
        """The move that a press completes, or what is held after it. May raise IllegalMove."""

    def notice(self, state: StateT, names: Mapping[Seat, str]) -> str:
        """A sentence to show before whose turn it is, such as that a player had to pass."""
        return ""
