"""How long a click takes, and how much of that is the function's own work."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median, quantiles

from bench import built
from bench.board import TOPIA_SECONDS, TYPICAL_GAME, Board, Step, play, seconds_of
from bench.built import Built
from bench.dev_server import parlor_dev
from bench.figures import Figure, Line, at_most
from bench.harness import Harness

GAMES = 3
MOVE_ROUND_TRIPS = 2
MOVE_TARGET = 2.6
RELEASE, CPU_TARGET = "48b160b", 0.7


def measure(harness: Harness) -> Iterator[Line]:
    yield f"Through `parlor dev` with Topia {TOPIA_SECONDS * 1000:.0f} ms away, in round-trip times (median)"
    yield from _through_dev()
    yield from _cpu(harness) if built.CAN_RUN else [built.SKIPPED]


def _clicks(new_board: Callable[[], Board]) -> Iterator[Step]:
    play(new_board().every_click())  # To warm the functions.
    for _ in range(GAMES):
        yield from new_board().every_click(TYPICAL_GAME)


def _through_dev() -> Iterator[Figure]:
    times = defaultdict(list)
    with parlor_dev() as (topia, key_url):
        topia.delay = TOPIA_SECONDS
        for name, click in _clicks(lambda: Board(topia.world("bench"), key_url)):
            times[name].append(seconds_of(click) / TOPIA_SECONDS)
    moves = times.pop("Move")
    yield at_most("Move", median(moves), MOVE_TARGET, "{:.2f}")
    yield Figure(f"Move, 95th percentile of {len(moves)}", f"{quantiles(moves, n=20)[-1]:.2f}")
    yield from (Figure(name, f"{median(each):.2f}") for name, each in times.items())


def _cpu(harness: Harness) -> Iterator[Line]:
    """The function has a process to itself. This one runs moto, the simulator and their servers."""
    own, stand_ins, before = defaultdict(list), defaultdict(list), []
    with Built(harness) as functions, Built(harness, release=RELEASE) as released:
        for (name, click), (_, old_click) in zip(
            _clicks(functions.board), _clicks(released.board), strict=True
        ):
            started = time.process_time()
            click()
            stand_ins[name].append(time.process_time() - started)
            own[name].append(functions.last_cpu_seconds)
            old_click()
            before += [released.last_cpu_seconds] if name == "Move" else []
    yield "CPU time of the built function alone, warm (median)"
    yield from (Figure(name, f"{1000 * median(each):.1f} ms") for name, each in own.items())
    against = f"A move, against {RELEASE}'s {1000 * median(before):.1f} ms"
    yield at_most(against, median(own["Move"]) / median(before), CPU_TARGET, "{:.2f}×")
    yield "The shares of a move, in round-trip times (median CPU time)"
    share = median(own["Move"]) / TOPIA_SECONDS
    yield at_most(
        "The function, with its two waits for Topia", MOVE_ROUND_TRIPS + share, MOVE_TARGET, "{:.2f}"
    )
    yield Figure("moto, the simulator and their servers", f"{median(stand_ins['Move']) / TOPIA_SECONDS:.2f}")
