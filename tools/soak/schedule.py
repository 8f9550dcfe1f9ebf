"""One schedule: a crowd plays while things go wrong, the faults end, and the judge looks at what is left."""

import io
import json
import math
import os
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from typing import Any
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

import httpx

from parlor import aws
from parlor.canvas import visit
from parlor.store.boards import BoardStore
from parlor.store.sitting import Sitting
from parlor.store.table import Table
from parlor.telemetry import logger
from parlor.topia import client
from parlor_tools.local.gateway import Gateway
from parlor_tools.local.lambdas import Function
from parlor_tools.local.stack import KEY, SECRET
from parlor_tools.local.template import Template
from parlor_tools.scenario.simulation import on_simulated_time
from parlor_tools.scheduler import Scheduler
from parlor_tools.serving import Request
from parlor_tools.simulator import Asset, Simulator, Visitor
from parlor_tools.simulator.rate_limit import LIMIT_KINDS
from soak.crowd import Crowd
from soak.database import TABLE, Database
from soak.faults import Faults
from soak.invocation import Invocation, Killed, current
from soak.judge import Judge
from soak.plan import Plan
from soak.referees import GAMES
from soak.referees.position import BOT, GUEST
from soak.scores import BADGES

SAFEGUARDS = ("version-check", "lease", "transaction", "inventory-check", "stale-check")
_LEASE_EXPIRY_SECONDS = 15

_DELAY = 0.1
_COLD_STARTS = 0.05
"""The share of clicks whose function begins late."""
_SETTINGS = {
    "INTERACTIVE_KEY": KEY,
    "INTERACTIVE_SECRET": SECRET,
    "INSTANCE_DOMAIN": "127.0.0.1:9",
    "S3_BUCKET": "http://127.0.0.1/art/",
    "TABLE_NAME": TABLE,
}


@dataclass(frozen=True)
class Outcome:
    seed: int
    plan: Plan
    faults: Faults
    complaints: list[str]
    tally: Counter[str]
    story: list[str]


def run_schedule(
    seed: int, game: str | None = None, profile: str | None = None, without: str | None = None
) -> Outcome:
    """`without` names one of SAFEGUARDS to take out, to show that the judge would notice."""
    schedule = _Schedule(seed, Plan.of(seed, game, profile))
    with schedule.in_place_of_the_world() as log, _taken_out(without):
        schedule.scheduler.run(schedule.play)
    secret_words = [SECRET, "eyJhbGci", *(visitor.nonce for visitor in schedule.judge.world.visitors)]
    leaks = [f"the log holds {word}" for word in [*secret_words, '"crash"'] if word in log.getvalue()]
    complaints = schedule.judge.complaints + leaks
    return Outcome(seed, schedule.plan, schedule.faults, complaints, schedule.tally, schedule.story)


