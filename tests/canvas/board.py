"""A board in a simulated world, played through the real handlers."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

import pytest

from parlor import aws, clock
from parlor.store import results
from parlor.store.boards import StoredBoard
from parlor.store.table import Table, deserialize
from parlor_tools.serving import Request
from parlor_tools.simulator import PROFILES

on_simulated_time = pytest.mark.simulated_time
on_every_profile = pytest.mark.parametrize("profile", PROFILES)

WIN = (0, 1, 0, 1, 0, 1, 0)
DRAW = (*[0, 1] * 3, *[1, 0] * 3, *[2, 3] * 3, *[3, 2] * 3, *[4, 5] * 3, *[6, 4] * 3, *[5, 6] * 3)
EMPTY_BOARD = {
    "reset": 1,
    "board": 1,
    "gameText": 1,
    "player1": 1,
    "player2": 1,
    "player1Text": 1,
    "player2Text": 1,
    "selector": 7,
    "botButton": 1,
    "menu": 1,
    "helpText": 1,
}


class Killed(BaseException):
    """Ends a function as Lambda does: no `except Exception` sees it."""


def kill(_):
    raise Killed


@dataclass
class Reply:
    status: int
    body: dict

    @property
    def code(self):
        return self.body.get("code")

    @property
    def said(self):
        return self.status, self.body.get("message")


class Board:
    """One key asset, with two players, an onlooker and an admin beside it."""

    def __init__(
        self, stack, topia, clock, *, world="lobby", scene="scene-1", at=(1000, 2000), query="", **key
    ):
        self.stack, self.topia, self.clock = stack, topia, clock
        self.world = topia.world(world)
        self.key = self.world.place_key(f"{stack.url}/api/reset{query}", scene, at, **key)
        self.scene = scene or self.key.id
        self.ann, self.bob, self.eve = (self.world.enter(n, f"{n.lower()}-id") for n in ("Ann", "Bob", "Eve"))
        self.admin = self.world.enter("Root", "root-id", admin=True)
        self.turns = 0
        self.pause = 1
        """Seconds before each click, unless clicks run at once."""

    def post(self, url, body, content_type="application/json"):
        if self.pause and self.clock.jumps:
            self.clock.skip(self.pause)
        parts = urlsplit(url)
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        request = Request("POST", parts.path, parts.query, {"content-type": content_type}, raw)
        response = self.clock.run(lambda: self.stack.handle(request))
        return Reply(response.status, response.json())

    def send(self, route, visitor, asset=None, **changes):
        """Post a body of one's own making to any route."""
        return self.post(f"/api/{route}", self.world.webhook_body(visitor, asset or self.key) | changes)

    def click(self, visitor, asset):
        [reply] = self.world.click(visitor, asset, self.post)
        return reply

    def reset(self, visitor):
        return self.click(visitor, self.key)

    def sit(self, visitor, seat):
        return self.click(visitor, self.button(f"select-player/{seat}"))

    def press(self, visitor, button):
        return self.click(visitor, self.button(f"click/{button}"))

    def command(self, visitor, name, **fields):
        """What a drawer that was opened from the menu posts."""
        return self.post(f"/api/drawer/{name}", self.world.drawer_body(visitor, self.one("menu")) | fields)

    def built(self):
        assert self.reset(self.eve).status == 200
        return self

    def seated(self):
        self.turns = 0
        assert self.sit(self.ann, 1).status == self.sit(self.bob, 2).status == 200
        return self

    def play(self, *buttons):
        """Ann and Bob press these in turn."""
        for button in buttons:
            reply = self.press((self.ann, self.bob)[self.turns % 2], button)
            assert reply.status == 200, reply
            self.turns += 1

    def at_once(self, *clicks):
        """Each is a method and its arguments. All have read the board before any is decided."""
        self.clock.jumps = False
        everyone = threading.Barrier(len(clicks), timeout=60)
        self.topia.on("visitor", lambda _: everyone.wait(), times=len(clicks))
        with ThreadPoolExecutor(len(clicks)) as pool:
            replies = list(pool.map(lambda click: click[0](*click[1:]), clicks))
        self.clock.jumps = True
        return replies

    def configure(self, query):
        self.world.set_webhook(self.key, f"{self.stack.url}/api/reset{query}")

    @property
    def assets(self):
        return [asset for asset in self.world.assets if (asset.scene_id or asset.id) == self.scene]

    def named(self, name):
        return [asset for asset in self.assets if asset.unique_name == name]

    def one(self, name):
        [asset] = self.named(name)
        return asset

    def button(self, route):
        return next(a for a in self.assets if any(url.endswith(f"/api/{route}") for url in a.webhooks))

    def census(self):
        return {asset.unique_name: len(self.named(asset.unique_name)) for asset in self.assets}

    def offset(self, asset):
        return asset.x - self.key.x, asset.y - self.key.y

    def cell(self, asset):
        x, y = self.offset(asset)
        return x / 85 + 3, (-130 - y) / 70

    def pieces(self):
        """Seats by (column, row from the bottom)."""
        pieces = self.named("claimedSpace")
        seats = {self.cell(piece): int(piece.bottom.removesuffix(".png")[-1]) for piece in pieces}
        assert len(seats) == len(pieces), "two pieces share a hole"
        return seats

    def piece_at(self, *cell):
        return next(piece for piece in self.named("claimedSpace") if self.cell(piece) == cell)

    @property
    def text(self):
        return self.one("gameText").text

    @property
    def labels(self):
        return self.one("player1Text").text, self.one("player2Text").text

    @property
    def help(self):
        return self.one("helpText").text

    def told(self, visitor):
        """The title and text of their last toast."""
        return next(((each.title, each.text) for each in self.world.toasts_for(visitor)[-1:]), None)

    def toasts(self, visitor):
        return [toast.text for toast in self.world.toasts_for(visitor)]

    @property
    def analytics(self):
        """Those that hung arrive with the first click after Topia has recovered."""
        if self.topia.profile == "hanging":
            self.topia.use("standard")
            self.send("click/0", self.world.enter("Passer-by", "passer-by-id"))
            self.topia.use("hanging")
        return self.world.analytics

    def counted(self, name):
        return sorted(((a.profile_id, a.unique_key) for a in self.analytics if a.name == name), key=str)

    def calls_of(self, click, *arguments):
        """The purposes of the calls that Topia gets."""
        self.topia.calls.clear()
        click(*arguments)
        return [call.purpose for call in self.topia.calls]

    def stored(self):
        return StoredBoard.open(self.item())

    def resigned(self, loser, winner):
        """The shortest game that counts."""
        for visitor, route in ((winner, "select-player/1"), (loser, "select-player/2")):
            assert self.click(visitor, self.button(route)).status == 200
        assert self.press(winner, 0).status == self.press(loser, 1).status == self.reset(loser).status == 200

    @property
    def table(self):
        return Table(self.stack.table_name, clock.Deadline.after(60))

    @property
    def results(self):
        return [each.record for each in results.read_results(self.table).stored]

    @property
    def standings(self):
        """Wins, losses and draws, by name."""
        found = (each.record for each in results.read_standings(self.table, self.world.slug).stored)
        return {each.name: (each.wins, each.losses, each.draws) for each in found}

    def saved_copy(self):
        """Save the scene, place it elsewhere, and walk over to the copy."""
        twins = {each.id: self.world.copy(each, scene_id="saved", x=each.x + 5000) for each in self.assets}
        self.key, self.scene = twins[self.key.id], "saved"
        return list(twins.values())

    def looks(self):
        """All that a visitor can see and click."""
        return sorted(
            (
                a.unique_name,
                self.offset(a),
                a.text or "",
                a.text_color,
                a.bottom,
                a.top,
                a.webhooks,
                bool(a.link),
            )
            for a in self.assets
            if a is not self.key
        )

    @property
    def item_key(self):
        return {"pk": {"S": f"world#{self.world.slug}"}, "sk": {"S": f"board#{self.scene}"}}

    def raw_item(self):
        return aws.dynamodb().get_item(TableName=self.stack.table_name, Key=self.item_key).get("Item")

    def item(self):
        return deserialize(self.raw_item() or {}) or None

    def snapshot(self):
        """All that a refused click must leave alone."""
        return repr(self.world.assets), list(self.world.analytics), self.raw_item()

    def assert_whole(self):
        """Every part of a classic board stands once, and every button has its one webhook."""
        assert {name: len(self.named(name)) for name in EMPTY_BOARD} == EMPTY_BOARD
        routes = sorted(url.removeprefix(f"{self.stack.url}/api/") for a in self.assets for url in a.webhooks)
        seats = [f"select-player/{seat}" for seat in (1, 2, "bot")]
        assert routes == [*(f"click/{column}" for column in range(7)), "reset", *seats]
        scene = quote(self.scene, safe="")
        assert self.one("menu").link == f"{self.stack.url}/api/drawer/page?sceneDropId={scene}"
