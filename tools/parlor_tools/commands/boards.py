"""`parlor boards`: list the boards in a stack's table, show one, or clear it."""

import argparse

from parlor.admin import clearing
from parlor.store.boards import StoredBoard
from parlor.store.formats import NewerFormat
from parlor.store.table import Item, Table
from parlor_tools.admin import listing
from parlor_tools.admin.inventory import Entry, choose, read_boards
from parlor_tools.admin.table import (
    add_table_arguments,
    add_yes_argument,
    is_confirmed,
    open_table,
)
from parlor_tools.admin.target import unquoted
from parlor_tools.admin.terminal import print_lines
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
    add_yes_argument(parser)
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    for option in ("scenario", "clear"):
        if getattr(arguments, option) and not arguments.board:
            raise CommandError(f"--{option} needs a board: parlor boards WORLD/SCENE --{option}.")
    if arguments.yes and not arguments.clear:
        raise CommandError("--yes goes with --clear.")
    table = open_table(arguments)
    entries, items = read_boards(table)
    if not arguments.board:
        print_lines(listing.as_json(entries) if arguments.json else listing.as_list(entries))
        return
    entry = choose(entries, arguments.board)
    if arguments.clear:
        _clear(table, entry, items[entry.name], arguments)
    elif not arguments.scenario:
        print_lines(listing.as_json(entry) if arguments.json else listing.as_picture(entry))
    elif entry.grid:
        print_lines(as_scenario(StoredBoard.open(items[entry.name]).board))
    else:
        raise CommandError("That board cannot be read. Leave out --scenario to see why.")


def _clear(table: Table, entry: Entry, item: Item, arguments: argparse.Namespace) -> None:
    if entry.status == NewerFormat.code:
        raise CommandError(
            "A newer release saved this board, so it is left as it is. Run the command from that release."
        )
    if clearing.readable(item):
        plan = "Free the seats and clear the game, with no result:"
    else:
        plan = f"Replace this item with an empty board of {clearing.replacement(item).match.game.name}:"
    if is_confirmed(arguments, [plan, *listing.as_list([entry])]):
        clearing.clear(table, item)
        print_lines(["Done. The next click on the board draws it."])
