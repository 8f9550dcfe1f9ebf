"""What a finished game leaves: its result, and a standing for each player who can be known again.

They are stored by the transaction that ends the game, so none is ever missing or counted twice. Results share
one partition and standings another. Each world's are together, so a report never scans, and one world's
report reads little else.
"""

import hashlib
import secrets
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf
from typing import Generic, NamedTuple, TypeVar

from parlor.games import SEATS, JsonObject, Level, Seat
from parlor.match import Ending, Match, Outcome, Player
from parlor.match.events import Event, Finished
from parlor.names import with_shown_names
from parlor.store.formats import Format, Unreadable
from parlor.store.records import Change, Records, Stored
from parlor.store.table import Item, Key, Table, Write, key_of
from parlor.telemetry import logger

T = TypeVar("T")

PROFILE_PREFIX = "profile:"
"""Of the id of a player who has a Topia profile."""
LEADERS = 5

_RESULTS, _STANDINGS, _LEADERS_INDEX = "results", "standings", "leaders"
_DAY_SECONDS = 24 * 3600
_MOST = 10**10 - 1
_LAST_MILLISECOND = 10**14 - 1
# A result's sort key is its world's prefix, the time and a random part. Release 1.1.0 wrote no prefix, so its
# keys, which are of every world, begin with a digit and sort before the others.
_BY_WORLD, _AFTER_ALL = "w#", "~"


class Place(NamedTuple):
    world: str | None
    """None is the booth."""
    board: str
    """A scene's id, or a booth match's."""


@dataclass(frozen=True)
class Entrant:
    """A player, without the visitor id or the cookie that their seat was known by."""

    name: str
    profile_id: str = ""
    """Blank for a guest, the bot and everyone at the booth."""
    bot: Level | None = None


@dataclass(frozen=True)
class Result:
    place: Place
    began_at: float | None
    ended_at: float
    game_id: str
    players: tuple[Entrant, ...]
    """By seat."""
    winner: Seat | None
    ending: Ending
    options: dict[str, str]
    rules: int
    seed: str
    """The next game has another, so this one gives nothing away."""
    moves: tuple[tuple[Seat, JsonObject], ...]


@dataclass(frozen=True)
class Standing:
    """One player's score at one game, in one world or at the booth."""

    world: str | None
    game_id: str
    name: str = ""
    profile_id: str = ""
    wins: int = 0
    losses: int = 0
    draws: int = 0
    played_at: float = 0
    expires_at: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def rank(self) -> str:
        """The best sorts first: most wins, then fewest losses, most draws, and the first to get there."""
        terms = _MOST - self.wins, self.losses, _MOST - self.draws, int(self.played_at * 1000)
        return ".".join(f"{term:010}" for term in terms)


RESULTS = Records(Format(Result))
STANDINGS = Records(Format(Standing))


@dataclass
class Recording:
    """What some events add to the table. `writes` go in the `Change` that stores those events."""

    writes: list[Write] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    """As they will be after those writes."""


def record(
    table: Table, events: Iterable[Event], place: Place, now: float, keep_days: int, *, is_ranked: bool = True
) -> Recording:
    """Reads nothing unless a game has finished. Call it again after each lost race."""
    recording, expires_at = Recording(), int(now) + keep_days * _DAY_SECONDS
    finished = next((event for event in events if isinstance(event, Finished)), None)
    if not (finished and finished.outcome.counts and keep_days):
        return recording
    match = with_shown_names(finished.match)
    result = _result_of(match, finished.outcome, place, now)
    key = Key(_RESULTS, f"{_result_prefix(place.world)}{_instant(now)}#{secrets.token_hex(8)}")
    recording.writes.append(RESULTS.write(key, None, Change(result, {"expires_at": expires_at})))

    league = _league(place.world, match.game_id)
    for seat, player in ranked_players(match, place).items() if is_ranked else ():
        key = Key(_STANDINGS, f"{league}#{digest(player.id)}")
        item = table.get(key)
        try:
            stored = STANDINGS.open(item)
        except Unreadable as error:  # It is left as it is, and must not keep the game from ending.
            logger.warning("standing unreadable", code=error.code, key=key.sk)
            continue
        before = stored.record if stored else Standing(place.world, match.game_id)
        standing = replace(_after(before, result, seat), expires_at=expires_at)
        attributes = {"expires_at": expires_at, "league": league, "rank": standing.rank}
        recording.writes.append(STANDINGS.write(key, item, Change(standing, attributes)))
        recording.standings.append(standing)
    return recording


def read_leaders(table: Table, world: str, game_id: str, most: int = LEADERS) -> list[Standing]:
    """A world's best at a game, best first, from an index that can lag by a moment."""
    most += len(SEATS)  # Both players of a game that is ending may drop out of the top.
    items = table.query_index(_LEADERS_INDEX, "league", _league(world, game_id), page_size=most)
    return list(islice((each.record for item in items for each in _open(STANDINGS, [item]).stored), most))


def read_standing(table: Table, world: str, game_id: str, who: str) -> Standing | None:
    """`who` is the digest of a player's id."""
    found = _open(STANDINGS, filter(None, [table.get(Key(_STANDINGS, f"{_league(world, game_id)}#{who}"))]))
    return found.stored[0].record if found.stored else None


