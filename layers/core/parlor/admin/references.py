"""Who is in a table: each person, as each item has them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, Self

from parlor.match import Player
from parlor.names import shown_name
from parlor.names.rude import fold
from parlor.store.board_format import Board
from parlor.store.boards import BOARDS, StoredBoard, is_board, place_of, read_world
from parlor.store.booth import QUEUE, QUEUE_KEY, Queue
from parlor.store.formats import Format, Unreadable
from parlor.store.records import Stored
from parlor.store.results import (
    PROFILE_PREFIX,
    RESULTS,
    STANDINGS,
    Entrant,
    Result,
    Standing,
    digest,
    result_items,
    standing_items,
)
from parlor.store.rooms import BOOTH_PARTITION, ROOMS, Room
from parlor.store.table import Item, Key, Table, key_of


class PlayerReference(NamedTuple):
    """A person, as one item has them."""

    name: str
    player_id: str
    """Blank where the item keeps none: for a guest or a booth player, in a result or a standing."""
    world: str | None
    who: str = ""
    """The digest of their id, which a booth player's standing has in its key. Blank if it is not known."""

    @property
    def profile_id(self) -> str:
        return (
            self.player_id.removeprefix(PROFILE_PREFIX) if self.player_id.startswith(PROFILE_PREFIX) else ""
        )


@dataclass
class Contents:
    """Items of the table, with what has expired but is not yet deleted."""

    world: str | None
    """None if they are the whole table's."""
    records: list[Stored[Any]] = field(default_factory=list)
    unreadable: list[Item] = field(default_factory=list)
    keys: set[Key] = field(default_factory=set)

    @classmethod
    def read(cls, table: Table, world: str | None = None) -> Self:
        """One world's boards, standings and results, by Query alone. Without a world, it scans."""
        contents, items = cls(world), table.scan() if world is None else _items_of(table, world)
        for item in items:
            try:
                if kind := format_of(key_of(item)):
                    record = kind.read(item)
                    if isinstance(record, Result) and world not in (None, record.place.world):
                        continue
                    stored = Stored(record, item)
                    contents.records.append(StoredBoard.of(stored) if kind is BOARDS.format else stored)
            except Unreadable:
                contents.unreadable.append(item)
            contents.keys.add(key_of(item))
        return contents

    def references(self) -> Iterator[PlayerReference]:
        for stored in self.records:
            match stored.record:
                case Board() as board:
                    players = (*board.match.players, *(each.player for each in board.line))
                    yield from references_to(players, place_of(stored.key)[0])
                    yield from (as_reference(each, each.world) for each in board.leaders)
                case Room() as room:
                    yield from references_to(room.match.players)
                case Queue() as queue:
                    paired = (waiter for pairing in queue.unsettled for waiter in pairing.waiters)
                    yield from references_to(waiter.player for waiter in (*queue.waiting.values(), *paired))
                case Result() as result:
                    yield from (as_reference(p, result.place.world) for p in result.players if not p.bot)
                case Standing() as standing:
                    yield standing_reference(standing, stored.key)


def _items_of(table: Table, world: str) -> Iterator[Item]:
    """Boards are read first, so a game that ends meanwhile is found on its board or among the results."""
    return chain(read_world(table, world), standing_items(table, world), result_items(table, world=world))


def is_called(reference: PlayerReference, name: str) -> bool:
    """By the name that is stored, or by the one that is shown in its place."""
    if not name:
        return False
    shown = shown_name(Player(reference.player_id, reference.name)) if reference.player_id else reference.name
    return plain(name) in (plain(reference.name), plain(shown))


def is_near(name: str, typed: str) -> bool:
    """Whether what was typed could mean this name: it lacks the accents, is a part of it, or says more."""
    words, typed_words = (re.findall(r"[^\s\-_.,'’]+", unaccented(each)) for each in (name, typed))
    is_part = all(each in "".join(words) for each in typed_words)
    return bool(words and typed_words) and (is_part or set(words) <= set(typed_words))


def plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def unaccented(name: str) -> str:
    """As it is typed on a keyboard that has no accents."""
    return plain(fold(name))


def format_of(key: Key) -> Format[Any] | None:
    """For each kind of item that can hold a name."""
    if is_board(key):
        return BOARDS.format
    if key.pk.startswith("room#") or (key.pk == BOOTH_PARTITION and key.sk.startswith("match#")):
        return ROOMS.format
    by_partition: dict[str, Format[Any]] = {"results": RESULTS.format, "standings": STANDINGS.format}
    return QUEUE.format if key == QUEUE_KEY else by_partition.get(key.pk)


def references_to(players: Iterable[Player | None], world: str | None = None) -> Iterator[PlayerReference]:
    return (
        PlayerReference(each.name, each.id, world, digest(each.id))
        for each in players
        if each and not each.bot
    )


def standing_reference(standing: Standing, key: Key) -> PlayerReference:
    return as_reference(standing, standing.world)._replace(who=key.sk.rpartition("#")[2])


def as_reference(person: Entrant | Standing, world: str | None) -> PlayerReference:
    return PlayerReference(person.name, person.profile_id and PROFILE_PREFIX + person.profile_id, world)
