"""The calls that remove a difference.

Each call is written in the ledger as soon as it is answered, so half a pass is not lost. One that had no
effect changes nothing there, and one whose reply was lost marks what nobody knows any more.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from parlor import clock
from parlor.canvas.render.diff import Draw, Task
from parlor.canvas.render.scene import Desired, checksum
from parlor.canvas.render.snapshot import Snapshot
from parlor.store.board_format import NO_WEBHOOK, Drawn, Ledger
from parlor.telemetry import logger
from parlor.topia.client import Topia
from parlor.topia.errors import Denied, Gone, Invalid, Rejected, Uncertain, Unsupported
from parlor.topia.models import Asset, Layers, Link, Webhook
from parlor.topia.trips import Parallel

SETTLE_SECONDS = 1.0
"""How long after a call was given up on it can still show in Topia's listings for the first time."""
DO_WITHOUT_SECONDS = 15 * 60
"""How long a route that Topia refused is left alone."""
MOVE, EDIT, LIST_WEBHOOKS = "set-position", "edit", "webhooks"

_BRIEF_SECONDS = 2


def is_supported(route: str, ledger: Ledger) -> bool:
    return clock.now() >= ledger.unsupported.get(route, 0)


def briefly(topia: Topia) -> Topia:
    return topia.until(clock.Deadline(min(clock.now() + _BRIEF_SECONDS, topia.session.deadline.at)))


