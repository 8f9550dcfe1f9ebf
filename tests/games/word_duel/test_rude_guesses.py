"""A rude guess reaches nobody but its guesser. The examples are model-labelled."""

import pytest

from parlor.games.word_duel import GAME, lexicon
from parlor.games.word_duel.rules import mark
from parlor.names.rude import built_in_words
from tests.web.conftest import ann, ben, cat, time  # noqa: F401

# ruff: noqa: F811 - the fixtures are imported.


def words(view):
    return [row["word"] for row in view["state"]["guesses"][0]]


@pytest.mark.parametrize("place", ["room", "booth"])
def test_a_rude_guess_keeps_its_marks_and_loses_its_letters_for_everyone_else(ann, ben, cat, place):
    path = ann.host("word-duel", guest=ben) if place == "room" else ann.meet(ben, "word-duel")
    for word in ("whore", "fjord", "dykes"):
        ann.move(path, word=word)
    ben.move(path, word="fjord")
    assert words(ann.post(f"{path}/resign")) == ["whore", "fjord", "dykes"]

    ended = ben.get(path)
    assert words(ended) == [None, "fjord", None]
    assert ended["state"]["guesses"][0][0]["marks"] == list(mark("whore", ended["state"]["answer"]))
    seen = [ended, cat.get(path), cat.get("/api/wall")]

    again = ben.post(f"{path}/rematch" if place == "room" else f"{path}/reset")
    assert words(again["previous"]) == [None, "fjord", None]
    assert words(ann.get(path)["previous"]) == ["whore", "fjord", "dykes"]
    assert not [reply for reply in (*seen, again, cat.get(path)) if "whore" in reply.text.lower()]


def test_every_guess_on_the_name_filters_lists_is_rude_and_no_answer_is():
    for length in lexicon.LENGTHS:
        assert built_in_words().reach.keys() & lexicon.guesses(length) <= lexicon.rude_guesses()
        assert lexicon.rude_guesses().isdisjoint(lexicon.answers(length, GAME.rules_version))


def test_inflections_and_slurs_that_the_name_filter_lacks_are_rude_too():
    rude = {"arsed", "dagoes", "whores", "groped", "mongol", "poofs", "wench", "schizo", "labia", "ugly"}
    assert rude <= lexicon.rude_guesses()
    assert lexicon.rude_guesses().isdisjoint({"spices", "butter", "assess", "titan", "cocoa"})
