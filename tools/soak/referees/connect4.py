"""Classic Connect 4. A cell is a column and a row, from the bottom left."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from soak.referees.game import DRAW, Cell, Expected, Frame, Game, lined_up

COLUMNS, ROWS = 7, 6


class Connect4(Game):
    id = "connect-4"
    buttons = COLUMNS
    how_to_click = "Click the arrow above a column to drop your piece into it."
    frame = Frame(-675, 400, -500, "player{}.png")
    either_may_open = True

    @cached_property
    def result(self) -> int | None:
        if lined_up(self.owners, 4):
            return 3 - self.turn
        return DRAW if len(self.owners) == COLUMNS * ROWS else None

    def press(self, button: int) -> Self | None:
        row = sum(column == button for column, _ in self.owners)
        if row == ROWS:
            return None
        return self._moved({"column": button}, owners={**self.owners, (button, row): self.turn})

    def sensible_buttons(self) -> list[int]:
        """Each player fills a column, so that games are short."""
        return [self.turn] if self.press(self.turn) else super().sensible_buttons()

    def assets(self) -> Iterator[Expected]:
        yield Expected("board", 0, -300, "board.png")
        for column in range(COLUMNS):
            yield Expected("selector", 85 * (column - 3), -625, "selector.png", f"click/{column}")
        for cell, seat in self.owners.items():
            yield Expected("claimedSpace", *_centre(cell), f"player{seat}.png")
        for cell in list(self.owners)[-1:]:
            yield Expected("lastMove", *_centre(cell), "last-move.png")
        for cell in lined_up(self.owners, 4):
            yield Expected("winningLine", *_centre(cell), "winning-line.png")


def _centre(cell: Cell) -> tuple[int, int]:
    return 85 * (cell[0] - 3), -130 - 70 * cell[1]
