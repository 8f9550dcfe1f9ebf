"""Finding a listed word in a name, however it is disguised, and leaving Cassandra and Hancock alone.

It compiles no pattern from the words and builds no tree, because every cold start would pay for that.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Self

WORDS = Path(__file__).with_name("words")

# Where a word counts: inside any other, run together with everyday words, or only by itself.
ANYWHERE, JOINED, ALONE = "anywhere", "joined", "alone"

# The letters that a character can stand for, besides itself: digits, signs, and Cyrillic and Greek twins.
_STANDS_FOR = {
    **dict(zip("0345678@$+(<€£¢v", "oeasgtbastccelcu", strict=True)),
    **dict(zip("авсеһнікмпорѕтухαβεικνορτυχ", "abcehhikmnopstyxabeikvoptux", strict=True)),
    "1": "il",
    "!": "il",
    "|": "il",
    "9": "g",
    "*": "aeiouch",
    "#": "aeiouh",
    **dict.fromkeys("○◯●〇", "oんつ"),
}
# Katakana and small kana are to hiragana what capitals are to small letters.
_HIRAGANA = {code + 0x60: code for code in range(ord("ぁ"), ord("ゖ") + 1)}
_FULL_SIZE = str.maketrans("ぁぃぅぇぉっゃゅょ", "あいうえおつやゆよ")
_LONG_VOWEL = "ー"
_DRAWING = r"""(?x)
    [8B] [=≡═]+ [-~]* [D>Э] | 8 [-~–—─]+ D (?![a-z]) | 8 ={2} | [Cc<] =+ [38] | 8 =+ [3do]  # A penis.
    | \( ([.•·*oO0]) (?: \)\( | [Yy人] ) \1 \)  # Breasts.
    | \( [_‿]+ [!|.*oOxXYˠɣ] [_‿]+ \) | \( \{ \|? \} \)  # A bottom, and a vulva.
    | [.,] \| [.,] | [╭┌] ∩ [╮┐] | 凸\( | \)凸  # A raised finger.
"""
_LATIN_LETTER = r"(?:LATIN|REGIONAL)\b.* (?:LETTER|CAPITAL|DOTLESS) ([A-Z])(?: WITH .*| BAR)?$"
_PREFIXES = ("x", "z", "a", "i", "u", "im", "ur", "my", "mr", "ms", "dr", "is", "isa", "lil", "da", "yo")
_SUFFIXES = ("x", "z", "s", "u", "y", "ed", "er", "me", "ing", "lol")
_JAPANESE_AFFIXES = ("お", "は", "だ", "よ", "め", "くん", "さん", "さま", "まん", _LONG_VOWEL)
_SHORTEST_FOUND_ANYWHERE = 5
_LONGEST_EVERYDAY_WORD = 10


@dataclass(frozen=True)
class WordList:
    reach: Mapping[str, str]
    """For each word, where it counts."""
    innocent: frozenset[str] = frozenset()
    """Names and words that hold a listed word by chance."""

    @classmethod
    def of(cls, entries: Iterable[str]) -> Self:
        """A school's own words. In a script without spaces, even a short one must count anywhere."""
        words = ("".join(filter(_is_spelling, lower(fold(entry).casefold()))) for entry in entries)
        return cls(
            {
                word: JOINED if word.isascii() and len(word) < _SHORTEST_FOUND_ANYWHERE else ANYWHERE
                for word in words
                if word
            }
        )

    def is_in(self, name: str, allowed: frozenset[str] = frozenset()) -> bool:
        """`allowed` is from `allowed_words`."""
        text = fold(name)
        return any(
            self._counts(word, text, start, end, allowed)
            for start in range(len(text) if self.reach else 0)
            for word, end in self._spelt_from(text, start)
        )

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.reach)

    def _begins_a_word(self, letters: str) -> bool:
        return _first_from(self._sorted, letters).startswith(letters)

    def _spelt_from(self, text: str, start: int) -> Iterator[tuple[str, int]]:
        """Each word that can be read from here, and its end. Letters may repeat, with anything between."""
        read = {""}
        for end, character in enumerate(text[start:], start + 1):
            letters = lower(character) + _STANDS_FOR.get(character.lower(), "")
            longer = {each + letter for each in read for letter in letters}
            stretched = {each for each in read if each and each[-1] in letters}
            reached = set(filter(self._begins_a_word, longer)) | stretched
            yield from ((word, end) for word in reached if word in self.reach)
            is_letter = character.isalpha() and character != _LONG_VOWEL
            read = reached if is_letter else reached | (read - {""})
            if not read:
                return

    def _counts(self, word: str, text: str, start: int, end: int, allowed: frozenset[str]) -> bool:
        spelt = lower(text[start:end])
        if not set(spelt) & {*word, "@", "$"} or spelt[0] in "*#" or spelt[-1] in "*#":
            return False  # Player 455 and A** spell nothing.
        before, after = _rest_of_word(text, start, end)
        pieces = re.split(r"[\s._,-]+", spelt)
        whole = before + " ".join(pieces) + after
        if whole in self.innocent or _is_allowed(whole, allowed):
            return False
        if not (before or after):
            return True
        if len(pieces) == 2 or self.reach[word] == ALONE:  # Two pieces are two names, as in Ana Lopez.
            return False
        if self.reach[word] == ANYWHERE and len(pieces) == 1:
            return True
        if _is_everyday(before + spelt + after):
            return False
        return self._is_words(before, _PREFIXES) and self._is_words(after, _SUFFIXES)

    def _is_words(self, letters: str, affixes: tuple[str, ...]) -> bool:
        """Whether these letters are nothing but everyday words, listed words and affixes."""
        ends = {0}
        for end in range(1, len(letters) + 1):
            tails = (letters[start:end] for start in ends if end - start <= _LONGEST_EVERYDAY_WORD)
            if any(
                tail in affixes + _JAPANESE_AFFIXES
                or _is_everyday(tail)
                or self.reach.get(tail, ALONE) != ALONE
                for tail in tails
            ):
                ends.add(end)
        return len(letters) in ends


