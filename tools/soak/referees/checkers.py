"""English draughts. A cell is a row and a column, from the top left, where seat 1 starts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, product
from typing import Self

from soak.referees.game import DRAW, Cell, Expected, Frame, Game

CELLS = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2]
"""The dark squares, by button."""
QUIET_MOVES = 80

Path = tuple[Cell, ...]


@dataclass(frozen=True)
class Checkers(Game):
    id = "checkers"
    buttons = len(CELLS)
    how_to_click = (
        "Click one of your pieces, then click the square where it should land. "
        "If it can jump again, click the next square too."
    )
    frame = Frame(-738, 414, -444, "checkers-man-{}.png")

    owners: Mapping[Cell, int] = field(
        default_factory=lambda: dict.fromkeys(CELLS[:12], 1) | dict.fromkeys(CELLS[-12:], 2)
    )
    kings: frozenset[Cell] = frozenset()
    quiet: tuple[object, ...] = ()
    """The earlier arrangements, since the last capture or move of a man."""

    @cached_property
    def result(self) -> int | None:
        if not self._paths:
            return 3 - self.turn
        return DRAW if self.quiet.count(self._arrangement) == 2 or len(self.quiet) == QUIET_MOVES else None

    def press(self, button: int) -> Self | None:
        cell, path = CELLS[button], self._held_path
        if (*path, cell) in self._paths:
            return self._played((*path, cell))
        if cell in self._next_cells(path):
            return replace(self, held=(*self.held, button))
        if path and cell in (path[0], path[-1]):
            return replace(self, held=())
        return replace(self, held=(button,)) if cell in self._next_cells(()) else None

    def sensible_buttons(self) -> list[int]:
        """Seat 2 offers its pieces and seat 1 does not, so that games are short."""
        steps = len(self.held)
        paths = [path for path in self._paths if path[:steps] == self._held_path]
        best = [path for path in paths if self._played(path)._must_jump == (self.turn == 2)]
        return [CELLS.index(path[steps]) for path in best or paths]

    def notice(self, names: Mapping[int, str]) -> str:
        return f"{names[self.turn]} must jump." if self._must_jump else ""

    def assets(self) -> Iterator[Expected]:
        yield Expected("board", 0, -384, "checkers-board.png")
        looks = {cell: f"{'king' if cell in self.kings else 'man'}-{s}" for cell, s in self.owners.items()}
        if path := self._held_path:
            looks[path[-1]] = looks.pop(path[0])
            looks |= dict.fromkeys(self._next_cells(path), "landing")
        for button, cell in enumerate(CELLS):
            picture = f"checkers-{looks.get(cell, 'empty')}.png"
            yield Expected("selector", *_centre(cell), picture, f"click/{button}")
        hints = set(path) or (self._next_cells(()) if self._must_jump and self.result is None else set())
        for cell in hints:
            yield Expected("hint", *_centre(cell), "checkers-held.png" if path else "checkers-must-jump.png")
        for square in {square for _, move in self.moves[-1:] for square in move["path"]}:
            yield Expected("lastMove", *_centre(CELLS[square - 1]), "checkers-last-move.png")

    def _played(self, path: Path) -> Self:
        start, end, taken = path[0], path[-1], _jumped(path)
        owners = {cell: seat for cell, seat in self.owners.items() if cell not in (start, *taken)}
        is_king = start in self.kings or end[0] == (7 if self.turn == 1 else 0)
        return self._moved(
            {"path": [CELLS.index(cell) + 1 for cell in path]},
            owners=owners | {end: self.turn},
            kings=self.kings - {start, *taken} | ({end} if is_king else set()),
            quiet=(*self.quiet, self._arrangement) if start in self.kings and not taken else (),
            held=(),
        )

    @cached_property
    def _paths(self) -> list[Path]:
        """Every lawful move."""
        own = [cell for cell, seat in self.owners.items() if seat == self.turn]
        jumps = [path for cell in own for path in self._jumps((cell,)) if len(path) > 1]
        return jumps or [(cell, to) for cell in own for to in self._landings((cell,), 1)]

    def _jumps(self, path: Path) -> list[Path]:
        """Every way in which a piece that has come so far can jump on to the end."""
        longer = [
            (*path, to)
            for to in self._landings(path, 2)
            for over in _jumped((path[-1], to))
            if self.owners.get(over) == 3 - self.turn and over not in _jumped(path)
        ]
        return [whole for each in longer for whole in self._jumps(each)] or [path]

    def _landings(self, path: Path, distance: int) -> list[Cell]:
        downs = (1, -1) if path[0] in self.kings else (1,) if self.turn == 1 else (-1,)
        row, column = path[-1]
        cells = [(row + distance * down, column + distance * side) for down, side in product(downs, (1, -1))]
        return [cell for cell in cells if cell in CELLS and (cell not in self.owners or cell == path[0])]

    def _next_cells(self, start: Path) -> set[Cell]:
        return {path[len(start)] for path in self._paths if path[: len(start)] == start}

    @property
    def _must_jump(self) -> bool:
        return any(map(_jumped, self._paths))

    @property
    def _held_path(self) -> Path:
        return tuple(CELLS[button] for button in self.held)

    @property
    def _arrangement(self) -> object:
        return self.turn, self.owners, self.kings


def _jumped(path: Path) -> list[Cell]:
    return [((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in pairwise(path) if abs(a[0] - b[0]) == 2]


def _centre(cell: Cell) -> tuple[int, int]:
    return -245 + 70 * cell[1], -629 + 70 * cell[0]
