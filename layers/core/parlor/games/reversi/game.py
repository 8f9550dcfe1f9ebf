"""Reversi as a game of the contract."""

from collections.abc import Mapping

from parlor.games import (
    SEATS,
    Game,
    IllegalMove,
    JsonObject,
    Level,
    OffBoard,
    Option,
    Options,
    Seat,
    Seo,
    Status,
    first_seat,
    other,
    read_field,
)
from parlor.games.bits import each
from parlor.games.contract import legal_json
from parlor.games.reversi import rules
from parlor.games.reversi.bitboard import place_of
from parlor.games.reversi.layout import ReversiLayout
from parlor.games.reversi.rules import Move, Played, State

# Enough for a page to replay a move and a bot's replies across two passes.
_RECENT_MOVES = 4


class Reversi(Game[State, Move]):
    id = "reversi"
    name = "Reversi"
    blurb = "Trap a line of discs to flip it. The most discs at the end wins."
    category = "Strategy"
    icon = "⚫"
    seo = Seo(
        title="Play Reversi online with a friend",
        description="Play Reversi free in your browser, on 8 × 8 or a quick 6 × 6. "
        "Send a friend a link or take on a bot. No account needed.",
        intro="Every disc has a dark side and a light one, and hardly any stays as it was laid. "
        "A lead means little until the last few squares, when one move can turn over half the board.",
        rules=(
            "Two discs of each colour start in the centre. Dark opens, and the opener swaps in a rematch.",
            "Place a disc so that a straight line of your opponent's lies between it and another of yours.",
            "Every line that you trap flips to your colour: across, up, down and diagonally.",
            "If you can trap nothing, your turn is passed for you. If you can move, you must.",
            "The game ends when neither player can move. Whoever has more discs wins.",
        ),
        faq=(
            (
                "Why was my turn skipped?",
                "No empty square would have flipped a disc for you. You play again as soon as one does.",
            ),
            (
                "Why do corners matter so much?",
                "A disc in a corner can never be flipped, and it makes the edge discs next to it safe too. "
                "Keep off the squares around an empty corner: they let your opponent in.",
            ),
            (
                "Should I flip as many discs as I can?",
                "Not early on. With fewer discs you tend to have more moves, and your opponent fewer.",
            ),
            ("Can a game be drawn?", "Yes, when both players end with the same number of discs."),
        ),
    )
    options = (Option("size", "Squares across", ("8", "6"), "With 6, a game is about half as long."),)

    def create_initial_state(self, seed: str, options: Options) -> State:
        return rules.start(seed, int(options["size"]), first_seat(options))

    def current_seat(self, state: State) -> Seat | None:
        return state.turn if state.status.kind == "playing" else None

    def parse_move(self, data: object) -> Move:
        return Move(read_field(data, "row", int), read_field(data, "column", int))

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        return rules.moves(state) if seat == self.current_seat(state) else []

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        if not (0 <= move.row < state.size and 0 <= move.column < state.size):
            raise OffBoard
        if state.owner(move.row, move.column):
            raise IllegalMove("That square is taken.")
        if move not in rules.moves(state):
            raise IllegalMove("A disc there would flip nothing. Trap a line between two of yours.")

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return rules.play(state, move)

    def get_status(self, state: State) -> Status:
        return state.status

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        *_, empty = state.sides
        end = "neither player has a move left" if empty else "the board is full"
        before, last = state.history[-2:]
        if before.seat == last.seat:
            return f"{names[other(last.seat)]} had to pass, and now {end}."
        return f"{end.capitalize()}."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        lines = range(state.size)
        return {
            "board": [[state.owner(row, column) for column in lines] for row in lines],
            "scores": [state.score(side) for side in SEATS],
            "passed": state.passed,
            "last": self.format_move(state.history[-1].move) if state.history else None,
            "recent": [self._describe(played) for played in state.history[-_RECENT_MOVES:]],
            "legal": legal_json(self, state, seat),
        }

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.reversi.bot import choose

        return choose(state, level) if seat == self.current_seat(state) else None

    def layout(self, options: Options) -> ReversiLayout:
        return ReversiLayout(int(options["size"]))

    def _describe(self, played: Played) -> JsonObject:
        flipped = [list(place_of(square)) for square in each(played.flipped)]
        return {"seat": played.seat, **self.format_move(played.move), "flipped": flipped}
