"""Boards in a simulated world, behind the real handlers, on a clock that costs no time."""

import json
import math
import random
import secrets
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx

from parlor import clock
from parlor.admin.report import read_players
from parlor.canvas import service
from parlor.canvas.effects import BADGES
from parlor.canvas.setup import layout_of
from parlor.drawer import routes
from parlor.games import (
    GAMES,
    Game,
    Held,
    IllegalMove,
    JsonObject,
    Layout,
    Level,
    MalformedMove,
    Seat,
    budget,
)
from parlor.store import results
from parlor.store.board_format import Board
from parlor.store.boards import BoardStore
from parlor.store.records import Stored
from parlor.store.table import Key, Table
from parlor.topia import client, connections
from parlor_tools.local import LocalStack
from parlor_tools.scenario.models import ANY_CALL, BOT, DRAWER_READS, KEY_ASSET, Scenario, Standing, Step
from parlor_tools.scheduler import Scheduler
from parlor_tools.serving import Request, Response
from parlor_tools.simulator import Asset, Simulator, Visitor

_START = 1_800_000_000
_BOARD_SPACING = 2000
_MEAN_LATENCY_SECONDS = 0.02
_READ_SECONDS = 5
_CLOCK_FUNCTIONS = ("now", "sleep", "wait", "spawn")


@dataclass
class Difference(Exception):
    """Between what a step expects and what it finds. It is raised if the step cannot be taken at all."""

    key: str
    expected: object
    got: object


