"""A board's item: the board itself, the effects that wait to be sent, the lease and its ledger."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field

from parlor import clock
from parlor.games import JsonObject
from parlor.store.board_format import Board, Effect, Ledger, Sending
from parlor.store.formats import Codec, Damaged, Format, timed_match
from parlor.store.records import Change, Records, Stored, Writer
from parlor.store.table import ConditionFailed, Item, Key, Table, Write
from parlor.telemetry import logger

LEASE_SECONDS = 12
MOST_PENDING_EFFECTS = 300
WORLD_PREFIX, BOARD_PREFIX = "world#", "board#"
MAX_ID_BYTES = 1024 - len(BOARD_PREFIX)
"""Of a world's or a scene's id, since a sort key holds 1,024 bytes, and a partition key more."""

_RACES = 8
# An update's expression is limited in length.
_MOST_REMOVED_AT_ONCE = 100
_EFFECT_PREFIX, _SENDING_PREFIX = "effect#", "sending#"
LEDGER: Codec[Ledger] = Codec(Ledger)
_SENDING: Codec[Sending] = Codec(Sending)
_EFFECT: Codec[Effect] = Codec(Annotated[Effect, Field(discriminator="kind")])


def _add_times(board: JsonObject, _: Item) -> JsonObject:
    return board | {"match": timed_match(board["match"], board["clicked_at"])}


def _move_rematch_flag(board: JsonObject, _: Item) -> JsonObject:
    match = board["match"] | {"is_rematch": board.get("is_rematch", False)}
    return {name: value for name, value in board.items() if name != "is_rematch"} | {"match": match}


BOARDS = Records(Format(Board, _add_times, _move_rematch_flag, attribute="board"))


def is_board(key: Key) -> bool:
    return key.pk.startswith(WORLD_PREFIX) and key.sk.startswith(BOARD_PREFIX)


def board_key(world: str, scene_id: str) -> Key:
    return Key(WORLD_PREFIX + world, BOARD_PREFIX + scene_id)


def place_of(key: Key) -> tuple[str, str]:
    """A board's world and scene."""
    return key.pk.removeprefix(WORLD_PREFIX), key.sk.removeprefix(BOARD_PREFIX)


def read_world(table: Table, world: str) -> Iterator[Item]:
    """The items of all its boards, in one query."""
    return table.query(WORLD_PREFIX + world, prefix=BOARD_PREFIX)


@dataclass(frozen=True)
class StoredBoard(Stored[Board]):
    effects: dict[str, Effect] = field(default_factory=dict)
    """What waits to be sent, by attribute, oldest first."""
    sending: dict[str, Sending] = field(default_factory=dict)
    read_at: float = 0

    @classmethod
    def of(cls, stored: Stored[Board]) -> Self:
        """Raises Unreadable."""
        if isinstance(stored, cls):
            return stored
        item = dict(sorted(stored.item.items()))
        if not isinstance(item.get("lease_until", 0), int | Decimal):
            raise Damaged
        effects = {name: _EFFECT.load(item[name]) for name in item if name.startswith(_EFFECT_PREFIX)}
        sending = {name: _SENDING.load(item[name]) for name in item if name.startswith(_SENDING_PREFIX)}
        return cls(stored.record, item, stored.written, effects, sending, clock.now())

    @classmethod
    def open(cls, item: Item) -> Self:
        return cls.of(Stored(BOARDS.format.read(item), item))

    @property
    def board(self) -> Board:
        return self.record

    @cached_property
    def ledger(self) -> Ledger:
        """To read. Whoever draws writes in a copy."""
        return self.copy_ledger()

    def copy_ledger(self) -> Ledger:
        return LEDGER.load(self.item.get("ledger", "{}"))

    @property
    def is_drawn(self) -> bool:
        return self.ledger.version >= self.version

    @property
    def is_being_built(self) -> bool:
        return not self.ledger.built or self.ledger.epoch < self.board.epoch

    def effects_after(self, version: int) -> list[str]:
        """The attributes of those effects that were stored with a later version."""
        return [name for name in self.effects if name >= _effect_attribute(version + 1, 0)]

    def is_being_sent(self, effect: str) -> bool:
        """As of the read: once the mark has run out, only a new read can tell whether the effect went."""
        runs = self.sending.values()
        return any(run.first <= effect <= run.last and self.read_at < run.until for run in runs)

    @property
    def lease_owner(self) -> str | None:
        """Who has the lease, though it may have run out."""
        return self.item.get("lease_owner")

    @property
    def lease_ends(self) -> float:
        return int(self.item.get("lease_until", 0)) / 1000

    def is_leased(self, now: float) -> bool:
        return now < self.lease_ends


class LeaseLost(Exception):
    """Another click draws now."""


