"""The boards as the app has stored them: who sits at each and who must move. The canvas only shows names."""

from collections.abc import Mapping
from contextlib import suppress

from parlor.canvas.setup import plays_on_canvas
from parlor.clock import Deadline
from parlor.games import SEATS
from parlor.store.board_format import Board
from parlor.store.boards import StoredBoard, place_of, read_world
from parlor.store.formats import Unreadable
from parlor.store.table import Table
from parlor_tools.simulator.models import Json, Visitor

_READ_SECONDS = 5


def read_boards(table_name: str, world: str) -> dict[str, Board]:
    """By scene. A board that has never been clicked is not among them."""
    boards = {}
    for item in read_world(Table(table_name, Deadline.after(_READ_SECONDS)), world):
        # The canvas is still there to be clicked, and the click's reply says what is wrong.
        with suppress(Unreadable):
            stored = StoredBoard.open(item)
            boards[place_of(stored.key)[1]] = stored.board
    return boards


def progress_of(board: Board, people: Mapping[str, Visitor]) -> Json:
    """Each seat's holder is a role, "bot", "gone" or None."""
    # A guest is known by a visitor id alone, so one who has refreshed is gone for good.
    match, roles = board.match, {who.profile_id or who.id: role for role, who in people.items()}
    holders: dict[int, str] = {seat: "bot" for seat in SEATS if match.player(seat)}
    for seat, presence in board.presences.items():
        holders[seat] = roles.get(presence.profile_id or presence.visitor_id, "gone")
    return {
        "seats": [holders.get(seat) for seat in SEATS],
        "turn": holders[match.turn] if match.turn else None,
        "has_begun": bool(match.moves),
        "is_over": match.is_over,
        "plays_on_canvas": plays_on_canvas(match),
        "is_classroom": board.is_classroom,
        "line": [roles.get(each.profile_id or each.visitor_id, "gone") for each in board.line],
        "offers_rematch": board.offers_rematch,
    }