@dataclass
class Calls:
    """One pass's calls. They run at once, and no two touch the same slot or asset."""

    topia: Topia
    snapshot: Snapshot
    ledger: Ledger
    hooked_id: str
    """An asset that is known to have a webhook."""
    unanswered_deletes: set[str] = field(default_factory=set)
    was_denied: bool = False
    """Whether a 401 was taken to be about its asset. It may instead mean that the visitor has left."""
    _webhooks: Future[list[Webhook] | None] | None = None
    _has_backlog: bool = False

    def start(self, tasks: Sequence[Task], parallel: Parallel) -> list[Future[None]]:
        self._has_backlog = bool(self.ledger.failed_deletes)
        is_unsure = any(isinstance(task, Draw) and task.is_unsure_of_webhook for task in tasks)
        if is_unsure and is_supported(LIST_WEBHOOKS, self.ledger):
            self._webhooks = parallel.start(self._list_webhooks)
        return [
            parallel.start(self._draw, task)
            if isinstance(task, Draw)
            else parallel.start(self._delete, task.asset_id)
            for task in tasks
        ]

    def _draw(self, task: Draw) -> None:
        """Keep the first asset that can be made right, delete its doubles, and drop a new one if none can."""
        slot, desired = task.slot, task.desired
        kept = task.drawn is not None and self._keep(slot, desired, task.drawn, task.comes_from)
        for stray in task.strays:
            if kept:
                self._delete(stray)
            else:
                kept = self._keep(slot, desired, Drawn(stray))
        if not kept:
            self._drop(slot, desired)
        if desired.webhook and self.ledger.slots[slot].webhook == NO_WEBHOOK:
            self._add_webhook(slot, desired)

    def _keep(self, slot: str, desired: Desired, drawn: Drawn, comes_from: str | None = None) -> bool:
        """Make an asset right for a slot. One that cannot be made right is deleted."""
        if desired.webhook:
            drawn = drawn._replace(webhook=drawn.webhook or self._listed_webhook(drawn.id, desired))
            if drawn.webhook not in (NO_WEBHOOK, desired.click):
                self._delete(drawn.id)  # A wrong or doubled webhook goes only with its asset.
                return False
        try:
            is_kept = self._bring(slot, desired, drawn, comes_from) if comes_from else True
            is_kept = is_kept and self._correct(slot, desired, drawn)
            if is_kept and desired.link and drawn.webhook != desired.click:
                is_kept = self._relink(slot, desired, desired.link)
        except Gone:
            self._forget(drawn.id)
            return False
        if not is_kept:
            self._delete(drawn.id)
        return is_kept

    def _bring(self, slot: str, desired: Desired, drawn: Drawn, comes_from: str) -> bool:
        """Move a marker here from another slot."""
        with self._editing(comes_from, drawn):
            if not self._move(drawn.id, desired):
                return False
        self.ledger.slots[slot] = self.ledger.slots.pop(comes_from)
        return True

    def _correct(self, slot: str, desired: Desired, drawn: Drawn) -> bool:
        """Set right what an asset shows and where it stands. Raises Gone."""
        is_recorded, is_outdated = bool(drawn.look), drawn.look not in ("", desired.look)
        if is_outdated:  # The edit will tell whether it exists.
            asset = self.snapshot.assets.get(drawn.id) or Asset(id=drawn.id)
        elif found := (self.snapshot.find if is_recorded else self.snapshot.fetch)(self.topia, drawn.id):
            asset = found
        else:
            raise Gone
        self.ledger.slots[slot] = drawn

        def is_wrong(verdict: bool | None) -> bool:
            return not is_recorded if verdict is None else not verdict

        if is_outdated or is_wrong(desired.is_shown_by(asset)):
            with self._editing(slot, drawn):
                self.topia.set_content(drawn.id, desired.content)
            self.snapshot.note(drawn.id, **_fields_of(desired))
            if is_recorded:
                self.ledger.slots[slot] = drawn._replace(look=desired.look)
        if is_wrong(desired.is_place_of(asset)):
            with self._editing(slot, drawn):
                if not self._move(drawn.id, desired) and not desired.link:
                    return False
        self.ledger.slots[slot] = drawn._replace(look=desired.look)
        return True

    def _relink(self, slot: str, desired: Desired, link: Link) -> bool:
        """No reply shows a link, so one that is not recorded is set again. False if Topia will not."""
        drawn = self.ledger.slots[slot] = self.ledger.slots[slot]._replace(webhook="")
        try:
            self.topia.set_link(drawn.id, link)
        except (Invalid, Unsupported):
            return False
        self.ledger.slots[slot] = drawn._replace(webhook=desired.click)
        return True

    def _move(self, asset_id: str, desired: Desired) -> bool:
        """False if Topia will not. A link cannot be dropped anew instead, so it takes the surer route."""
        route, move = (EDIT, self.topia.edit_position) if desired.link else (MOVE, self.topia.set_position)
        if not is_supported(route, self.ledger):
            return False
        try:
            move(asset_id, desired.at, desired.order)
        except Rejected as refusal:
            # For an asset that is not listed, a 404 more likely means the asset than the route.
            if not isinstance(refusal, Gone) or asset_id in self.snapshot.assets:
                self._do_without(route)
            return False
        self.snapshot.note(asset_id, position=desired.at)
        return True

    def _drop(self, slot: str, desired: Desired) -> None:
        scene_id = self.snapshot.scene_id
        with self._unrepeatable():
            asset_id = self.topia.drop(
                scene_id, desired.part, desired.content, desired.at, desired.order, desired.link
            )
        self.ledger.slots[slot] = Drawn(
            asset_id, desired.look, NO_WEBHOOK if desired.webhook else desired.click
        )
        self.snapshot.note(asset_id, unique_name=desired.part, position=desired.at, **_fields_of(desired))

    def _add_webhook(self, slot: str, desired: Desired) -> None:
        drawn = self.ledger.slots[slot]
        try:
            with self._unrepeatable():
                self.topia.add_webhook(drawn.id, desired.webhook, f"Parlor {desired.part}")
        except Uncertain:
            self.ledger.slots[slot] = drawn._replace(webhook="")
            raise
        self.ledger.slots[slot] = drawn._replace(webhook=desired.click)

    def _list_webhooks(self) -> list[Webhook] | None:
        """None if Topia gives no list that can be believed."""
        try:
            webhooks = self.topia.click_webhooks()
        except Rejected:
            self._do_without(LIST_WEBHOOKS)
            return None
        if any(webhook.asset_id == self.hooked_id for webhook in webhooks):
            return webhooks
        logger.warning("topia reply unexpected", operation=LIST_WEBHOOKS, field="assetId")
        return None

    def _listed_webhook(self, asset_id: str, desired: Desired) -> str:
        """The checksum of an asset's one webhook, or NO_WEBHOOK. Blank if it has several or nobody knows."""
        webhooks = self._webhooks.result() if self._webhooks else None
        if webhooks is None or any(each.url == desired.webhook and not each.asset_id for each in webhooks):
            return ""
        urls = [webhook.url for webhook in webhooks if webhook.asset_id == asset_id]
        return "" if len(urls) > 1 else checksum(urls[0]) if urls else NO_WEBHOOK

    def _delete(self, asset_id: str) -> None:
        """While Topia keeps other assets, this one gets one short try too, so that the game goes on."""
        try:
            (briefly(self.topia) if self._has_backlog else self.topia).delete(asset_id)
        except (Rejected, Uncertain) as error:
            self._forget(asset_id)
            if isinstance(error, Uncertain) and not self._has_backlog:
                self.ledger.pending_deletes.append(asset_id)
                self.unanswered_deletes.add(asset_id)
                raise
            self.ledger.failed_deletes.insert(0, asset_id)
            if isinstance(error, Denied):
                self.was_denied = True
        else:
            self._forget(asset_id)

    def _forget(self, asset_id: str) -> None:
        self.snapshot.forget(asset_id)
        with suppress(ValueError):
            self.ledger.pending_deletes.remove(asset_id)
        for slot, drawn in self.ledger.slots.copy().items():
            if drawn.id == asset_id:
                del self.ledger.slots[slot]

    def _do_without(self, route: str) -> None:
        logger.warning("topia route refused", operation=route)
        self.ledger.unsupported[route] = int(clock.now()) + DO_WITHOUT_SECONDS

    @contextmanager
    def _editing(self, slot: str, drawn: Drawn) -> Iterator[None]:
        """If the edit may have worked, nobody knows how the asset stands."""
        try:
            yield
        except Uncertain:
            self.ledger.slots[slot] = drawn._replace(look="")
            self.snapshot.forget(drawn.id)
            raise

    @contextmanager
    def _unrepeatable(self) -> Iterator[None]:
        """If the call may have worked, whoever tries again must first wait for it to show, and look."""
        try:
            yield
        except Uncertain:
            self.ledger.settled_at = clock.now() + SETTLE_SECONDS
            raise


def _fields_of(desired: Desired) -> dict[str, str]:
    content = desired.content
    return content._asdict() if isinstance(content, Layers) else {"text": content.text}
