"""What a referee knows of one game: its rules, and how it looks on the canvas."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

DRAW = 0

Cell = tuple[int, int]


class Expected(NamedTuple):
    """An asset, at its offset from the key asset."""

    name: str
    x: int
    y: int
    look: str
    """Its text, or its picture's name."""
    route: str = ""
    """What its webhook calls, or its link opens."""


class Frame(NamedTuple):
    status_y: int
    seat_x: int
    seat_y: int
    seat_picture: str
    """With {} for the seat's number, or for its mark."""
    marks: str = "12"

    def beside(self, seat: int, below: int) -> tuple[int, int]:
        return -self.seat_x if seat == 1 else self.seat_x, self.seat_y + below


@dataclass(frozen=True)
class Game(ABC):
    id: ClassVar[str]
    options: ClassVar[Mapping[str, str]] = {}
    buttons: ClassVar[int]
    how_to_click: ClassVar[str]
    frame: ClassVar[Frame]
    either_may_open: ClassVar[bool] = False

    turn: int = 1
    moves: tuple[tuple[int, dict[str, Any]], ...] = ()
    """Each with its seat, in the form that the game's page in docs/games gives."""
    owners: Mapping[Cell, int] = field(default_factory=dict)
    """The seat of each piece, oldest first."""
    held: tuple[int, ...] = ()
    """The buttons pressed so far, of a move that takes several."""

    @property
    @abstractmethod
    def result(self) -> int | None:
        """The winner's seat or DRAW, once the game is over."""

    @abstractmethod
    def press(self, button: int) -> Self | None:
        """What a press by the player to move leads to, or None if it is against the rules."""

    @abstractmethod
    def assets(self) -> Iterator[Expected]:
        """The board, its buttons, and all that is on them."""

    def stopped_assets(self) -> Iterator[Expected]:
        """Those of a game that was given up or claimed: the position stays, and nothing invites a move."""
        for asset in self.assets():
            if asset.name != "hint":
                yield asset._replace(look=re.sub(r"playable-\d", "empty", asset.look))

    def notice(self, names: Mapping[int, str]) -> str:
        """What the status says before whose turn it is."""
        return ""

    def sensible_buttons(self) -> list[int]:
        """Lawful presses that bring the end nearer."""
        return [button for button in range(self.buttons) if self.press(button)]

    def after_move(self, move: dict[str, Any]) -> Self | None:
        """What the presses that make this move lead to, or None if no lawful ones do."""
        for pressed in filter(None, map(self.press, range(self.buttons))):
            if pressed.moves == (*self.moves, (self.turn, move)):
                return pressed
            if len(pressed.held) > len(self.held) and (found := pressed.after_move(move)):
                return found
        return None

    def _moved(self, move: dict[str, Any], **changes: Any) -> Self:
        return replace(self, **{"turn": 3 - self.turn, "moves": (*self.moves, (self.turn, move)), **changes})

    def _score(self, seat: int) -> int:
        return list(self.owners.values()).count(seat)

    def _scores(self) -> Iterator[Expected]:
        for seat in (1, 2):
            yield Expected("scoreText", *self.frame.beside(seat, 110), str(self._score(seat)))

    def _leader(self) -> int:
        return DRAW if self._score(1) == self._score(2) else max((1, 2), key=self._score)


def lined_up(owners: Mapping[Cell, int], length: int) -> set[Cell]:
    """The cells in any straight line of so many pieces of one seat."""
    lines = [
        [(x + step * across, y + step * up) for step in range(length)]
        for x, y in owners
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    ]
    return {cell for line in lines if len({owners.get(cell) for cell in line}) == 1 for cell in line}
