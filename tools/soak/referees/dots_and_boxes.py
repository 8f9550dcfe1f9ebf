"""Dots & Boxes on 3 × 3. A cell is a row and a column of a grid on which dots, lines and boxes alternate."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, ClassVar, Self

from soak.referees.game import Cell, Expected, Frame, Game

SIZE = 3
LINES = [(y, x) for y in range(2 * SIZE + 1) for x in range(2 * SIZE + 1) if (y + x) % 2]
SIDES = {
    (y, x): {"top": (y - 1, x), "bottom": (y + 1, x), "left": (y, x - 1), "right": (y, x + 1)}
    for y, x in product(range(1, 2 * SIZE, 2), repeat=2)
}
"""Each box's lines."""


@dataclass(frozen=True)
class DotsAndBoxes(Game):
    id = "dots-and-boxes"
    options: ClassVar[Mapping[str, str]] = {"size": f"{SIZE}x{SIZE}"}
    buttons = len(LINES)
    how_to_click = "Click the gap between two dots to draw a line there."
    frame = Frame(-538, 314, -344, "dots-and-boxes-box-{}.png")

    lines: tuple[Cell, ...] = ()
    """One for each move."""

    @property
    def result(self) -> int | None:
        return self._leader() if len(self.lines) == len(LINES) else None

    def press(self, button: int) -> Self | None:
        if (line := LINES[button]) in self.lines:
            return None
        lines = (*self.lines, line)
        closed = [box for box in SIDES if box not in self.owners and set(SIDES[box].values()) <= set(lines)]
        return self._moved(
            _as_move(line),
            lines=lines,
            owners={**self.owners, **dict.fromkeys(closed, self.turn)},
            turn=self.turn if closed else 3 - self.turn,
        )

    def sensible_buttons(self) -> list[int]:
        return [button for button, line in enumerate(LINES) if line not in self.lines]

    def notice(self, names: Mapping[int, str]) -> str:
        goes_again = self.moves and self.moves[-1][0] == self.turn
        return f"{names[self.turn]} closed a box and goes again." if goes_again else ""

    def assets(self) -> Iterator[Expected]:
        yield Expected("board", 0, -284, f"dots-and-boxes-board-{SIZE}.png")
        looks = {line: str(seat) for line, (seat, _) in zip(self.lines, self.moves, strict=True)}
        for button, line in enumerate(LINES):
            picture = _picture(line, looks.get(line, "free"))
            yield Expected("selector", *_centre(line), picture, f"click/{button}")
        for box, seat in self.owners.items():
            yield Expected("claimedSpace", *_centre(box), f"dots-and-boxes-box-{seat}.png")
        for line in self.lines[-1:]:
            yield Expected("lastMove", *_centre(line), _picture(line, "last"))
        yield from self._scores()


def _as_move(line: Cell) -> dict[str, Any]:
    """A line is named from the first box that it borders, in reading order."""
    return next(
        {"row": y // 2, "column": x // 2, "side": side}
        for (y, x), sides in SIDES.items()
        for side in sides
        if sides[side] == line
    )


def _picture(line: Cell, look: str) -> str:
    return f"dots-and-boxes-{'down' if line[0] % 2 else 'across'}-{look}.png"


def _centre(cell: Cell) -> tuple[int, int]:
    return 52 * (cell[1] - SIZE), -284 + 52 * (cell[0] - SIZE)
