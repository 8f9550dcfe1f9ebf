"""One board in a simulated world, behind the real handlers, on a clock that costs no time."""

import math
import random
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx

from parlor import clock
from parlor.canvas import service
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
    Part,
    Seat,
    budget,
)
from parlor.store.board_format import Board
from parlor.store.boards import BoardStore
from parlor.store.table import Table
from parlor.topia import client, connections
from parlor_tools.local import LocalStack
from parlor_tools.scenario.models import ANY_CALL, KEY_ASSET, Scenario, Step
from parlor_tools.scheduler import Scheduler
from parlor_tools.serving import Response
from parlor_tools.simulator import Asset, Simulator, Visitor

_START = 1_800_000_000
_SCENE = "scene"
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
        self.world = self._topia.world("scenario")
        self._key = self.world.place_key(f"{stack.url}/api/reset?{scenario.board}", _SCENE)
        self._visitors = {name: self._enter(name) for name in scenario.visitors}
        self._deleted: list[Asset] = []
        self._bot_script: deque[Any] = deque()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Give the app an empty table, and this simulation's time, chance and Topia."""
        seeds, jitter = random.Random(self._scenario.seed), random.Random(self._scenario.seed)

        def new_seed() -> str:
            return self._scenario.deal or seeds.randbytes(16).hex()

        self._stack.clear()
        with (
            on_simulated_time(self.scheduler, jitter, self._topia.transport()),
            patch.object(service, "new_seed", new_seed),
            patch.object(routes, "new_seed", new_seed),
            patch.object(budget, "CPU_SECONDS", math.inf),  # Or a slow machine would cut a search short.
            ExitStack() as bots,
        ):
            for game in GAMES.values():
                bots.enter_context(patch.object(game, "get_bot_move", partial(self._bot_move, game)))
            yield

    def take(self, step: Step) -> Response | None:
        """Returns the reply to a click or a drawer's command. Raises Difference."""
        for record in (self.world.toasts, self.world.analytics):
            record.clear()
        self.scheduler.sleep(step.after + (step.wait or 0))
        if step.who is not None:
            visitor = self._visitors[step.who]
            url, body = self._click(visitor, step.click) if step.click else self._command(visitor, step)
            return self._post(url, body, step.bot)
        if step.leave is not None:
            self.world.leave(self._visitors[step.leave])
        if step.refresh is not None:
            self.world.leave(self._visitors[step.refresh])
            self._visitors[step.refresh] = self._enter(step.refresh)
        if step.delete:
            self._delete(step.delete)
        if step.fail:
            calls = None if step.fail == ANY_CALL else step.fail
            self._topia.fail(calls, step.fault, step.times, after_effect=step.applied)
        return None

    def board(self) -> Board | None:
        table = Table(self._stack.table_name, clock.Deadline.after(_READ_SECONDS))
        stored = BoardStore(table, self.world.slug, _SCENE).read()
        return stored.board if stored else None

    def status_line(self) -> str:
        return next((asset.text or "" for asset in self.world.named(Part.STATUS)), "")

    def _enter(self, name: str) -> Visitor:
        visitor, number = self._scenario.visitors[name], list(self._scenario.visitors).index(name) + 1
        profile = None if visitor.guest else f"profile-{number}"
        return self.world.enter(name if visitor.name is None else visitor.name, profile, visitor.admin)

    def _click(self, visitor: Visitor, route: str) -> tuple[str, JsonObject]:
        """A button that was deleted is clicked as on a stale screen. For one that never was, the key is."""
        asset = _button([*self.world.assets, *self._deleted], route) or self._key
        url = self._key.webhooks[0] if route == KEY_ASSET else f"/api/{route}"
        return url, self.world.webhook_body(visitor, asset)

    def _command(self, visitor: Visitor, step: Step) -> tuple[str, JsonObject]:
        """A drawer that is open still signs with a menu that was deleted."""
        menus = (each for each in (*self.world.assets, *reversed(self._deleted)) if each.link)
        if not (menu := next(menus, None)):
            raise Difference("drawer", step.drawer, "no menu to open")
        move = {} if step.move is None else {"move": step.move}
        return f"/api/drawer/{step.drawer}", self.world.drawer_body(visitor, menu) | move

    def _post(self, url: str, body: JsonObject, bot_script: list[Any]) -> Response:
        self._bot_script = deque(bot_script)
        reply = self._stack.post(url, body)
        self._topia.calm()
        if self._bot_script and reply.status == 200:
            raise Difference("bot", bot_script, f"no move for the bot that begins {list(self._bot_script)}")
        return reply

    def _delete(self, name: str) -> None:
        assets = self.world.assets
        asset = _button(assets, name) or next(iter(self.world.named(name)), None)
        if asset is None:
            raise Difference("delete", name, sorted({each.unique_name for each in assets}))
        self.world.delete(asset)
        self._deleted.append(asset)

    def _bot_move(self, game: Game[Any, Any], state: Any, seat: Seat, level: Level) -> Any:
        """The step's next move for the bot. What makes no move is left for `_post` to find."""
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
