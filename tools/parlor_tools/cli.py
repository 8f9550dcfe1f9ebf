"""The `parlor` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from parlor import __version__
from parlor.errors import ParlorError

COMMANDS = {
    "dev": "serve the whole app and a simulated Topia world on this machine",
    "invoke": "run one function on an event file, and show what it did to the canvas",
    "play": "run YAML scenarios of clicks on a board, and check what they expect",
    "doctor": "check a deployed stack, and say how to fix what fails",
    "boards": "list the boards in a stack's table, show one, or clear it",
    "report": "show how much was played, and the standings",
    "wall": "list the booth's matches, or take them off the TV",
    "forget": "remove a player's name and ids from a stack's table",
    "import-env": "turn the Node app's .env file into deploy parameters",
    "art": "draw the pictures again, or copy them to a folder",
}


class CommandError(Exception):
    """Something that the user can put right. Its text says what."""

    def __init__(self, message: str, exit_status: int = 1) -> None:
        super().__init__(message)
        self.exit_status = exit_status


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="parlor", description="Run and look after Parlor.")
    parser.add_argument("--version", action="version", version=f"parlor {__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:  # Only the command that runs is imported: some take a second to load.
            module = import_module(f"parlor_tools.commands.{name.replace('-', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments) or 0)
    except (CommandError, ParlorError) as error:
        print(f"parlor: {error}", file=sys.stderr)
        return getattr(error, "exit_status", 1)
    except KeyboardInterrupt:
        return 130
