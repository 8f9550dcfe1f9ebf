"""Placing a board in a world with a key asset of its own, and taking one away."""

import math
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import TypeVar
from urllib.parse import urlencode

from parlor import clock
from parlor.canvas import errors
from parlor.canvas.render.calls import SETTLE_SECONDS
from parlor.canvas.render.scene import Addresses, desired_scene
from parlor.canvas.render.snapshot import Snapshot
from parlor.canvas.requests import ResetBoard
from parlor.canvas.setup import new_board
from parlor.drawer.admin_world import Change, World, look, opened, save
from parlor.errors import Conflict, Unavailable
from parlor.games import GAMES
from parlor.games.options import variants
from parlor.store.boards import BoardStore, StoredBoard
from parlor.store.table import ConditionFailed, Item, Key
from parlor.topia.client import Topia
from parlor.topia.errors import Busy, Throttled, TopiaError, Uncertain
from parlor.topia.models import Layers, Lettering, Position
from parlor.topia.trips import Parallel, faults_of

MOST_BOARDS = 16

T = TypeVar("T")

_KEY_NAME, _KEY_PICTURE, _KEY_ORDER = "reset", "reset-button.png", 75
_GAP = 150
_TRIES = 4
_CLAIM_TRIES = 9
_CALLS_AT_ONCE = 16
_POLL_SECONDS = 0.3


class TooManyBoards(Conflict):
    code = "too_many_boards"
    message = f"A world can have {MOST_BOARDS} boards at most. Remove one first."


class AddInProgress(errors.InProgress):
    message = "Another board is being added. Try again in a moment."


class OwnBoard(Conflict):
    code = "own_board"
    message = "This tab belongs to that board. Remove it from the menu of another board."


def add(world: World, options: Mapping[str, str]) -> Change:
    """Store a new board to the right of all others, with its key asset standing. It is still to be drawn."""
    addresses = world.own.addresses
    _with_room(world.items())
    with _claim(world) as (scene_id, is_resumed):
        origins = _origins(world, _with_room(world.items()))  # Again, now that nobody else can add one.
        last = max(origins, key=lambda at: (at.x, at.y), default=None)
        if last is None:
            raise errors.NoPosition
        if is_resumed:
            _sweep(world, scene_id)
        at = Position(x=last.x + _pitch(), y=last.y)
        url = f"{addresses.api}reset?{urlencode(options)}"
        place = partial(_place_key, world, scene_id, addresses.art + _KEY_PICTURE, at, url)
        key_id = _retry(world.topia, place, Busy, Uncertain)
        return save(world.visit(scene_id, key_id, None), ResetBoard(options))


def remove(world: World, scene_id: str, item: Item) -> int:
    """Delete a board's assets and then its item. Returns how much is left to do, if time runs out."""
    if world.is_own(scene_id):
        raise OwnBoard
    stored, store = opened(item), world.store(scene_id)
    snapshot, key = look(world.topia, scene_id, stored)
    # Drawing is signed with the key asset, so once that is gone no click can put anything back.
    if key and _delete(world.topia, snapshot, [key.id], set()):
        return 1 + len(snapshot.listing)
    if stored and not (stored := _take_lease(world, store)):
        return 1 + len(snapshot.listing)
    ledger = stored.copy_ledger() if stored else None
    # The ledger's pending deletes are left out: a rebuild puts strangers' assets among them.
    ours = {drawn.id for drawn in ledger.slots.values()} if ledger else set()
    try:
        if ledger:
            clock.sleep(min(ledger.settled_at, world.deadline.at) - clock.now())
        snapshot = Snapshot.take(world.topia, scene_id, None)
        left = _delete(world.topia, snapshot, sorted({*ours, *_named_like_ours(snapshot)}), ours)
    except Throttled:
        left = 1 + len(ours)
    finally:
        if ledger:  # So that the next try need not delete the same again.
            ledger.slots = {slot: drawn for slot, drawn in ledger.slots.items() if drawn.id in ours}
            ledger.version = 0
            store.release_lease(ledger, (), None)
    if not left:
        world.table.delete(store.key)
    return left


def _with_room(items: dict[str, Item]) -> dict[str, Item]:
    if len(items) >= MOST_BOARDS:
        raise TooManyBoards
    return items


@contextmanager
def _claim(world: World) -> Iterator[tuple[str, bool]]:
    """Be the only one to add a board to this world. Gives the scene, and whether an earlier try began it.

    The claim outlives a failure, so that the next `add` knows where to look for a key asset that was left.
    """
    key, me = Key(f"adding#{world.slug}", "adding"), secrets.token_hex(8)
    new_scene_id = f"parlor-{me}"

    def take() -> str:
        before = world.table.get(key) or {}
        if before.get("until", 0) > clock.now():
            raise AddInProgress
        is_unfinished = before and before["scene"] not in world.items()
        scene_id: str = before["scene"] if is_unfinished else new_scene_id
        mine = {"owner": me, "scene": scene_id, "until": math.ceil(world.own.request.reply_by)}
        try:
            world.table.set(key, mine, expect={"owner": before.get("owner")})
        except ConditionFailed as failed:
            if (failed.item or {}).get("owner") != me:  # If it is, only the reply was lost.
                raise AddInProgress from None
        return scene_id

    scene_id = _retry(world.topia, take, AddInProgress, tries=_CLAIM_TRIES)
    try:
        yield scene_id, scene_id != new_scene_id
    except Exception:
        with suppress(ConditionFailed, Unavailable):
            world.table.set(key, {"until": None}, expect={"owner": me})
        raise
    with suppress(Unavailable):
        world.table.delete(key)


