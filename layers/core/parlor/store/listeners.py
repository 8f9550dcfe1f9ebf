"""The sockets that listen to a room or a board. They are listed on its item, so a move reads nothing more."""

import itertools
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from parlor import clock
from parlor.store.boards import BOARDS, is_board
from parlor.store.formats import Codec, Damaged, Format, Unreadable
from parlor.store.records import Records, WriteConflict
from parlor.store.rooms import ROOMS
from parlor.store.table import ConditionFailed, Item, Key, Table, as_read, key_of

# API Gateway closes every socket after two hours.
_SUBSCRIPTION_SECONDS = 3 * 3600


class Listener(NamedTuple):
    at: int
    who: str = ""
    """At a board, as the token names them."""


Listeners = dict[str, Listener]
"""By connection id, oldest first."""
_LISTENERS: Codec[dict[str, Listener | int]] = Codec(dict[str, Listener | int])


@dataclass(frozen=True)
class Subscription:
    """Which room or board a connection listens to: API Gateway does not say so when it closes."""

    room: Key


SUBSCRIPTIONS = Records(Format(Subscription), _SUBSCRIPTION_SECONDS)


def subscription_key(connection_id: str) -> Key:
    return Key(f"connection#{connection_id}", "subscription")


def listeners_of(room: Item) -> Listeners:
    """Nobody, if the list is damaged: pages also poll, and the next connection writes a new one."""
    try:
        listed = _LISTENERS.load(room.get("listeners", "{}"))
    except Damaged:
        return {}
    return {name: Listener(each) if isinstance(each, int) else each for name, each in listed.items()}


def remove_listeners(table: Table, room: Item | None, connection_ids: Collection[str]) -> None:
    with suppress(Unreadable):
        update_listeners(table, room, lambda now: {k: at for k, at in now.items() if k not in connection_ids})


def update_listeners(table: Table, room: Item | None, decide: Callable[[Listeners], Listeners]) -> None:
    """Leaves the room's version and its expiry alone: an onlooker makes no move stale, and keeps no room."""
    for losses in itertools.count(1):
        if not room or not (BOARDS if is_board(key_of(room)) else ROOMS).open(room):
            return
        if (listeners := decide(listeners_of(room))) == listeners_of(room):
            return
        expect = as_read(room, "listeners", "format")
        try:
            table.set(key_of(room), {"listeners": json.dumps(listeners)}, expect=expect)
            return
        except ConditionFailed as failed:
            room = failed.item
        if (pause := clock.backoff(losses)) >= table.deadline.remaining:
            raise WriteConflict
        clock.sleep(pause)
