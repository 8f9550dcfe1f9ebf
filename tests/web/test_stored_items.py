"""The samples are frozen: items as they were written, which every later release must open."""

import json
from pathlib import Path

import pytest

from tests.web.people import discs

SAMPLES = json.loads((Path(__file__).parent / "samples" / "format-1.json").read_text(encoding="utf-8"))
WRITTEN_AT = 1_800_000_000
ROOM = "/api/rooms/K7QM2X"
MATCH = "/api/match/" + SAMPLES["booth match"]["sk"]["S"].removeprefix("match#")
CLOSING = {"requestContext": {"routeKey": "$disconnect", "connectionId": "sample="}}


@pytest.fixture(autouse=True)
def _samples(dynamo, time, ann, ben, cat):
    time.now = WRITTEN_AT
    for item in SAMPLES.values():
        dynamo.put(item)
    for person in (ann, ben, cat):
        person.cookie = f"parlor_player={person.name[0] * 43}"


def test_a_room_opens_and_plays_on(ann, ben):
    view = ann.get(ROOM)
    assert (view["seat"], view["round"], view["turn"], view["version"], discs(view)) == (1, 1, 1, 11, 1)
    assert (view["options"]["size"], view["players"][1]["name"]) == ("6x5", "Ben")
    assert ann.move(ROOM, 10, column=0).refusal == (409, "stale_version")
    assert discs(ann.move(ROOM, 11, column=0)) == 2


def test_a_booth_match_and_its_ticket_open(ann):
    view = ann.get(MATCH)
    assert (view["seat"], discs(view), view["createdAt"]) == (1, 1, WRITTEN_AT * 1000)
    assert ann.heartbeat() == {"status": "matched", "elapsedMs": 2000, "matchId": view["matchId"], "seat": 1}


def test_the_queue_opens_with_its_waiter_and_its_unsettled_pairing(ann, cat):
    assert cat.heartbeat()["status"] == "waiting"
    ann.cookie = f"parlor_player={'D' * 43}"
    assert ann.get(f"/api/match/{ann.heartbeat()['matchId']}")["players"][1]["name"] == "Eve"
    assert ann.get("/api/wall")["total"] == 2


def test_a_subscription_opens(stack, dynamo):
    assert "sample=" in str(dynamo.item("room"))
    stack.invoke("doorbell", CLOSING)
    assert "sample=" not in str(dynamo.items())


@pytest.mark.parametrize("kind", SAMPLES)
def test_an_item_in_a_newer_format_is_refused_and_left_untouched(stack, ann, ben, dynamo, kind):
    newer = SAMPLES[kind] | {"format": {"N": "99"}, "record": {"M": {}}}
    dynamo.put(newer)
    requests = {
        "room": lambda: [ann.get(ROOM), ann.move(ROOM, column=0), ann.join(ROOM)],
        "booth match": lambda: [ben.move(MATCH, column=0), ben.post(f"{MATCH}/reset")],
        "queue": lambda: [ann.queue(), ann.heartbeat(), ann.leave(), ann.get("/api/wall")],
        "ticket": lambda: [ann.queue(), ann.leave()],
        "subscription": lambda: [json.loads(stack.invoke("doorbell", CLOSING)["body"])],
    }
    assert {answer["code"] for answer in requests[kind]()} == {"newer_format"}
    assert newer in dynamo.items()


def test_the_wall_leaves_out_a_match_in_a_newer_format(ann, dynamo):
    dynamo.put(SAMPLES["booth match"] | {"format": {"N": "99"}})
    assert ann.get("/api/wall") == {"total": 2, "backend": "local", "matches": [], "showing": []}


def test_a_game_that_had_finished_begins_the_series(ann, dynamo):
    moves = [[2 - ply % 2, {"column": ply % 2}] for ply in range(7)]
    dynamo.rewrite("room", '[[2,{"column":2}]]', json.dumps(moves))
    view = ann.post(f"{ROOM}/rematch")
    assert (view["series"]["wins"], view["previous"]["winner"], view["canFreeSeat"]) == ([0, 1], 2, False)


def test_a_room_in_format_3_opens_with_its_series_and_its_extra_time(ann, dynamo):
    item = json.loads((Path(__file__).parent / "samples" / "room-format-3.json").read_bytes())
    dynamo.put(item)
    room = "/api/rooms/" + item["pk"]["S"].removeprefix("room#")
    view = ann.get(room)
    assert (view["series"]["wins"], view["previous"]["winner"], discs(view)) == ([1, 0], 1, 1)
    assert (ann.post(f"{room}/here").status, ann.post(f"{room}/here").refusal) == (200, (409, "no_more_time"))
