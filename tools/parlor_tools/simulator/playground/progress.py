"""Who sits at a board and who must move, as the app has stored it. The canvas only shows names."""

from collections.abc import Mapping

from parlor.canvas.setup import plays_on_canvas
from parlor.clock import Deadline
from parlor.games import SEATS
from parlor.store.boards import BoardStore
from parlor.store.formats import Unreadable
from parlor.store.table import Table
from parlor_tools.simulator.models import Json, Visitor

_READ_SECONDS = 5


def read_progress(table_name: str, world: str, scene_id: str, people: Mapping[str, Visitor]) -> Json | None:
    """Each seat's holder is a role, "bot", "gone" or None. A board never clicked has no progress."""
    try:
        stored = BoardStore(Table(table_name, Deadline.after(_READ_SECONDS)), world, scene_id).read()
    except Unreadable:  # The canvas is still there to be clicked, and the click's reply says what is wrong.
        return None
    if stored is None:
        return None
    # A guest is known by a visitor id alone, so one who has refreshed is gone for good.
    match, roles = stored.board.match, {who.profile_id or who.id: role for role, who in people.items()}
    holders: dict[int, str] = {seat: "bot" for seat in SEATS if match.player(seat)}
    for seat, presence in stored.board.presences.items():
        holders[seat] = roles.get(presence.profile_id or presence.visitor_id, "gone")
    return {
        "seats": [holders.get(seat) for seat in SEATS],
        "turn": holders[match.turn] if match.turn else None,
        "has_begun": bool(match.moves),
        "is_over": match.is_over,
        "plays_on_canvas": plays_on_canvas(match),
        "offers_rematch": stored.board.offers_rematch,
    }
