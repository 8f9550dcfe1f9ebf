"""What the Admin tab's report costs, as other worlds play and as its own world does."""

import json
import time
from collections.abc import Iterator
from statistics import median
from typing import Any
from unittest.mock import patch

from bench.board import Board, play, seconds_of
from bench.dynamo_log import dynamo_log
from bench.figures import Figure, Line, under
from bench.harness import Harness
from bench.standings import MANY, seed
from parlor_tools.local import cloud

TARGET_SECONDS = 5
RUNS = 3

_OTHER_WORLDS = 4


def measure(harness: Harness, many: int = MANY) -> Iterator[Line]:
    board, few = harness.board(), many // 100
    play([board.build()])
    seed(harness.stack.table_name, board.world.slug, few)
    yield f"A report of {few:,} results: DynamoDB's calls, and the items and bytes that they read"
    alone = _cost(board, few)
    yield Figure("While no other world has played", alone)
    for number in range(_OTHER_WORLDS):
        seed(harness.stack.table_name, f"other-{number}", 5 * few)
    crowded = _cost(board, few)
    yield Figure(f"After {_OTHER_WORLDS * 5 * few:,} games elsewhere", crowded, "the same", crowded == alone)

    seed(harness.stack.table_name, board.world.slug, many - few)
    yield f"A report of {many:,} results, with Topia no distance away (median of {RUNS})"
    runs = [_seconds(board, many) for _ in range(RUNS)]
    yield under("In all", median(whole for whole, _ in runs), TARGET_SECONDS, "{:.2f} s")
    yield Figure("Of that, moto's, in place of DynamoDB's", f"{median(moto for _, moto in runs):.2f} s")
    yield Figure("The rest: the function, and the simulator", f"{median(a - b for a, b in runs):.2f} s")
    yield Figure("Calls, items and bytes", _cost(board, many))
    harness.stack.clear()


def _report(board: Board, results: int) -> None:
    """It must count every result: the cost of a part would flatter."""
    players = json.loads(board.command(board.admin, "../admin/report").body)["players"]
    if (wins := sum(each["wins"] for each in players)) != results:
        raise RuntimeError(f"The report has {wins} of {results} results.")


def _cost(board: Board, results: int) -> str:
    with dynamo_log() as calls:
        _report(board, results)
    items, size = sum(call.items_read for call in calls), sum(call.item_bytes for call in calls)
    return f"{len(calls)}, {items:,}, {size / 1000:,.0f} KB"


def _seconds(board: Board, results: int) -> tuple[float, float]:
    """The whole request's, and moto's share. Parsing DynamoDB's replies is the function's own work."""
    call_dynamodb, in_moto = cloud.call_dynamodb, []

    def timed(*arguments: Any) -> cloud.Json:
        started = time.perf_counter()
        reply = call_dynamodb(*arguments)
        in_moto.append(time.perf_counter() - started)
        return reply

    with patch.object(cloud, "call_dynamodb", timed):
        return seconds_of(lambda: _report(board, results)), sum(in_moto)
