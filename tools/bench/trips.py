"""Round trips to Topia, calls to DynamoDB, and the size of a board's item."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from random import Random

from bench.board import play, reversi_game
from bench.dynamo_log import dynamo_log
from bench.figures import Figure, Line, at_most
from bench.harness import Harness
from parlor_tools.simulator import Simulator, round_trips

FLOORS = {
    "First build": 3,
    "Seat": 2,
    "Move": 2,
    "Winning move": 2,
    "Player's reset": 2,
    "Admin's rebuild": 3,
}
GAMES = 20

# Long enough that calls which are sent together have all begun before the first one ends.
_DELAY = 0.4


def measure(harness: Harness) -> Iterator[Line]:
    yield "Serial round trips to Topia, from the simulator's log"
    most = dict.fromkeys(FLOORS, 0)
    for name, click in harness.board().every_click():
        most[name] = max(most[name], count_trips(harness.topia, click))
    yield from (at_most(name, most[name], floor) for name, floor in FLOORS.items())
    yield _reversi(harness)
    yield "DynamoDB"
    yield from storage(harness)
    yield "With classroom=on, against a board without it"
    yield from classroom(harness)


def classroom(harness: Harness) -> Iterator[Figure]:
    plain, fair = (_costs(harness, query) for query in ("", "?classroom=on"))
    for name, more_calls in (("Seat", 1), ("Move", 0)):
        yield at_most(f"{name}: round trips", fair[name][0], FLOORS[name])
        yield at_most(f"{name}: calls to DynamoDB", fair[name][1], plain[name][1] + more_calls)


def _costs(harness: Harness, query: str) -> dict[str, tuple[int, int]]:
    """The most round trips, and the most calls to DynamoDB, among a board's seats and its first moves."""
    board, most = harness.board(query), dict[str, tuple[int, int]]()
    play([board.build()])
    for name, click in islice(board.game(), 4):
        with dynamo_log() as calls:
            trips = count_trips(harness.topia, click)
        most_trips, most_calls = most.get(name, (0, 0))
        most[name] = max(trips, most_trips), max(len(calls), most_calls)
    return most


def storage(harness: Harness, games: int = GAMES) -> Iterator[Figure]:
    board, operations, sizes = harness.board(), list[list[str]](), []
    play([board.build()])
    for _ in range(games):
        for name, click in board.game():
            with dynamo_log() as calls:
                click()
            operations += [[call.operation for call in calls]] if name == "Move" else []
        sizes.append(calls[-1].item_bytes)
    yield at_most("Calls for a move", max(map(len, operations)), 3)
    yield at_most("Scans among them", sum(move.count("Scan") for move in operations), 0)
    yield Figure("The item after 1 game", f"{sizes[0]:,} B")
    # Three counters gain digits: the version, the drawn version and the resets.
    yield at_most(f"The item after {games} games", sizes[-1], sizes[0] + 8, "{:,} B")


def count_trips(topia: Simulator, click: Callable[[], object]) -> int:
    topia.calls.clear()
    topia.delay = _DELAY
    click()
    topia.calm()
    return round_trips(topia.calls)


def _reversi(harness: Harness) -> Figure:
    board, moves = harness.board("?game=reversi"), list(reversi_game(Random(1)))
    clicks = [partial(board.accept, board.players[seat - 1], f"click/{square}") for seat, square, _ in moves]
    flips = [flipped for _, _, flipped in moves]
    greatest = flips.index(max(flips))
    play([board.build(), *board.seats(), *(("Move", click) for click in clicks[:greatest])])
    return at_most(
        f"A Reversi move that flips {max(flips)} discs", count_trips(harness.topia, clicks[greatest]), 2
    )