class Simulation:
    def __init__(self, stack: LocalStack, scenario: Scenario) -> None:
        self.scheduler = Scheduler(_START)
        self._stack, self._scenario = stack, scenario
        self._topia = Simulator(
            stack.environment["INTERACTIVE_KEY"],
            stack.environment["INTERACTIVE_SECRET"],
            now=self.scheduler.now,
            sleep=self.scheduler.sleep,
            seed=scenario.seed,
        )
        self._topia.use(scenario.profile)
        self._topia.inventory.create(*BADGES)
        self.world = self._topia.world("scenario")
        self._keys: dict[str, Asset] = {}
        """Each board's key asset, by the board's name."""
        for number, (name, query) in enumerate(scenario.queries.items()):
            scene, position = f"scene-{number + 1}" if number else "scene", (number * _BOARD_SPACING, 0)
            self._keys[name] = self.world.place_key(f"{stack.url}/api/reset?{query}", scene, position)
        self._at = next(iter(self._keys))
        self._names: dict[int, str] = {}
        """By visitor id, those of earlier visits too."""
        self._visitors = {name: self._enter(name) for name in scenario.visitors}
        self._deleted: list[Asset] = []
        self._bot_script: deque[Any] = deque()
        self._latencies = random.Random(f"races {scenario.seed}")
        self._earlier_results: set[Key] = set()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Give the app an empty table, and this simulation's time, chance and Topia."""
        seeds, jitter, ids = (random.Random(self._scenario.seed) for _ in range(3))

        def new_seed() -> str:
            return self._scenario.deal or seeds.randbytes(16).hex()

        self._stack.clear()
        with (
            on_simulated_time(self.scheduler, jitter, self._topia.transport()),
            patch.object(service, "new_seed", new_seed),
            patch.object(routes, "new_seed", new_seed),
            patch.object(secrets, "token_hex", lambda size: ids.randbytes(size).hex()),
            patch.object(budget, "CPU_SECONDS", math.inf),  # Or a slow machine would cut a search short.
            ExitStack() as bots,
        ):
            for game in GAMES.values():
                bots.enter_context(patch.object(game, "get_bot_move", partial(self._bot_move, game)))
            yield

    def take(self, step: Step) -> list[Response]:
        """Returns the reply to each of the step's requests. Raises Difference."""
        for record in (self.world.toasts, self.world.analytics):
            record.clear()
        self._at = next(iter(self._keys)) if step.at is None else step.at
        self.scheduler.sleep(step.after + (step.wait or 0))
        if step.requests:
            return self._send(step)
        if step.leave is not None:
            self.world.leave(self._visitors[step.leave])
        if step.refresh is not None:
            self.world.leave(self._visitors[step.refresh])
            self._visitors[step.refresh] = self._enter(step.refresh)
        if step.delete:
            self._delete(step.delete)
        if step.fail:
            calls = None if step.fail == ANY_CALL else step.fail
            self._topia.fail(calls, step.given or "5xx", step.times, after_effect=step.applied)
        return []

    def board(self) -> Board | None:
        """The one that the step is at, as are the assets, the result and the standings."""
        stored = BoardStore(self._table(), self.world.slug, self._scene(self._at)).read()
        return stored.board if stored else None

    def named(self, name: str) -> list[Asset]:
        return self.world.named(name, self._scene(self._at))

    def label(self, name: str) -> str | list[str]:
        texts = [each.text or "" for each in sorted(self.named(name), key=lambda each: (each.x, each.y))]
        return texts if len(texts) > 1 else "".join(texts)

    def toasts(self) -> list[dict[str, str]]:
        return [
            {"to": self._names[t.visitor_id], "title": t.title, "text": t.text} for t in self.world.toasts
        ]

    def result(self, *, of_this_step: bool) -> JsonObject | None:
        """The latest that is stored."""
        here = [each for each in self._results() if each.record.place.board == self._scene(self._at)]
        here = [each for each in here if not (of_this_step and each.key in self._earlier_results)]
        if not here:
            return None
        result = max((each.record for each in here), key=lambda each: each.ended_at)
        winner = result.players[result.winner - 1] if result.winner else None
        name = winner and (BOT if winner.bot else self._known_as(winner.profile_id, winner.name))
        return {"winner": name, "ending": result.ending}

    def standings(self) -> dict[str, JsonObject]:
        board, found = self.board(), results.read_standings(self._table(), self.world.slug)
        return {
            self._known_as(each.profile_id, each.name): {
                key: getattr(each, key) for key in Standing.model_fields
            }
            for each in (stored.record for stored in found.stored)
            if board is None or each.game_id == board.match.game_id
        }

    def badges(self) -> dict[str, list[str]]:
        """A badge that was granted twice is listed twice."""
        owned = {
            name: self._topia.inventory.owned_by(v.profile_id or "") for name, v in self._visitors.items()
        }
        return {name: sorted(Counter(badges).elements()) for name, badges in owned.items() if badges}

    def _table(self) -> Table:
        return Table(self._stack.table_name, clock.Deadline.after(_READ_SECONDS))

    def _results(self) -> list[Stored[results.Result]]:
        return results.read_results(self._table(), world=self.world.slug).stored

    def _scene(self, board: str) -> str:
        """A key asset that is in no scene names its board's."""
        return self._keys[board].scene_id or self._keys[board].id

    def _assets(self, board: str) -> list[Asset]:
        """Those that stand come first. One that was deleted can still be clicked, as on a stale screen."""
        assets = (*self.world.assets, *reversed(self._deleted))
        return [each for each in assets if (each.scene_id or each.id) == self._scene(board)]

    def _known_as(self, profile_id: str, shown_name: str) -> str:
        """What the steps call a stored player. A guest can be told only by a name that no other guest has."""
        fitting = [
            name
            for name, each in self._visitors.items()
            if (each.profile_id or "") == profile_id and (profile_id or each.name == shown_name)
        ]
        return fitting[0] if len(fitting) == 1 else f"someone called {shown_name}"

    def _enter(self, name: str) -> Visitor:
        visitor, number = self._scenario.visitors[name], list(self._scenario.visitors).index(name) + 1
        profile = None if visitor.guest else f"profile-{number}"
        entered = self.world.enter(name if visitor.name is None else visitor.name, profile, visitor.admin)
        self._names[entered.id] = name
        return entered

    def _send(self, step: Step) -> list[Response]:
        if "result" in step.expect.model_fields_set:
            self._earlier_results = {each.key for each in self._results()}
        self._bot_script = deque(step.bot)
        requests = [self._request(each) for each in step.requests]
        replies = self._race(requests) if step.together else [self._stack.gateway(requests[0])]
        self._topia.calm()
        if self._bot_script and replies[0].status == 200:
            raise Difference("bot", step.bot, f"no move for the bot that begins {list(self._bot_script)}")
        if step.new_board is not None:
            added = self.world.named(KEY_ASSET, replies[0].json().get("scene", ""))
            if not added:
                raise Difference("as", step.new_board, replies[0].json())
            self._keys[step.new_board] = added[0]
        return [self._with_names(reply) for reply in replies]

    def _race(self, requests: list[Request]) -> list[Response]:
        """Handlers take turns only as they wait, so each call takes time before and after its effect."""
        send = Table._send

        def travel(_: object = None) -> None:
            self.scheduler.sleep(self._latencies.expovariate(1 / _MEAN_LATENCY_SECONDS))

        def send_slowly(table: Table, operation: str, request: JsonObject) -> Any:
            travel()
            try:
                return send(table, operation, request)
            finally:
                travel()

        for after_effect in (False, True):
            self._topia.on(None, travel, None, after_effect)
        with patch.object(Table, "_send", send_slowly):
            tasks = [self.scheduler.spawn(partial(self._stack.gateway, each)) for each in requests]
            return [task.result() for task in tasks]

    def _request(self, step: Step) -> Request:
        visitor, board = self._visitors[step.who or ""], self._at if step.at is None else step.at
        key, assets = self._keys[board], self._assets(board)
        if step.click:  # For a button that never was, the key is clicked.
            url = key.webhooks[0] if step.click == KEY_ASSET else f"/api/{step.click}"
            return Request.webhook(url, self.world.webhook_body(visitor, _button(assets, step.click) or key))
        if not (menu := next((each for each in assets if each.link), key if step.admin else None)):
            raise Difference("drawer", step.drawer, "no menu to open")
        credentials = self.world.drawer_body(visitor, menu)
        path = f"/api/admin/{step.admin}" if step.admin else f"/api/drawer/{step.drawer}"
        if step.drawer in DRAWER_READS:
            token = self._stack.post("/api/drawer/open", credentials).json().get("token", "")
            return Request("GET", path, headers={"authorization": f"Bearer {token}"})
        return Request.webhook(path, credentials | self._with_ids(step.given or {}, credentials))

    def _with_ids(self, fields: JsonObject, credentials: JsonObject) -> JsonObject:
        """Ids in place of a board's and a visitor's names. Any other value is sent as it is."""
        ids = {}
        if (board := str(fields.get("scene"))) in self._keys:
            ids["scene"] = self._scene(board)
        if (player := str(fields.get("player"))) in self._visitors:
            # Two children may share a name. The table's rows tell them apart, and are in the reply's order.
            shown = self._stack.post("/api/admin/report", credentials).json().get("players", [])
            for each, row in zip(shown, read_players(self._table(), self.world.slug).rows, strict=False):
                if self._known_as(row.profile_id, row.name) == player:
                    ids["player"] = each["id"]
        return fields | ids

    def _with_names(self, reply: Response) -> Response:
        names = {self._scene(name): name for name in self._keys}

        def named(each: JsonObject) -> JsonObject:
            return each | {"scene": names[each["scene"]]} if each.get("scene") in names else each

        return Response.of_json(json.loads(reply.body, object_hook=named), reply.status)

    def _delete(self, name: str) -> None:
        assets = [each for each in self._assets(self._at) if self.world.asset(each.id)]
        asset = _button(assets, name) or next(iter(self.named(name)), None)
        if asset is None:
            raise Difference("delete", name, sorted({each.unique_name for each in assets}))
        self.world.delete(asset)
        self._deleted.append(asset)

    def _bot_move(self, game: Game[Any, Any], state: Any, seat: Seat, level: Level) -> Any:
        """The step's next move for the bot. What makes no move is left for `_send` to find."""
        board = self.board() if self._bot_script else None
        if board:
            with suppress(IllegalMove, MalformedMove):
                if isinstance(self._bot_script[0], dict):
                    move, presses = game.parse_move(self._bot_script[0]), 1
                else:
                    move, presses = _first_move(layout_of(board.match), state, seat, list(self._bot_script))
                game.validate_move(state, move, seat)
                for _ in range(presses):
                    self._bot_script.popleft()
                return move
        return type(game).get_bot_move(game, state, seat, level)


@contextmanager
def on_simulated_time(
    scheduler: Scheduler, jitter: random.Random, topia: httpx.BaseTransport
) -> Iterator[None]:
    """Run the app's waits and threads on a scheduler, and send its calls to this Topia."""
    with (
        patch.multiple(clock, **{name: getattr(scheduler, name) for name in _CLOCK_FUNCTIONS}),
        patch.object(random, "uniform", jitter.uniform),
        patch.object(connections, "shared", connections.Connections(topia)),
        patch.object(client, "particle_ids", {}),
    ):
        yield


def _first_move(layout: Layout[Any, Any], state: Any, seat: Seat, buttons: list[int]) -> tuple[Any, int]:
    """The first move that these buttons make, and how many of them it takes."""
    pressed = Held()
    for count, button in enumerate(buttons, 1):
        if button not in range(layout.buttons):
            break
        if not isinstance(pressed := layout.press(state, seat, button, pressed), Held):
            return pressed, count
    raise IllegalMove


def _button(assets: list[Asset], route: str) -> Asset | None:
    return next((a for a in assets for url in a.webhooks if urlsplit(url).path == f"/api/{route}"), None)
