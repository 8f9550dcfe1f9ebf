"""Games in mid-play, frozen with the view that each person got then. The first release wrote format 1."""

import json
from pathlib import Path

import pytest

from parlor.store.rooms import ROOMS
from parlor.store.table import deserialize

WRITTEN_AT = 1_800_000_000
SAMPLES = {
    f"{name}, format {number}": sample
    for number in (1, 2)
    for name, sample in json.loads(
        (Path(__file__).parent / "samples" / f"games-format-{number}.json").read_bytes()
    ).items()
}


@pytest.fixture
def people(time, ann, ben, cat):
    time.now = WRITTEN_AT + 60
    for person in (ann, ben, cat):
        person.cookie = f"parlor_player={person.name[0] * 43}"
    return {"Ann": ann, "Ben": ben, "Cat": cat}


def cut_to(old, new):
    """`new` without the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {field: cut_to(old[field], new[field]) for field in old}
    if isinstance(old, list) and isinstance(new, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
@pytest.mark.slow
def test_a_stored_game_looks_as_it_did_and_plays_on_to_the_end(people, dynamo, sample):
    dynamo.put(sample["item"])
    for name, frozen in sample["views"].items():
        view = people[name].get(sample["path"])
        assert cut_to(frozen, view) == frozen
    match = ROOMS.open(deserialize(sample["item"])).record.match
    while not match.is_over:
        seat = match.turn or 1
        move = match.game.get_bot_move(match.state, seat, "medium")
        view = people[match.player(seat).name].move(
            sample["path"], view["version"], **match.game.format_move(move)
        )
        assert view.status == 200, view
        match = match.play(seat, move)
    assert (view["status"], view["winner"]) == (match.status.kind, match.status.winner)


@pytest.mark.parametrize("beside", ['"round":', '"seed":', '"name":'])
@pytest.mark.parametrize("kind", ["room", "booth match"])
@pytest.mark.parametrize("number", [1, 2])
def test_a_field_that_the_code_does_not_know_is_refused_and_never_dropped(
    people, dynamo, number, kind, beside
):
    sample = SAMPLES[f"connect-4: {kind}, format {number}"]
    dynamo.put(sample["item"])
    item = dynamo.rewrite("", beside, f'"clock":30,{beside}')
    assert people["Ben"].move(sample["path"], column=0).refusal == (503, "damaged")
    assert dynamo.items() == [item]
