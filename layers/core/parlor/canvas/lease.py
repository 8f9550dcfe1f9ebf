"""Who draws. Only the request that holds a board's lease may, and it goes on while passes make progress."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from parlor import clock
from parlor.canvas.outbox import Outbox
from parlor.canvas.render.backlog import Backlog
from parlor.canvas.render.calls import SETTLE_SECONDS
from parlor.canvas.render.reconciler import Pass, Result, is_right
from parlor.canvas.render.scene import Addresses
from parlor.canvas.render.snapshot import Snapshot
from parlor.errors import Unavailable
from parlor.store.board_format import Ledger
from parlor.store.boards import BoardStore, LeaseLost, StoredBoard
from parlor.telemetry import logger, safe_to_show
from parlor.topia.client import Topia
from parlor.topia.errors import Denied, is_transient
from parlor.topia.models import Position
from parlor.topia.session import SHORTEST_CALL_SECONDS
from parlor.topia.trips import Parallel

WAIT_SECONDS = 2.0
"""How long a click waits for another's drawing, once a later click is there to wait in its place."""
MOST_STALLS = 6
"""How many passes in a row may leave as much to do as before."""

_POLL_SECONDS = 0.04
# A longer Retry-After is waited out in parts, with the lease renewed between them.
_LONGEST_PAUSE_SECONDS = 5
_SECONDS_TO_RELEASE = 0.7
# The last call must have shown in Topia's listings by the time that another click may take the lease.
_QUIET_SECONDS = SETTLE_SECONDS + 0.5


class Drawing(Enum):
    DONE = auto()
    NOT_NEEDED = auto()
    """Nothing is wrong, or another request is seeing to it."""
    EFFECTS_LEFT = auto()
    """The canvas is right, but an effect waits for a later click."""
    UNFINISHED = auto()


@dataclass
class Lease:
    """No fault of Topia's or DynamoDB's gets past it: the next click draws what this one could not."""

    store: BoardStore
    topia: Topia
    addresses: Addresses
    outbox: Outbox
    hooked_id: str
    snapshot: Snapshot | None
    """At first, the caller's own look at the scene."""
    spares_strangers: bool
    _backlog: Backlog = field(default_factory=Backlog)

    def draw(self, stored: StoredBoard) -> Drawing:
        """Get this version drawn, by whoever has the lease or else by us."""
        version, began_at = stored.version, clock.now()
        try:
            while stored.lease_owner != self.store.me:
                waited = clock.now() - began_at
                # The holder may die, run out of time or lose its visitor, so the latest click stays on.
                has_successor = stored.version > version and waited >= WAIT_SECONDS
                if has_successor or clock.now() >= self._last_call_at:
                    return Drawing.UNFINISHED
                if not stored.is_leased(clock.now()):
                    stored = self.store.take_lease(stored)
                    continue
                clock.sleep(min(_POLL_SECONDS + waited / 10, 0.3))
                stored = self.store.read() or stored
                if stored.ledger.version >= version:
                    return Drawing.DONE
        except Unavailable:
            return Drawing.UNFINISHED
        return Drawing.DONE if self._hold(stored) >= version else Drawing.UNFINISHED

    def draw_if_wrong(self, stored: StoredBoard, origin: Position | None) -> Drawing:
        """Draw only if something is wrong and nobody is seeing to it."""
        has_work = stored.lease_owner or stored.effects or stored.ledger.failed_deletes or not stored.is_drawn
        if stored.is_leased(clock.now()) or (
            not has_work
            and self.snapshot
            and origin
            and is_right(stored, self.snapshot, origin, self.addresses)
        ):
            return Drawing.NOT_NEEDED
        try:
            stored = self.store.take_lease(stored)
        except Unavailable:
            return Drawing.NOT_NEEDED
        return self.draw(stored) if stored.lease_owner == self.store.me else Drawing.NOT_NEEDED

    def _hold(self, stored: StoredBoard) -> int:
        """Draw until the latest version stands or there is no use in trying, and then free the lease.

        Returns the last version that was seen to stand whole, or 0.
        """
        ledger, drawn, least, stalls = stored.copy_ledger(), 0, math.inf, 0
        try:
            while True:
                result = self._run_pass(stored, ledger)
                least, stalls = min(least, result.size), 1 if result.size < least else stalls + 1
                if result.is_done:
                    drawn = ledger.version = stored.version
                    ledger.built = True
                    if self.outbox.release_lease(stored, ledger, if_version=drawn):
                        return drawn
                elif stalls >= MOST_STALLS or not self._is_worth_retrying(result, ledger):
                    faults = sorted({type(fault).__name__ for fault in result.faults})
                    logger.warning("canvas unfinished", faults=faults)
                    self._backlog.set_aside(ledger)
                    self.outbox.release_lease(stored, ledger)
                    return drawn
                version, stored = stored.version, self.store.renew_lease(ledger, self.outbox.sent_of(stored))
                if stored.version != version:
                    self.snapshot, least, stalls = None, math.inf, 0
                elif result.faults:
                    retry_after = min(
                        self.topia.session.pacer.next_turn - clock.now(), _LONGEST_PAUSE_SECONDS
                    )
                    clock.sleep(max(clock.backoff(stalls), retry_after))
        except (LeaseLost, Unavailable):
            return drawn

    def _run_pass(self, stored: StoredBoard, ledger: Ledger) -> Result:
        """One pass. Effects and old deletes go beside the last batch, so that they hold up no drawing."""
        topia = self.topia.until(clock.Deadline(min(stored.lease_ends - _QUIET_SECONDS, self._last_call_at)))
        try:
            snapshot = self._settled_snapshot(topia, stored, ledger)
            planned = Pass.plan(
                topia,
                snapshot,
                stored.board,
                ledger,
                self.addresses,
                self.hooked_id,
                spares_strangers=self.spares_strangers,
            )
        except Exception as error:  # Even a bug must not keep the lease, or turn a stored move into an error.
            return Result([safe_to_show(error)])
        with Parallel() as parallel:
            if planned.is_last_batch:
                self._backlog.retry_a_few(topia, snapshot, ledger, parallel)
            planned.start(parallel)
            if planned.is_last_batch:
                self.outbox.start(stored, planned, self.addresses)
        result = planned.finish()
        if result.is_done:
            self.outbox.start(stored, planned, self.addresses)  # Those that a rate limit turned away.
        return self._backlog.after(result, ledger)

    def _settled_snapshot(self, topia: Topia, stored: StoredBoard, ledger: Ledger) -> Snapshot:
        """One that was begun late enough to show every asset that is in no ledger."""
        if not self.snapshot or self.snapshot.begun_at < ledger.settled_at:
            self.snapshot = None
            clock.sleep(min(ledger.settled_at, topia.session.deadline.at) - clock.now())
            self.snapshot = Snapshot.take(topia, self.store.scene_id, stored)
        self.snapshot.known_ids |= {stored.board.key_id, *ledger.asset_ids}
        return self.snapshot

    def _is_worth_retrying(self, result: Result, ledger: Ledger) -> bool:
        if any(isinstance(fault, Denied) for fault in result.faults):
            return False  # Our visitor has left. Someone who is still here must draw.
        next_call_at = max(clock.now(), ledger.settled_at, self.topia.session.pacer.next_turn)
        has_time = next_call_at + SHORTEST_CALL_SECONDS < self._last_call_at
        return has_time and (result.has_more or any(map(is_transient, result.faults)))

    @property
    def _last_call_at(self) -> float:
        return self.store.table.deadline.at - _SECONDS_TO_RELEASE
