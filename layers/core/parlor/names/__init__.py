"""What a player is called wherever others can see it."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from parlor.errors import Misconfigured
from parlor.match import Match, Player
from parlor.names.generated import generated_names
from parlor.names.rude import WordList, allowed_words, fold, is_rude

MODES = ("filtered", "typed", "generated")
MAX_BLOCKED_LENGTH = 800
MAX_ALLOWED_LENGTH = 150
"""A function's settings share 4 KB, and a Japanese letter takes three bytes."""

_COMMAS = re.compile("[,;\n、]")


def shown_name(player: Player) -> str:
    """Used as a name is stored and again as it is shown, since the settings can change in between."""
    return player.name if player.bot else _name(NameSettings.load(), player.id, player.name)


def shown(player: Player) -> Player:
    return replace(player, name=shown_name(player))


def with_shown_names(match: Match) -> Match:
    first, second = (player and shown(player) for player in match.players)
    return match if (first, second) == match.players else replace(match, players=(first, second))


@dataclass(frozen=True)
class NameSettings:
    mode: str
    blocked_words: str
    allowed_names: str

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ) -> Self:
        mode = environment.get("NAMES", "").strip().lower() or MODES[0]
        blocked_words = environment.get("BLOCKED_WORDS", "").strip()
        allowed_names = environment.get("ALLOWED_NAMES", "").strip()
        if mode not in MODES:
            raise Misconfigured(f"NAMES must be one of: {', '.join(MODES)}.")
        if len(blocked_words) > MAX_BLOCKED_LENGTH:
            raise Misconfigured(f"BLOCKED_WORDS must be at most {MAX_BLOCKED_LENGTH} characters.")
        if len(allowed_names) > MAX_ALLOWED_LENGTH:
            raise Misconfigured(f"ALLOWED_NAMES must be at most {MAX_ALLOWED_LENGTH} characters.")
        return cls(mode, blocked_words, allowed_names)


@lru_cache(maxsize=1024)  # The wall asks about the same names every few seconds.
def _name(settings: NameSettings, player_id: str, typed: str) -> str:
    if settings.mode == "typed":
        return typed
    blocked = _read_blocked_words(settings.blocked_words)
    allowed = allowed_words(settings.allowed_names)
    if settings.mode == "filtered" and not (blocked.is_in(typed, allowed) or is_rude(typed, allowed)):
        return typed
    return next((name for name in generated_names(player_id) if not blocked.is_in(name)), "Player")


@lru_cache(maxsize=1)
def _read_blocked_words(typed: str) -> WordList:
    """With commas, an entry can be a phrase. Without any, spaces part the words."""
    text = fold(typed)
    return WordList.of(_COMMAS.split(text) if _COMMAS.search(text) else text.split())
