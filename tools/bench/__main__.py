"""`make bench`: measure Parlor, and hold each figure against its target."""

import argparse
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import takewhile

from bench.figures import Figure, Line

SECTIONS = (
    "trips",
    "standings",
    "report",
    "latency",
    "rate_limit",
    "cold",
    "cost",
    "crowd",
    "web",
    "drawer",
    "play",
    "name_filter",
    "bots",
)


def main(words: Sequence[str]) -> int:
    sections, for_bots = choose(words)
    from bench.harness import Harness  # Here, so that a mistake in the command is answered at once.

    missed = []
    with Harness() as harness:
        for section in sections:
            print(f"\n== {section} ==", flush=True)
            if section != "bots":
                missed += show(import_module(f"{__package__}.{section}").measure(harness))
                continue
            print("Not held against targets. docs/reference/measurements.md has the full runs.", flush=True)
            if status := subprocess.call([sys.executable, "-m", f"{__package__}.bots", *for_bots]):
                return status
    print(f"\nMISSED: {'; '.join(missed)}" if missed else "\nNo target was missed.")
    return int(bool(missed))


def choose(words: Sequence[str]) -> tuple[list[str], Sequence[str]]:
    """The sections to run, and the words that follow them, which are for the bots."""
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        usage="%(prog)s [section ...] [the bots' options]",
        description=__doc__,
        epilog=f"Sections: {', '.join(SECTIONS)} (default: all). `bots --help` lists the bots' options.",
    )
    named = [word.lower() for word in takewhile(lambda word: word.lower() in SECTIONS, words)]
    sections, rest = list(dict.fromkeys(named or SECTIONS)), words[len(named) :]
    if not rest:
        return sections, rest
    if "bots" not in named:
        if {"-h", "--help"} & set(rest):
            parser.parse_args(["--help"])
        if not rest[0].startswith("-"):
            parser.error(f"there is no section {rest[0]!r}: choose from {', '.join(SECTIONS)}")
        if named:
            parser.error(f"only the section `bots` takes options, such as {rest[0]!r}")
    # The bots go first, so that a mistake in their options is not found minutes later.
    return sorted(sections, key=lambda section: section != "bots"), rest


def show(lines: Iterable[Line]) -> list[str]:
    """Print each as it comes. Returns the names of the figures that miss their targets."""
    missed = []
    for line in lines:
        print(f"  {line}" if isinstance(line, Figure) else line, flush=True)
        if isinstance(line, Figure) and not line.is_met:
            missed.append(line.name)
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