class _Schedule:
    def __init__(self, seed: int, plan: Plan) -> None:
        self.plan = plan
        self.random = Random(seed)
        self.faults = Faults.drawn(self.random)
        self.scheduler = Scheduler(start=1_800_000_000)
        self.topia = Simulator(KEY, SECRET, now=self.scheduler.now, sleep=self._travel, seed=seed)
        world = self.topia.world("soak")
        game = GAMES[plan.game]
        extras = {"standings": "on", "badges": "on"} if plan.has_extras else {}
        query = urlencode({"game": game.id, **game.options, "bot": "easy", **extras})
        url = f"https://parlor.test/api/reset?{query}"
        key = world.place_key(url, self.random.choice(("scene", None)))
        self.judge = Judge(world, key, game, self.scheduler.now, shows_standings=plan.has_extras)
        self.topia.inventory.create(*BADGES)
        self.database = Database(self.scheduler, self.random, self.judge.written)
        self.tally: Counter[str] = Counter()
        self.story: list[str] = []
        self._kills = 0.0
        self._transport = self.topia.transport()

    def play(self) -> None:
        faults, topia, judge = self.faults, self.topia, self.judge
        self._start_faults()
        topia.on("analytics", judge.counting, times=None)
        if not faults.mishaps:  # A hand that moves or copies things can put twins anywhere.
            dropping = partial(judge.dropping, may_replace_buttons="webhooks" in topia.refused)
            topia.on("drop", dropping, times=None)
            topia.on(("image", "text", "edit"), judge.edited, times=None, after_effect=True)
        crowd = Crowd(self.scheduler, self.random, topia, judge, self._click, self.plan)
        crowd.play(faults.mishaps)
        if faults.is_mild and not topia.rate_limit and judge.version:
            judge.check_canvas("with no further click")

        # A call that hangs has no effect, so it is no excuse for counting twice.
        lost_reply = "analytics" not in topia.hanging and any(
            call.purpose == "analytics" and call.fault not in (None, "429") for call in topia.calls
        )
        self._end_faults()
        self.scheduler.sleep(_LEASE_EXPIRY_SECONDS)
        zoe = judge.world.enter("Zoe", "Zoe")
        self._click(zoe, "click/0" if judge.version else "reset", {}, by_any_asset=True)
        judge.check_canvas("after one more click")
        judge.check_end(
            self.database.board,
            may_repeat_analytics=bool(lost_reply or faults.kills or faults.dynamodb_faults),
        )
        judge.check_badges(topia.inventory, are_granted=self.plan.has_extras)
        self.tally.update(f"results ({result['ending']})" for result in judge.scores.results)
        names = [" ".join(result["names"]) for result in judge.scores.results]
        self.tally["results with the bot"] = sum(BOT in each for each in names)
        self.tally["results with a guest"] = sum(GUEST in each for each in names)
        self.tally["badge grants"] = sum(call.purpose == "grant" for call in topia.calls)
        self.tally[f"{self.plan.game} games finished"] = sum(each.is_over for each in judge.positions)
        self.tally["Topia faults"] = sum(call.fault is not None for call in topia.calls)

    def _start_faults(self) -> None:
        faults, topia = self.faults, self.topia
        topia.use(self.plan.profile)
        if topia.rate_limit:
            kind, retry_after = self.random.choice(LIMIT_KINDS), self.random.choice((1, None))
            topia.rate_limit = replace(topia.rate_limit, kind=kind, retry_after=retry_after)
        topia.delay, topia.lag, topia.stale = _DELAY, faults.lag, faults.stale_listings
        topia.fault_rate, self.database.fault_rate = faults.topia_faults, faults.dynamodb_faults
        self._kills = faults.kills

    def _end_faults(self) -> None:
        """Sparse replies and missing routes stay: they are what that Topia is like."""
        self.topia.fault_rate = self.database.fault_rate = self._kills = 0
        self.topia.rate_limit, self.topia.hanging = None, set()

    def _click(
        self, visitor: Visitor, route: str, said: dict[str, Any], *, by_any_asset: bool = False
    ) -> None:
        world = self.judge.world
        if route.startswith("drawer/"):
            self._command(visitor, route, said)
        hooks = [(asset, urlsplit(url)) for asset in world.assets for url in asset.webhooks]
        buttons = [(asset, url.query) for asset, url in hooks if url.path == f"/api/{route}"]
        for asset, query in buttons[:1] or [(self.judge.key, "")][:by_any_asset]:
            self._invoke(visitor, asset, route, query, said)

    def _command(self, visitor: Visitor, route: str, said: dict[str, Any]) -> None:
        """As the page does, it resends a command that names a version and got no clear answer."""
        for menu in self.judge.world.named("menu")[:1]:
            if self._invoke(visitor, menu, route, "", said) >= 500 and "version" in said:
                self.tally["commands resent"] += 1
                self._invoke(visitor, menu, route, "", said)

    def _invoke(self, visitor: Visitor, asset: Asset, route: str, query: str, said: dict[str, Any]) -> int:
        """Returns the status, which for a killed function is the gateway's."""
        now, random = self.scheduler.now, self.random
        world = self.judge.world
        body = (world.drawer_body if asset.link else world.webhook_body)(visitor, asset) | said
        function, event = _gateway().route(Request.webhook(f"/api/{route}?{query}", body))
        arrived_at = now()
        event["requestContext"]["timeEpoch"] = int(arrived_at * 1000)
        if random.random() < _COLD_STARTS:
            self.scheduler.sleep(random.uniform(0.3, 1))
        life = random.expovariate(1 / 12) if random.random() < self._kills else math.inf
        request_id = random.randbytes(8).hex()
        versions = self.judge.version, self.judge.drawn
        click = Invocation(visitor, route, said, now, arrived_at, now(), *versions, request_id, life)
        current.set(click)
        context: Any = click
        try:
            reply = function.load()(event, context)
        except Killed:
            status, ending = 500, "killed"
        else:
            status, ending = reply["statusCode"], f"answered {reply['statusCode']}"
            self.judge.answered(click, status, json.loads(reply["body"]))
        self.tally[ending] += 1
        self.tally[f"{route} stored"] += click.commits if route.startswith("drawer/") else 0
        self.story.append(f"{click.began_at % 1000:7.3f} to {now() % 1000:7.3f}  {click}: {ending}")
        return status

    def _travel(self, seconds: float) -> None:
        """Each leg of a call takes its own time, so calls overtake each other."""
        self.scheduler.sleep(
            min(self.random.expovariate(1 / seconds), 0.3) if seconds == _DELAY / 2 else seconds
        )

    def _call_topia(self, request: httpx.Request) -> httpx.Response:
        if request.method == "DELETE":
            self.judge.deleting(request.url.path.rpartition("/")[2])
        current.get().step()
        try:
            return self._transport.handle_request(request)
        finally:
            current.get().step()

    @contextmanager
    def in_place_of_the_world(self) -> Iterator[io.StringIO]:
        """Give the app this schedule's time, chance, Topia and DynamoDB. Yields its log."""
        log = io.StringIO()

        def token(size: int) -> str:
            return self.random.randbytes(size).hex()

        with (
            on_simulated_time(self.scheduler, self.random, httpx.MockTransport(self._call_topia)),
            patch.multiple(secrets, token_hex=token, token_urlsafe=token),
            patch.object(aws, "dynamodb", lambda: self.database),
            patch.object(logger.registered_handler, "stream", log),
            patch.dict(os.environ, _SETTINGS, clear=True),
            redirect_stdout(log),
        ):
            yield log


def _taken_out(safeguard: str | None) -> AbstractContextManager[object]:
    update = Table.update

    def unchecked(table: Table, key: Any, changes: Any, *, expect: Any, **more: Any) -> Any:
        return update(
            table, key, changes, expect={"nothing": None} if "version" in changes else expect, **more
        )

    def one_by_one(table: Table, writes: Any, _: str) -> Any:
        items = [table.commit(write) for write in writes]
        return items[0]

    patches: dict[str | None, AbstractContextManager[object]] = {
        "transaction": patch.object(Table, "_transact", one_by_one),
        "inventory-check": patch.object(client.Topia, "inventory", lambda *_: set()),
        "version-check": patch.object(Table, "update", unchecked),
        "stale-check": patch.object(Sitting, "require_fresh", lambda *_: None),
        # Every click then finds that the lease is its own.
        "lease": patch.object(visit, "BoardStore", partial(BoardStore, me="everyone")),
    }
    return patches.get(safeguard, nullcontext())


@cache
def _gateway() -> Gateway:
    return Gateway([Function(spec) for spec in Template({}).functions()], "parlor.test")
