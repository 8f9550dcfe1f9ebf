"""Usage, standings and the table of players, as JSON or as CSV. No player's id is ever shown."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple, Self

from parlor.admin.forgetting import FORMER_PLAYER, Subject
from parlor.admin.references import plain, unaccented
from parlor.match import Player
from parlor.names import shown_name
from parlor.store.results import (
    PROFILE_PREFIX,
    Result,
    Standing,
    read_results,
    read_standings,
    stream_results,
)
from parlor.store.table import Key, Table

STANDING_FIELDS = ("world", "game", "name", "wins", "losses", "draws")
PLAYER_FIELDS = ("name", "games", "wins", "losses", "draws", "botGames", "minutes")

# A game can lie on its board all night before a reset ends it, and a result does not say when play stopped.
_MOST_GAME_SECONDS = 3600
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|(nov|dec)(ember)?"
)
# Excel takes these for values too: "June 5", "(5)" and "True".
_VALUE = re.compile(rf"({_MONTH})?\W*\d[\W\d]*|true|false")
# Emoji and some scripts are spelt with joiners and tags. Other format characters hide or reorder text.
_SPELLING = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_CONTROL_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")


@dataclass(frozen=True)
class Report:
    games: Sequence[Result]
    standings: Sequence[Standing]
    unreadable: int
    """How many items are left out."""

    @classmethod
    def read(cls, table: Table, since: float = 0, until: float = inf, world: str | None = None) -> Self:
        """Of the world with this name, in any case, or else of every world and the booth."""

        def is_wanted(found: str | None) -> bool:
            return not world or (found or "").casefold() == world.casefold()

        results, standings = read_results(table, since, until), read_standings(table)
        games = [each.record for each in results.stored if is_wanted(each.record.place.world)]
        ranked = [
            s.record for s in standings.stored if is_wanted(s.record.world) and s.record.played_at >= since
        ]
        if until < inf:  # A standing knows only its last game, so the games must tell who played in time.
            played = {(g.place.world, g.game_id, p.profile_id or p.name) for g in games for p in g.players}
            ranked = [s for s in ranked if (s.world, s.game_id, s.profile_id or s.name) in played]
        return cls(games, ranked, len(results.unreadable) + len(standings.unreadable))

    def as_json(self) -> list[str]:
        standings = [dict(zip(STANDING_FIELDS, standing_row(each), strict=True)) for each in self.standings]
        return json.dumps({"games": [*map(_game, self.games)], "standings": standings}, indent=2).splitlines()

    def as_csv(self) -> list[str]:
        rows = [
            (_as_text(world or ""), game, _as_text(name), *scores)
            for world, game, name, *scores in map(standing_row, self.standings)
        ]
        return _csv(STANDING_FIELDS, rows)

    def usage(self) -> Iterator[tuple[str, str, list[int]]]:
        """For each world and game, how many were played, with the bot, resigned and abandoned."""
        counts: dict[tuple[str, str], Counter[str]] = {}
        for game in self.games:
            count = counts.setdefault((game.place.world or "", game.game_id), Counter())
            count.update(["games", game.ending, *("bot" for each in game.players if each.bot)])
        for place, count in sorted(counts.items()):
            yield *place, [count[kind] for kind in ("games", "bot", "resigned", "abandoned")]


@dataclass
class PlayerRow:
    """What one player has played. Wins, losses and draws are against people, and `games` counts all."""

    profile_id: str
    """Never shown. Blank for those with no profile, who share a row if they share a name."""
    name: str = ""
    games: int = 0
    wins: int = 0
    losses: int = 0
    draws: int = 0
    bot_games: int = 0
    seconds: float = 0

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)

    @property
    def key(self) -> str:
        """The same in every report, and never shown."""
        return _player_key(self.profile_id, self.name)

    @property
    def subject(self) -> Subject:
        """For forgetting them, and nobody else who has their name and another row."""
        return Subject(self.profile_id) if self.profile_id else Subject(name=self.name)

    def as_dict(self) -> dict[str, str | int]:
        """What may be shown."""
        cells = self.name, self.games, self.wins, self.losses, self.draws, self.bot_games, self.minutes
        return dict(zip(PLAYER_FIELDS, cells, strict=True))


class Players(NamedTuple):
    rows: list[PlayerRow]
    unreadable: int
    """How many results are left out."""


def read_players(table: Table, world: str, since: float = 0, until: float = inf) -> Players:
    unreadable: list[Key] = []
    rows = players_of(each.record for each in stream_results(table, since, until, world, unreadable))
    return Players(rows, len(unreadable))


def players_of(games: Iterable[Result]) -> list[PlayerRow]:
    """In order of name. The games must be oldest first, so that each player has their latest name."""
    rows: dict[str, PlayerRow] = {}
    for game in games:
        is_with_bot = any(each.bot for each in game.players)
        seconds = 0 if game.began_at is None else game.ended_at - game.began_at
        for seat, player in enumerate(game.players, 1):
            if player.bot:
                continue
            key = _player_key(player.profile_id, player.name)
            row = rows.get(key) or rows.setdefault(key, PlayerRow(player.profile_id))
            row.name = player.name
            row.games += 1
            row.seconds += min(max(seconds, 0), _MOST_GAME_SECONDS)
            if is_with_bot:
                row.bot_games += 1
            else:
                row.wins += game.winner == seat
                row.losses += game.winner not in (seat, None)
                row.draws += game.winner is None
    rows.pop(_player_key("", FORMER_PLAYER), None)
    for row in rows.values():
        if row.profile_id:  # A name is replaced according to the player's id, which only a profile leaves.
            row.name = shown_name(Player(PROFILE_PREFIX + row.profile_id, row.name))
    return sorted(rows.values(), key=lambda row: (unaccented(row.name), row.key))


def players_csv(rows: Iterable[PlayerRow]) -> str:
    """With no BOM, which Excel needs in a file and a clipboard must not have."""
    cells = (
        row.as_dict() | {"name": _as_text(row.name, is_value=bool(_VALUE.fullmatch(plain(row.name))))}
        for row in rows
    )
    return "".join(f"{line}\n" for line in _csv(PLAYER_FIELDS, (each.values() for each in cells)))


def escaped(text: str) -> str:
    """The text, with each character that a terminal or a spreadsheet would obey written as its escape."""
    return "".join(
        ascii(each)[1:-1]
        if unicodedata.category(each) in _CONTROL_CATEGORIES and not _SPELLING.match(each)
        else each
        for each in text
    )


def standing_row(standing: Standing) -> tuple[str | None, str, str, int, int, int]:
    return standing.world, standing.game_id, standing.name, standing.wins, standing.losses, standing.draws


def _player_key(profile_id: str, name: str) -> str:
    return PROFILE_PREFIX + profile_id if profile_id else f"name:{plain(name)}"


def _csv(fields: Sequence[str], rows: Iterable[Iterable[object]]) -> list[str]:
    # Quoted, or a spreadsheet that parts cells at semicolons would find a formula after one.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return [",".join(fields), *text.getvalue().splitlines()]


def _game(result: Result) -> dict[str, object]:
    return {
        "world": result.place.world,
        "board": result.place.board,
        "game": result.game_id,
        "began_at": _time(result.began_at),
        "ended_at": _time(result.ended_at),
        "players": [
            {"seat": n, "name": each.name, "bot": each.bot} for n, each in enumerate(result.players, 1)
        ],
        "winner": result.winner,
        "ending": result.ending,
        "moves": len(result.moves),
    }


def _time(seconds: float | None) -> str | None:
    return None if seconds is None else f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _as_text(cell: str, *, is_value: bool = False) -> str:
    """With an apostrophe first, if a spreadsheet could take it for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return "'" * (is_value or first.isdigit() or first in {"=", "+", "-", "@"}) + escaped(cell)
