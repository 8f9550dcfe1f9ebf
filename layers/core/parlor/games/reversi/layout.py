"""Reversi on the canvas. A square's button is its disc too, so any number of flips are only picture edits."""

from collections.abc import Container, Iterator, Mapping

from parlor.games import SEATS, Caption, Frame, Held, Layout, Part, Point, Seat, Sprite, other
from parlor.games.reversi import rules
from parlor.games.reversi.rules import Move, State

PITCH = 70
BORDER = 24
DISCS = ("reversi-disc-1.png", "reversi-disc-2.png")
EMPTY = "reversi-empty.png"
PLAYABLE = ("reversi-playable-1.png", "reversi-playable-2.png")
LAST_MOVE = "reversi-last-move.png"


class ReversiLayout(Layout[State, Move]):
    """The buttons are the squares, in reading order."""

    how_to_click = "Click a square with a dot on it to put your disc there. The dots show where you can go."

    def __init__(self, size: int) -> None:
        self.size = size
        self.buttons = size * size
        self.width = PITCH * size + 2 * BORDER
        self.board_picture = f"reversi-board-{size}.png"
        self.frame = Frame.around(self.width, DISCS)

    def square(self, move: Move) -> Point:
        first = PITCH * (1 - self.size) // 2
        return Point(first + PITCH * move.column, self.frame.centre.y + first + PITCH * move.row)

    def draw(self, state: State, held: Held) -> Iterator[Sprite | Caption]:
        return self._draw(state, rules.moves(state))

    def draw_stopped(self, state: State) -> Iterator[Sprite | Caption]:
        return self._draw(state, legal=())

    def _draw(self, state: State, legal: Container[Move]) -> Iterator[Sprite | Caption]:
        yield Sprite(Part.BOARD, self.board_picture, self.frame.centre, lift=-self.width)
        for button in range(self.buttons):
            move = Move(*divmod(button, self.size))
            owner = state.owner(move.row, move.column)
            picture = DISCS[owner - 1] if owner else PLAYABLE[state.turn - 1] if move in legal else EMPTY
            yield Sprite(Part.BUTTON, picture, self.square(move), top=True, button=button)
        if state.history:
            yield Sprite(Part.LAST_MOVE, LAST_MOVE, self.square(state.history[-1].move))
        for seat in SEATS:
            yield Caption(Part.SCORE, str(state.score(seat)), self.frame.beside(seat, 110), size=28)

    def press(self, state: State, seat: Seat, button: int, held: Held) -> Move:
        return Move(*divmod(button, self.size))

    def notice(self, state: State, names: Mapping[Seat, str]) -> str:
        if state.passed == state.turn:  # The pass is one move old, and a bot made that move at once.
            return f"{names[other(state.turn)]} moved again while {names[state.turn]} could not."
        return f"{names[state.passed]} had no move and passed." if state.passed else ""
