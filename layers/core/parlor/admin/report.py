"""Usage and standings, as JSON or as CSV. No player's id is ever shown."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from parlor.store.results import Result, Standing, read_results, read_standings
from parlor.store.table import Table

STANDING_FIELDS = ("world", "game", "name", "wins", "losses", "draws")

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
    def read(cls, table: Table, since: float = 0, world: str | None = None) -> Self:
        """Of the world with this name, in any case, or else of every world and the booth."""

        def is_wanted(found: str | None) -> bool:
            return not world or (found or "").casefold() == world.casefold()

        results, standings = read_results(table, since), read_standings(table)
        return cls(
            [each.record for each in results.stored if is_wanted(each.record.place.world)],
            [s.record for s in standings.stored if is_wanted(s.record.world) and s.record.played_at >= since],
            len(results.unreadable) + len(standings.unreadable),
        )

    def as_json(self) -> list[str]:
        standings = [dict(zip(STANDING_FIELDS, standing_row(each), strict=True)) for each in self.standings]
        return json.dumps({"games": [*map(_game, self.games)], "standings": standings}, indent=2).splitlines()

    def as_csv(self) -> list[str]:
        rows = [
            (_as_text(world or ""), game, _as_text(name), *scores)
            for world, game, name, *scores in map(standing_row, self.standings)
        ]
        # Quoted, or a spreadsheet that parts cells at semicolons would find a formula after one.
        csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return [",".join(STANDING_FIELDS), *text.getvalue().splitlines()]

    def usage(self) -> Iterator[tuple[str, str, list[int]]]:
        """For each world and game, how many were played, with the bot, resigned and abandoned."""
        counts: dict[tuple[str, str], Counter[str]] = {}
        for game in self.games:
            count = counts.setdefault((game.place.world or "", game.game_id), Counter())
            count.update(["games", game.ending, *("bot" for each in game.players if each.bot)])
        for place, count in sorted(counts.items()):
            yield *place, [count[kind] for kind in ("games", "bot", "resigned", "abandoned")]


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


def _as_text(cell: str) -> str:
    """With an apostrophe first, if a spreadsheet could take it for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return "'" * (first.isdigit() or first in {"=", "+", "-", "@"}) + escaped(cell)
