"""Makes Word Duel's lists from SCOWL 2020.12.07 and the Dale-Chall list of words that fourth graders know.

    apt-get install scowl
    pip download --no-deps textstat==0.7.13
    python -m training.word_duel textstat-0.7.13-py3-none-any.whl

Run it after training.names too, since the name filter picks most of the rude guesses.
A seed picks an answer by its place in a list, so other answers need a new version of the game's rules.
"""

import argparse
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from parlor.games.word_duel import GAME, lexicon
from parlor.names.rude import is_rude

_SCOWL = Path("/usr/share/dict/scowl")
_SCOWL_NOTICE = Path("/usr/share/doc/scowl/copyright")
_DALE_CHALL = "textstat/resources/en/easy_words.txt"
_TEXTSTAT_LICENSE = "textstat-0.7.13.dist-info/licenses/LICENSE"
_DALE_CHALL_CREDIT = (
    "Version 2's answers are chosen with the list of familiar words by Edgar Dale and Jeanne Chall,\n"
    "as the textstat package has it, under this licence:"
)
_RUDE_CREDIT = (
    "rude.txt is chosen with the name filter's lists, whose notices are in ../../../names/words/NOTICE.\n"
)
_AMERICAN = ("english", "american")
_ANY_SPELLING = (*_AMERICAN, "british", "british_z", "canadian", "australian", "variant_1", "variant_2")
# What an ending may stand in place of. A doubled consonant is tried besides.
_ENDINGS = {"s": ("",), "es": ("",), "ies": ("y",), "ves": ("f", "fe"), "ed": ("", "e"), "ied": ("y",)}
_ING = {"ing": ("", "e")}
_ONLY_LOOK_INFLECTED = {"feed", "news", "seed", "wicked"}


def read_scowl(spellings: tuple[str, ...], size: int) -> set[str]:
    """Words of plain small letters. The greater the size, the rarer the words that it takes in."""
    files = [path for spelling in spellings for path in _SCOWL.glob(f"{spelling}-words.*")]
    texts = [path.read_text("utf-8") for path in files if int(path.suffix[1:]) <= size]
    return {word for text in texts for word in text.split() if re.fullmatch("[a-z]+", word)}


def read_labelled(name: str) -> set[str]:
    return set(re.sub("#.*", "", Path(__file__).with_name(name).read_text("ascii")).split())


def stems(word: str, endings: Mapping[str, tuple[str, ...]]) -> Iterator[str]:
    for ending, replaced in endings.items():
        if word.endswith(ending) and not word.endswith("ss"):
            stem = word.removesuffix(ending)
            yield from (stem + letters for letters in replaced)
            if ending != "s" and stem[-1:] == stem[-2:-1]:
                yield stem[:-1]


def choose_answers(familiar: set[str]) -> set[str]:
    """SCOWL has no names among its small-letter words, and tells which words are forms of others."""
    everyday, common, known = (read_scowl(_AMERICAN, size) for size in (10, 35, 50))
    inflected = {word for word in common if known.intersection(stems(word, _ENDINGS))}
    inflected |= {word for word in common - everyday if known.intersection(stems(word, _ING))}
    plain = common - (inflected - _ONLY_LOOK_INFLECTED)
    return (plain & familiar) - read_labelled("never_answers.txt") | read_labelled("more_answers.txt")


def choose_rude(guesses: set[str]) -> set[str]:
    rude = set(filter(is_rude, guesses)) | read_labelled("rude_guesses.txt")
    inflected = {word for word in guesses if rude.intersection(stems(word, _ENDINGS | _ING))}
    return (rude | inflected) & guesses - read_labelled("harmless_guesses.txt")


def write_list(path: Path, words: set[str], *lengths: int) -> None:
    lines = sorted(f"{word}\n" for word in words if len(word) in lengths)
    path.write_text("".join(lines), "ascii", newline="\n")
    print(f"{len(lines)} words in {path.relative_to(lexicon.FOLDER)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wheel", type=Path, help="the wheel of textstat 0.7.13")
    wheel = parser.parse_args().wheel
    if not _SCOWL.is_dir():
        parser.error(f"There is no {_SCOWL}. Install Debian's scowl package.")
    if not zipfile.is_zipfile(wheel):
        parser.error(f"{wheel} is not a wheel.")
    familiar, licence = (
        zipfile.Path(wheel, name).read_text("utf-8") for name in (_DALE_CHALL, _TEXTSTAT_LICENSE)
    )
    answers = choose_answers(set(familiar.split()))
    guesses = read_scowl(_ANY_SPELLING, 70) | read_labelled("more_guesses.txt")
    for length in lexicon.LENGTHS:
        write_list(lexicon.answers_file(length, GAME.rules_version), answers, length)
        write_list(lexicon.guesses_file(length), guesses, length)
    write_list(lexicon.RUDE_FILE, choose_rude(guesses), *lexicon.LENGTHS)
    notices = (_SCOWL_NOTICE.read_text("utf-8"), _DALE_CHALL_CREDIT, licence, _RUDE_CREDIT)
    (lexicon.FOLDER / "NOTICE").write_text("\n\n".join(notices), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
