"""`parlor boards`: list the boards in a stack's table, show one, or clear it."""

import argparse
from collections.abc import Mapping, Sequence

from parlor.admin import clearing
from parlor.store.boards import StoredBoard
from parlor.store.formats import NewerFormat
from parlor.store.table import Item, Table
from parlor_tools.admin import listing
from parlor_tools.admin.inventory import Entry, choose, choose_all, read_boards
from parlor_tools.admin.table import (
    add_table_arguments,
    add_yes_argument,
    is_confirmed,
    open_table,
)
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import clipped, print_lines
from parlor_tools.cli import CommandError
from parlor_tools.scenario.replay import as_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "board",
        nargs="?",
        metavar="WORLD[/SCENE]",
        type=unquoted,
        help="show this board as a grid; the start of the scene is enough",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument(
        "--scenario", action="store_true", help="print a scenario for `parlor play` that replays the board"
    )
    form.add_argument("--clear", action="store_true", help="free the seats and clear the game")
    parser.add_argument("--all", action="store_true", help="with --clear: every board of the world")
    add_yes_argument(parser)
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    for option in ("yes", "all"):
        if getattr(arguments, option) and not arguments.clear:
            raise CommandError(f"--{option} goes with --clear.")
    if arguments.all and not arguments.board:
        raise CommandError("--all needs a world: parlor boards WORLD --clear --all.")
    for option in ("scenario", "clear"):
        if getattr(arguments, option) and not arguments.board:
            raise CommandError(f"--{option} needs a board: parlor boards WORLD/SCENE --{option}.")
    table = open_table(arguments)
    entries, items = read_boards(table)
    if not arguments.board:
        print_lines(listing.as_json(entries) if arguments.json else listing.as_list(entries))
        return
    if arguments.clear:
        chosen = choose_all(entries, arguments.board) if arguments.all else [choose(entries, arguments.board)]
        _clear(table, chosen, items, arguments)
        return
    entry = choose(entries, arguments.board)
    if not arguments.scenario:
        print_lines(listing.as_json(entry) if arguments.json else listing.as_picture(entry))
    elif entry.grid:
        print_lines(as_scenario(StoredBoard.open(items[entry.name]).board))
    else:
        raise CommandError("That board cannot be read. Leave out --scenario to see why.")


def _clear(
    table: Table, chosen: Sequence[Entry], items: Mapping[str, Item], arguments: argparse.Namespace
) -> None:
    plans: dict[str, list[Entry]] = {}
    entries = [each for each in chosen if each.status != NewerFormat.code]
    for entry in entries:
        plans.setdefault(_plan(items[entry.name]), []).append(entry)
    lines = [line for plan, boards in plans.items() for line in (plan, *listing.as_list(boards))]
    if entries and is_confirmed(arguments, lines):
        for entry in entries:
            clearing.clear(table, items[entry.name])
        print_lines([f"Done. The next click on {'each' if len(entries) > 1 else 'the'} board draws it."])
    if newer := [each.name for each in chosen if each.status == NewerFormat.code]:
        which = clipped(", ".join(newer), 500) if arguments.all else "this board"
        raise CommandError(
            f"A newer release saved {which}, so it is left as it is. Run the command from that release."
        )


def _plan(item: Item) -> str:
    if clearing.readable(item):
        return "Free the seats and clear the game, with no result:"
    return f"Replace this item with an empty board of {clearing.replacement(item).match.game.name}:"
