"""Sends the effects that were stored with a board, beside the drawing and never in its way.

Analytics and rows wait out any outage, and badges one of a day. The rest get one try.
However many are pending, a batch of them takes a few calls.
"""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from parlor import aws, clock
from parlor.canvas.render.reconciler import Pass
from parlor.canvas.render.scene import Addresses, place
from parlor.canvas.setup import layout_of, plays_on_canvas
from parlor.errors import Unavailable
from parlor.store.board_format import (
    Activity,
    Analytics,
    Badges,
    Board,
    Effect,
    Ledger,
    OpenDrawer,
    Particle,
    Sending,
    SheetRow,
    Toast,
)
from parlor.store.boards import BoardStore, LeaseLost, StoredBoard
from parlor.telemetry import logger
from parlor.topia.client import Topia
from parlor.topia.errors import Invalid, Throttled, TopiaError, is_transient
from parlor.topia.models import Link
from parlor.topia.trips import Parallel, faults_of

if TYPE_CHECKING:
    from types_boto3_sqs.type_defs import SendMessageBatchRequestEntryTypeDef

E = TypeVar("E", bound=Effect)

BUDGET_SECONDS = 2.0
"""The most that a click waits for effects, unless Topia is slow."""
GRACE_SECONDS = 0.25
"""How much of that it waits while it holds the lease."""

_BUDGET_TRIPS = 4
_TRIES = 3
# A call that is given up on may be counted twice, so with less time than this it waits for the next click.
_ANALYTICS_SECONDS = 0.7
_MOST_PARTICLES = 2
_MOST_AWARDS = 4
_MOST_ROWS = 10  # SQS takes no more in one call.
_SHEET_MESSAGE_FORMAT = 1
# From the end of the calls to the write that removes what they sent.
_SECONDS_TO_RECORD = 1


class _State(Enum):
    """Of an effect that this click has come to."""

    RUNNING = auto()
    THROTTLED = auto()
    """A rate limit turned it away, which does not count as its try."""
    LEFT = auto()
    """For a later click."""
    SENT = auto()
    """Or not worth sending any more."""


