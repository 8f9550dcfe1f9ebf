"""Tic-Tac-Toe on the canvas. Each cell's button is its mark too."""

from collections.abc import Iterator

from parlor.games import Frame, Held, Layout, Part, Point, Seat, Sprite
from parlor.games.tic_tac_toe.rules import CELLS, Move, State, lined_up

PITCH = 130
_CENTRE = Point(0, -295)


def picture(name: str) -> str:
    return f"tic-tac-toe-{name}.png"


def mark_picture(seat: Seat, *, faded: bool = False) -> str:
    return picture("xo"[seat - 1] + ("-faded" if faded else ""))


def offset(cell: int) -> Point:
    """From the middle of the board."""
    move = Move.at(cell)
    return Point(PITCH * (move.column - 1), PITCH * (move.row - 1))


class TicTacToeLayout(Layout[State, Move]):
    either_may_open = True
    buttons = len(CELLS)
    how_to_click = "Click an empty square to put your X or O there."
    frame = Frame(
        centre=_CENTRE,
        status_y=-560,
        seat_x=320,
        seat_y=-400,
        seat_pictures=(picture("seat-x"), picture("seat-o")),
    )

    def draw(self, state: State, held: Held) -> Iterator[Sprite]:
        yield Sprite(Part.BOARD, picture("board"), _CENTRE, lift=-2 * PITCH)
        for cell in CELLS:
            owner = state.owner(cell)
            face = mark_picture(owner, faded=cell in state.fading) if owner else picture("empty")
            yield Sprite(Part.BUTTON, face, _place(cell), top=True, button=cell)
        for cell in lined_up(state.theirs):
            yield Sprite(Part.WINNING_LINE, picture("winning-line"), _place(cell))
        if state.last is not None:
            yield Sprite(Part.LAST_MOVE, picture("last-move"), _place(state.last), lift=1)

    def press(self, state: State, seat: Seat, button: int, held: Held) -> Move:
        return Move.at(button)


def _place(cell: int) -> Point:
    x, y = offset(cell)
    return Point(_CENTRE.x + x, _CENTRE.y + y)
