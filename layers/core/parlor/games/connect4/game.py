"""Connect 4 as a game of the contract."""

from collections.abc import Mapping

from parlor.games import (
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
    read_field,
)
from parlor.games.connect4 import rules
from parlor.games.connect4.layout import Connect4Layout
from parlor.games.connect4.rules import Move, State
from parlor.games.contract import legal_json

SIZE = Option("size", "Board", ("7x6", "8x7", "9x7", "6x5"), "Columns and rows. More make a longer game.")
_MODE = Option("mode", "Mode", ("classic", "pop-out"), "In Pop out, you may pull a piece from the bottom.")


class Connect4(Game[State, Move]):
    id = "connect-4"
    name = "Connect 4"
    blurb = "Drop your discs and be the first to line up four."
    category = "Strategy"
    icon = "🔴"
    seo = Seo(
        title="Play Connect 4 online with a friend",
        description="Free Connect 4 for two, with no account. Send a link or play the bot, "
        "on four sizes of board, classic or Pop Out.",
        intro="Discs fall to the lowest free slot, so every move that you make opens the slot above it. "
        "Set up two threats at once, and your opponent can stop only one.",
        rules=(
            "Take turns to drop a disc into any column that has room.",
            "Four of your discs in a line win: across, up or on a slant.",
            "If the board fills with no such line, the game is a draw.",
            "In Pop Out you may instead pull one of your own discs from the bottom row, and its column "
            "falls. If that makes four for both players, you win.",
            "In Pop Out a full board plays on while the player to move can pop. "
            "The third time that a position comes up, the game is a draw.",
        ),
        faq=(
            (
                "What is the best first move?",
                "The middle column. On the 7 × 6 board it wins with perfect play, its two neighbours "
                "draw, and the other four lose.",
            ),
            (
                "Can I beat the hard bot?",
                "Yes, but rarely. It knows its openings and never misses a win or a block in one, "
                "though a deep trap can still catch it. Easy suits a child.",
            ),
            (
                "Can a pop lose the game?",
                "Yes. If the falling discs make four for your opponent and not for you, they win.",
            ),
        ),
    )
    options: tuple[Option, ...] = (SIZE, _MODE)

    def create_initial_state(self, seed: str, options: Options) -> State:
        columns, rows = _size(options)
        return State(seed, ((),) * columns, rows, options["mode"] == "pop-out", first_seat(options))

    def current_seat(self, state: State) -> Seat | None:
        return state.turn if state.status.kind == "playing" else None

    def parse_move(self, data: object) -> Move:
        return Move(read_field(data, "column", int), read_field(data, "pop", bool, default=False))

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        return rules.moves(state) if seat == self.current_seat(state) else []

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        if not 0 <= move.column < len(state.stacks):
            raise OffBoard
        if move in rules.moves(state):
            return
        if not move.pop:
            raise IllegalMove("That column is full.")
        if not state.pop_out:
            raise IllegalMove("Discs can be popped only in Pop Out.")
        raise IllegalMove("You can pop only your own disc from the bottom row.")

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return rules.play(state, move)

    def get_status(self, state: State) -> Status:
        return state.status

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        if winner := state.status.winner:
            if winner == state.turn:
                return f"The last pop gave {names[winner]} four in a row."
            return f"{names[winner]} has four in a row."
        if not rules.moves(state):
            return "The board is full."
        if len(state.history) >= rules.MOVE_CAP:
            return f"Nobody won in {rules.MOVE_CAP} moves."
        return "The same position came up three times."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        heights = range(state.rows - 1, -1, -1)
        return {
            "board": [[stack[h] if h < len(stack) else 0 for stack in state.stacks] for h in heights],
            "last": state.last and self.format_move(state.last),
            "line": sorted([state.rows - 1 - height, column] for column, height in state.line),
            "legal": legal_json(self, state, seat),
        }

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.connect4 import bot

        return bot.choose(state, level) if seat == self.current_seat(state) else None

    def layout(self, options: Options) -> Connect4Layout:
        return Connect4Layout(*_size(options), pop_out=options["mode"] == "pop-out")


def _size(options: Options) -> tuple[int, int]:
    columns, rows = options["size"].split("x")
    return int(columns), int(rows)
