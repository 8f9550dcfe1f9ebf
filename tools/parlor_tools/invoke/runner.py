"""Runs an event against a local stack and a simulated world.

A real event holds ids and nonces that were made a moment before. The samples hold placeholders, which are
filled in here, and a sample that needs others before it has them run first.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from parlor import clock
from parlor.canvas.effects import BADGES
from parlor_tools.dev_settings import DEFAULT_PORT
from parlor_tools.invoke.changes import Change, Effects, canvas_changes, take_effects
from parlor_tools.invoke.events import PEOPLE, Event, filled, sample
from parlor_tools.invoke.state import State
from parlor_tools.local import LocalStack
from parlor_tools.local.console import NO_METRICS
from parlor_tools.local.stack import KEY
from parlor_tools.local.topia import simulated_topia
from parlor_tools.serving import HOST
from parlor_tools.simulator import Simulator
from parlor_tools.simulator.inventory import Inventory

# Never called. They end up on assets, which outlive the ports of any one run.
_ADDRESSES = {
    "APP_URL": f"http://{HOST}:{DEFAULT_PORT}/api/",
    "S3_BUCKET": f"http://{HOST}:{DEFAULT_PORT}/art/",
}
_ADMIN = "Dev"
_CLAIM_WAIT_MINUTES = 5
_SEATED = ["reset", "select-player-1", "select-player-2"]
_PLAYED = [*_SEATED, "drawer-move", "click-2", "drawer-resign"]
_GAME_PATHS = ("/api/select-player/", "/api/click/", "/api/drawer/")

# The samples that must come before an event whose path, or socket's query, starts so. The first fit counts.
_NEEDS = {
    "/api/select-player/": ["reset"],
    "/api/click/": _SEATED,
    "/api/drawer/move": _SEATED,
    "/api/drawer/resign": _SEATED,
    "/api/drawer/claim": [*_SEATED, "drawer-move"],
    "/api/drawer/here": [*_SEATED, "drawer-move"],
    "/api/drawer/rematch": [*_SEATED, "drawer-resign"],
    "/api/drawer/standings": ["reset"],
    "/api/drawer/stand": ["reset", "select-player-1"],
    "/api/drawer/": ["reset"],
    "/api/admin/remove": ["reset", "admin-add"],
    "/api/admin/report": _PLAYED,
    "/api/admin/forget": _PLAYED,
    "/api/admin/": ["reset"],
    "SAMPLE-TOKEN": ["reset"],
    "/api/rooms/SAMPLE-ROOM/moves": ["room-create", "room-join"],
    "/api/rooms/SAMPLE-ROOM/rematch": ["room-create", "room-join"],
    "/api/rooms/SAMPLE-ROOM/resign": ["room-create", "room-join"],
    "/api/rooms/SAMPLE-ROOM/claim": ["room-create", "room-join", "room-leave"],
    "/api/rooms/SAMPLE-ROOM/here": ["room-create", "room-join"],
    "/api/rooms/SAMPLE-ROOM/leave": ["room-create", "room-join"],
    "/api/rooms/SAMPLE-ROOM/free-seat": ["room-create", "room-join"],
    "/api/rooms/SAMPLE-ROOM": ["room-create"],
    "/r/SAMPLE-ROOM": ["room-create"],
    "SAMPLE-ROOM": ["room-create"],
    "/api/match/SAMPLE-MATCH/claim": ["queue-join", "queue-join-2", "match-leave"],
    "/api/match/SAMPLE-MATCH": ["queue-join", "queue-join-2"],
}
# A step that starts over undoes those under these paths.
_UNDOES = {
    **dict.fromkeys(("/api/reset", "/api/admin/setup", "/api/admin/clear", "/api/admin/forget"), _GAME_PATHS),
    "/api/admin/remove": ("/api/admin/add",),
    "/api/drawer/stand": ("/api/select-player/1", "/api/click/", "/api/drawer/"),
    "/api/rooms": ("/api/rooms/",),
}


@dataclass(frozen=True)
class Outcome:
    prerequisites: list[str]
    reply: Any
    canvas: list[Change]
    effects: Effects


class Runner:
    def __init__(self, stack: LocalStack, simulator: Simulator, *, skips_waits: bool = True) -> None:
        """To skip a wait is to move the whole process's clock, which a server must not do."""
        self.stack = stack
        self.person = "Ada"
        """Whose drawer SAMPLE-TOKEN is for."""
        self._simulator, self._skips_waits = simulator, skips_waits
        self._world = world = simulator.world("sample-world")
        self._key = world.place_key(f"{stack.environment['APP_URL']}reset", "sample-scene")
        self._state = State()
        self._visitors = {
            name: world.enter(name, f"profile-{name.lower()}", name == _ADMIN) for name in PEOPLE
        }

    def restore(self, state: State) -> None:
        """Put the world and the table back as they were."""
        self.stack.restore(state.items)
        self._world.restore(deepcopy(state.assets or [self._key]))
        self._simulator.inventory = inventory = Inventory()
        inventory.create(*BADGES)
        inventory.restore(state.owned)
        self._state = state.model_copy(deep=True)

    def state(self) -> State:
        now = {"assets": self._world.assets, "items": self.stack.items()}
        return self._state.model_copy(update=now | {"owned": self._simulator.inventory.owned}, deep=True)

    def invoke(self, function: str, event: Event, *, set_up: bool = True) -> Outcome:
        prerequisites = list(self._run_prerequisites(event)) if set_up else []
        take_effects(self._world)
        before = deepcopy(self._world.assets)
        # The claim is made in the future, so that the tester need not sit out the opponent's time.
        is_later = set_up and self._skips_waits and event.get("rawPath") == "/api/drawer/claim"
        if is_later:
            prerequisites.append(f"{_CLAIM_WAIT_MINUTES} minutes of quiet")
        with _later(60 * _CLAIM_WAIT_MINUTES) if is_later else nullcontext():
            reply = self._run(function, event)
        return Outcome(
            prerequisites, reply, canvas_changes(before, self._world.assets), take_effects(self._world)
        )

    def function_for(self, event: Event) -> str | None:
        """The function that the template gives an event's route to."""
        key = event.get("routeKey") or event.get("requestContext", {}).get("routeKey")
        routes = {
            name: each.spec.routes + each.spec.socket_routes for name, each in self.stack.functions.items()
        }
        return next((name for name, keys in routes.items() if key in keys), None)

    def _run_prerequisites(self, event: Event) -> Iterator[str]:
        query = event.get("queryStringParameters") or {}
        subject = event.get("rawPath") or query.get("room") or query.get("token", "")
        needs = next((needs for start, needs in _NEEDS.items() if subject.startswith(start)), [])
        opening = [name for name in ("room-move", "drawer-move") if event == sample(f"{name}-2")]
        for name in [*needs, *opening]:
            if (step := sample(name))["rawPath"] not in self._state.done:
                status = self._run_sample(step)["statusCode"]
                yield f"{name}.json" if status == 200 else f"{name}.json (which got {status})"
        if subject == "/api/rooms/SAMPLE-ROOM/rematch" and self._finish_game():
            yield "moves to the end of the game"

    def _finish_game(self) -> bool:
        """Each player stacks a column, until one has four. Those that are out of turn are refused."""
        if _body(self._run_sample(sample("room-view"))).get("status") != "playing":
            return False
        for name in islice(cycle(["room-move", "room-move-2"]), 8):
            if _body(self._run_sample(sample(name))).get("status") == "won":
                break
        return True

    def _run_sample(self, step: Event) -> Any:
        return self._run(self.function_for(step) or "", step)

    def _run(self, function: str, event: Event) -> Any:
        path = event.get("rawPath", "")
        askers = {"SAMPLE-TOKEN": self.token, "SAMPLE-PLAYER": self._player}
        asked = {name: ask() for name, ask in askers.items() if name in json.dumps(event)}
        reply = self.stack.invoke(function, filled(event, self.placeholders(path) | asked))
        if reply.get("statusCode") == 200:
            self._record(path, _body(reply))
        return reply

    def token(self) -> str:
        """From opening the drawer now, since a kept one would expire. Blank if there is no board."""
        opening, visitor = sample("drawer-open"), self._visitors[self.person]
        own = {"visitorId": visitor.id, "interactiveNonce": visitor.nonce, "profileId": visitor.profile_id}
        body = json.dumps(json.loads(opening["body"]) | own)
        return str(_body(self._run_sample(opening | {"body": body})).get("token", ""))

    def _player(self) -> str:
        """The id of the first in the report. Blank if nobody has played."""
        players = _body(self._run_sample(sample("admin-report"))).get("players", [])
        return str(players[0]["id"]) if players else ""

    def placeholders(self, path: str) -> dict[str, str]:
        """What each stands for, in an event with this path."""
        assets = [each for each in self._world.assets if each.scene_id == self._key.scene_id]
        clicked = next((a for a in assets for url in a.webhooks if urlsplit(url).path == path), assets[0])
        if path.startswith(("/api/drawer/", "/api/admin/")):
            clicked = next(iter(self._world.named("menu", "sample-scene")), clicked)
        return {
            KEY: self._world.key,
            "SAMPLE-ASSET": clicked.id,
            "SAMPLE-SCENE": self._world.named("reset")[-1].scene_id or "",
            "SAMPLE-ROOM": self._state.room_code,
            "SAMPLE-MATCH": self._state.match_id,
            **{f"SAMPLE-NONCE-{name.upper()}": visitor.nonce for name, visitor in self._visitors.items()},
        }

    def _record(self, path: str, body: dict[str, Any]) -> None:
        state = self._state
        state.match_id = body.get("matchId", state.match_id)
        if path == "/api/rooms":
            state.room_code = body["code"]
        if path == "/api/drawer/sit":
            path = f"/api/select-player/{body['seat']}"
        if path in _UNDOES:
            state.done = {step for step in state.done if not step.startswith(_UNDOES[path])}
        if path != "/api/queue" or state.match_id:
            state.done.add(path)


@contextmanager
def open_runner() -> Iterator[Runner]:
    """A running stack, and a world with only a key asset."""
    stack = LocalStack(environment=_ADDRESSES | NO_METRICS)
    with simulated_topia(stack) as simulator, stack:
        yield Runner(stack, simulator)


@contextmanager
def _later(seconds: float) -> Iterator[None]:
    now = clock.now
    with patch.object(clock, "now", lambda: now() + seconds):
        yield


def _body(reply: dict[str, Any]) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(reply.get("body", "")))
    return {}
