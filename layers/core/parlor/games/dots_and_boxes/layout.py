"""Dots & Boxes on the canvas. A line's button is the line too, and a closed box is a piece."""

from collections.abc import Iterator, Mapping

from parlor.games import SEATS, Caption, Frame, Held, Layout, Part, Point, Seat, Sprite
from parlor.games.bits import each
from parlor.games.dots_and_boxes.lattice import beside, boxes_of, place_of
from parlor.games.dots_and_boxes.rules import Move, State

PITCH = 104
BORDER = 48
BOXES = ("dots-and-boxes-box-1.png", "dots-and-boxes-box-2.png")


def line_picture(look: str, *, across: bool) -> str:
    """`look` is "free", "last", or the number of the seat that drew it."""
    return f"dots-and-boxes-{'across' if across else 'down'}-{look}.png"


class DotsLayout(Layout[State, Move]):
    """The buttons are the lines, in reading order: a row that lies across, then a row that runs down."""

    how_to_click = "Click the gap between two dots to draw a line there."

    def __init__(self, size: int) -> None:
        self.size = size
        self.lines = list(each(beside(boxes_of(size))))
        self.buttons = len(self.lines)
        self.width = PITCH * size + 2 * BORDER
        self.board_picture = f"dots-and-boxes-board-{size}.png"
        self.frame = Frame.around(self.width, BOXES)

    def draw(self, state: State, held: Held) -> Iterator[Sprite | Caption]:
        yield Sprite(Part.BOARD, self.board_picture, self.frame.centre, lift=-self.width)
        looks = {drawn.line: str(drawn.seat) for drawn in state.history}
        for button, line in enumerate(self.lines):
            picture = _picture_of(line, looks.get(line, "free"))
            yield Sprite(Part.BUTTON, picture, self._point(line), top=True, button=button)
        for drawn in state.history:
            for box in each(drawn.closed):
                yield Sprite(Part.PIECE, BOXES[drawn.seat - 1], self._point(box))
        for last in state.history[-1:]:
            yield Sprite(Part.LAST_MOVE, _picture_of(last.line, "last"), self._point(last.line))
        for seat in SEATS:
            yield Caption(Part.SCORE, str(state.score(seat)), self.frame.beside(seat, 110), size=28)

    def press(self, state: State, seat: Seat, button: int, held: Held) -> Move:
        return Move.drawing(self.lines[button])

    def notice(self, state: State, names: Mapping[Seat, str]) -> str:
        return f"{names[state.turn]} closed a box and goes again." if state.is_extra_turn else ""

    def _point(self, place: int) -> Point:
        y, x = (PITCH // 2 * (index - self.size) for index in place_of(place))
        return Point(x, self.frame.centre.y + y)


def _picture_of(line: int, look: str) -> str:
    return line_picture(look, across=place_of(line)[0] % 2 == 0)
