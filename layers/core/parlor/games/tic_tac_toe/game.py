"""Tic-Tac-Toe as a game of the contract."""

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
from parlor.games.contract import legal_json
from parlor.games.tic_tac_toe import rules
from parlor.games.tic_tac_toe.layout import TicTacToeLayout
from parlor.games.tic_tac_toe.rules import SIDE, Move, State


class TicTacToe(Game[State, Move]):
    id = "tic-tac-toe"
    name = "Tic-Tac-Toe"
    blurb = "Three in a row wins. In Infinite mode, old marks vanish."
    category = "Classic"
    icon = "❌"
    seo = Seo(
        title="Play Tic-Tac-Toe online with a friend",
        description="Free Tic-Tac-Toe for two, with no account. Send a link or play the bot, "
        "on the classic grid or in Infinite mode, where the board never fills.",
        intro="Noughts and crosses takes a minute to play and no time to learn. When every game ends in a "
        "draw, try Infinite mode: you keep only your last three marks, so no block lasts for long.",
        rules=(
            "One player is X and the other O. Take turns to mark an empty square.",
            "Three of your marks in a row, a column or a diagonal win.",
            "If all nine squares fill with no such line, the game is a draw.",
            "In Infinite mode your fourth mark removes your oldest, which then counts toward no line. "
            "The mark that goes next is shown faded.",
        ),
        faq=(
            (
                "Can I beat the hard bot?",
                "Not in the classic game, where the best that you can get is a draw. In Infinite mode "
                "whoever opens can force a win, but it takes seven exact moves.",
            ),
            (
                "Can I play on a faded mark?",
                "No. It holds its square until its owner has moved somewhere else.",
            ),
            (
                "Can an Infinite game go on for ever?",
                f"No. If nobody has won after {rules.MOVE_CAP} moves, it is a draw.",
            ),
        ),
    )
    options = (
        Option(
            "mode", "Mode", ("classic", "infinite"), "In Infinite, a fourth mark removes the player's oldest."
        ),
    )

    def create_initial_state(self, seed: str, options: Options) -> State:
        return State(seed, options["mode"] == "infinite", first_seat(options))

    def current_seat(self, state: State) -> Seat | None:
        return state.turn if state.status.kind == "playing" else None

    def parse_move(self, data: object) -> Move:
        return Move(read_field(data, "row", int), read_field(data, "column", int))

    def legal_moves(self, state: State, seat: Seat) -> list[Move]:
        if seat != self.current_seat(state):
            return []
        return [Move.at(cell) for cell in rules.free_cells(state.mine, state.theirs)]

    def check_move(self, state: State, move: Move, seat: Seat) -> None:
        if not (0 <= move.row < SIDE and 0 <= move.column < SIDE):
            raise OffBoard
        if move.cell in state.fading:
            raise IllegalMove("That mark stays until you have played somewhere else.")
        if state.owner(move.cell):
            raise IllegalMove("That square is taken.")

    def apply_move(self, state: State, move: Move, seat: Seat) -> State:
        return rules.play(state, move)

    def get_status(self, state: State) -> Status:
        return state.status

    def explain_ending(self, state: State, names: Mapping[Seat, str]) -> str:
        if winner := state.status.winner:
            return f"{names[winner]} has three in a row."
        return f"Nobody won in {rules.MOVE_CAP} moves." if state.infinite else "The board is full."

    def redact_for(self, state: State, seat: Seat | None) -> JsonObject:
        owners = [state.owner(cell) or 0 for cell in rules.CELLS]
        return {
            "board": [owners[start : start + SIDE] for start in rules.CELLS[::SIDE]],
            "last": None if state.last is None else self.format_move(Move.at(state.last)),
            "line": [list(divmod(cell, SIDE)) for cell in rules.lined_up(state.theirs)],
            "legal": legal_json(self, state, seat),
            "fading": [list(divmod(cell, SIDE)) for cell in state.fading],
        }

    def get_bot_move(self, state: State, seat: Seat, level: Level) -> Move | None:
        from parlor.games.tic_tac_toe import bot

        return bot.choose(state, level) if seat == self.current_seat(state) else None

    def layout(self, options: Options) -> TicTacToeLayout:
        return TicTacToeLayout()