@dataclass
class Outbox:
    """One click's dealings with the pending effects, each known by its attribute's name."""

    store: BoardStore
    topia: Topia
    sheets_queue_url: str
    _states: dict[str, _State] = field(default_factory=dict)
    _tasks: list[Future[None]] = field(default_factory=list)
    _calls: Parallel = field(default_factory=Parallel)
    _waited: float = 0
    _calls_end_at: float = 0
    _marked: list[str] = field(default_factory=list)
    """Those that were still on their way when the lease was freed."""

    def start(self, stored: StoredBoard, drawing: Pass, addresses: Addresses) -> None:
        """Start sending what this click has not tried yet, and return at once."""
        busy = self._in(_State.RUNNING, _State.SENT)
        pending = {n: e for n, e in stored.effects.items() if n not in busy and not stored.is_being_sent(n)}
        key_id, menu_id = drawing.key_id, drawing.menu_id
        if stored.board.has_menu and not menu_id:  # A drawer waits for the menu that it signs with.
            pending = {name: effect for name, effect in pending.items() if not isinstance(effect, OpenDrawer)}
        if all(self._states.get(name) is _State.LEFT for name in pending):
            return
        self._mark(pending, _State.LEFT)
        self._calls_end_at = min(clock.now() + self._budget, self.store.table.deadline.at)
        topia = self.topia.until(clock.Deadline(self._calls_end_at))
        # What was stored with a version that is drawn has failed before.
        tries = _TRIES if stored.effects_after(stored.ledger.version) else 1

        if analytics := _of_kind(Analytics, pending):
            self._start(analytics, partial(_send_analytics, topia, key_id, list(analytics.values()), tries))
        if rows := dict(list(_of_kind(SheetRow, pending).items())[:_MOST_ROWS]):
            self._start(rows, partial(self._enqueue, rows, topia.session.deadline, tries))
        if badges := _of_kind(Badges, pending):
            self._start_awards(topia, badges)
        for name, toast in _of_kind(Toast, pending).items():
            self._start(
                [name],
                partial(_once, topia.toast, "parlor-notice", toast.title, toast.text, toast.visitor_id),
            )
        drawers = _of_kind(OpenDrawer, pending)
        self._start_drawers(topia, stored.board, drawers, menu_id, addresses.menu(self.store.scene_id))
        # Only the latest of these still mean anything, and an older activity could overtake a newer.
        activities, particles = _of_kind(Activity, pending), _of_kind(Particle, pending)
        self._mark([*activities][:-1] + [*particles][:-_MOST_PARTICLES], _State.SENT)
        for name, activity in [*activities.items()][-1:]:
            self._start([name], partial(_once, topia.set_activity, key_id, activity.type))
        centre = place(layout_of(stored.board.match).frame.centre, drawing.origin)
        for name, particle in [*particles.items()][-_MOST_PARTICLES:]:
            where = centre if particle.visitor_id is None else particle.visitor_id
            self._start([name], partial(_once, topia.fire_particle, particle.name, where))

    def sent_of(self, stored: StoredBoard) -> list[str]:
        """The attributes that can be removed: effects that were sent, and marks that have run out."""
        expired = [name for name, run in stored.sending.items() if run.until <= clock.now()]
        return [name for name in stored.effects if self._states.get(name) is _State.SENT] + expired

    def release_lease(self, stored: StoredBoard, ledger: Ledger, *, if_version: int | None = None) -> bool:
        """Free the lease after a short wait. What is still on its way is marked, so nobody repeats it."""
        self._wait(GRACE_SECONDS)
        running, until = self._in(_State.RUNNING), self._calls_end_at + _SECONDS_TO_RECORD
        mark = Sending(min(running), max(running), until) if running else None
        is_released = self.store.release_lease(ledger, self.sent_of(stored), mark, if_version=if_version)
        self._marked = running if is_released else []
        return is_released

    def finish(self) -> bool:
        """Wait out the budget for what is still on its way. Returns whether all went out."""
        self._wait(self._budget)
        self._calls.close(wait=False)
        faults_of(task for task in self._tasks if task.done())
        if self._marked:
            with suppress(LeaseLost, Unavailable):
                self.store.finish_sending([name for name in self._in(_State.SENT) if name in self._marked])
        return len(self._in(_State.SENT)) == len(self._states)

    @property
    def _budget(self) -> float:
        """How much longer it may wait. With a slow Topia, a badge still needs time for its calls."""
        return max(BUDGET_SECONDS, _BUDGET_TRIPS * self.topia.session.pacer.slowest) - self._waited

    def _start(self, names: Collection[str], send: Callable[[], None]) -> None:
        def run() -> None:
            state = _State.LEFT
            try:
                send()
                state = _State.SENT
            except Throttled:
                state = _State.THROTTLED
            finally:
                self._mark([name for name in names if self._states[name] is _State.RUNNING], state)

        self._mark(names, _State.RUNNING)
        self._tasks.append(self._calls.start(run))

    def _start_awards(self, topia: Topia, pending: dict[str, Badges]) -> None:
        """A player's latest names all that they have earned, so it stands for their earlier ones."""
        from parlor.canvas import badges  # Here, since most boards grant none.

        oldest = clock.now() - badges.TRY_SECONDS
        latest = {owed.profile_id: name for name, owed in pending.items() if owed.earned_at > oldest}
        self._mark(pending.keys() - latest.values(), _State.SENT)
        for name in sorted(latest.values())[-_MOST_AWARDS:]:
            self._start([name], partial(badges.award, self.store.table, topia, pending[name]))

    def _start_drawers(
        self, topia: Topia, board: Board, pending: dict[str, OpenDrawer], menu_id: str | None, link: Link
    ) -> None:
        """One for each visitor, and only while they still sit at a game that needs it."""
        seated = {each.visitor_id for each in board.presences.values() if not plays_on_canvas(board.match)}
        latest = {each.visitor_id: name for name, each in pending.items() if each.visitor_id in seated}
        self._mark(pending.keys() - latest.values(), _State.SENT)
        for visitor_id, name in latest.items():
            self._start([name], partial(_once, topia.open_drawer, visitor_id, menu_id, link))

    def _mark(self, names: Iterable[str], state: _State) -> None:
        self._states.update(dict.fromkeys(names, state))

    def _in(self, *states: _State) -> list[str]:
        return [name for name, state in self._states.copy().items() if state in states]

    def _wait(self, seconds: float) -> None:
        began_at = clock.now()
        if running := [task for task in self._tasks if not task.done()]:
            clock.wait(running, min(seconds, self._budget, self._calls_end_at - began_at))
            self._waited += clock.now() - began_at

    def _enqueue(self, rows: dict[str, SheetRow], deadline: clock.Deadline, tries: int) -> None:
        if not (url := self.sheets_queue_url):  # The sheet was turned off after these games were won.
            return
        board = "/".join(self.store.key)
        entries: list[SendMessageBatchRequestEntryTypeDef] = [
            {
                "Id": str(number),
                "MessageBody": json.dumps({"format": _SHEET_MESSAGE_FORMAT, "row": row.cells}),
                "MessageGroupId": _digest(board),
                "MessageDeduplicationId": _digest(f"{board}/{name}"),
            }
            for number, (name, row) in enumerate(rows.items())
        ]
        try:
            reply = aws.retry(
                lambda: aws.sqs().send_message_batch(QueueUrl=url, Entries=entries), deadline, tries
            )
        except aws.AWS_ERRORS as error:
            logger.warning("sqs failed", error=aws.error_code(error))
            raise Unavailable from None
        if failed := reply.get("Failed"):
            logger.warning("sqs failed", error=failed[0]["Code"])
            self._mark((list(rows)[int(each["Id"])] for each in reply.get("Successful", [])), _State.SENT)
            raise Unavailable


def _of_kind(kind: type[E], effects: Mapping[str, Effect]) -> dict[str, E]:
    return {name: effect for name, effect in effects.items() if isinstance(effect, kind)}


def _send_analytics(topia: Topia, key_id: str, analytics: list[Analytics], tries: int) -> None:
    entries = [entry for each in analytics for entry in each.entries]
    send = partial(topia.needing(_ANALYTICS_SECONDS).send_analytics, key_id, entries)
    try:
        clock.retry(send, when=is_transient, tries=tries, deadline=topia.session.deadline)
    except Invalid:
        logger.warning("analytics rejected", names=sorted({entry.name for entry in entries}))


def _once(send: Callable[..., None], *arguments: object) -> None:
    """Any failure counts as the one try, but for a rate limit's."""
    try:
        send(*arguments)
    except Throttled:
        raise
    except TopiaError:
        return


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
