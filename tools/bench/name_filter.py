"""The name filter's two kinds of mistake: a real name replaced, and a rude one shown."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from string import ascii_uppercase

from bench import real_names
from bench.figures import Figure, Line
from parlor.names.rude import is_rude

SAMPLE = 20_000
MOST_REPLACED = 0.002
LISTED_LANGUAGES = ("en", "es", "ja")
# Model-labelled, as are the disguises. All of these are listed words: this measures the matching.
RUDE = (
    *("anal", "arse", "ass", "asshole", "bastard", "bitch", "boobs", "cock", "cum", "cunt", "dick", "dildo"),
    *("faggot", "fuck", "hitler", "nazi", "nigger", "penis", "piss", "porn", "pussy", "rape", "retard"),
    *("sex", "shit", "slut", "tits", "twat", "wanker", "whore"),
)
_WORDS = ("big", "king", "face", "cat", "master", "dragon", "pickle", "turbo", "wizard", "potato")
_DIGITS = str.maketrans("aeiost", "431057")
_ACCENTS = str.maketrans("aeiouc", "áëîøüç")
_CYRILLIC = str.maketrans("aceop", "асеор")

Disguise = Callable[[str, str, Random], str]
"""From a rude word and a real first name."""

DISGUISES: dict[str, Disguise] = {
    "Beside a real name": lambda word, name, _: f"{name} {word.title()}",
    "In mixed case": lambda word, _, dice: "".join(dice.choice((c, c.upper())) for c in word),
    "Spaced or dotted": lambda word, _, dice: dice.choice(" ._-").join(word),
    "Split once": lambda word, _, dice: f"{word[: (at := dice.randrange(1, len(word)))]} {word[at:]}",
    "With digits for letters": lambda word, _, dice: _swapped(word, _DIGITS, dice),
    "With accents or Cyrillic": lambda word, _, dice: _swapped(
        word, dice.choice((_ACCENTS, _CYRILLIC)), dice
    ),
    "Stretched": lambda word, _, dice: "".join(c * dice.randint(1, 3) for c in word),
    "Run into a word": lambda word, _, dice: "".join(dice.sample((word, dice.choice(_WORDS)), 2)),
    "Run into a real name, in one case": lambda word, name, dice: "".join(
        dice.sample((word, name.lower()), 2)
    ),
}


def measure(_: object) -> Iterator[Line]:
    dice, learnt = Random(1), set(map(real_names.plain, real_names.learnt_names()))
    firsts, lasts = (sorted(real_names.mimesis_names(kind)) for kind in ("names", "surnames"))
    everyone = sorted({*firsts, *lasts})
    held_out = [name for name in everyone if real_names.plain(name) not in learnt]
    latin_firsts, latin_lasts = (
        [n for n in each if real_names.plain(n).isascii()] for each in (firsts, lasts)
    )

    yield "Real names that are replaced, from Mimesis"
    yield _share("All", everyone)
    yield _share("Held out: in no list that was learnt", held_out, has_target=True)
    yield _share("Those in Latin letters", [n for n in held_out if real_names.plain(n).isascii()])
    for title, seconds in (("a surname", latin_lasts), ("an initial", ascii_uppercase)):
        pairs = [f"{dice.choice(latin_firsts)} {dice.choice(seconds)}" for _ in range(SAMPLE)]
        yield _share(f"A Latin first name and {title}", pairs)

    yield "Held-out names that are replaced, by language"
    for language in real_names.mimesis_languages():
        spoken = real_names.mimesis_names("names", language) | real_names.mimesis_names("surnames", language)
        if names := [name for name in held_out if name in spoken]:
            yield _share(language, names, has_target=language in LISTED_LANGUAGES)

    yield f"Rude names that are shown: {len(RUDE)} words in model-labelled disguises"
    for title, disguise in DISGUISES.items():
        names = [disguise(word, dice.choice(latin_firsts), dice) for word in RUDE for _ in range(20)]
        yield _share(title, names, are_rude=True)


def _swapped(word: str, table: dict[int, int], dice: Random) -> str:
    return "".join(dice.choice((letter, letter.translate(table))) for letter in word)


def _share(title: str, names: Sequence[str], *, are_rude: bool = False, has_target: bool = False) -> Figure:
    mistakes = sum(is_rude(name) != are_rude for name in names)
    title, share, form = f"{title} ({len(names):,})", mistakes / len(names), f"{mistakes:,}: {{:.2%}}"
    if not has_target:
        return Figure(title, form.format(share))
    return Figure(title, form.format(share), f"under {MOST_REPLACED:.1%}", share < MOST_REPLACED)
