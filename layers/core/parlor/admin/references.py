"""Who is in a table: each person, as each item has them."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from parlor.match import Player
from parlor.names import shown_name
from parlor.store.board_format import Board
from parlor.store.boards import BOARDS, StoredBoard, is_board, place_of
from parlor.store.booth import QUEUE, QUEUE_KEY, Queue
from parlor.store.formats import Format, Unreadable
from parlor.store.records import Stored
from parlor.store.results import PROFILE_PREFIX, RESULTS, STANDINGS, Entrant, Result, Standing
from parlor.store.rooms import BOOTH_PARTITION, ROOMS, Room
from parlor.store.table import Item, Key, key_of


class PlayerReference(NamedTuple):
    """A person, as one item has them."""

    name: str
    player_id: str
    """Blank where the item keeps none: for a guest or a booth player, in a result or a standing."""
    world: str | None

    @property
    def profile_id(self) -> str:
        return (
            self.player_id.removeprefix(PROFILE_PREFIX) if self.player_id.startswith(PROFILE_PREFIX) else ""
        )


@dataclass
class Contents:
    """Items of the table, with what has expired but is not yet deleted."""

    records: list[Stored[Any]] = field(default_factory=list)
    unreadable: list[Item] = field(default_factory=list)
    keys: set[Key] = field(default_factory=set)

    @classmethod
    def of(cls, items: Iterable[Item]) -> "Contents":
        contents = cls()
        for item in items:
            contents.keys.add(key_of(item))
            try:
                if kind := format_of(key_of(item)):
                    stored = Stored(kind.read(item), item)
                    contents.records.append(StoredBoard.of(stored) if kind is BOARDS.format else stored)
            except Unreadable:
                contents.unreadable.append(item)
        return contents

    def references(self) -> Iterator[PlayerReference]:
        for stored in self.records:
            match stored.record:
                case Board() as board:
                    yield from references_to(board.match.players, place_of(stored.key)[0])
                    yield from (as_reference(each, each.world) for each in board.leaders)
                case Room() as room:
                    yield from references_to(room.match.players)
                case Queue() as queue:
                    paired = (waiter for pairing in queue.unsettled for waiter in pairing.waiters)
                    yield from references_to(waiter.player for waiter in (*queue.waiting.values(), *paired))
                case Result() as result:
                    yield from (as_reference(p, result.place.world) for p in result.players if not p.bot)
                case Standing() as standing:
                    yield as_reference(standing, standing.world)


def is_called(reference: PlayerReference, name: str) -> bool:
    """By the name that is stored, or by the one that is shown in its place."""
    if not name:
        return False
    shown = shown_name(Player(reference.player_id, reference.name)) if reference.player_id else reference.name
    return plain(name) in (plain(reference.name), plain(shown))


def plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def format_of(key: Key) -> Format[Any] | None:
    """For each kind of item that can hold a name."""
    if is_board(key):
        return BOARDS.format
    if key.pk.startswith("room#") or (key.pk == BOOTH_PARTITION and key.sk.startswith("match#")):
        return ROOMS.format
    by_partition: dict[str, Format[Any]] = {"results": RESULTS.format, "standings": STANDINGS.format}
    return QUEUE.format if key == QUEUE_KEY else by_partition.get(key.pk)


def references_to(players: Iterable[Player | None], world: str | None = None) -> Iterator[PlayerReference]:
    return (PlayerReference(each.name, each.id, world) for each in players if each and not each.bot)


def as_reference(person: Entrant | Standing, world: str | None) -> PlayerReference:
    return PlayerReference(person.name, person.profile_id and PROFILE_PREFIX + person.profile_id, world)
