"""Reversi on 6 × 6. A cell is a row and a column, from the top left."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import ClassVar, Self

from soak.referees.game import Cell, Expected, Frame, Game

SIZE = 6
CELLS = [divmod(button, SIZE) for button in range(SIZE * SIZE)]
_DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


@dataclass(frozen=True)
class Reversi(Game):
    id = "reversi"
    options: ClassVar[Mapping[str, str]] = {"size": str(SIZE)}
    buttons = len(CELLS)
    how_to_click = "Click a square with a dot on it to put your disc there. The dots show where you can go."
    frame = Frame(-598, 344, -374, "reversi-disc-{}.png")

    owners: Mapping[Cell, int] = field(default_factory=lambda: {(2, 3): 1, (3, 2): 1, (2, 2): 2, (3, 3): 2})
    passed: int | None = None
    """Who has had to pass, until they move again."""

    @property
    def result(self) -> int | None:
        return None if self._flips else self._leader()

    def press(self, button: int) -> Self | None:
        row, column = cell = CELLS[button]
        if cell not in self._flips:
            return None
        after = self._moved(
            {"row": row, "column": column},
            owners={**self.owners, **dict.fromkeys([cell, *self._flips[cell]], self.turn)},
            passed=None if self.passed == self.turn else self.passed,
        )
        return after if after._flips else replace(after, turn=self.turn, passed=after.turn)

    def sensible_buttons(self) -> list[int]:
        return [CELLS.index(cell) for cell in self._flips]

    def notice(self, names: Mapping[int, str]) -> str:
        if self.passed == self.turn:
            return f"{names[3 - self.turn]} moved again while {names[self.turn]} could not."
        return f"{names[self.passed]} had no move and passed." if self.passed else ""

    def assets(self) -> Iterator[Expected]:
        yield Expected("board", 0, -314, f"reversi-board-{SIZE}.png")
        looks = dict.fromkeys(self._flips, f"playable-{self.turn}")
        looks |= {cell: f"disc-{seat}" for cell, seat in self.owners.items()}
        for button, cell in enumerate(CELLS):
            picture = f"reversi-{looks.get(cell, 'empty')}.png"
            yield Expected("selector", *_centre(cell), picture, f"click/{button}")
        for _, move in self.moves[-1:]:
            yield Expected("lastMove", *_centre((move["row"], move["column"])), "reversi-last-move.png")
        yield from self._scores()

    @cached_property
    def _flips(self) -> dict[Cell, list[Cell]]:
        """What a disc would flip, for each cell where the player to move may put one."""
        flips: dict[Cell, list[Cell]] = {}
        for cell, (down, across) in product([cell for cell in CELLS if cell not in self.owners], _DIRECTIONS):
            line, at = [], cell
            while self.owners.get(at := (at[0] + down, at[1] + across)) == 3 - self.turn:
                line.append(at)
            if line and at in self.owners:
                flips.setdefault(cell, []).extend(line)
        return flips


def _centre(cell: Cell) -> tuple[int, int]:
    return -175 + 70 * cell[1], -489 + 70 * cell[0]
