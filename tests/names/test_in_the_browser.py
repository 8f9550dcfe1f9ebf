"""A rude name reaches no opponent, spectator or TV."""

import boto3

from tests.web.conftest import ann, ben, cat, time  # noqa: F401

# ruff: noqa: F811 - the fixtures are imported.


def names(view):
    return [player["name"] for player in view["players"]]


def dump(stack):
    return str(boto3.client("dynamodb").scan(TableName=stack.environment["TABLE_NAME"])["Items"])


def test_a_rude_name_is_replaced_in_a_room_and_in_the_booth_by_the_same_one(stack, ann, ben, cat):
    ann.name = ben.name = "Shithead"
    room = ann.host("connect-4", guest=ben)
    friendly = names(cat.get(room))
    ann.move(ann.meet(ben), column=3)
    wall = cat.get("/api/wall")
    assert names(wall["showing"][0]) == names(wall["matches"][0]) == friendly
    assert "Shithead" not in dump(stack) + wall.text


def test_renaming_is_never_refused_and_a_clean_name_comes_back(stack, ann, ben):
    room = ann.host("connect-4", guest=ben)
    renamed = ben.post(f"{room}/name", name="xXfuckXx")
    assert renamed.status == 200
    assert "fuck" not in dump(stack) + renamed.text
    assert names(ben.post(f"{room}/name", name="Cassandra")) == ["Ann", "Cassandra"]


def test_a_word_that_is_blocked_later_leaves_the_wall_at_once(ann, ben, cat, monkeypatch):
    ben.name = "Skibidi"
    match = ann.meet(ben)
    ann.move(match, column=3)
    assert ben.post(f"{match}/resign")["reason"] == "Skibidi resigned."
    monkeypatch.setenv("BLOCKED_WORDS", "skibidi")
    wall = cat.get("/api/wall")
    assert names(wall["showing"][0])[0] == "Ann"
    assert "Skibidi" not in wall.text


def test_a_name_that_the_school_allows_is_shown_and_a_japanese_taunt_is_not(ann, ben, cat, monkeypatch):
    monkeypatch.setenv("ALLOWED_NAMES", "Nigar, Kike")
    ann.name, ben.name = "Kike Ruiz", "死ね"
    ann.move(ann.meet(ben), column=3)
    first, second = names(cat.get("/api/wall")["showing"][0])
    assert first == "Kike Ruiz"
    assert second.isascii()
