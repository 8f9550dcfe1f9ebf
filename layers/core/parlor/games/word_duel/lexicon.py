"""The word lists, each read when a game first needs it. words/NOTICE says where they come from."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("words")
RUDE_FILE = FOLDER / "rude.txt"
LENGTHS = (5, 4, 6)


@cache
def answers(length: int, rules_version: int) -> tuple[str, ...]:
    """A seed picks one by its place, so each version's list, in order, is part of the stored format."""
    return _read(answers_file(length, rules_version))


@cache
def guesses(length: int) -> tuple[str, ...]:
    """Every word that may be guessed, every version's answers among them."""
    return _read(guesses_file(length))


@cache
def rude_guesses() -> frozenset[str]:
    """These may be guessed, but only their guesser sees them."""
    return frozenset(_read(RUDE_FILE))


def answers_file(length: int, rules_version: int) -> Path:
    return FOLDER / f"version-{rules_version}" / f"answers-{length}.txt"


def guesses_file(length: int) -> Path:
    return FOLDER / f"guesses-{length}.txt"


def _read(path: Path) -> tuple[str, ...]:
    return tuple(path.read_text("ascii").split())
