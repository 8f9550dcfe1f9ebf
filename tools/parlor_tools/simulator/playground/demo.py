"""The world that the page shows: its people, and the boards that they have placed."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import count
from string import digits
from typing import Self
from urllib.parse import urlencode, urljoin

from parlor.canvas.setup import DEFAULT_GAME, typed_options
from parlor_tools.simulator.delivery import Post, post_to_loopback
from parlor_tools.simulator.models import Asset, Drawer, Json, Visitor
from parlor_tools.simulator.playground.catalog import choose, title_of
from parlor_tools.simulator.playground.progress import progress_of, read_boards
from parlor_tools.simulator.replies import Refused
from parlor_tools.simulator.simulator import Simulator

KEY_PICTURE = "/topia/static/key.svg"
ALL_BOARDS = "all"
BOARD_SPACING = 2000
MOST_BOARDS = 100
NAMES = {"player1": "Ada", "player2": "Ben", "onlooker": "Cleo", "admin": "Dev"}
KINDS = {"player": "Player", "onlooker": "Onlooker", "admin": "Admin", "visitor": "Visitor", "guest": "Guest"}
"""By a role without its number."""
BADGES = ("First Win", "Regular", "Champion")  # As an admin enters them in Topia's dashboard.


@dataclass(frozen=True)
class Board:
    title: str
    key: Asset
    has_dark_floor: bool

    @classmethod
    def of(cls, key: Asset, options: Mapping[str, str]) -> Self:
        return cls(title_of(options), key, options.get("text") == "light")


class Demo:
    def __init__(
        self, simulator: Simulator, api_url: str, table_name: str, post: Post = post_to_loopback
    ) -> None:
        self.simulator = simulator
        simulator.inventory.create(*BADGES)
        self.world = simulator.world("parlor")
        self.people: dict[str, Visitor] = {}
        """By role, as of each one's latest visit."""
        self._closed: dict[str, int] = {}
        """By role, how many drawers the world had opened when that person last closed theirs."""
        for role, name in NAMES.items():
            self.enter(role, name)
        self.boards: dict[str, Board] = {}
        self._api_url = api_url
        self._post = post
        self._table_name = table_name
        self._origin = urljoin(api_url, "/")
        self._place(f"{api_url}reset", {"game": DEFAULT_GAME})

    def place_board(self, game: str, options: Mapping[str, str]) -> Json:
        query = choose(game, options)
        key = self._place(f"{self._api_url}reset?{urlencode(query)}", query)
        if query.get("rebuild") == "board":  # Something of the classroom's, for the rebuild to spare.
            self.world.place("sign", key.scene_id, (key.x + 300, key.y), text="Room 4's sign")
        return {"board": key.scene_id, "key": key.id}

    def enter(self, role: str, name: str, visitor_id: int | None = None) -> None:
        profile_id = None if role.startswith("guest") else f"profile-{role}"
        with self.world.lock:
            self.people[role] = self.world.enter(name, profile_id, role == "admin", visitor_id)
            self.close_drawer(role)

    def add_people(self, kind: str, how_many: int) -> None:
        with self.world.lock:
            for number in range(len(self.people) + 1, len(self.people) + how_many + 1):
                self.enter(f"{kind}{number}", f"{KINDS[kind]} {number}")

    def rename(self, role: str, name: str) -> None:
        """Come back under another name, with the same visitor id."""
        self.enter(role, name, self._person(role).id)

    def leave(self, role: str) -> None:
        self.world.leave(self._person(role))
        self.close_drawer(role)

    def refresh(self, role: str) -> None:
        """Start a new visit, with another visitor id."""
        with self.world.lock:
            self.leave(role)
            self.enter(role, self.people[role].name)

    def click(self, role: str, asset_id: str) -> list[Json]:
        visitor, asset = self._person(role), self._asset(asset_id)
        if not self._is_here(visitor):
            raise Refused(409, f"{visitor.name} has left the world, and must come back to click.")
        if asset.link:
            url = self.world.drawer_url(visitor, asset)
            self.world.drawers.append(Drawer(visitor.id, asset.id, asset.link_title, asset.link, url))
        return self.world.click(visitor, asset, self._deliver)

    def close_drawer(self, role: str) -> None:
        self._person(role)
        self._closed[role] = len(self.world.drawers)

    def delete(self, asset_id: str) -> None:
        with self.world.lock:
            asset = self._asset(asset_id)
            if any(board.key is asset for board in self.boards.values()):
                raise Refused(409, "The key asset stays: without it, nothing could mend the board.")
            self.world.delete(asset)

    def view(self, role: str, shown: str, toasts_seen: int | None, particles_seen: int | None) -> Json:
        """What one person sees of one board, or of them all. Toasts and particles are those not yet seen."""
        world, people = self.world, dict(self.people)
        if role not in people:  # A tab can outlast the server that knew its person.
            role = next(iter(people))
        visitor, stored = people[role], read_boards(self._table_name, world.slug)
        with world.lock:
            self._follow({scene: typed_options(board) for scene, board in stored.items()})
            if shown not in (ALL_BOARDS, *self.boards):
                shown = next(iter(self.boards))
            boards = self.boards if shown == ALL_BOARDS else {shown: self.boards[shown]}
            keys = [board.key.id for board in boards.values()]
            toasts = [] if toasts_seen is None else world.toasts[toasts_seen:]
            particles = [] if particles_seen is None else world.particles[particles_seen:]
            return {
                "role": role,
                "people": [self._described(*each) for each in people.items()],
                "boards": [{"id": scene, "title": board.title} for scene, board in self.boards.items()],
                "board": shown,
                "key": keys[0],
                "keys": keys,
                "dark_floor": all(board.has_dark_floor for board in boards.values()),
                "progress": progress_of(stored[shown], people) if shown in stored else None,
                "drawer": self._drawer(role),
                "assets": [self._drawn(asset) for asset in world.assets if asset.scene_id in boards],
                "toasts": [asdict(t) for t in toasts if t.visitor_id == visitor.id and t.scene_id in boards],
                "particles": [asdict(particle) for particle in particles if particle.scene_id in boards],
                "seen": {"toasts": len(world.toasts), "particles": len(world.particles)},
                "activity": next((a.type for a in reversed(world.activities) if a.asset_id in keys), None),
                "analytics": Counter(entry.name for entry in world.analytics if entry.asset_id in keys),
                "badges": list(self.simulator.inventory.owned_by(visitor.profile_id or "")),
                "faults": {"delay": self.simulator.delay, "fault_rate": self.simulator.fault_rate},
                "profile": self.simulator.profile,
            }

    def _follow(self, options: Mapping[str, Mapping[str, str]]) -> None:
        """Keep up with the Admin tab, which adds, removes and sets up boards. They go from left to right."""
        boards = {scene: board for scene, board in self.boards.items() if self.world.asset(board.key.id)}
        for key in self.world.named("reset"):
            if key.scene_id and key.scene_id in options:
                boards[key.scene_id] = Board.of(key, options[key.scene_id])
        self.boards = dict(sorted(boards.items(), key=lambda each: each[1].key.x))

    def _place(self, webhook_url: str, options: Mapping[str, str]) -> Asset:
        with self.world.lock:
            if len(self.boards) >= MOST_BOARDS:
                raise Refused(409, f"This world holds at most {MOST_BOARDS} boards.")
            scene_id = next(scene for n in count(1) if (scene := f"scene-{n}") not in self.boards)
            x = max((key.x + BOARD_SPACING for key in self.world.named("reset")), default=0)
            key = self.world.place_key(webhook_url, scene_id, (x, 0), top=KEY_PICTURE)
            self.boards[scene_id] = Board.of(key, options)
            return key

    def _person(self, role: str) -> Visitor:
        if role not in self.people:
            raise Refused(404, "Nobody in the world has that role.")
        return self.people[role]

    def _is_here(self, visitor: Visitor) -> bool:
        return self.world.visitor(str(visitor.id)) == visitor

    def _described(self, role: str, who: Visitor) -> Json:
        kind = KINDS[role.rstrip(digits)]
        return {"role": role, "id": who.id, "name": who.name, "kind": kind, "is_here": self._is_here(who)}

    def _drawer(self, role: str) -> Json | None:
        """The latest that was opened for this person. Its number tells the page when to load it again."""
        for number in reversed(range(self._closed[role], len(self.world.drawers))):
            if (drawer := self.world.drawers[number]).visitor_id == self.people[role].id:
                return {"number": number, "title": drawer.title, "url": self._local(drawer.url)}
        return None

    def _asset(self, asset_id: str) -> Asset:
        if asset := self.world.asset(asset_id):
            return asset
        raise Refused(404, "That asset is gone.")

    def _deliver(self, url: str, body: Json) -> Json:
        started = time.perf_counter()
        reply = self._post(url, body)
        milliseconds = round(1000 * (time.perf_counter() - started))
        return {"url": self._local(url), "status": reply.status, "body": reply.json(), "ms": milliseconds}

    def _drawn(self, asset: Asset) -> Json:
        return {
            "id": asset.id,
            "name": asset.unique_name,
            "board": asset.scene_id,
            "x": asset.x,
            "y": asset.y,
            "depth": asset.y + asset.y_order,
            "bottom": self._local(asset.bottom),
            "top": self._local(asset.top),
            "text": asset.text,
            "color": asset.text_color,
            "size": asset.text_size,
            "width": asset.text_width,
            "is_link": bool(asset.link),
            "webhook": next(map(self._local, asset.webhooks), None),
        }

    def _local(self, url: str) -> str:
        """The app's own URLs as paths, so that the page also works as `localhost` or on a forwarded port."""
        return f"/{url.removeprefix(self._origin)}" if url.startswith(self._origin) else url
