"""The words and the room here come from the first release, which had version 1 of the rules."""

import hashlib
import json
from pathlib import Path

import pytest

from parlor import clock
from parlor.games.word_duel import lexicon
from parlor.match.match import Match
from tests.web.faults import Dynamo
from tests.web.people import Person

SAMPLE = json.loads((Path(__file__).parent / "version-1-room.json").read_text("utf-8"))
WRITTEN_AT = 1_800_000_000
SEEDS = ("seed", "0" * 32, "9f86d081884c7d659a2feaa0c55ad015")


@pytest.mark.parametrize(
    ("length", "words"),
    [("4", "wand wine echo"), ("5", "repay jelly barge"), ("6", "forger center choosy")],
)
def test_a_seed_of_version_1_yields_the_word_that_it_did(length, words):
    matches = [Match("word-duel", {"length": length}, seed, rules=1) for seed in SEEDS]
    assert [match.state.answer for match in matches] == words.split()


@pytest.mark.parametrize(
    ("version", "length", "digest"),
    [
        (1, 4, "f1b8eeff3501dc7d887035a37516c90dde7a22f80cd067556c8caff986caa339"),
        (1, 5, "96f893704fd85f206080dc12d02260283ac095d72faaeb809ccc4edf22f6dff6"),
        (1, 6, "5fddfb83462680f933c10425b9e15b79a8f418b610cad3129a0c04a137069acd"),
        (2, 4, "b6b8d5074f5bbc5d0f757103947ff6a78e1e47faca9a19d727ddcf25b505ed03"),
        (2, 5, "e2001e4d1cc3f523424b182896d08b73efff88dac862f5ac99780ef345870803"),
        (2, 6, "204a6958dc252028457bc258d7db1cb9366441ca35b2ab9d60e8a8daeee566bb"),
    ],
)
def test_a_versions_answers_never_change(version, length, digest):
    assert hashlib.sha256(" ".join(lexicon.answers(length, version)).encode()).hexdigest() == digest


def test_a_rude_guess_in_a_match_of_version_1_is_hidden_too():
    match = Match(
        "word-duel", {"length": "5"}, "seed", moves=((1, {"word": "bitch"}), (2, {"word": "repay"})), rules=1
    )
    assert [match.shown_to(seat)["guesses"][0][0]["word"] for seat in (1, 2)] == ["bitch", None]
    assert match.shown_to(2)["answer"] == "repay"


def test_a_stored_room_keeps_its_word_and_its_rematch_has_a_word_of_today(stack, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: WRITTEN_AT)
    Dynamo(stack, monkeypatch).put(SAMPLE["item"])
    room = "/api/rooms/" + SAMPLE["item"]["pk"]["S"].removeprefix("room#")
    ann = Person(stack, "Ann")
    ann.cookie = f"parlor_player={'A' * 43}"
    assert SAMPLE["word"] not in lexicon.answers(5, 2)

    assert ann.get(room)["state"] == SAMPLE["state"]
    assert len(ann.move(room, word="april")["state"]["guesses"][1]) == 3  # The bot plays on.
    ann.move(room, word=SAMPLE["word"])
    assert ann.get(room)["state"]["answer"] == SAMPLE["word"]

    ann.post(f"{room}/rematch")
    for _ in range(6):
        ann.move(room, word="fjord")
    assert ann.get(room)["state"]["answer"] in lexicon.answers(5, 2)
