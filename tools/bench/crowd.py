"""Many boards are played at once through `parlor dev`, while some calls to Topia fail."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from bench.board import TOPIA_SECONDS, Board, random_game
from bench.dev_server import parlor_dev
from bench.figures import Figure, Line
from bench.harness import Harness
from parlor import clock
from parlor_tools.simulator import Visitor
from soak.judge import canvas_of
from soak.referees import Position
from soak.referees.connect4 import Connect4

GAMES, AT_ONCE = 50, 30
FAULT_RATE, DOUBLE_CLICK_RATE = 0.05, 0.3

_TRIES = 5
_TRY_AGAIN = (502, 503)


@dataclass
class Pair:
    """Two people, who build a board and play one game on it."""

    board: Board
    columns: Sequence[int]
    random: Random
    statuses: Counter[int] = field(default_factory=Counter)
    position: Position = field(default_factory=lambda: Position(Connect4()))

    def play(self) -> str | None:
        """Returns what went wrong, if anything."""
        ann, bob = self.board.players
        moves = [(who, f"click/{column}") for who, column in zip(cycle((ann, bob)), self.columns)]
        try:
            self._click_until_answered(ann, "reset")
            for visitor, route in [(ann, "select-player/1"), (bob, "select-player/2"), *moves]:
                statuses = self._click_until_answered(visitor, route)
                # A 503 can hide a click that was stored, and then the next is rightly refused.
                if statuses.count(200) > 1 or not {200, *_TRY_AGAIN} & set(statuses) or 500 in statuses:
                    return f"{route} was answered {statuses}"
                self.position = self.position.after(visitor, route) or self.position
        except (LookupError, OSError) as error:
            return str(error)
        return self.error()

    def error(self) -> str | None:
        wanted, found = self.position.canvas(), canvas_of(self.board.world, self.board.key)
        return None if found == wanted else f"missing {list(wanted - found)}, extra {list(found - wanted)}"

    def _click_until_answered(self, visitor: Visitor, route: str) -> list[int]:
        """Click, sometimes twice at once, and again only when told to try again."""
        statuses: list[int] = []
        for _ in range(_TRIES):
            times = 2 if self.random.random() < DOUBLE_CLICK_RATE else 1
            replies = [clock.spawn(lambda: self.board.click(visitor, route)) for _ in range(times)]
            statuses += (latest := [reply.result().status for reply in replies])
            if 200 in latest or not set(latest) & set(_TRY_AGAIN):
                break
        self.statuses.update(statuses)
        return statuses


def measure(_: Harness) -> Iterator[Line]:
    yield f"{AT_ONCE} boards at once through `parlor dev`, with {FAULT_RATE:.0%} of Topia's calls failing"
    with parlor_dev(seed=1) as (topia, key_url):
        world, faults = topia.world("class"), list[str | None]()
        topia.delay, topia.fault_rate, topia.hang = TOPIA_SECONDS, FAULT_RATE, 10
        topia.on(None, lambda call: faults.append(call.fault), times=None)  # Its own log keeps too few.
        pairs = [Pair(Board(world, key_url), random_game(Random(n)), Random(n)) for n in range(GAMES)]
        with ThreadPoolExecutor(AT_ONCE) as pool:
            errors = [f"Game {n}: {error}" for n, error in enumerate(pool.map(Pair.play, pairs), 1) if error]
    yield Figure(
        "Games that ended right with no further click", f"{GAMES - len(errors)} of {GAMES}", "all", not errors
    )
    yield Figure("Calls to Topia that failed", f"{sum(map(bool, faults)):,} of {len(faults):,}")
    statuses = sum((pair.statuses for pair in pairs), Counter[int]())
    yield from (Figure(f"Clicks answered {status}", f"{n:,}") for status, n in sorted(statuses.items()))
    yield from errors
