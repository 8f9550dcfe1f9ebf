"""A game's variants, declared as data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Protocol

from parlor.games.seats import Seat

Options = Mapping[str, str]


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    choices: tuple[str, ...]
    """In lower case. The first is the default."""
    help: str = ""
    """What it does, in a sentence for a teacher."""

    @property
    def default(self) -> str:
        return self.choices[0]

    def match(self, value: object) -> str | None:
        """The choice that a person meant by this value, if any."""
        if isinstance(value, bool):
            value = "on" if value else "off"
        if isinstance(value, int) and abs(value) < 1000:
            value = str(value)
        if not isinstance(value, str):
            return None
        return next((choice for choice in self.choices if _bare(choice) == _bare(value)), None)


FIRST_SEAT = Option("first_seat", "Opens", ("1", "2"))


class _HasOptions(Protocol):
    options: tuple[Option, ...]


def normalize_options(game: _HasOptions, given: object = None) -> dict[str, str]:
    """Turn anything into a value for each of the game's options, and for `first_seat`."""
    values = given if isinstance(given, Mapping) else {}
    declared = (*game.options, FIRST_SEAT)
    return {option.key: option.match(values.get(option.key)) or option.default for option in declared}


def variants(game: _HasOptions) -> Iterator[dict[str, str]]:
    """Every way to choose the game's options, the defaults first."""
    for chosen in product(*([(each.key, choice) for choice in each.choices] for each in game.options)):
        yield normalize_options(game, dict(chosen))


def first_seat(options: Options) -> Seat:
    return 2 if options.get(FIRST_SEAT.key) == "2" else 1


def _bare(text: str) -> str:
    """Letters and digits alone, so that "Pop Out" is `pop-out` and "8 × 7" is `8x7`."""
    return "".join(filter(str.isalnum, text.casefold().replace("×", "x")))
