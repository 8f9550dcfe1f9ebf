"""Items that hold one record each, and the one loop by which every record is changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, TypeVar

from parlor import clock
from parlor.errors import Unavailable
from parlor.store.formats import Format
from parlor.store.table import ConditionFailed, Item, Key, Table, Write, key_of

T = TypeVar("T")

BUSY = "Players kept changing the same item. Try again."

_REWRITE_RACES = 20


class WriteConflict(Unavailable):
    """Others kept writing first. Nothing was stored."""


@dataclass(frozen=True)
class Stored(Generic[T]):
    """A record, and its item as one read or write found it."""

    record: T
    item: Item
    written: bool = False
    """Whether this request changed it."""

    @property
    def key(self) -> Key:
        return key_of(self.item)

    @property
    def version(self) -> int:
        return int(self.item["version"])


@dataclass(frozen=True)
class Change(Generic[T]):
    """The next record, and the attributes and other items that must be stored with it or not at all."""

    record: T
    attributes: Item = field(default_factory=dict)
    unless_set: Item = field(default_factory=dict)
    alongside: Sequence[Write] = ()


@dataclass(frozen=True)
class Records(Generic[T]):
    """One kind of item. With `keep_seconds`, each expires that long after its last change."""

    format: Format[T]
    keep_seconds: int | None = None

    def open(self, item: Item | None) -> Stored[T] | None:
        """None for an item that has expired, which DynamoDB can take days to delete. Raises Unreadable."""
        if not item or (isinstance(item.get("expires_at"), Decimal) and item["expires_at"] <= clock.now()):
            return None
        return Stored(self.format.read(item), item)

    def read(self, table: Table, key: Key) -> Stored[T] | None:
        return self.open(table.get(key))

    def create(self, table: Table, key: Key, change: Change[T]) -> Stored[T] | None:
        """None if the key is taken."""
        with suppress(ConditionFailed):
            return self.commit(table, key, None, change)
        return None

    def writer(self, table: Table, key: Key) -> "Writer[T]":
        """Read the record, in order to change it."""
        item = table.get(key)
        return Writer(self, table, key, item, self.open(item))

    def update(self, table: Table, key: Key, decide: Callable[[Stored[T] | None], Change[T]]) -> Stored[T]:
        """Read the record, and store what `decide` makes of it, or of what a quicker request has stored."""
        return self.writer(table, key).update(decide)

    def write(self, key: Key, before: Item | None, change: Change[T]) -> Write:
        """For another record's change to take `alongside`."""
        expiry = {"expires_at": int(clock.now()) + self.keep_seconds} if self.keep_seconds else {}
        own = self.format.attributes(change.record)
        return Write(key, before, own | expiry | change.attributes, change.unless_set)

    def commit(self, table: Table, key: Key, before: Item | None, change: Change[T]) -> Stored[T]:
        """Raises ConditionFailed unless `before` is the latest."""
        item = table.commit(self.write(key, before, change), change.alongside)
        # After a lost reply or a transaction, the item can be someone else's later version.
        is_ours = item["version"] == (before["version"] if before else 0) + 1
        return Stored(change.record if is_ours else self.format.read(item), item, written=True)


@dataclass
class Writer(Generic[T]):
    """A request's tries at changing a record: decide on `stored`, `commit`, and repeat until it works."""

    records: Records[T]
    table: Table
    key: Key
    item: Item | None
    """As last read, even if it has expired."""
    stored: Stored[T] | None
    most_losses: int | None = None
    """How often this item may be lost to another request. Losing one written alongside does not count."""
    _attempts: int = 0
    _losses: int = 0

    def update(self, decide: Callable[[Stored[T] | None], Change[T]]) -> Stored[T]:
        while not (saved := self.commit(decide(self.stored))):
            pass
        return saved

    def commit(self, change: Change[T]) -> Stored[T] | None:
        """Store the change, unless it is none. Returns None if another request wrote first.

        `stored` is then what that one stored. Raises WriteConflict at the deadline, or after `most_losses`.
        """
        if self.stored and change.record == self.stored.record:
            return self.stored
        try:
            return self.records.commit(self.table, self.key, self.item, change)
        except ConditionFailed as lost:
            item = lost.item
        if (pause := clock.backoff(self._attempts)) >= self.table.deadline.remaining:
            raise WriteConflict
        if self._attempts or not item:  # One loss is chance. More mean a crowd, which a pause spreads out.
            clock.sleep(pause)
            item = self.table.get(self.key)
        self._attempts += 1
        self._losses += (item or {}).get("version") != (self.item or {}).get("version")
        if self._losses == self.most_losses:
            raise WriteConflict
        self.item, self.stored = item, self.records.open(item)
        return None


def rewrite(table: Table, kind: Format[T], stored: Stored[T], edit: Callable[[T], T]) -> None:
    """Store an edit of a record, or of whatever has been stored since, and leave its expiry as it is."""
    writer = Writer(Records(kind), table, stored.key, stored.item, stored, most_losses=_REWRITE_RACES)
    try:
        while writer.stored and not writer.commit(Change(edit(writer.stored.record))):
            pass
    except WriteConflict:
        raise WriteConflict(BUSY) from None
