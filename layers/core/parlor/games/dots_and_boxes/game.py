"""Dots & Boxes as a game of the contract."""

from collections.abc import Mapping

from parlor.games import (
    SEATS,
    Game,
    IllegalMove,
    JsonObject,
    Level,
    MalformedMove,
    OffBoard,
    Option,
    Options,
    Seat,
    Seo,
    Status,
    first_seat,
    read_field,
)
from parlor.games.bits import each
from parlor.games.contract import legal_json
from parlor.games.dots_and_boxes import rules
from parlor.games.dots_and_boxes.lattice import place_of
from parlor.games.dots_and_boxes.layout import DotsLayout
from parlor.games.dots_and_boxes.rules import SIDES, Drawn, Move, State


class DotsAndBoxes(Game[State, Move]):
    id = "dots-and-boxes"
    name = "Dots & Boxes"
    blurb = "Join the dots. Close a box to claim it, and go again."
    category = "Classic"
    icon = "🔲"
    seo = Seo(
        title="Play Dots & Boxes online with a friend",
        description="Play Dots & Boxes free in your browser, on three sizes of board. "
        "Send a friend a link or take on a bot. No account needed.",
        intro="The game from the back of the exercise book. It starts quietly, a line here and a line "
        "there, until no safe line is left and somebody has to give the first boxes away.",
        rules=(
            "Take turns to draw one line between two neighbouring dots, across or down.",
            "Draw the fourth side of a box and it is yours, whoever drew the other three.",
            "When you close a box, or two with one line, you must draw another line.",
            "The game ends when every line is drawn. Whoever has more boxes wins.",
        ),
        faq=(
            ("Must I close a box when I can?", "No. You may draw any free line."),
            (
                "Why did the bot leave me two boxes?",
                "To keep control. After taking them you must draw another line, which opens the next "
                "chain of boxes for the bot. Try it yourself: take all of a long chain but the last two, "
                "and draw the line at its far end.",
            ),
            (
                "Which line should I draw when none is safe?",
                "The one that gives away least. Split a pair of boxes down the middle, so that your "
                "opponent cannot hand it back.",
            ),
            ("Can a game be drawn?", "Only on 4 × 4, at eight boxes each."),
        ),
    )
    options = (Option("size", "Boxes", ("4x4", "3x3", "5x5"), "More boxes make a longer game."),)

    def create_initial_state(self, seed: str, options: Options) -> State:
        return rules.start(seed, _size(options), first_seat(options))

    def current_seat(self, state: State) -> Seat | None:
        return state.turn if state.free else None

    def parse_move(self, data: object) -> Move:
        row, column = read_field(data, "row", int), read_field(data, "column", int)
        side = read_field(data, "side", str).strip().lower()
        if side not in SIDES:
            raise MalformedMove('The "side" must be top, bottom, left or right.')
        return Move.naming(row, column, side)

    def format_move(self, move: Move) -> JsonObject:
        return {"row": move.row, "column": move.column, "side": move.side}

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        return rules.moves(state) if seat == state.turn else []

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        if not move.is_on_board(state.size):
            raise OffBoard
        if not move.line & state.free:
            raise IllegalMove("That line is already drawn.")

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return rules.play(state, move)

    def get_status(self, state: State) -> Status:
        return state.status

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        return "Every box is taken."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        return {
            "size": state.size,
            "lines": [self._describe(drawn) for drawn in state.history],
            "scores": [state.score(side) for side in SEATS],
            "again": state.is_extra_turn,
            "legal": legal_json(self, state, seat),
        }

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.dots_and_boxes.bot import choose

        return Move.drawing(choose(state, level)) if seat == self.current_seat(state) else None

    def layout(self, options: Options) -> DotsLayout:
        return DotsLayout(_size(options))

    def _describe(self, drawn: Drawn) -> JsonObject:
        closed = [[index // 2 for index in place_of(box)] for box in each(drawn.closed)]
        return {"seat": drawn.seat, **self.format_move(Move.drawing(drawn.line)), "closed": closed}


def _size(options: Options) -> int:
    return int(options["size"].partition("x")[0])
