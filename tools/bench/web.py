"""The browser's side: its calls to DynamoDB, and its pages."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from playwright.sync_api import sync_playwright

from bench import pages
from bench.chromium import FLAGS, NOT_FOUND, find_chromium
from bench.dynamo_log import DynamoCall, dynamo_log
from bench.figures import Figure, Line
from bench.harness import Harness
from bench.workload import send_as
from parlor import clock
from parlor.store.booth import QUEUE, QUEUE_KEY, Queue
from parlor.store.records import Change
from parlor.store.rooms import ROOMS, booth_match_key
from parlor.store.table import Table
from parlor.web.codes import new_match_id
from parlor_tools.local import LocalStack

FEW, MANY = 10, 1000


def measure(harness: Harness) -> Iterator[Line]:
    yield from _calls(harness.stack)
    if not (path := find_chromium()):
        yield f"Skipped the pages. {NOT_FOUND}"
        return
    with sync_playwright() as playwright:
        yield from pages.measure(
            playwright.chromium.launch(executable_path=path, args=FLAGS), harness.stack.url
        )


def _calls(stack: LocalStack) -> Iterator[Line]:
    """Per move and per wall refresh, as the booth's matches pile up."""
    stack.clear()
    before, after = _meet(stack, FEW), _meet(stack, MANY)
    yield f"DynamoDB calls (and items read or written) at {FEW} matches, then at {MANY:,}"
    for name in before:
        shown = ", ".join(_shown(each[name]) for each in (before, after))
        # A heartbeat also writes once in three seconds, so its count depends on the clock.
        target = "" if "heartbeat" in name else "no more calls"
        yield Figure(name, shown, target, not target or len(after[name]) <= len(before[name]))


def _shown(calls: list[DynamoCall]) -> str:
    return f"{len(calls)} ({sum(call.items_read for call in calls)})"


def _meet(stack: LocalStack, matches: int) -> dict[str, list[DynamoCall]]:
    """Two people meet at a booth that has made so many matches. Returns each request's calls."""
    logs: dict[str, list[DynamoCall]] = {}

    def send(label: str, player: str, method: str, path: str, **body: Any) -> Any:
        with dynamo_log() as logs[label]:
            return send_as(stack.handle, f"{player}-{matches}", method, path, **body)

    send("", "early", "POST", "/api/queue", name="Early")
    model_id = send("", "earlier", "POST", "/api/queue", name="Earlier")["matchId"]
    _pile_up(Table(stack.table_name, clock.Deadline.after(600)), matches - 1, model_id)
    logs.clear()
    send("Joining the queue, to wait", "first", "POST", "/api/queue", name="First")
    send("A waiting player's heartbeat", "first", "GET", "/api/queue")
    match_id = send("Joining the queue, and pairing", "second", "POST", "/api/queue", name="Second")[
        "matchId"
    ]
    view = send("A view", "first", "GET", f"/api/match/{match_id}")
    send("A move", "first", "POST", f"/api/match/{match_id}/place", **view["state"]["legal"][0])
    send("A wall refresh", "first", "GET", "/api/wall")
    return logs


def _pile_up(table: Table, total: int, match_id: str) -> None:
    """Copy a match until the booth has made `total`: pairing as many players would take minutes."""
    queue, model = QUEUE.read(table, QUEUE_KEY), ROOMS.read(table, booth_match_key(match_id))
    assert queue is not None
    assert model is not None
    for copy_id in map(new_match_id, range(queue.record.total + 1, total + 1)):
        ROOMS.create(table, booth_match_key(copy_id), Change(replace(model.record, code=copy_id)))
    QUEUE.update(table, QUEUE_KEY, lambda _: Change(Queue(total=total)))
