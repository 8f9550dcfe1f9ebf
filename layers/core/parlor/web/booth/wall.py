"""Which matches the wall shows: the live ones, and then those that have just been won or drawn."""

from contextlib import suppress

from parlor import clock
from parlor.errors import Unavailable
from parlor.store import wall as store
from parlor.store.records import Stored
from parlor.store.rooms import Room
from parlor.store.table import Table
from parlor.web.booth.pairing import ABANDONED_SECONDS
from parlor.web.models import BoothView, Wall, backend

NEWEST = 12
# Fewer than NEWEST, so that a match is on the list before pairings that overlap push it out of the query.
OLDER_AFTER = 8


def read(table: Table) -> Wall:
    total, newest, listed = store.read_newest(table, NEWEST)
    found = {stored.record.code: stored for stored in newest}
    older = {match_id: store.read_match(table, match_id) for match_id in listed if match_id not in found}
    found |= {match_id: stored for match_id, stored in older.items() if stored and _is_shown(stored.record)}
    if dead := {match_id: stored for match_id, stored in older.items() if match_id not in found}:
        with suppress(Unavailable):
            store.remove_from_list(
                table, {each: listed[each] for each in dead}, [*filter(None, dead.values())]
            )
    views = {match_id: BoothView.of(stored, player_id="") for match_id, stored in found.items()}
    shown = [stored.record for stored in found.values() if _is_shown(stored.record)]
    shown.sort(key=lambda room: (_is_live(room), room.code), reverse=True)
    return Wall(
        total=total,
        backend=backend(),
        matches=[views[stored.record.code] for stored in newest if not stored.record.is_hidden],
        showing=[views[room.code] for room in shown],
    )


def age(table: Table, number: int) -> None:
    """The match of this number has OLDER_AFTER newer ones, so only the list can keep it on the wall."""
    if number > 0 and (stored := store.mark_older(table, number)):
        index(table, stored)


def index(table: Table, stored: Stored[Room]) -> None:
    """List an older match that is worth showing. Never fails: its next change tries again."""
    if store.is_unlisted(stored) and _is_shown(stored.record):
        with suppress(Unavailable):
            store.add_to_list(table, stored)


def is_in_play(room: Room) -> bool:
    """Whether both players are at it, though perhaps before the first move."""
    return is_recent(room) and not room.match.left and not room.match.is_over


def _is_live(room: Room) -> bool:
    """The wall's page asks the same of a view, whose `lastTurnMs` is null until a game's first move."""
    return is_in_play(room) and bool(room.match.moves)


def _is_shown(room: Room) -> bool:
    has_result = bool(room.previous and room.previous.match.moves)
    return not room.is_hidden and (_is_live(room) or (has_result and is_recent(room)))


def is_recent(room: Room) -> bool:
    return room.timings is not None and clock.now() - room.timings.played_at < ABANDONED_SECONDS