@dataclass(frozen=True)
class BoardStore:
    """One request's dealings with one board's item."""

    table: Table
    world: str
    scene_id: str
    me: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def key(self) -> Key:
        return board_key(self.world, self.scene_id)

    def read(self) -> StoredBoard | None:
        item = self.table.get(self.key)
        return StoredBoard.open(item) if item else None

    def writer(self, stored: StoredBoard | None) -> Writer[Board]:
        return Writer(BOARDS, self.table, self.key, stored.item if stored else None, stored, _RACES)

    def change(
        self, stored: StoredBoard | None, board: Board, effects: Sequence[Effect], alongside: Sequence[Write]
    ) -> Change[Board]:
        """The next board with its effects. Storing it takes the lease, if nobody has that."""
        version, pending = (stored.version + 1, list(stored.effects)) if stored else (1, [])
        added = {_effect_attribute(version, n): _EFFECT.dump(effect) for n, effect in enumerate(effects)}
        if dropped := pending[: max(len(pending) + len(added) - MOST_PENDING_EFFECTS, 0)]:
            logger.warning("effects dropped", count=len(dropped))
        return Change(board, added | dict.fromkeys(dropped), unless_set=self._lease(), alongside=alongside)

    def adopt(self, board: Board) -> StoredBoard | None:
        """Store a board that stands on the canvas already, unless another click just has."""
        change = Change(board, {"ledger": LEDGER.dump(Ledger(built=True))})
        created = BOARDS.create(self.table, self.key, change)
        return StoredBoard.of(created) if created else self.read()

    def take_lease(self, stored: StoredBoard) -> StoredBoard:
        """Take a lease that was free or had run out, unless another was quicker. The reply says who won."""
        expect = {name: stored.item.get(name) for name in ("format", "lease_owner", "lease_until")}
        changes = self._lease()
        if stored.item["format"] < BOARDS.format.number:  # The ledger will be written in today's format.
            changes |= BOARDS.format.attributes(stored.board)
            expect["version"] = stored.version
        if stored.lease_owner:
            ledger = stored.copy_ledger()
            ledger.settled_at, ledger.interrupted = stored.lease_ends, True
            changes["ledger"] = LEDGER.dump(ledger)
        try:
            return StoredBoard.open(self.table.update(self.key, changes, expect=expect))
        except ConditionFailed as failed:
            return StoredBoard.open(failed.item) if failed.item else stored

    def renew_lease(self, ledger: Ledger, sent: Collection[str]) -> StoredBoard:
        """Record the work so far, and keep the lease."""
        changes = self._removal_of(sent) | self._lease() | {"ledger": LEDGER.dump(ledger)}
        try:
            return StoredBoard.open(self.table.update(self.key, changes, expect={"lease_owner": self.me}))
        except ConditionFailed:
            raise LeaseLost from None

    def release_lease(
        self, ledger: Ledger, sent: Collection[str], sending: Sending | None, *, if_version: int | None = None
    ) -> bool:
        """Record the work and let go. False means that the version has moved, and the lease is still ours."""
        changes = self._removal_of(sent) | {"ledger": LEDGER.dump(ledger)}
        changes |= {"lease_owner": None, "lease_until": None}
        if sending:
            changes[_SENDING_PREFIX + self.me] = _SENDING.dump(sending)
        expect: Item = {"lease_owner": self.me} | ({"version": if_version} if if_version else {})
        try:
            self.table.set(self.key, changes, expect=expect)
        except ConditionFailed as failed:
            return not failed.item or failed.item.get("lease_owner") != self.me
        return True

    def finish_sending(self, sent: Collection[str]) -> None:
        """Remove the effects that went out after the lease was freed, and leave the rest pending."""
        self.remove([*sent, _SENDING_PREFIX + self.me])

    def remove(self, attributes: Collection[str], format_number: int = BOARDS.format.number) -> None:
        """Remove effects, however many. That changes no version."""
        try:
            self.table.set(
                self.key, self._removal_of(attributes, format_number), expect={"format": format_number}
            )
        except ConditionFailed:
            raise LeaseLost from None

    def _removal_of(self, attributes: Collection[str], format_number: int = BOARDS.format.number) -> Item:
        """The change that removes these. Those that would not fit in it are removed first."""
        if more := list(attributes)[_MOST_REMOVED_AT_ONCE:]:
            self.remove(more, format_number)
        return dict.fromkeys(list(attributes)[:_MOST_REMOVED_AT_ONCE])

    def _lease(self) -> Item:
        return {"lease_owner": self.me, "lease_until": int((clock.now() + LEASE_SECONDS) * 1000)}


def _effect_attribute(version: int, number: int) -> str:
    return f"{_EFFECT_PREFIX}{version:010}.{number}"
