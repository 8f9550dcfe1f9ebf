"""An item that cannot be read harms only itself, and says why."""

import json

import pytest

from parlor.games import GAMES
from tests.web.faults import Killed, at_call, raising
from tests.web.test_queue import IDLE, assert_paired
from tests.web.test_websocket import open_socket

EVERY_TYPE = [
    {"S": "1"},
    {"N": "1.5"},
    {"B": b"\xff"},
    {"BOOL": True},
    {"NULL": True},
    {"L": [{"N": "1"}]},
    {"M": {"a": {"NULL": True}}},
    {"SS": ["a"]},
    {"NS": ["1"]},
    {"BS": [b"a"]},
]
SPOIL = {
    "unknown_game": lambda dynamo: dynamo.rewrite("match#", "connect-4", "chess"),
    "damaged": lambda dynamo: dynamo.rewrite("match#", '"moves":[]', '"moves":[[2,{"column":99}]]'),
    "newer_format": lambda dynamo: dynamo.rewrite("match#", '"rules":1', '"rules":99'),
}


def close_socket(stack, connection_id):
    event = {"requestContext": {"routeKey": "$disconnect", "connectionId": connection_id}}
    return stack.invoke("doorbell", event)["statusCode"]


def ticket(dynamo, seat):
    tickets = (item for item in dynamo.items() if item["sk"]["S"] == "ticket")
    return next(item for item in tickets if json.loads(item["record"]["S"])["seat"] == seat)


@pytest.mark.parametrize("code", SPOIL)
def test_the_players_of_an_unreadable_match_are_told_why_and_can_queue_again(ann, ben, dynamo, code):
    match = ann.meet(ben)
    spoiled = SPOIL[code](dynamo)
    assert ann.get(match).refusal == ann.move(match, column=0).refusal == (503, code)
    assert ann.heartbeat() == ben.leave() == IDLE
    again = ann.meet(ben)
    wall = ann.get("/api/wall")
    assert (wall["total"], wall["matches"][0]["code"], len(wall["matches"])) == (2, again[-16:], 1)
    assert spoiled in dynamo.items()


@pytest.mark.parametrize(
    "damage",
    [{"record": {"S": "{"}}, {"record": {"NULL": True}}, {"version": {"S": "x"}}, {"format": {"L": []}}],
    ids=str,
)
def test_a_damaged_ticket_is_replaced_by_the_next(ann, ben, cat, dynamo, damage):
    ann.meet(ben)
    dynamo.put(ticket(dynamo, 1) | damage)
    assert ann.heartbeat() == ann.leave() == IDLE
    ann.meet(cat)
    assert_paired(ann, cat)


def test_a_newer_ticket_stays_and_does_not_hold_up_the_opponent(ann, ben, cat, dynamo):
    ann.meet(ben)
    ann.leave()
    ann.queue()
    dynamo.put(newer := ticket(dynamo, 1) | {"format": {"N": "99"}})
    assert cat.queue()["status"] == cat.heartbeat()["status"] == "matched"
    assert newer in dynamo.items()


def test_a_waiter_and_a_pairing_for_a_game_that_is_gone_are_dropped(ann, ben, cat, dynamo, time, monkeypatch):
    ann.queue()
    with dynamo.hooked(after=at_call(3, raising(Killed))), pytest.raises(Killed):
        ben.queue()
    cat.queue()
    monkeypatch.setattr(GAMES, "_games", dict(GAMES))  # Or the game would come back last in the order.
    del GAMES["connect-4"]
    time.skip(16)
    assert ann.heartbeat() == ben.leave() == cat.heartbeat() == IDLE
    ann.meet(cat, "reversi")
    assert_paired(ann, cat)


def test_a_damaged_queue_says_so_and_leaves_the_wall_and_the_matches_alone(ann, ben, cat, dynamo):
    match = ann.meet(ben)
    wall = cat.get("/api/wall")
    damaged = dynamo.rewrite("queue", "{", "[")
    assert cat.get("/api/wall") == wall
    assert (cat.queue().refusal, ann.move(match, column=0).status) == ((503, "damaged"), 200)
    assert damaged in dynamo.items()
    dynamo.put(damaged | {"record": {"S": '{"total": 1}'}})  # The repair that the manual gives.
    assert cat.queue()["status"] == "waiting"


@pytest.mark.parametrize("value", [*EVERY_TYPE, {"S": '{"a": "b"}'}], ids=str)
def test_a_damaged_list_of_listeners_stops_no_move_and_is_replaced(stack, room, ann, dynamo, value):
    dynamo.put(dynamo.item("room") | {"listeners": value})
    assert (ann.move(room, column=0).status, open_socket(stack, room, "new=")) == (200, 200)
    assert list(json.loads(dynamo.item("room")["listeners"]["S"])) == ["new="]


@pytest.mark.parametrize("kind", ["subscription", "room"])
def test_a_socket_closes_though_its_subscription_or_its_room_is_damaged(stack, room, dynamo, kind):
    open_socket(stack, room, "one=")
    dynamo.rewrite(kind, "{", "[")
    assert close_socket(stack, "one=") == 200
    assert [item["sk"]["S"] for item in dynamo.items()] == ["room"]


def test_extra_attributes_of_every_type_are_harmless_and_kept(ann, ben, dynamo):
    match = ann.meet(ben)
    extras = {f"extra {number}": value for number, value in enumerate(EVERY_TYPE)}
    for item in dynamo.items():
        dynamo.put(item | extras)
    assert ann.move(match, column=0).status == 200
    assert (ann.leave(), len(ann.get("/api/wall")["matches"])) == (IDLE, 1)
    assert ann.meet(ben) != match
    assert sum(extras.items() <= item.items() for item in dynamo.items()) == 4


@pytest.mark.parametrize("attribute", ["format", "version", "writes", "record", "expires_at"])
def test_a_known_attribute_of_the_wrong_type_is_damage(room, ann, dynamo, attribute):
    item = dynamo.item("room")
    for value in (each for each in EVERY_TYPE if each.keys() != item[attribute].keys()):
        dynamo.put(item | {attribute: value})
        assert ann.move(room, column=0).refusal == (503, "damaged"), value
