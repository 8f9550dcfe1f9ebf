"""One pass at making the canvas match a board: look, compare, and remove the difference."""

import math
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Self

from parlor.canvas.errors import KeyGone, NoPosition
from parlor.canvas.render import diff
from parlor.canvas.render.calls import MOVE, Calls, is_supported
from parlor.canvas.render.scene import Addresses, desired_scene, menu_ids
from parlor.canvas.render.snapshot import Snapshot
from parlor.store.board_format import Board, Ledger
from parlor.store.boards import StoredBoard
from parlor.telemetry import logger
from parlor.topia.client import Topia
from parlor.topia.models import Position
from parlor.topia.trips import Parallel, faults_of

# Under a rate limit, a pass takes on this many seconds' worth of assets, which are then recorded.
_BATCH_SECONDS = 2


@dataclass(frozen=True)
class Result:
    """What a pass came to."""

    faults: list[Exception]
    size: float = math.inf
    """How many assets were wrong when it began."""
    has_more: bool = False
    """Whether it left some untried."""
    unanswered_deletes: frozenset[str] = frozenset()

    @property
    def is_done(self) -> bool:
        return not (self.faults or self.has_more)


@dataclass
class Pass:
    """Plan it, start it, and finish it once its calls have ended. It writes what it does in the ledger."""

    key_id: str
    origin: Position
    _calls: Calls
    _batch: list[diff.Task]
    _size: int
    _faults: list[Exception]
    _started: list[Future[Any]] = field(default_factory=list)

    @classmethod
    def plan(
        cls,
        topia: Topia,
        snapshot: Snapshot,
        board: Board,
        ledger: Ledger,
        addresses: Addresses,
        hooked_id: str,
        *,
        spares_strangers: bool,
    ) -> Self:
        key_id, origin = _locate(topia, snapshot, board, ledger)
        _update_ledger(ledger, snapshot, board, origin)
        if spares_strangers:
            diff.spare_strangers(ledger, snapshot)
        faults = _identify(topia, snapshot, ledger)
        scene = desired_scene(board, origin, addresses, snapshot.scene_id)
        tasks = diff.compare(scene, ledger, snapshot, can_move=is_supported(MOVE, ledger))
        size = len(tasks) + len(diff.unidentified(ledger, snapshot))
        calls = Calls(
            topia, snapshot, ledger, hooked_id=hooked_id if hooked_id in snapshot.assets else key_id
        )
        return cls(key_id, origin, calls, diff.first_batch(tasks, most=_batch_size(topia)), size, faults)

    @property
    def is_last_batch(self) -> bool:
        return len(self._batch) == self._size

    @property
    def menu_id(self) -> str | None:
        """None until the menu is known to stand."""
        return next(
            (each for each in menu_ids(self._calls.ledger) if each in self._calls.snapshot.assets), None
        )

    def start(self, parallel: Parallel) -> None:
        self._started = self._calls.start(self._batch, parallel)

    def finish(self) -> Result:
        if self._calls.was_denied:
            with Parallel() as parallel:
                self._started.append(parallel.start(self._calls.topia.visitor))
        faults, unanswered = (
            self._faults + faults_of(self._started),
            frozenset(self._calls.unanswered_deletes),
        )
        return Result(faults, self._size, not self.is_last_batch, unanswered)


def is_right(stored: StoredBoard, snapshot: Snapshot, origin: Position, addresses: Addresses) -> bool:
    """Whether a pass would find nothing to do."""
    diff.invalidate_ledger(ledger := stored.copy_ledger(), snapshot, origin)
    scene = desired_scene(stored.board, origin, addresses, snapshot.scene_id)
    return not (diff.unidentified(ledger, snapshot) or diff.compare(scene, ledger, snapshot, can_move=False))


def _locate(topia: Topia, snapshot: Snapshot, board: Board, ledger: Ledger) -> tuple[str, Position]:
    """The key asset and its position. If Topia does not give that, the board stays where it was drawn."""
    key = snapshot.key_asset(topia, board.key_id, topia.session.asset_id)
    if key is None:
        raise KeyGone
    if key.position:
        return key.id, key.position
    logger.warning("topia reply unexpected", operation="asset", field="position")
    if ledger.origin is None:
        raise NoPosition
    return key.id, Position(x=ledger.origin[0], y=ledger.origin[1])


def _update_ledger(ledger: Ledger, snapshot: Snapshot, board: Board, origin: Position) -> None:
    """Take in what has happened since it was written: an admin's reset, a moved key asset, a lost lease."""
    if ledger.epoch < board.epoch:
        diff.mark_all_for_deletion(ledger, snapshot, board)
    diff.invalidate_ledger(ledger, snapshot, origin)
    ledger.lists_positions = all(asset.position for asset in snapshot.listing)
    ledger.foreign = [asset_id for asset_id in ledger.foreign if asset_id in snapshot.assets]


def _identify(topia: Topia, snapshot: Snapshot, ledger: Ledger) -> list[Exception]:
    """Ask for a batch of the assets that the listing tells too little of. Returns the faults."""
    assets = diff.unidentified(ledger, snapshot)
    with Parallel() as parallel:
        batch = assets[: int(min(len(assets), _batch_size(topia)))]
        replies = {asset.id: parallel.start(snapshot.identify, topia, asset.id) for asset in batch}
    faults = faults_of(replies.values())
    if foreign := [each for each, reply in replies.items() if not reply.exception() and not reply.result()]:
        topia.visitor()  # Raises Denied if they failed the test because our visitor has left.
        ledger.foreign += foreign
    return faults


def _batch_size(topia: Topia) -> float:
    return topia.session.pacer.rate * _BATCH_SECONDS