def best_of(standings: Iterable[Standing], most: int = LEADERS) -> tuple[Standing, ...]:
    """The best of one world and game. Of two standings of one player, the later counts."""
    latest = {each.profile_id: each for each in sorted(standings, key=lambda s: (s.played_at, s.games))}
    return tuple(sorted(latest.values(), key=lambda each: (each.rank, each.profile_id))[:most])


@dataclass
class Found(Generic[T]):
    """What has not expired. Each can be changed or deleted by its `key`."""

    stored: list[Stored[T]] = field(default_factory=list)
    unreadable: list[Key] = field(default_factory=list)


def read_results(
    table: Table, since: float = 0, until: float = inf, world: str | None = None
) -> Found[Result]:
    """Oldest first, and not those that ended at `until`. Without a world, every world's and the booth's."""
    found = Found[Result]()
    stored = stream_results(table, since, until, world, found.unreadable)
    found.stored = sorted(stored, key=lambda each: each.record.ended_at)
    return found


def stream_results(
    table: Table, since: float, until: float, world: str | None, unreadable: list[Key]
) -> Iterator[Stored[Result]]:
    """As `read_results`, in the order of their keys, and with one page in memory. Adds to `unreadable`."""
    stored = _readable(RESULTS, result_items(table, since, until, world), unreadable)
    return (each for each in stored if world in (None, each.record.place.world))


def result_items(
    table: Table, since: float = 0, until: float = inf, world: str | None = None
) -> Iterator[Item]:
    """With a world, these include other worlds' results from 1.1.0, whose keys do not tell them apart."""
    if world is None and (since, until) == (0, inf):
        yield from table.query(_RESULTS)
        return
    for prefix in ("", *(_result_prefixes(table) if world is None else [_result_prefix(world)])):
        yield from table.query_between(_RESULTS, prefix + _instant(since), prefix + _instant(until))


def standing_items(table: Table, world: str | None = None) -> Iterator[Item]:
    return table.query(_STANDINGS, prefix="" if world is None else _league(world, ""))


def read_standings(table: Table, world: str | None = None) -> Found[Standing]:
    """Each game's together, best first. Without a world, those of every world and of the booth."""
    found = _open(STANDINGS, standing_items(table, world))
    found.stored.sort(key=lambda each: (each.record.world or "", each.record.game_id, each.record.rank))
    return found


def digest(text: str) -> str:
    """For a key, which has a limit on its length that ids do not."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def seat_by_digest(match: Match, who: Collection[str]) -> Seat | None:
    return next(
        (s for s in SEATS if (each := match.player(s)) and not each.bot and digest(each.id) in who), None
    )


def _result_of(match: Match, outcome: Outcome, place: Place, now: float) -> Result:
    return Result(
        place=place,
        began_at=match.began_at,
        ended_at=now,
        game_id=match.game_id,
        players=tuple(Entrant(each.name, _profile_id(each), each.bot) for each in match.players if each),
        winner=outcome.winner,
        ending=outcome.ending,
        options=match.options,
        rules=match.rules,
        seed=match.seed,
        moves=match.moves,
    )


def ranked_players(match: Match, place: Place) -> dict[Seat, Player]:
    """Nobody in a game against the bot, and no guest in a world, whose visitor id may pass to a stranger."""
    players = {seat: player for seat in SEATS if (player := match.player(seat))}
    if any(player.bot for player in players.values()):
        return {}
    return {seat: player for seat, player in players.items() if place.world is None or _profile_id(player)}


def _after(standing: Standing, result: Result, seat: Seat) -> Standing:
    return replace(
        standing,
        name=result.players[seat - 1].name,
        profile_id=result.players[seat - 1].profile_id,
        wins=standing.wins + (result.winner == seat),
        losses=standing.losses + (result.winner not in (seat, None)),
        draws=standing.draws + (result.winner is None),
        played_at=max(result.ended_at, standing.played_at),
    )


def _open(records: Records[T], items: Iterable[Item]) -> Found[T]:
    found = Found[T]()
    found.stored = list(_readable(records, items, found.unreadable))
    return found


def _readable(records: Records[T], items: Iterable[Item], unreadable: list[Key]) -> Iterator[Stored[T]]:
    for item in items:
        try:
            if stored := records.open(item):
                yield stored
        except Unreadable:
            unreadable.append(key_of(item))


def _profile_id(player: Player) -> str:
    return player.id.removeprefix(PROFILE_PREFIX) if player.id.startswith(PROFILE_PREFIX) else ""


def _league(world: str | None, game_id: str) -> str:
    return f"{_world_key(world)}#{game_id}"


def _result_prefix(world: str | None) -> str:
    return f"{_BY_WORLD}{_world_key(world)}#"


def _result_prefixes(table: Table) -> Iterator[str]:
    """Of each world that has results, found by reading one result and skipping the rest."""
    first = _BY_WORLD
    while item := next(table.query_between(_RESULTS, first, _BY_WORLD + _AFTER_ALL, limit=1), None):
        prefix = "#".join(item["sk"].split("#")[:2]) + "#"
        yield prefix
        first = prefix + _AFTER_ALL


def _world_key(world: str | None) -> str:
    return "booth" if world is None else digest(world)


def _instant(seconds: float) -> str:
    return f"{int(min(max(seconds * 1000, 0), _LAST_MILLISECOND)):014}"
