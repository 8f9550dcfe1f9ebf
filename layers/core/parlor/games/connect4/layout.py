"""Connect 4 on the canvas. On 7 × 6 the names and positions are those of Topia's Node app."""

from collections.abc import Iterator

from parlor.games import Caption, Frame, Held, Layout, Part, Point, Seat, Sprite
from parlor.games.connect4.rules import Move, State

COLUMN_PITCH = 85
ROW_PITCH = 70
BOTTOM_ROW_Y = -130
PIECES = ("player1.png", "player2.png")


class Connect4Layout(Layout[State, Move]):
    """Buttons drop into the columns from left to right. In Pop Out, as many again pop from them."""

    either_may_open = True

    def __init__(self, columns: int, rows: int, *, pop_out: bool) -> None:
        self.columns, self.rows = columns, rows
        self.buttons = columns * 2 if pop_out else columns
        self.board_picture = "board.png" if (columns, rows) == (7, 6) else f"board-{columns}x{rows}.png"
        self.how_to_click = "Click the arrow above a column to drop your piece into it." + (
            " To pop your own piece out of the bottom row, click POP under it." if pop_out else ""
        )
        # Pop Out's arrows need a row of their own between the board and the key asset.
        self._bottom_y = BOTTOM_ROW_Y - (ROW_PITCH if pop_out else 0)
        self._top_y = self._bottom_y - ROW_PITCH * (rows - 1)
        self.frame = Frame(
            centre=Point(0, (self._top_y + self._bottom_y) // 2 + 5),
            status_y=self._top_y - 195,
            seat_x=400 + COLUMN_PITCH * (columns - 7) // 2,
            seat_y=self._top_y - 20,
            seat_pictures=PIECES,
        )

    def hole(self, column: int, height: int) -> Point:
        return Point(COLUMN_PITCH * (2 * column + 1 - self.columns) // 2, self._bottom_y - ROW_PITCH * height)

    def draw(self, state: State, held: Held) -> Iterator[Sprite | Caption]:
        yield Sprite(Part.BOARD, self.board_picture, self.frame.centre, top=True)
        for button in range(self.buttons):
            pops, column = divmod(button, self.columns)
            picture, y = ("pop.png", self._bottom_y + 95) if pops else ("selector.png", self._top_y - 145)
            yield Sprite(Part.BUTTON, picture, Point(self.hole(column, 0).x, y), top=True, button=button)
        for column, stack in enumerate(state.stacks):
            for height, seat in enumerate(stack):
                yield Sprite(Part.PIECE, PIECES[seat - 1], self.hole(column, height))
        for cell in sorted(state.line):
            yield Sprite(Part.WINNING_LINE, "winning-line.png", self.hole(*cell), lift=1)
        if last := state.last:
            height = 0 if last.pop else len(state.stacks[last.column]) - 1
            yield Sprite(Part.LAST_MOVE, "last-move.png", self.hole(last.column, height), lift=2)

    def press(self, state: State, seat: Seat, button: int, held: Held) -> Move:
        pops, column = divmod(button, self.columns)
        return Move(column, pop=bool(pops))
