"""Last Disc: take one disc from the pile, or two. Whoever takes the last one wins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from parlor import games
from parlor.games import Frame, Held, JsonObject, Level, Options, Part, Point, Seat, Sprite


@dataclass(frozen=True)
class Move:
    take: int


@dataclass(frozen=True)
class State:
    discs: int
    turn: Seat
    last: Move | None = None


def _place(index: int, y: int) -> Point:
    return Point(75 * index - 340, y)


class Pile(games.Layout[State, Move]):
    """The discs stand in a row. The first arrow takes one, and the second two."""

    buttons = 2
    how_to_click = "Click the first arrow to take one disc, or the second to take two."
    frame = Frame(Point(0, -150), -350, seat_x=520, seat_y=-250, seat_pictures=("player1.png", "player2.png"))

    def draw(self, state: State, held: Held) -> Iterator[Sprite]:
        for button in range(self.buttons):
            yield Sprite(Part.BUTTON, "selector.png", _place(button, -240), top=True, button=button)
        for disc in range(state.discs):
            yield Sprite(Part.PIECE, "player2.png", _place(disc, -150))
        for taken in range(state.last.take if state.last else 0):
            yield Sprite(Part.LAST_MOVE, "last-move.png", _place(state.discs + taken, -150))

    def press(self, state: State, seat: Seat, button: int, held: Held) -> Move:
        return Move(take=button + 1)


class LastDisc(games.Game[State, Move]):
    id = "last-disc"
    name = "Last Disc"
    blurb = "Take one or two. The last disc wins."
    category = "Strategy"
    icon = "🟡"
    seo = games.Seo("Play Last Disc", blurb, rules=("Take one disc or two.", "The last disc wins."))
    options = (games.Option("discs", "Discs", ("7", "10"), help="How many discs the pile begins with."),)

    def create_initial_state(self, seed: str, options: Options) -> State:
        return State(int(options["discs"]), games.first_seat(options))

    def current_seat(self, state: State) -> Seat | None:
        return state.turn if state.discs else None

    def parse_move(self, data: object) -> Move:
        return Move(games.read_field(data, "take", int))

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        return [Move(take) for take in (1, 2) if take <= state.discs and seat == state.turn]

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return replace(state, discs=state.discs - move.take, turn=games.other(seat), last=move)

    def get_status(self, state: State) -> games.Status:
        return games.PLAYING if state.discs else games.won(games.other(state.turn))

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        return {"discs": state.discs}

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        if seat != self.current_seat(state):
            return None
        sees_ahead = {"easy": 2, "medium": 5, "hard": 10}[level]
        return Move(state.discs % 3 or 1) if state.discs <= sees_ahead else Move(1)

    def layout(self, options: Options) -> Pile:
        return Pile()


GAME = LastDisc()
