"""`parlor report`: who played, and who is best."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from math import inf

from parlor import clock
from parlor.admin.report import STANDING_FIELDS, PlayerRow, Report, players_csv, players_of, standing_row
from parlor_tools.admin.table import add_table_arguments, open_table
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import clipped, columns, print_lines
from parlor_tools.cli import CommandError

_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?) *([a-z]*?)s?(?: +ago)?")
_HOUR = 3600
_NAME_CELLS = 24
_BOOTH = "(booth)"
_PLAYER_HEADINGS = ("NAME", "GAMES", "WINS", "LOSSES", "DRAWS", "WITH THE BOT", "MINUTES")
# A bare m is left out: it could be minutes or months.
_UNITS = {
    **dict.fromkeys(("min", "minute"), 60),
    **dict.fromkeys(("h", "hr", "hour"), _HOUR),
    **dict.fromkeys(("d", "day"), 24 * _HOUR),
    **dict.fromkeys(("w", "wk", "week"), 7 * 24 * _HOUR),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--world", type=unquoted, help="default: every world, and the booth")
    parser.add_argument(
        "--since", type=unquoted, help="such as 7d, 12h or 2026-09-01; default: all that is kept"
    )
    parser.add_argument(
        "--until", type=unquoted, help="like --since; a date includes all of that day, in UTC"
    )
    parser.add_argument(
        "--players", action="store_true", help="show each player's games and minutes, as the Admin tab does"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--json", action="store_true", help="print the games and standings, or the players, as JSON"
    )
    form.add_argument("--csv", action="store_true", help="print the standings, or the players, as CSV")
    parser.add_argument(
        "--excel", action="store_true", help="as --csv, with the BOM that Excel needs for accents"
    )
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.excel and arguments.json:
        raise CommandError("--excel prints CSV, so it does not go with --json.")
    since = 0 if arguments.since is None else _read_time("--since", arguments.since)
    until = inf if arguments.until is None else _read_until(arguments.until)
    if arguments.since is not None and until <= since:
        raise CommandError("--until must be later than --since.")
    report = Report.read(open_table(arguments), since, until, arguments.world)
    players = players_of(report.games) if arguments.players else None

    if arguments.json:
        print_lines(report.as_json() if players is None else _players_as_json(players))
    elif arguments.csv or arguments.excel:
        lines = report.as_csv() if players is None else players_csv(players).splitlines()
        print_lines(lines, has_bom=arguments.excel)
    elif players is not None and report.games:
        print_lines(_players_as_text(players))
    elif players is None and (report.games or report.standings):
        print_lines(_as_text(report))
    else:
        where = f' in the world "{clipped(arguments.world, 80)}"' if arguments.world else ""
        print_lines([f"No games have finished{where}{' in that time' if since or until < inf else ''}."])
    if players is None and any(each.played_at >= until for each in report.standings):
        print("parlor: A standing also counts games after --until. --players does not.", file=sys.stderr)
    if unreadable := report.unreadable:
        print(f"parlor: Left out, as this copy of Parlor cannot read them: {unreadable}.", file=sys.stderr)


def _players_as_json(players: Iterable[PlayerRow]) -> list[str]:
    return json.dumps({"players": [each.as_dict() for each in players]}, indent=2).splitlines()


def _players_as_text(players: Iterable[PlayerRow]) -> list[str]:
    rows = (map(str, each.as_dict().values()) for each in players)
    return columns([_PLAYER_HEADINGS, *((clipped(name, _NAME_CELLS), *counts) for name, *counts in rows)])


def _as_text(report: Report) -> Iterator[str]:
    usage = ((world or _BOOTH, game, *map(str, counts)) for world, game, counts in report.usage())
    yield from columns([("WORLD", "GAME", "GAMES", "WITH THE BOT", "RESIGNED", "ABANDONED"), *usage])
    if report.standings:
        rows = (
            (world or _BOOTH, game, clipped(name, _NAME_CELLS), *map(str, scores))
            for world, game, name, *scores in map(standing_row, report.standings)
        )
        yield from ["", *columns([[field.upper() for field in STANDING_FIELDS], *rows])]


def _read_until(typed: str) -> float:
    """The first instant that is left out. "Until Friday" includes Friday."""
    start = _read_time("--until", typed)
    with suppress(ValueError):
        date.fromisoformat(typed)
        return start + _UNITS["day"]
    return start


def _read_time(option: str, typed: str) -> float:
    span = _SPAN.fullmatch(typed.lower())
    if span and span[2] in _UNITS:
        return clock.now() - float(span[1]) * _UNITS[span[2]]
    try:
        when = datetime.fromisoformat(typed.upper())
    except ValueError:
        raise CommandError(
            f"{option} takes a time such as 30min, 12h, 7d or 2w, or a date such as 2026-09-01, "
            f'not "{clipped(typed, 40)}".'
        ) from None
    return when.replace(tzinfo=when.tzinfo or UTC).timestamp()
