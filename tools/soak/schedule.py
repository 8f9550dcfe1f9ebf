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
from parlor.canvas import classroom, policy, service, visit
from parlor.store import pairs
from parlor.store.board_format import Board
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
from soak.classroom import Classroom
from soak.crowd import Crowd
from soak.database import TABLE, Database
from soak.faults import Faults
from soak.invocation import NEXT_DOOR, Invocation, Killed, current
from soak.judge import Judge
from soak.plan import Plan
from soak.referees import GAMES, Game, Position
from soak.referees.position import BOT, GUEST
from soak.scores import BADGES, Scores

CLASSROOM_RULES = ("kept-seats", "no-rematch", "line-order", "use-menu", "pair-limit", "one-seat")
SAFEGUARDS = ("version-check", "lease", "transaction", "inventory-check", "stale-check", *CLASSROOM_RULES)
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
    judges = schedule.judges.values()
    complaints = [*(each for judge in judges for each in judge.complaints), *schedule.room.complaints, *leaks]
    return Outcome(seed, schedule.plan, schedule.faults, complaints, schedule.tally, schedule.story)


class _Schedule:
    def __init__(self, seed: int, plan: Plan) -> None:
        self.plan = plan
        self.random = Random(seed)
        self.faults = Faults.drawn(self.random)
        self.scheduler = Scheduler(start=1_800_000_000)
        self.topia = Simulator(KEY, SECRET, now=self.scheduler.now, sleep=self._travel, seed=seed)
        self.tally: Counter[str] = Counter()
        self.room = Classroom(self.topia.world("soak"), self.scheduler.now, self.tally)
        self.scores = Scores()
        self.judges: dict[str, Judge] = {}
        """By scene."""
        scene = self.random.choice(("scene", None))
        self.judge = self._place_key(GAMES[plan.game], scene, x=0, has_extras=plan.has_extras)
        if plan.lesson == "two boards":
            self._place_key(GAMES["connect-4"], NEXT_DOOR, x=-3000, has_extras=False)
        self.topia.inventory.create(*BADGES)
        self.database = Database(self.scheduler, self.random, self._written)
        self.story: list[str] = []
        self._kills = 0.0
        self._transport = self.topia.transport()

    def _place_key(self, game: Game, scene: str | None, x: float, *, has_extras: bool) -> Judge:
        is_classroom = bool(self.plan.lesson)
        options = {"game": game.id, **game.options, "bot": "easy"} | (
            {"classroom": "on"} if is_classroom else {}
        )
        if has_extras != is_classroom:  # A classroom has them unless they are turned off.
            options |= dict.fromkeys(("standings", "badges"), "on" if has_extras else "off")
        key = self.room.world.place_key(f"https://parlor.test/api/reset?{urlencode(options)}", scene, (x, 0))
        empty = Position(game, is_classroom=is_classroom)
        judge = Judge(key, empty, self.room, self.scores, shows_standings=has_extras)
        self.judges[judge.scene] = judge
        return judge

    @property
    def _at_hand(self) -> Judge:
        """The judge of the board that the running invocation is for."""
        return self.judges[current.get().scene]

    def _written(self, click: Invocation, database: Database) -> None:
        self.judges[click.scene].written(click, database)

    def play(self) -> None:
        faults, topia, judge = self.faults, self.topia, self.judge
        crowd = Crowd(self.scheduler, self.random, topia, judge, self._click, self.plan)
        if NEXT_DOOR in self.judges:
            self._click(NEXT_DOOR, crowd.people["Root"], "reset", {})
        self._start_faults()
        topia.on("analytics", judge.counting, times=None)
        if not faults.mishaps:  # A hand that moves or copies things can put twins anywhere.
            may_replace = "webhooks" in topia.refused
            topia.on(
                "drop", lambda call: self._at_hand.dropping(call, may_replace_buttons=may_replace), times=None
            )
            topia.on(
                ("image", "text", "edit"),
                lambda call: self._at_hand.edited(call),
                times=None,
                after_effect=True,
            )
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
        may_repeat = bool(lost_reply or faults.kills or faults.dynamodb_faults)
        for scene, each in self.judges.items():
            route = "select-player/1" if each.positions[-1].line else "click/0" if each.version else "reset"
            self._click(scene, zoe, route, {}, by_any_asset=True)
            each.check_canvas("after one more click")
            each.check_end(self.database.board(scene), may_repeat_analytics=may_repeat)
            self.room.check_end(scene)
        judge.check_badges(topia.inventory, are_granted=self.plan.has_extras)
        self.tally.update(f"results ({result['ending']})" for result in judge.scores.results)
        names = [" ".join(result["names"]) for result in judge.scores.results]
        self.tally["results with the bot"] = sum(BOT in each for each in names)
        self.tally["results with a guest"] = sum(GUEST in each for each in names)
        self.tally["results past a pair's limit"] = len(self.scores.unranked)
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
        self, scene: str, visitor: Visitor, route: str, said: dict[str, Any], *, by_any_asset: bool = False
    ) -> None:
        judge = self.judges[scene]
        if route.startswith("drawer/"):
            self._command(judge, visitor, route, said)
        assets = [asset for asset in judge.world.assets if (asset.scene_id or asset.id) == scene]
        hooks = [(asset, urlsplit(url)) for asset in assets for url in asset.webhooks]
        buttons = [(asset, url.query) for asset, url in hooks if url.path == f"/api/{route}"]
        for asset, query in buttons[:1] or [(judge.key, "")][:by_any_asset]:
            self._invoke(judge, visitor, asset, route, query, said)

    def _command(self, judge: Judge, visitor: Visitor, route: str, said: dict[str, Any]) -> None:
        """As the page does, it resends a command that names a version and got no clear answer."""
        for menu in judge.world.named("menu", judge.scene)[:1]:
            if self._invoke(judge, visitor, menu, route, "", said) >= 500 and "version" in said:
                self.tally["commands resent"] += 1
                self._invoke(judge, visitor, menu, route, "", said)

    def _invoke(
        self, judge: Judge, visitor: Visitor, asset: Asset, route: str, query: str, said: dict[str, Any]
    ) -> int:
        """Returns the status, which for a killed function is the gateway's."""
        now, random, world = self.scheduler.now, self.random, judge.world
        body = (world.drawer_body if asset.link else world.webhook_body)(visitor, asset) | said
        function, event = _gateway().route(Request.webhook(f"/api/{route}?{query}", body))
        arrived_at = now()
        event["requestContext"]["timeEpoch"] = int(arrived_at * 1000)
        if random.random() < _COLD_STARTS:
            self.scheduler.sleep(random.uniform(0.3, 1))
        life = random.expovariate(1 / 12) if random.random() < self._kills else math.inf
        request_id = random.randbytes(8).hex()
        versions = judge.version, judge.drawn
        click = Invocation(
            judge.scene, visitor, route, said, now, arrived_at, now(), *versions, request_id, life
        )
        current.set(click)
        context: Any = click
        try:
            reply = function.load()(event, context)
        except Killed:
            status, ending = 500, "killed"
        else:
            status, ending = reply["statusCode"], f"answered {reply['statusCode']}"
            answer = json.loads(reply["body"])
            judge.answered(click, status, answer)
            ending += f" {answer['code']}" if status == 409 else ""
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
            self._at_hand.deleting(request.url.path.rpartition("/")[2])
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
    update, reset = Table.update, policy._reset
    joined, seats_for = classroom.joined, classroom.seats_for

    def unchecked(table: Table, key: Any, changes: Any, *, expect: Any, **more: Any) -> Any:
        return update(
            table, key, changes, expect={"nothing": None} if "version" in changes else expect, **more
        )

    def one_by_one(table: Table, writes: Any, _: str) -> Any:
        items = [table.commit(write) for write in writes]
        return items[0]

    def pushing_in(board: Board, *who: Any) -> Board:
        line = joined(board, *who).line
        return replace(board, line=line[len(board.line) :] + board.line)

    def as_at_any_board(stored: Any, board: Board, *more: Any) -> Any:
        return reset(
            stored, replace(board, is_classroom=board.is_classroom and not board.match.both_have_moved), *more
        )

    patches: dict[str | None, AbstractContextManager[object]] = {
        "transaction": patch.object(Table, "_transact", one_by_one),
        "inventory-check": patch.object(client.Topia, "inventory", lambda *_: set()),
        "version-check": patch.object(Table, "update", unchecked),
        "stale-check": patch.object(Sitting, "require_fresh", lambda *_: None),
        # Every click then finds that the lease is its own.
        "lease": patch.object(visit, "BoardStore", partial(BoardStore, me="everyone")),
        "kept-seats": patch.object(
            classroom, "seats_for", lambda board, _: seats_for(board, 1 if board.line else None)
        ),
        "no-rematch": patch.object(Board, "offers_rematch", new=True),
        "line-order": patch.object(classroom, "joined", pushing_in),
        "use-menu": patch.object(policy, "_reset", as_at_any_board),
        "pair-limit": patch.object(pairs, "MOST_GAMES", math.inf),
        "one-seat": patch.object(service, "read_world", lambda *_: []),
    }
    return patches.get(safeguard, nullcontext())


@cache
def _gateway() -> Gateway:
    return Gateway([Function(spec) for spec in Template({}).functions()], "parlor.test")
