"""What matches are called: a room by a code that people read out, a booth match by an id."""

import re
import secrets
import unicodedata
from collections import defaultdict
from functools import cache
from itertools import combinations, product

from parlor.errors import NotFound
from parlor.names.rude import built_in_words

# No 0 or O, no 1, I or L, and only one of each pair that people misread.
ALPHABET = "23456789ACDEFHJKMNPQRTVWXY"
CODE_LENGTH = 6

_MISREAD = str.maketrans("ZSGBU", "2568V")
_READ_AS = dict(zip("23456789QVY", ("z", "e", "a", "s", "gb", "t", "b", "gp", "qo", "vu", "yi"), strict=True))
_NO_VOWELS = str.maketrans("", "", "aeiou")
_SHORTEST_RUDE = 3
_CODE = re.compile(f"[{ALPHABET}]{{{CODE_LENGTH}}}")
_MATCH_ID = re.compile("[0-9a-f]{16}")


class MatchNotFound(NotFound):
    code = "match_not_found"
    message = "There is no such game. Check the code; a game that nobody plays for a day is gone."


def new_code() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        if not holds_a_rude_word(code):
            return code


def holds_a_rude_word(code: str) -> bool:
    """With all, some or none of its vowels, and with any character read as a letter that it looks like."""
    readings = map("".join, product(*(_READ_AS.get(character, character.lower()) for character in code)))
    spans = [span for span in combinations(range(len(code) + 1), 2) if span[1] - span[0] >= _SHORTEST_RUDE]
    pieces = {reading[start:end] for reading in readings for start, end in spans}
    return any(
        _is_short_for(piece, word)
        for piece in pieces
        for word in _rude_words_by_consonants().get(piece.translate(_NO_VOWELS), ())
    )


def _is_short_for(piece: str, word: str) -> bool:
    letters = iter(word)
    return all(letter in letters for letter in piece)


@cache
def _rude_words_by_consonants() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in built_in_words().reach:
        words[word.translate(_NO_VOWELS)].append(word)
    return words


def normalize_code(typed: str) -> str | None:
    """The room code that a person meant, in any case or width and with any spaces. None if it is no code."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper().translate(_MISREAD)
    return code if _CODE.fullmatch(code) else None


def new_match_id(number: int) -> str:
    """Ids sort as the booth's matches were paired, which is how the wall finds the latest."""
    return f"{number:08x}{secrets.token_hex(4)}"


def match_number(match_id: str) -> int:
    return int(match_id[:8], 16)


def normalize_match_id(typed: str) -> str | None:
    match_id = typed.strip().lower()
    return match_id if _MATCH_ID.fullmatch(match_id) else None
