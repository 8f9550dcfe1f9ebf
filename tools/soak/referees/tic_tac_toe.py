"""Classic Tic-Tac-Toe. A cell is a row and a column, from the top left."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from soak.referees.game import DRAW, Cell, Expected, Frame, Game, lined_up


class TicTacToe(Game):
    id = "tic-tac-toe"
    buttons = 9
    how_to_click = "Click an empty square to put your X or O there."
    frame = Frame(-560, 320, -400, "tic-tac-toe-seat-{}.png", marks="xo")
    either_may_open = True

    @cached_property
    def result(self) -> int | None:
        if lined_up(self.owners, 3):
            return 3 - self.turn
        return DRAW if len(self.owners) == self.buttons else None

    def press(self, button: int) -> Self | None:
        row, column = cell = divmod(button, 3)
        if cell in self.owners:
            return None
        return self._moved({"row": row, "column": column}, owners={**self.owners, cell: self.turn})

    def assets(self) -> Iterator[Expected]:
        yield Expected("board", 0, -295, "tic-tac-toe-board.png")
        for button in range(self.buttons):
            cell = divmod(button, 3)
            mark = ("empty", "x", "o")[self.owners.get(cell, 0)]
            yield Expected("selector", *_centre(cell), f"tic-tac-toe-{mark}.png", f"click/{button}")
        for cell in list(self.owners)[-1:]:
            yield Expected("lastMove", *_centre(cell), "tic-tac-toe-last-move.png")
        for cell in lined_up(self.owners, 3):
            yield Expected("winningLine", *_centre(cell), "tic-tac-toe-winning-line.png")


def _centre(cell: Cell) -> tuple[int, int]:
    return 130 * (cell[1] - 1), -295 + 130 * (cell[0] - 1)
