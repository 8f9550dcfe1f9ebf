"""Makes the name filter's lists from two published lists of rude words, real names, and SCOWL 2020.12.07.

apt-get install scowl
npm pack cuss@2.2.0 naughty-words@1.2.0
python -m training.names cuss-2.2.0.tgz naughty-words-1.2.0.tgz
"""

import argparse
import json
import re
import tarfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from string import ascii_lowercase

from bench import real_names
from parlor.names.rude import ALONE, ANYWHERE, JOINED, WORDS, WordList

_SCOWL = Path("/usr/share/dict/scowl")
_LANGUAGES = ("en", "es", "ja")
_SHORT_BUT_JOINED = {"ass", "bum", "cum", "fag", "sex", "tit"}
_KANA = "[ぁ-ゖー]+"
_INFLECTION = "(.?(e?s|e?d|e?rs?|ings?|y|ie[rs]t?|ily|iness|ish))?"
# These end many surnames, as in Dickson and Cockburn.
_NOT_EVERYDAY = {"son", "sons", "ton", "ham", "burn", "well", "ford", "field", "wood", "ley", "den", "ten"}
_CREDITS = """\
anywhere.txt, joined.txt and alone.txt are adapted from two lists. Entries were removed, added and respelt.

"List of Dirty, Naughty, Obscene, and Otherwise Bad Words", in English, Spanish and Japanese, as
naughty-words 1.2.0 has it: https://github.com/LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words
(c) 2012-2020 Shutterstock, Inc. Licensed under CC BY 4.0: https://creativecommons.org/licenses/by/4.0/

The English list of cuss 2.2.0: https://github.com/words/cuss
Its readme gives these sources, besides many contributions:
Luis von Ahn's Research Group (Carnegie Mellon): https://www.cs.cmu.edu/~biglou/resources/
"List of ethnic slurs", from Wikipedia: https://en.wikipedia.org/wiki/List_of_ethnic_slurs

{cuss}
innocent.txt and everyday.txt hold names from the US census of 1990 (public domain) and from Faker
((c) 2012 Daniele Faraglia, under the MIT License as above), and words from SCOWL, whose full notice is
in ../../games/word_duel/words/NOTICE ((c) 2000-2011 Kevin Atkinson, and others).
"""


def read_packed(package: Path, name: str) -> str:
    with tarfile.open(package) as archive:
        file = archive.extractfile(f"package/{name}")
        assert file
        return file.read().decode()


def read_labelled(name: str) -> set[str]:
    text = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    return set(real_names.plain(re.sub("#.*", "", text)).split())


def read_scowl(size: int) -> set[str]:
    """The greater the size, the rarer the words that it takes in."""
    paths = [*_SCOWL.glob("english-words.*"), *_SCOWL.glob("american-words.*")]
    texts = [path.read_text("utf-8") for path in paths if int(path.suffix[1:]) <= size]
    return {word for text in texts for word in text.split() if re.fullmatch("[a-z]+", word)}


def read_rude_words(cuss: Path, naughty_words: Path) -> set[str]:
    """cuss rates a word 0 if it is unlikely to be meant rudely."""
    rated = re.findall(r"^  '?([^':\n]+)'?: ([012])", read_packed(cuss, "index.js"), re.MULTILINE)
    listed = {word for word, rating in rated if rating != "0"}
    for language in _LANGUAGES:
        listed |= set(json.loads(read_packed(naughty_words, f"{language}.json")))
    return (set(WordList.of(listed).reach) | read_labelled("more")) - read_labelled("harmless")


def reach_of(rude: set[str], harmless: set[str]) -> dict[str, str]:
    """The more harmless words hold a rude one by chance, the more it takes for that one to count."""
    pieces = ({w[i:j] for i in range(len(w)) for j in range(i + 4, len(w) + 1)} for w in harmless)
    holders = Counter(piece for each in pieces for piece in each & rude)
    always = read_labelled("anywhere")

    def reach(word: str) -> str:
        if re.fullmatch(_KANA, word) and word not in always:
            return ANYWHERE if len(word) >= 4 else JOINED  # Full names are run together, as in ばばあきら.
        if word in always or not word.isascii() or (len(word) >= 6 and holders[word] <= 3):
            return ANYWHERE
        return JOINED if len(word) >= 4 or word in _SHORT_BUT_JOINED else ALONE

    return {word: reach(word) for word in rude}


def write(name: str, words: Iterable[str]) -> None:
    (WORDS / f"{name}.txt").write_text("".join(f"{word}\n" for word in sorted(words)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cuss", type=Path)
    parser.add_argument("naughty_words", type=Path)
    given = parser.parse_args()

    rude = read_rude_words(given.cuss, given.naughty_words)
    inflected = re.compile(f"({'|'.join(word for word in rude if len(word) > 3)}){_INFLECTION}")
    dictionary = {word for word in read_scowl(50) if not inflected.fullmatch(word)}
    learnt = map(real_names.plain, real_names.learnt_names())
    names = {word for name in learnt for word in re.findall(f"[a-z]+|{_KANA}", name)}
    harmless = (dictionary | names | read_labelled("innocent") | read_labelled("harmless")) - rude
    reach = reach_of(rude, harmless)
    for where in (ANYWHERE, JOINED, ALONE):
        write(where, (word for word in rude if reach[word] == where))

    common_names = {name.lower() for name in real_names.census_names("female.first", "male.first", most=300)}
    # A rare word is taken only if it is long, since a short one is part of many names by chance.
    rarer = read_scowl(35) | set(map(str.lower, real_names.census_names("female.first", "male.first")))
    rarer = {word for word in rarer if 5 <= len(word) <= 8 and not word.endswith(("s", "ed", "ing"))}
    everyday = (read_scowl(20) | rarer | common_names) & harmless | read_labelled("everyday")
    everyday -= _NOT_EVERYDAY
    write("everyday", (word for word in everyday - rude if 3 <= len(word) <= 10))

    # A school tells two Annas apart by an initial, and Anna L must not be read as one word.
    firsts = {real_names.plain(name) for name in real_names.first_names()} & harmless
    initialled = {f"{name} {initial}" for name in firsts if len(name) > 2 for initial in ascii_lowercase}
    unexcused = WordList(reach)
    innocent = set(filter(unexcused.is_in, harmless))
    innocent |= set(filter(WordList(reach, frozenset(innocent)).is_in, initialled))
    write("innocent", innocent)
    (WORDS / "NOTICE").write_text(_CREDITS.format(cuss=read_packed(given.cuss, "license")), "utf-8")


if __name__ == "__main__":
    main()
