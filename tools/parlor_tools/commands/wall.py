"""`parlor wall`: list the booth's matches, and take them off the TV."""

import argparse
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from parlor.store.formats import Unreadable
from parlor.store.records import Stored, rewrite
from parlor.store.rooms import ROOMS, Room, booth_match_key
from parlor_tools.admin.table import (
    AdminTable,
    add_table_arguments,
    add_yes_argument,
    is_confirmed,
    open_table,
)
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import clipped, columns, print_lines
from parlor_tools.cli import CommandError

_HEADINGS = ("MATCH", "GAME", "PLAYER 1", "PLAYER 2", "MOVES", "LAST PLAYED (UTC)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--hide", metavar="MATCH", type=unquoted, help="take this match off: its id or URL")
    change.add_argument("--clear", action="store_true", help="take every match off, to start the day empty")
    add_yes_argument(parser)
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.yes and arguments.hide is None and not arguments.clear:
        raise CommandError("--yes goes with --hide or --clear.")
    table = open_table(arguments)
    found = _read_all(table) if arguments.hide is None else [_read_one(table, arguments.hide)]
    if not (matches := [stored for stored in found if not stored.record.is_hidden]):
        print_lines(["That match is off the wall already." if arguments.hide else "The wall has no matches."])
    elif not (arguments.hide or arguments.clear):
        print_lines(_as_list(matches))
    elif is_confirmed(arguments, ["Take off the wall, and leave to be played:", *_as_list(matches)]):
        for stored in matches:
            rewrite(table, ROOMS.format, stored, lambda room: replace(room, is_hidden=True))
        print_lines(["Done."])


def _read_all(table: AdminTable) -> Iterator[Stored[Room]]:
    partition, prefix = booth_match_key("")
    for item in table.query(partition, prefix=prefix):
        with suppress(Unreadable):  # The wall leaves those out too.
            if stored := ROOMS.open(item):
                yield stored


def _read_one(table: AdminTable, typed: str) -> Stored[Room]:
    match_id = re.search(r"\b[0-9a-f]{16}\b", typed.lower())
    try:
        if match_id and (stored := ROOMS.read(table, booth_match_key(match_id[0]))):
            return stored
    except Unreadable as error:
        raise CommandError(f"That match cannot be read ({error.code}), and is left as it is.") from None
    raise CommandError(f'The booth has no match "{clipped(typed, 80)}". `parlor wall` lists them.')


def _as_list(matches: Sequence[Stored[Room]]) -> list[str]:
    """The latest first, as on the wall."""
    return columns([_HEADINGS, *(_row(stored.record) for stored in reversed(matches))])


def _row(room: Room) -> tuple[str, ...]:
    names = (player.name if player else "-" for player in room.match.players)
    played_at = datetime.fromtimestamp(room.timings.played_at if room.timings else 0, UTC)
    return room.code, room.match.game_id, *names, str(len(room.match.moves)), f"{played_at:%Y-%m-%d %H:%M:%S}"
