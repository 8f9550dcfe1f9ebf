"""Forgetting and resetting standings in one world, as the Admin tab does them."""

import pytest

from parlor.admin.clearing import reset_standings
from parlor.admin.references import Contents
from parlor.admin.report import read_players
from parlor.clock import Deadline
from parlor.match import Player
from parlor.store.results import read_standings
from parlor.store.table import Table
from tests.canvas.board import WIN, Killed, kill
from tests.store.test_results import finish

PAST = Deadline(0)
ANN, BOB = Player("profile:ann-id", "Ann"), Player("profile:bob-id", "Bob")


@pytest.fixture(autouse=True)
def without_scan(monkeypatch):
    monkeypatch.delattr(Table, "scan")


def rows(table, world="lobby"):
    return {row.key: row for row in read_players(table, world).rows}


def forget(table, key, world="lobby", **how):
    return rows(table, world)[key].subject.forget(table, Contents.read(table, world), **how)


@pytest.mark.parametrize("key", ["profile:ann-id", "name:ann"])
def test_nobody_else_of_the_same_name_is_taken(released, table, key):
    finish(table, Player("guest:1", "Ann"), Player("profile:another", "Ann"))
    everyone = set(rows(table))
    assert forget(table, key) == 0
    assert set(rows(table)) == everyone - {key}


def test_another_world_keeps_them_even_in_the_results_of_1_1_0(released, table, dump):
    before = dump()
    finish(table, ANN, BOB, world="library")
    assert forget(table, ANN.id, "library") == 0
    assert (set(rows(table, "library")), set(rows(table))) == ({BOB.id}, {ANN.id, BOB.id})
    assert dump().count("ann-id") == before.count("ann-id")
    assert "grants#" in dump()


def test_with_no_time_each_try_gets_further_and_they_are_in_the_report_until_the_last(released, table, dump):
    finish(table, ANN, BOB, days_ago=91)
    finish(table, BOB, ANN)
    assert forget(table, ANN.id, draw=lambda: 1) == 1 + 3
    assert [forget(table, ANN.id, deadline=PAST) for _ in range(3)] == [2, 1, 0]
    assert "ann-id" not in dump()


def test_they_leave_the_line_and_the_game_goes_on(place, table, dump):
    board = place(query="?classroom=on").built().seated()
    finish(table, Player("profile:eve-id", "Eve"), BOB)
    for waiter in (board.eve, board.world.enter("Eve", None), board.world.enter("Flo", "flo-id")):
        assert board.sit(waiter, 1).status == 409
    assert forget(table, "profile:eve-id") == 0
    assert "eve-id" not in dump()
    left = board.stored().board
    assert (left.match.is_full, [each.name for each in left.line]) == (True, ["Eve", "Flo"])


@pytest.mark.parametrize("name", ["Annabel", "Annabel Lee of the Kingdom by the Sea"])
def test_a_toast_that_names_them_to_someone_else_is_dropped(place, table, dump, name):
    board = place(query="?standings=on").built()
    board.ann = board.world.enter(name, "ann-id")
    board.seated().play(0, 1)
    board.topia.on("toast", kill)
    with pytest.raises(Killed):
        board.reset(board.bob)
    assert any("Annabel" in str(effect) for effect in board.stored().effects.values())
    assert forget(table, ANN.id) == 0
    assert "Annabel" not in dump()


def test_a_new_term_empties_one_worlds_standings_and_top_fives_and_keeps_the_results(place, table):
    board = place(query="?standings=on").built().seated()
    board.play(*WIN)
    finish(table, world="library")
    assert [reset_standings(table, "lobby", PAST) for _ in range(3)] == [1, 0, 0]
    assert {each.record.world for each in read_standings(table).stored} == {"library"}
    board.reset(board.ann)
    assert "Ann" not in board.one("standings").text
    assert rows(table)[ANN.id].wins == 1
