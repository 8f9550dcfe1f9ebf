"""Every built function's cold start and memory."""

import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlencode

from bench import built
from bench.board import play
from bench.built import Built, Process
from bench.figures import Figure, Line, at_most, under
from bench.harness import Harness
from bench.workload import play_hard_bots, run_every_function
from parlor.games import GAMES, Held, normalize_options
from parlor.match import Match
from parlor_tools.project import ROOT

STARTS = 9
COLD_START_TARGET, CANVAS_TARGET = 2.2, 1.7
MEGABYTES = 128

_BARE = "import boto3\nclient = boto3.client('dynamodb')\n"
_FUNCTIONS = sorted(path.parent.name for path in ROOT.glob("functions/*/app.py"))
_CANVAS_FUNCTIONS = ("reset", "select_player", "click")


class _Start(NamedTuple):
    loading_ms: float
    first_event_ms: float
    """What the first event takes beyond a warm one."""
    megabytes: float


def measure(harness: Harness) -> Iterator[Line]:
    if not built.CAN_RUN:
        yield built.SKIPPED
        return
    python = subprocess.check_output(harness.build.command("--version"), text=True).strip()
    yield f"CPU time of a cold start on {python} with shipped bytecode, median of {STARTS}"
    # Bare boto3 and the functions take turns, so that whatever else the machine does slows all alike.
    rounds = [(_bare_ms(harness), _start_all(harness)) for _ in range(STARTS)]
    bare = median(milliseconds for milliseconds, _ in rounds)
    yield Figure("Bare boto3 with a DynamoDB client", f"{bare:.0f} ms")
    for name in _FUNCTIONS:
        loading, first, _ = map(median, zip(*(starts[name] for _, starts in rounds), strict=True))
        label = f"{name}: {loading:.0f} + {round(first)} ms, against boto3"
        target = CANVAS_TARGET if name in _CANVAS_FUNCTIONS else COLD_START_TARGET
        yield at_most(label, (loading + first) / bare, target, "{:.2f}×")
    yield "Peak memory"
    for name in _FUNCTIONS:
        yield _peak(f"{name}, after a few events", max(starts[name].megabytes for _, starts in rounds))
    with Built(harness) as functions:
        yield from _memory(harness, functions)
        heavy = sorted(functions.process("health").modules & {"boto3", "botocore", "httpx"})
    yield Figure(
        "Of boto3, botocore and httpx, health imports", ", ".join(heavy) or "none", "none", not heavy
    )


def _bare_ms(harness: Harness) -> float:
    with TemporaryDirectory() as folder:
        Path(folder, "app.py").write_text(_BARE)
        with Process(harness, Path(folder), harness.stack.environment, "extras") as bare:
            return 1000 * bare.cpu_seconds[0]


def _start_all(harness: Harness) -> dict[str, _Start]:
    starts = {}
    with Built(harness) as functions:
        run_every_function(harness, functions)
        for name in _FUNCTIONS:
            process = functions.process(name)
            loading, first, *warm = (1000 * seconds for seconds in process.cpu_seconds)
            starts[name] = _Start(loading, first - median(warm), process.peak_megabytes)
    return starts


def _peak(name: str, megabytes: float) -> Figure:
    return under(name, megabytes, MEGABYTES, "{:.0f} MB")


def _memory(harness: Harness, functions: Built) -> Iterator[Figure]:
    def peak(after: str) -> Figure:
        megabytes = max(functions.process(name).peak_megabytes for name in _CANVAS_FUNCTIONS)
        return _peak(f"Canvas, after {after}", megabytes)

    play_hard_bots(functions)
    yield _peak("rooms, after each game's hard bot", functions.process("rooms").peak_megabytes)

    play(functions.board().every_click())
    yield peak("a game")

    setups = sorted(_canvas_setups(), key=lambda setup: setup.assets)
    for query in {setup.game_id: setup.query for setup in setups}.values():
        board = functions.board(f"{query}&bot=hard")
        play([board.build()])
        for route in ("select-player/2", "select-player/bot"):  # In most games, the bot now opens.
            board.accept(board.players[0], route)
        board.click(board.players[0], "click/0")
    yield peak("hard bots on the largest boards")

    board = functions.board(setups[-1].query)
    play([board.build()])
    harness.topia.delay = 0.5  # So that every call is in flight at once, each with its thread and connection.
    play([board.rebuild()])
    harness.topia.calm()
    yield peak(f"a rebuild of {len(board.world.assets)} assets")


class _Setup(NamedTuple):
    game_id: str
    query: str
    assets: int


def _canvas_setups() -> Iterator[_Setup]:
    for game in GAMES.values():
        for choices in product(*(option.choices for option in game.options)):
            options = {option.key: choice for option, choice in zip(game.options, choices, strict=True)}
            if layout := game.layout(normalize_options(game, options)):
                assets = len(list(layout.draw(Match.new(game.id, options, seed="").state, Held())))
                yield _Setup(game.id, f"?{urlencode({'game': game.id} | options)}", assets)
