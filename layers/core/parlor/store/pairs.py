"""How often two people have met at a world's classroom boards, so that nobody can farm wins."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from parlor.games import SEATS
from parlor.match.events import Event, Finished
from parlor.store.formats import Format, Unreadable
from parlor.store.records import Change, Records
from parlor.store.results import Place, digest, ranked_players
from parlor.store.table import Key, Table, Write

MOST_GAMES = 3
"""That count towards standings and badges, in any `WINDOW_SECONDS`."""
WINDOW_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Pair:
    counted_at: tuple[float, ...] = ()


PAIRS = Records(Format(Pair), WINDOW_SECONDS + 1)


class Meeting(NamedTuple):
    number: int = 0
    """Which of the pair's games has just ended, from 1. With 0, none that could change a standing has."""
    writes: tuple[Write, ...] = ()
    """For the `Change` that ends it."""


def record(table: Table, events: Iterable[Event], place: Place, now: float) -> Meeting:
    """Reads nothing unless a game has finished. Call it again after each lost race."""
    ended = next((each.match for each in events if isinstance(each, Finished) and each.outcome.counts), None)
    if not (ranked := ranked_players(ended, place) if ended else {}):
        return Meeting()
    # All guests are one opponent, since a second tab makes a new guest.
    sides = sorted(ranked[seat].id if seat in ranked else "guest" for seat in SEATS)
    key = Key(f"pair#{digest(repr([place.world, *sides]))}", "pair")
    item = table.get(key)
    try:
        pair = stored.record if (stored := PAIRS.open(item)) else Pair()
    except Unreadable:  # It is left to expire, and must not keep the game from ending.
        return Meeting()
    recent = [each for each in pair.counted_at if now - each < WINDOW_SECONDS]
    if len(recent) >= MOST_GAMES:
        return Meeting(len(recent) + 1)
    return Meeting(len(recent) + 1, (PAIRS.write(key, item, Change(Pair((*recent, now)))),))
