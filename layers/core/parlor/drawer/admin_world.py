"""A proved admin's dealings with the boards of their one world: list them, change them and draw them."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self

from parlor import clock
from parlor.admin import clearing
from parlor.canvas import errors, service
from parlor.canvas.adoption import options_in_webhook
from parlor.canvas.lease import Drawing
from parlor.canvas.render.snapshot import Snapshot
from parlor.canvas.requests import BoardRequest, ClearBoard, SetUp
from parlor.canvas.service import Saved
from parlor.canvas.visit import BLANKS, Credentials, Visit, connect, open_store, prove
from parlor.errors import Forbidden, NotFound
from parlor.request import Request
from parlor.store.boards import BoardStore, StoredBoard, place_of, read_world
from parlor.store.formats import NewerFormat, Unreadable
from parlor.store.records import WriteConflict
from parlor.store.table import Item, Table, key_of
from parlor.topia.client import Topia
from parlor.topia.errors import Denied, TopiaError
from parlor.topia.models import Asset

# After the work, each board that was not reached must give up its lease, and the boards are listed.
_SECONDS_TO_ANSWER = 3
_SECONDS_TO_GIVE_UP = 0.7
# What each of several boards gets, so that one at which Topia hangs leaves time for the others.
_FAIR_SECONDS = 8
# Drawing stops about this long before its deadline.
_STOPPING_SECONDS = 2

Change = tuple[Visit, Saved]


class NotAdmin(Forbidden):
    code = "not_admin"
    message = "Only an admin of this world can do that."


class NoSuchBoard(NotFound):
    code = "board_not_found"
    message = '"scene" names no board of this world.'


@dataclass
class World:
    own: Visit
    """At the tab's own board."""
    topia: Topia
    """Signs with the tab's menu. Every call of the request shares its pacer."""
    table: Table
    _tried: set[tuple[str, int]] = field(default_factory=set)
    """The scenes and versions that `draw_changed` has had."""

    @classmethod
    def of_admin(cls, request: Request, credentials: Credentials) -> Self:
        """Raises a Refusal unless Topia says that the caller is an admin there. Nothing is read till then."""
        request.line |= {"world": credentials.url_slug, "scene": credentials.scene_id}
        store = open_store(request, credentials)
        topia = connect(request, credentials).until(clock.Deadline(request.deadline.at - _SECONDS_TO_ANSWER))
        try:
            if not topia.visitor().is_admin:
                raise NotAdmin
        except Denied:
            raise errors.Unauthenticated from None
        own = prove(request, credentials, topia, store, store.read(), None)
        return cls(own, topia, replace(request.table, deadline=request.deadline))

    @property
    def slug(self) -> str:
        return self.own.store.world

    @property
    def deadline(self) -> clock.Deadline:
        """For the work."""
        return self.topia.session.deadline

    def is_own(self, scene_id: str) -> bool:
        return scene_id == self.own.store.scene_id

    def store(self, scene_id: str) -> BoardStore:
        return BoardStore(self.table, self.slug, scene_id)

    def items(self) -> dict[str, Item]:
        """By scene. To Topia, a blank scene is the whole world, so no item may pass for one."""
        found = ((place_of(key_of(item))[1], item) for item in read_world(self.table, self.slug))
        return {scene: item for scene, item in found if scene.strip() not in BLANKS}

    def find(self, scene: object) -> tuple[str, Item]:
        if isinstance(scene, str) and (item := self.items().get(scene)):
            return scene, item
        raise NoSuchBoard

    def set_up(self, scene_id: str, item: Item, options: Mapping[str, str]) -> Change:
        visit = _with_scene(self._visit_to_change(scene_id, item))
        return save(visit, SetUp(options, options_in_webhook(visit.topia, visit.key.id)))

    def clear(self, scene_id: str, item: Item) -> Change:
        return save(self._visit_to_change(scene_id, item), ClearBoard())

    def clear_all(self) -> int:
        """Every seat is free before any board is drawn. Returns how many boards are left to do."""
        changes, left = [], 0
        for scene_id, item in self.items().items():
            try:
                _, saved = change = self.clear(scene_id, item)
            except (NewerFormat, NotFound):  # It is not this release's to change, or has just been removed.
                continue
            except (errors.InProgress, WriteConflict):
                left += 1
            else:
                changes += [] if saved.stored.is_drawn else [change]
        return left + self.draw(changes, most_seconds=_FAIR_SECONDS)

    def draw_changed(self) -> int:
        """Show what was changed in the table alone, as `draw` does. Open drawers are told of it too."""
        changes = []
        for scene_id, item in self.items().items():
            if (stored := opened(item)) and not (
                stored.is_drawn or (scene_id, stored.version) in self._tried
            ):
                self._tried.add((scene_id, stored.version))
                visit = self.visit(scene_id, stored.board.key_id, stored)
                changes.append((visit, Saved(replace(stored, written=True))))
        return self.draw(changes, most_seconds=_FAIR_SECONDS)

    def draw(self, changes: Sequence[Change], most_seconds: float = math.inf) -> int:
        """One board after another, at Topia's rate. Returns how many there was no time for.

        A board that Topia fails to draw in a fair time is not counted. It is listed as half drawn.
        """
        request, pacer, left = self.own.request, self.topia.session.pacer, 0
        for visit, saved in changes:
            seconds = max(min(most_seconds, self.deadline.remaining), _SECONDS_TO_GIVE_UP)
            deadline = clock.Deadline.after(min(seconds, request.deadline.remaining))
            topia = visit.topia.until(clock.Deadline(deadline.at - _SECONDS_TO_GIVE_UP))
            visit = replace(visit, request=replace(request, deadline=deadline, line={}), topia=topia)
            if not visit.snapshot.assets:
                with suppress(TopiaError, errors.KeyGone):  # Drawing meets the same, and frees the lease.
                    visit = _with_scene(replace(visit, stored=saved.stored))
            if service.draw(visit, saved, spares_strangers=True) is not Drawing.UNFINISHED:
                continue
            is_late = max(clock.now(), pacer.next_turn) > deadline.at - _STOPPING_SECONDS
            is_paced = pacer.rate < math.inf or pacer.next_turn > clock.now()
            had_to_wait = saved.stored.lease_owner not in (None, visit.store.me)
            if is_late and (seconds < _FAIR_SECONDS or is_paced or had_to_wait):
                left += 1
            else:
                request.line["painted"] = False
        return left

    def visit(self, scene_id: str, key_id: str, stored: StoredBoard | None) -> Visit:
        """The admin at any board, without a call to Topia. Its snapshot is too old for drawing to use."""
        unseen = Snapshot(scene_id, self.topia.session.app.key, -math.inf, [], set(), {})
        return replace(
            self.own,
            topia=self.topia,
            key=Asset(id=key_id),
            hooked_id=key_id,
            snapshot=unseen,
            store=self.store(scene_id),
            stored=stored,
            found=stored.board if stored else None,
        )

    def _visit_to_change(self, scene_id: str, item: Item) -> Visit:
        """A board that cannot be read is replaced first. Raises NewerFormat."""
        if not (stored := clearing.readable(item)):
            clearing.clear(self.table, item)
            if not (stored := self.store(scene_id).read()):
                raise NoSuchBoard
        return self.visit(scene_id, stored.board.key_id, stored)


def save(visit: Visit, asked: BoardRequest) -> Change:
    if (saved := service.save(visit, asked)).refusal:
        raise saved.refusal
    return visit, saved


def opened(item: Item) -> StoredBoard | None:
    with suppress(Unreadable):
        return clearing.readable(item)
    return None


def look(topia: Topia, scene_id: str, stored: StoredBoard | None) -> tuple[Snapshot, Asset | None]:
    """A scene as it stands, and its key asset."""
    snapshot = Snapshot.take(topia, scene_id, stored)
    # A key asset that was placed by hand is in no listing, and its id is the scene's.
    return snapshot, snapshot.key_asset(topia, stored.board.key_id if stored else scene_id)


def _with_scene(visit: Visit) -> Visit:
    """As a click there would be. It signs with that board's key asset, so a removal stops its drawing."""
    snapshot, key = look(visit.topia, visit.store.scene_id, visit.stored)
    if key is None:
        raise errors.KeyGone
    topia = visit.topia.signing_with(key.id)
    return replace(visit, topia=topia, key=key, hooked_id=key.id, snapshot=snapshot)