def is_rude(name: str, allowed: frozenset[str] = frozenset()) -> bool:
    return built_in_words().is_in(name, allowed) or _holds_a_drawing(name)


@lru_cache(maxsize=1)
def allowed_words(names: str) -> frozenset[str]:
    """Each word of a school's allowed names, and each two run together, as in Vandyke. An initial is none."""
    text = fold(names)
    parted = "".join(
        ("" if _is_inside_word(text, at) else " ") + character
        for at, character in enumerate(text)
        if character.isalpha()
    )
    words = [word for word in lower(parted).split() if len(word) > 1 or not word.isascii()]
    return frozenset(words + [first + second for first, second in pairwise(words)])


@cache
def built_in_words() -> WordList:
    reach = {word: where for where in (ANYWHERE, JOINED, ALONE) for word in _read(where)}
    return WordList(reach, frozenset(_read("innocent")))


def fold(text: str) -> str:
    """Without accents, widths, ornaments and invisible characters. Other scripts stay as they are."""
    return text if text.isascii() else "".join(map(_plain, unicodedata.normalize("NFKC", text)))


def lower(text: str) -> str:
    return text.lower().translate(_HIRAGANA).translate(_FULL_SIZE)


def _is_allowed(read: str, allowed: frozenset[str]) -> bool:
    """Whether what was read as a listed word is only allowed names, with perhaps an initial or a number."""
    return bool(allowed) and allowed.issuperset(re.sub(r"^\w | \w$| ?\d+$", "", read).split(" "))


def _holds_a_drawing(name: str) -> bool:
    signs = "".join(fold(name).split())
    return not signs.isalnum() and bool(re.search(_DRAWING, signs))  # Most names need no pattern compiled.


def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    if latin := re.search(_LATIN_LETTER, unicodedata.name(character, "")):
        return latin[1] if character.isupper() else latin[1].lower()
    return "ss" if character == "ß" else character


def _is_spelling(character: str) -> bool:
    return character.isalnum() or character in "@$" or unicodedata.category(character) in ("Mc", "So")


def _rest_of_word(text: str, start: int, end: int) -> tuple[str, str]:
    """The letters on either side that belong to the same word."""
    first, last = start, end
    while _is_inside_word(text, first):
        first -= 1
    while _is_inside_word(text, last):
        last += 1
    return lower(text[first:start]), lower(text[end:last])


def _is_inside_word(text: str, at: int) -> bool:
    """A capital begins a word, as in BigBen, and so does another script, as in 田中バカ."""
    pair = text[max(at - 1, 0) : at + 1]
    if len(pair) < 2 or not pair.isalpha():
        return False
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in pair if letter != _LONG_VOWEL}
    is_capital = pair[1].isupper() and (pair[0].islower() or text[at + 1 : at + 2].islower())
    return len(scripts) < 2 and not is_capital


def _is_everyday(word: str) -> bool:
    return _first_from(_read("everyday"), word) == word


def _first_from(ordered: list[str], letters: str) -> str:
    at = bisect_left(ordered, letters)
    return ordered[at] if at < len(ordered) else ""


@cache
def _read(name: str) -> list[str]:
    return (WORDS / f"{name}.txt").read_text("utf-8").splitlines()