def _origins(world: World, items: Mapping[str, Item]) -> Iterator[Position]:
    """Where each board was drawn, and where its key asset is now: the next click moves it there."""
    boards = {scene_id: opened(item) for scene_id, item in items.items()}
    with Parallel() as calls:
        looks = [calls.start(look, world.topia, *each) for each in boards.items()]
    for stored, seen in zip(boards.values(), looks, strict=True):
        if stored and (drawn_at := stored.ledger.origin):
            yield Position(x=drawn_at[0], y=drawn_at[1])
        if (key := seen.result()[1]) and key.position:
            yield key.position


@cache
def _pitch() -> float:
    """From one key asset to the next, with room for any game. Texts stand outermost on either side."""
    edges = [
        desired.at.x + side * desired.content.width / 2
        for game in GAMES.values()
        for variant in variants(game)
        for desired in desired_scene(
            new_board({"game": game.id, "standings": "on", **variant}, "", "", 0),
            Position(x=0, y=0),
            Addresses("", ""),
            "",
        ).values()
        if isinstance(desired.content, Lettering)
        for side in (-1, 1)
    ]
    return max(edges) - min(edges) + _GAP


def _place_key(world: World, scene_id: str, picture: str, at: Position, url: str) -> str:
    """Neither call can be repeated if it may have worked, so after a failure the asset is taken back."""
    topia, dropped = world.topia, []
    try:
        layers = Layers("", picture)
        dropped.append(_retry(topia, partial(topia.drop, scene_id, _KEY_NAME, layers, at, _KEY_ORDER), Busy))
        _retry(topia, partial(topia.add_webhook, dropped[0], url, "Parlor reset"), Busy)
    except TopiaError:
        _sweep(world, scene_id, *dropped)
        raise
    return dropped[0]


def _sweep(world: World, scene_id: str, *dropped: str) -> None:
    """Empty a scene that has no board yet. If that fails, it is left to the next `add`."""
    clock.sleep(SETTLE_SECONDS)
    with suppress(TopiaError):
        snapshot = Snapshot.take(world.topia, scene_id, None)
        if not _delete(world.topia, snapshot, sorted({*dropped, *_named_like_ours(snapshot)}), {*dropped}):
            return
    raise TopiaError  # Which is not transient, so that no second key asset is dropped.


def _take_lease(world: World, store: BoardStore) -> StoredBoard | None:
    """Wait for whoever is drawing to record what they dropped. None if time runs out."""
    while world.deadline.remaining > 0 and (stored := store.read()):
        if not stored.is_leased(clock.now()):
            stored = store.take_lease(stored)
        if stored.lease_owner == store.me:
            return stored
        clock.sleep(_POLL_SECONDS)
    return None


def _named_like_ours(snapshot: Snapshot) -> list[str]:
    return [
        each.id for each in snapshot.assets.values() if snapshot.may_be_ours(each) or snapshot.is_key(each)
    ]


def _delete(topia: Topia, snapshot: Snapshot, asset_ids: Sequence[str], ours: set[str]) -> int:
    """Delete those that are in `ours`, and take them out of it, and those that prove to carry our key.

    Returns how many were left when time ran out. Raises TopiaError if Topia would not delete one.
    """

    def delete(asset_id: str) -> None:
        listed = snapshot.assets.get(asset_id)
        is_known = asset_id in ours or (listed and listed.interactive_public_key)
        if is_known or (snapshot.identify(topia, asset_id) and asset_id in snapshot.assets):
            topia.delete(asset_id)
            ours.discard(asset_id)
        else:
            topia.visitor()  # Raises Denied if it failed the test because our visitor has left.

    faults: list[Exception] = []
    for first in range(0, len(asset_ids), _CALLS_AT_ONCE):
        with Parallel() as calls:
            batch = asset_ids[first : first + _CALLS_AT_ONCE]
            started = [calls.start(_retry, topia, partial(delete, each), Busy, Uncertain) for each in batch]
        faults += faults_of(started)
    if faults and not any(isinstance(fault, Throttled) for fault in faults):
        raise faults[0]
    return len(faults)


def _retry(topia: Topia, call: Callable[[], T], *after: type[Exception], tries: int = _TRIES) -> T:
    deadline = topia.session.deadline
    return clock.retry(call, when=lambda error: isinstance(error, after), tries=tries, deadline=deadline)
