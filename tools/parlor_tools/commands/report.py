"""`parlor report`: who played, and who is best."""

import argparse
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime

from parlor import clock
from parlor.admin.report import STANDING_FIELDS, Report, standing_row
from parlor_tools.admin.table import add_table_arguments, open_table
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import clipped, columns, print_lines
from parlor_tools.cli import CommandError

_SPAN = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?) *([a-z]*?)s?(?: +ago)?")
_HOUR = 3600
_NAME_CELLS = 24
_BOOTH = "(booth)"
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
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the games and the standings as JSON")
    form.add_argument("--csv", action="store_true", help="print the standings as CSV")
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    since = 0 if arguments.since is None else _read_since(arguments.since)
    report = Report.read(open_table(arguments), since, arguments.world)
    if arguments.json or arguments.csv:
        print_lines(report.as_json() if arguments.json else report.as_csv())
    elif report.games or report.standings:
        print_lines(_as_text(report))
    else:
        where = f' in the world "{clipped(arguments.world, 80)}"' if arguments.world else ""
        print_lines([f"No games have finished{where}{' in that time' if since else ''}."])
    if unreadable := report.unreadable:
        print(f"parlor: Left out, as this copy of Parlor cannot read them: {unreadable}.", file=sys.stderr)


def _as_text(report: Report) -> Iterator[str]:
    usage = ((world or _BOOTH, game, *map(str, counts)) for world, game, counts in report.usage())
    yield from columns([("WORLD", "GAME", "GAMES", "WITH THE BOT", "RESIGNED", "ABANDONED"), *usage])
    if report.standings:
        rows = (
            (world or _BOOTH, game, clipped(name, _NAME_CELLS), *map(str, scores))
            for world, game, name, *scores in map(standing_row, report.standings)
        )
        yield from ["", *columns([[field.upper() for field in STANDING_FIELDS], *rows])]


def _read_since(typed: str) -> float:
    span = _SPAN.fullmatch(typed.lower())
    if span and span[2] in _UNITS:
        return clock.now() - float(span[1]) * _UNITS[span[2]]
    try:
        when = datetime.fromisoformat(typed.upper())
    except ValueError:
        raise CommandError(
            "--since takes a time such as 30min, 12h, 7d or 2w, or a date such as 2026-09-01, "
            f'not "{clipped(typed, 40)}".'
        ) from None
    return when.replace(tzinfo=when.tzinfo or UTC).timestamp()
