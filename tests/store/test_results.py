"""Results and standings in the table, beside any record that ends a game."""

import pytest

from bench.dynamo_log import dynamo_log
from parlor import clock
from parlor.match import Match, Player
from parlor.match.commands import Resign, Sit, apply
from parlor.store import results
from parlor.store.records import Change
from parlor.store.results import Entrant, Place
from parlor.store.rooms import ROOMS, Room, room_key
from parlor.store.table import Table

ANN, BOB = Player("profile:ann", "Ann"), Player("profile:bob", "Bob")
DAY = 24 * 3600


@pytest.fixture
def table(stack):
    return Table(stack.table_name, clock.Deadline.after(60))


def finish(table, winner=ANN, loser=BOB, world="lobby", days_ago=0, minutes=0):
    now = clock.now() - days_ago * DAY
    empty = match = Match.new("connect-4", {}, "seed")
    for command, actor in ((Sit(1), winner), (Sit(2), loser)):
        match, _ = apply(match, command, actor, now - 60 * minutes)
    _, events = apply(match, Resign(), loser, now)

    def decide(stored):
        score = results.record(table, events, Place(world, "scene"), now, keep_days=90)
        room = Room("code", match=empty, round=stored.version if stored else 0)
        return Change(room, alongside=score.writes)

    ROOMS.update(table, room_key("code"), decide)


def scores(found):
    return [(s.world, s.name, s.wins, s.losses) for s in (each.record for each in found.stored)]


def test_a_report_reads_one_world_or_all_with_the_booth(table):
    finish(table, days_ago=10)
    finish(table, BOB, ANN, world="library", days_ago=2)
    finish(table, Player("cookie-hash-1", "Cy"), Player("cookie-hash-2", "Di"), world=None)

    def worlds(**which):
        return [each.record.place.world for each in results.read_results(table, **which).stored]

    assert worlds() == ["lobby", "library", None]
    assert worlds(since=clock.now() - 7 * DAY) == ["library", None]
    assert worlds(until=clock.now() - DAY) == ["lobby", "library"]
    assert worlds(since=clock.now(), until=clock.now() - DAY) == []
    assert worlds(world="lobby") == ["lobby"]
    assert scores(results.read_standings(table, "library")) == [
        ("library", "Bob", 1, 0),
        ("library", "Ann", 0, 1),
    ]
    assert scores(results.read_standings(table))[:2] == [(None, "Cy", 1, 0), (None, "Di", 0, 1)]
    assert "cookie-hash" not in repr([results.read_results(table), results.read_standings(table)])


def test_neither_other_worlds_nor_other_times_are_read(table):
    for days_ago in (30, 20, 10, 1):
        for world in ("lobby", "library", None):
            finish(table, world=world, days_ago=days_ago)
    for which, count, probes in (({"world": "lobby"}, 4, 0), ({"since": clock.now() - 2 * DAY}, 3, 3)):
        with dynamo_log() as calls:
            assert len(results.read_results(table, **which).stored) == count
        assert sum(call.reply["Count"] for call in calls) == count + probes


def test_a_guest_is_in_the_result_and_has_no_standing(table):
    finish(table, ANN, Player("guest:7", "Gus"))
    [stored] = results.read_results(table).stored
    assert stored.record.players == (Entrant("Ann", "ann"), Entrant("Gus"))
    assert scores(results.read_standings(table)) == [("lobby", "Ann", 1, 0)]


def test_what_has_expired_never_shows_and_a_standing_starts_again_from_zero(table):
    finish(table, days_ago=91)
    assert results.read_results(table).stored == results.read_standings(table).stored == []
    assert results.read_leaders(table, "lobby", "connect-4") == []
    finish(table, BOB, ANN)
    assert scores(results.read_standings(table)) == [("lobby", "Bob", 1, 0), ("lobby", "Ann", 0, 1)]


def test_the_leaders_are_found_behind_any_number_that_have_expired(table):
    for number in range(8):
        finish(table, Player(f"profile:{number}", "Gone"), Player("guest:1", "Gus"), days_ago=91)
    finish(table)
    assert [each.name for each in results.read_leaders(table, "lobby", "connect-4")] == ["Ann", "Bob"]


def test_a_damaged_standing_is_left_alone_and_the_game_still_counts(table):
    finish(table)
    key = results.read_standings(table).stored[0].key
    table.update(key, {"record": "{"}, expect={"version": 1})
    finish(table)
    found = results.read_standings(table)
    assert (scores(found), found.unreadable) == ([("lobby", "Bob", 0, 2)], [key])
    assert len(results.read_results(table).stored) == 2
