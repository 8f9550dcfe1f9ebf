"""What a player is called wherever others can see it."""

import os
import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from parlor.match import Match, Player
from parlor.names.generated import generated_names
from parlor.names.rude import WordList, allowed_words, fold, is_rude
from parlor.settings import Settings

NO_NAME = "Guest"

_COMMAS = re.compile("[,;\n、]")
# These draw nothing, whatever their category: fillers, blanks, and code points reserved for the invisible.
_BLANK = re.compile(
    r"[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufffc\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)
_MARKS = {"Me", "Mn"}
_UNSEEN = {"Cc", "Cf", "Zl", "Zp", "Zs", *_MARKS}
# Burmese and Hebrew put up to four marks on a letter. A taller stack covers what stands around the name.
_MOST_MARKS = 4


def shown_name(player: Player) -> str:
    """Used as a name is stored and again as it is shown, since the settings can change in between."""
    return player.name if player.bot else _name(_settings(), player.id, player.name)


def is_replaced(player: Player) -> bool:
    """Whether they are shown under a generated name, and not their own."""
    return not player.bot and shown_name(player) == _generated_name(_settings(), player.id)


def shown(player: Player) -> Player:
    return replace(player, name=shown_name(player))


def with_shown_names(match: Match) -> Match:
    first, second = (player and shown(player) for player in match.players)
    return match if (first, second) == match.players else replace(match, players=(first, second))


def is_visible(name: str) -> bool:
    return any(unicodedata.category(each) not in _UNSEEN for each in _BLANK.sub("", name))


def _unstacked(name: str) -> str:
    """Without the marks that are too many. An invisible character between them starts no new stack."""
    kept, marks = [], 0
    for each in name:
        is_mark = unicodedata.category(each) in _MARKS
        marks = 0 if each == " " or is_visible(each) else marks + is_mark
        if not is_mark or marks <= _MOST_MARKS:
            kept.append(each)
    return "".join(kept)


def _settings() -> Settings:
    """Only those about names, since an admin's shell may have others of its own."""
    names = ("NAMES", "BLOCKED_WORDS", "ALLOWED_NAMES")
    return Settings.load(environment={name: os.environ.get(name, "") for name in names})


@lru_cache(maxsize=1024)  # The wall asks about the same names every few seconds.
def _name(settings: Settings, player_id: str, typed: str) -> str:
    typed = _unstacked(typed) if is_visible(typed) else NO_NAME
    if settings.names == "typed":
        return typed
    blocked = _read_blocked_words(settings.blocked_words)
    allowed = allowed_words(settings.allowed_names)
    if settings.names == "filtered" and not (blocked.is_in(typed, allowed) or is_rude(typed, allowed)):
        return typed
    return _generated_name(settings, player_id)


@lru_cache(maxsize=1024)
def _generated_name(settings: Settings, player_id: str) -> str:
    blocked = _read_blocked_words(settings.blocked_words)
    return next((name for name in generated_names(player_id) if not blocked.is_in(name)), "Player")


@lru_cache(maxsize=1)
def _read_blocked_words(typed: str) -> WordList:
    """With commas, an entry can be a phrase. Without any, spaces part the words."""
    text = fold(typed)
    return WordList.of(_COMMAS.split(text) if _COMMAS.search(text) else text.split())
