"""The difference between the desired scene and the actual one. No I/O.

A listing may be out of date, and may leave fields out, so it is never believed alone. An asset is left as it
is only where the ledger says that it is right, and the listing has it and says nothing to the contrary.
"""

import math
from dataclasses import dataclass

from parlor.canvas.render.scene import Desired, part_of
from parlor.canvas.render.snapshot import Snapshot
from parlor.games import Part
from parlor.store.board_format import NO_WEBHOOK, Board, Drawn, Ledger
from parlor.topia.models import Asset, Layers, Position

# When Topia cannot take every call at once, what players need most goes first.
_URGENCY = (
    {Part.STATUS, Part.SEAT_1, Part.SEAT_2, Part.LABEL_1, Part.LABEL_2, Part.BOARD},
    {Part.PIECE, Part.BUTTON},
    {Part.SCORE, Part.BOT_BUTTON, Part.MENU, Part.CROWN, Part.REMATCH, Part.HELP, Part.STANDINGS},
    {Part.HINT, Part.LAST_MOVE, Part.WINNING_LINE},
)


@dataclass(frozen=True)
class Draw:
    """A slot that is not known to be right."""

    slot: str
    desired: Desired
    drawn: Drawn | None
    """The asset that the ledger has for it."""
    strays: tuple[str, ...]
    """Assets of its name in its place that are in no ledger: doubles, or drops whose replies were lost."""
    comes_from: str | None = None
    """The slot that `drawn` leaves, when an asset that is no longer wanted there is moved here."""

    @property
    def part(self) -> str:
        return self.desired.part

    @property
    def is_unsure_of_webhook(self) -> bool:
        return bool(self.desired.webhook and (self.strays or (self.drawn and not self.drawn.webhook)))


@dataclass(frozen=True)
class Delete:
    """An asset to delete."""

    asset_id: str
    part: str


Task = Draw | Delete


def compare(scene: dict[str, Desired], ledger: Ledger, snapshot: Snapshot, *, can_move: bool) -> list[Task]:
    """All that can be done, the most urgent first."""
    unknown = [asset for asset in _unrecorded(ledger, snapshot) if snapshot.is_identified(asset)]
    unsure_parts = {asset.unique_name for asset in unidentified(ledger, snapshot)}
    spare = {slot: drawn for slot, drawn in ledger.slots.items() if slot not in scene}

    draws = []
    for slot, desired in scene.items():
        strays = [asset for asset in unknown if desired.can_adopt(asset)]
        unknown = [asset for asset in unknown if asset not in strays]
        drawn, comes_from = ledger.slots.get(slot), None
        if not (drawn or strays) and desired.part in unsure_parts:
            continue  # One of those may stand here already.
        if can_move and not (drawn or strays):  # One safe call moves a marker; a drop is never safe.
            comes_from = next((s for s in spare if _is_movable_to(desired, s, spare[s])), None)
            drawn = spare.pop(comes_from) if comes_from else None
        if strays or comes_from or not _is_right(desired, drawn, snapshot):
            draws.append(Draw(slot, desired, drawn, tuple(sorted(a.id for a in strays)), comes_from))

    names = {asset.id: asset.unique_name for asset in snapshot.assets.values()}
    deletes = [
        *(Delete(drawn.id, part_of(slot)) for slot, drawn in spare.items()),
        *(
            Delete(each, names.get(each, ""))
            for each in sorted({*ledger.pending_deletes, *(a.id for a in unknown)})
        ),
    ]
    return sorted([*deletes, *draws], key=lambda task: _rank(task.part))


def first_batch(tasks: list[Task], most: float) -> list[Task]:
    """All of them, or under a rate limit the first few.

    Paced calls can be seconds apart and out of order, so a button waits for a later batch than its old twin.
    """
    if most == math.inf:
        return tasks
    batch: list[Task] = []
    for task in tasks[: int(most)]:
        if isinstance(task, Draw) and any(
            isinstance(each, Delete) and each.part == task.part for each in batch
        ):
            break
        batch.append(task)
    return batch


def unidentified(ledger: Ledger, snapshot: Snapshot) -> list[Asset]:
    """The assets that look like ours, and of which too little is known to use or delete them."""
    assets = [asset for asset in _unrecorded(ledger, snapshot) if not snapshot.is_identified(asset)]
    return sorted(assets, key=lambda asset: _rank(asset.unique_name))


def mark_all_for_deletion(ledger: Ledger, snapshot: Snapshot, board: Board) -> None:
    """Begin an admin's rebuild: our assets must go, and by default all in the scene but key assets."""
    # If the listing names scenes at all, an asset without one may be from anywhere in the world.
    names_scenes = any(asset.scene_drop_id for asset in snapshot.listing)
    listing = snapshot.listing if board.rebuild == "scene" else []
    listed = [asset for asset in listing if asset.scene_drop_id or not names_scenes]
    ids = {*ledger.asset_ids, *(asset.id for asset in listed if not snapshot.is_key(asset))}
    ledger.pending_deletes = sorted(ids - set(ledger.failed_deletes))
    ledger.slots, ledger.foreign, ledger.epoch, ledger.built = {}, [], board.epoch, False


def spare_strangers(ledger: Ledger, snapshot: Snapshot) -> None:
    """Call off a rebuild's deletes of assets that may be another's. Any of ours is then found again."""
    listed = snapshot.assets.values()
    strangers = {
        each.id for each in listed if not (snapshot.may_be_ours(each) and each.interactive_public_key)
    }
    ledger.pending_deletes = [each for each in ledger.pending_deletes if each not in strangers]
    ledger.failed_deletes = [each for each in ledger.failed_deletes if each not in strangers]


def invalidate_ledger(ledger: Ledger, snapshot: Snapshot, origin: Position) -> None:
    """After a lease ran out or the key asset was moved, keep only what the listing can be checked against."""
    if ledger.interrupted or ledger.origin not in (None, (origin.x, origin.y)):
        for slot, drawn in ledger.slots.items():
            listed = snapshot.assets.get(drawn.id)
            is_checkable = listed and listed.position and (listed.text or listed.bottom or listed.top)
            may_have_webhook = ledger.interrupted and drawn.webhook == NO_WEBHOOK
            look, webhook = drawn.look if is_checkable else "", "" if may_have_webhook else drawn.webhook
            ledger.slots[slot] = Drawn(drawn.id, look, webhook)
    ledger.interrupted, ledger.origin = False, (origin.x, origin.y)


def _unrecorded(ledger: Ledger, snapshot: Snapshot) -> list[Asset]:
    """The assets that look like ours, and of which the ledger knows nothing."""
    known = ledger.asset_ids | set(ledger.foreign)
    return [each for each in snapshot.assets.values() if each.id not in known and snapshot.may_be_ours(each)]


def _rank(part: str) -> int:
    return next((rank for rank, parts in enumerate(_URGENCY) if part in parts), len(_URGENCY))


def _is_movable_to(desired: Desired, slot: str, drawn: Drawn) -> bool:
    is_marker = isinstance(desired.content, Layers) and not (desired.webhook or drawn.webhook)
    return is_marker and (part_of(slot), drawn.look) == (desired.part, desired.look)


def _is_right(desired: Desired, drawn: Drawn | None, snapshot: Snapshot) -> bool:
    if drawn is None or (listed := snapshot.assets.get(drawn.id)) is None:
        return False
    is_recorded = (drawn.look, drawn.webhook) == (desired.look, desired.click)
    return is_recorded and False not in (desired.is_shown_by(listed), desired.is_place_of(listed))
