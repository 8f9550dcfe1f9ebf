"""What a schedule plays, and on which Topia. Consecutive seeds go through every pairing."""

from dataclasses import dataclass
from typing import Self

from parlor_tools.simulator import PROFILES

# A small board costs least, and races on it as well as a large one.
_LONG_GAMES = ("reversi", "checkers", "dots-and-boxes")
_GAMES = (*["connect-4"] * 4, *["tic-tac-toe"] * 3, *_LONG_GAMES)
_PROFILES = ("standard", *PROFILES)
# Primes that do not divide the number of pairings, so that each pairing has its whole games.
_SHORT_GAME_EVERY, _LONG_GAME_EVERY = 7, 17
# Their number is another such prime. Farming is rare, because it takes four games.
_LESSONS = ("farming", *["line", None, None, "two boards", None, None] * 4, *[None] * 12)


@dataclass(frozen=True)
class Plan:
    game: str
    profile: str
    is_whole_game: bool
    """Whether the crowd plays on, with no reset, until a game has ended."""
    has_extras: bool
    """Whether the board shows standings and grants badges."""
    has_bot: bool
    """Whether people ask for the bot."""
    guests: int
    """How many of the players have no profile."""
    lesson: str | None
    """What the children do most, if it is a classroom board."""

    @classmethod
    def of(cls, seed: int, game: str | None = None, profile: str | None = None) -> Self:
        game = game or _GAMES[seed % len(_GAMES)]
        lesson = _LESSONS[seed % len(_LESSONS)]
        is_long = game in _LONG_GAMES
        has_time = not lesson or (lesson != "farming" and not is_long)
        return cls(
            game,
            profile or _PROFILES[seed // len(_GAMES) % len(_PROFILES)],
            is_whole_game=has_time and seed % (_LONG_GAME_EVERY if is_long else _SHORT_GAME_EVERY) == 0,
            has_extras=seed % 3 > 0,
            has_bot=seed % 13 < 3 and lesson != "farming",
            guests=seed % 2 if lesson == "farming" else max(seed % 11 - 8, 0),
            lesson=lesson,
        )
