"""Finding the booth's matches for the wall, without reading those that nobody plays.

One query reads the newest. An older match that is worth showing is on a list, which that query reads too.
A match's `listed` attribute is absent while it is among the newest, and then says whether it is on the list.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from parlor.store.booth import QUEUE, QUEUE_KEY
from parlor.store.formats import Damaged, Format, Unreadable
from parlor.store.records import Change, Records, Stored
from parlor.store.rooms import BOOTH_PARTITION, IDLE_SECONDS, ROOMS, Room, booth_match_key
from parlor.store.table import ConditionFailed, Item, Key, Table, key_of

LIST_KEY = Key(BOOTH_PARTITION, "wall")
MOST_LISTED = 200

# A match's id begins with the count at its pairing, which stands in for a queue that cannot be read.
_MATCH_NUMBER = re.compile("match#([0-9a-f]{8})")


@dataclass(frozen=True)
class OlderMatches:
    versions: dict[str, int] = field(default_factory=dict)
    """By match id, the version at which each was listed. The last listed is last."""


LIST = Records(Format(OlderMatches), IDLE_SECONDS)


class Newest(NamedTuple):
    total: int
    """How many matches the booth has made."""
    matches: list[Stored[Room]]
    listed: dict[str, int]


def read_newest(table: Table, most: int) -> Newest:
    """One call: `wall` sorts after `queue`, and that after `match#`."""
    items = {item["sk"]: item for item in table.query_backwards(LIST_KEY, 2 + most)}
    list_item, queue_item, listed = items.pop(LIST_KEY.sk, None), items.pop(QUEUE_KEY.sk, None), {}
    matches = [stored for item in list(items.values())[:most] if (stored := _open(item))]
    with suppress(Unreadable):
        if older := LIST.open(list_item):
            listed = older.record.versions
    with suppress(Damaged):
        if queue := QUEUE.open(queue_item):
            return Newest(queue.record.total, matches, listed)
    numbers = (_MATCH_NUMBER.match(sort_key) for sort_key in items)
    return Newest(max((int(number[1], 16) for number in numbers if number), default=0), matches, listed)


def read_match(table: Table, match_id: str) -> Stored[Room] | None:
    return _open(table.get(booth_match_key(match_id)))


def mark_older(table: Table, number: int) -> Stored[Room] | None:
    """Note that the match of this number is not among the newest, and return it as it then stands.

    A move's write returns the item too. So either this sees the move, or the move sees the mark.
    """
    for item in table.query_backwards(booth_match_key(f"{number:08x}~"), 1):
        with suppress(ConditionFailed):
            key = key_of(item)
            return _open(table.update(key, {}, expect={"pk": key.pk}, unless_set={"listed": False}))
    return None


def is_unlisted(stored: Stored[Room]) -> bool:
    return stored.item.get("listed") is False


def add_to_list(table: Table, match: Stored[Room]) -> None:
    def add(stored: Stored[OlderMatches] | None) -> Change[OlderMatches]:
        versions = (stored.record.versions if stored else {}) | {match.record.code: match.version}
        return Change(OlderMatches(dict(list(versions.items())[-MOST_LISTED:])))

    LIST.update(table, LIST_KEY, add)
    _mark_listed(table, match, listed=True)


def remove_from_list(table: Table, listed: dict[str, int], matches: list[Stored[Room]]) -> None:
    """Remove these entries. `matches` are those that could be read: one that has changed since stays."""
    changed = {each.record.code for each in matches if not _mark_listed(table, each, listed=False)}

    def remove(stored: Stored[OlderMatches] | None) -> Change[OlderMatches]:
        versions = stored.record.versions if stored else {}
        kept = {code: at for code, at in versions.items() if code in changed or listed.get(code) != at}
        return Change(OlderMatches(kept))

    LIST.update(table, LIST_KEY, remove)


def _mark_listed(table: Table, match: Stored[Room], *, listed: bool) -> bool:
    """False if the match has changed since it was read."""
    with suppress(ConditionFailed):
        table.set(match.key, {"listed": listed}, expect={"version": match.version})
        return True
    return False


def _open(item: Item | None) -> Stored[Room] | None:
    with suppress(Unreadable):  # One match that cannot be shown does not blank the TV.
        if (stored := ROOMS.open(item)) and stored.record.timings:
            return stored
    return None
