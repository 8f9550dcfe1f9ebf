"""Checkers on the canvas. A move is a press on a piece, and then one on each square that it lands on."""

from collections.abc import Iterator, Mapping

from parlor.games import Caption, Frame, Held, IllegalMove, Layout, Part, Point, Seat, Sprite
from parlor.games.checkers import rules
from parlor.games.checkers.bitboard import SQUARES, place_of
from parlor.games.checkers.reasons import why_not
from parlor.games.checkers.rules import Move, Piece, State

PITCH = 70
BORDER = 24
WIDTH = 8 * PITCH + 2 * BORDER

BOARD = "checkers-board.png"
EMPTY = "checkers-empty.png"
LANDING = "checkers-landing.png"
HELD = "checkers-held.png"
MUST_JUMP = "checkers-must-jump.png"
LAST_MOVE = "checkers-last-move.png"


def picture_of(piece: Piece) -> str:
    return f"checkers-{'king' if piece.king else 'man'}-{piece.seat}.png"


_FRAME = Frame.around(WIDTH, (picture_of(Piece(1, king=False)), picture_of(Piece(2, king=False))))


class CheckersLayout(Layout[State, Move]):
    """The buttons are the dark squares: button n is square n + 1."""

    buttons = len(SQUARES)
    frame = _FRAME
    how_to_click = (
        "Click one of your pieces, then click the square where it should land. "
        "If it can jump again, click the next square too."
    )

    def draw(self, state: State, held: Held) -> Iterator[Sprite | Caption]:
        yield Sprite(Part.BOARD, BOARD, self.frame.centre, lift=-WIDTH)
        path = _path(state, held)
        ahead = rules.next_squares(state, path)
        pictures = {number: picture_of(piece) for number in SQUARES if (piece := state.piece(number))}
        if path:
            pictures[path[-1]] = pictures.pop(path[0])
            pictures |= dict.fromkeys(ahead, LANDING)
            yield from (Sprite(Part.HINT, HELD, _centre(number), lift=1) for number in sorted(set(path)))
        elif rules.must_jump(state):
            yield from (Sprite(Part.HINT, MUST_JUMP, _centre(number), lift=1) for number in sorted(ahead))
        for number in SQUARES:
            picture = pictures.get(number, EMPTY)
            yield Sprite(Part.BUTTON, picture, _centre(number), top=True, button=number - 1)
        if state.history:
            # A set, because a king can jump in a circle.
            trail = set(state.history[-1].move.path)
            yield from (Sprite(Part.LAST_MOVE, LAST_MOVE, _centre(number)) for number in sorted(trail))

    def press(self, state: State, seat: Seat, button: int, held: Held) -> Move | Held:
        path, number = _path(state, held), button + 1
        if number in rules.next_squares(state, path):
            longer = (*path, number)
            return _holding(longer) if rules.next_squares(state, longer) else Move(longer)
        if path and number in (path[0], path[-1]):
            return Held()
        if number in rules.next_squares(state, ()):
            return _holding((number,))
        piece = state.piece(number)
        raise IllegalMove(why_not(state, (number,) if piece and piece.seat == seat else (*path, number)))

    def notice(self, state: State, names: Mapping[Seat, str]) -> str:
        return f"{names[state.turn]} must jump." if rules.must_jump(state) else ""


def _centre(number: int) -> Point:
    row, column = place_of(number)
    return Point(PITCH * (2 * column - 7) // 2, _FRAME.centre.y + PITCH * (2 * row - 7) // 2)


def _holding(path: tuple[int, ...]) -> Held:
    return Held(tuple(number - 1 for number in path))


def _path(state: State, held: Held) -> tuple[int, ...]:
    """The squares pressed so far, or none if they lead nowhere in this position."""
    path = tuple(button + 1 for button in held.buttons)
    return path if rules.next_squares(state, path) else ()
