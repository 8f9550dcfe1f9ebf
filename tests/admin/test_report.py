"""`parlor report`."""

import csv
import io
import json
import sys
from datetime import UTC, datetime

import pytest

from parlor import aws, clock
from parlor.match import Player
from parlor.store.table import Table, serialize
from parlor_tools.cli import main
from parlor_tools.serving import Response, Server
from tests.canvas.board import WIN
from tests.store.test_results import ANN, BOB, finish
from tests.web.people import Person

PLAYERS_HEADER = "name,games,wins,losses,draws,botGames,minutes"


def test_an_empty_report_says_what_it_was_narrowed_to(admin, board):
    board.play(*WIN)
    assert admin("report", "--world", "loby").out == 'No games have finished in the world "loby".\n'
    assert admin("report", "--since", "2999-01-01").out == "No games have finished in that time.\n"


def test_it_shows_usage_and_standings_with_no_scan_and_no_id(admin, board, stack, table, monkeypatch):
    monkeypatch.delattr(Table, "scan")
    assert admin("report").out == "No games have finished.\n"
    board.play(*WIN)
    finish(table, Player.robot("easy"), BOB)
    cy = Person(stack, "Cy")
    cy.post(f"{cy.meet(Person(stack, 'Di'))}/resign")
    assert admin("report").lines == [
        "WORLD GAME GAMES WITH THE BOT RESIGNED ABANDONED",
        "(booth) connect-4 1 0 1 0",
        "lobby connect-4 2 1 1 0",
        "",
        "WORLD GAME NAME WINS LOSSES DRAWS",
        "(booth) connect-4 Di 1 0 0",
        "(booth) connect-4 Cy 0 1 0",
        "lobby connect-4 Ann 1 0 0",
        "lobby connect-4 Bob 0 1 0",
    ]
    printed = admin("report", "--world", "Lobby", "--json").out
    games, standings = json.loads(printed).values()
    assert [(game["ending"], game["winner"], game["moves"]) for game in games] == [
        ("rules", 1, 7),
        ("resigned", 1, 1),
    ]
    assert standings[0] == {
        "world": "lobby",
        "game": "connect-4",
        "name": "Ann",
        "wins": 1,
        "losses": 0,
        "draws": 0,
    }
    assert "ann-id" not in printed


def test_since_is_read_as_people_type_it(admin, table):
    finish(table, ANN, Player("profile:old", "Old"), days_ago=10)
    finish(table, days_ago=2)
    date = datetime.fromtimestamp(clock.now() - 5 * 24 * 3600, UTC)
    spans = ["7d", " 7 Days ", "'1w'", "1 week ago", "72h", "2.5d", "4000 mins"]
    for typed in [*spans, f"{date:%Y-%m-%d}", f"{date:%Y-%m-%d %H:%M}", f"{date:%Y-%m-%dt%H:%Mz}"]:
        games, standings = json.loads(admin("report", "--json", "--since", typed).out).values()
        assert (len(games), [(s["name"], s["wins"]) for s in standings]) == (1, [("Ann", 2), ("Bob", 0)]), (
            typed
        )
    for typed in ("999999w", "0001-01-01"):
        assert len(json.loads(admin("report", "--json", "--since", typed).out)["games"]) == 2
    for typed in ("", "7", "3m", "7s", "-7d", "1/9/2026", "2026-13-01"):
        assert admin("report", f"--since={typed}").error.startswith("--since takes a time such as")


def test_until_a_date_includes_that_day_and_until_a_time_does_not(admin, time, table):
    time.skip(datetime(2027, 3, 10, 15, tzinfo=UTC).timestamp() - time.now())
    finish(table, days_ago=1)
    finish(table, Player("profile:cy", "Cy"), ANN)

    def names(*period):
        games, standings = json.loads(admin("report", "--json", *period).out).values()
        return [game["players"][0]["name"] for game in games], sorted(each["name"] for each in standings)

    assert names("--since", "2027-03-10", "--until", "2027-03-10") == (["Cy"], ["Ann", "Cy"])
    for typed in ("2027-03-09", "2027-03-10T15:00", "2027-03-10T23:00+09:00", "12h"):
        assert names("--until", typed) == (["Ann"], ["Ann", "Bob"]), typed
    assert names("--until", "9999-12-31")[0] == ["Ann", "Cy"]
    assert "also counts games after --until" in admin("report", "--until", "12h").err
    assert admin("report", "--until", "1969-01-01").out == "No games have finished in that time.\n"
    assert admin("report", "--until", "10/3/2027").error.startswith("--until takes a time such as")
    assert admin("report", "--since", "1d", "--until", "2d").error == "--until must be later than --since."


def test_the_players_are_counted_with_the_results_of_1_1_0(admin, released, table, monkeypatch):
    monkeypatch.delattr(Table, "scan")
    finish(table, Player("profile:bob-id", "Bobby"), Player("guest:1", "Ann"), minutes=4)
    finish(table, Player.robot("easy"), Player("guest:2", "ann"), minutes=900)
    finish(table, Player("profile:other", "Bobby"), Player("guest:3", "Former player"), world="library")
    assert admin("report", "--players", "--world", "LOBBY").lines == [
        "NAME GAMES WINS LOSSES DRAWS WITH THE BOT MINUTES",
        "ann 2 0 1 0 1 64",
        "Ann 1 1 0 0 0 0",
        "Bobby 2 1 1 0 0 4",
    ]
    printed = admin("report", "--players", "--json", "--since", "7d").out
    assert [each["name"] for each in json.loads(printed)["players"]] == ["ann", "Ann", "Bobby", "Bobby"]
    assert "-id" not in printed
    assert admin("report", "--players", "--csv", "--until", "30min").out == f"{PLAYERS_HEADER}\n"


def test_excel_gets_a_bom_and_utf_8_on_any_terminal(admin, table, monkeypatch):
    finish(table, Player("profile:1", "José 山田"), Player("profile:2", "June 5"))
    assert admin("report", "--excel", "--json").error.startswith("--excel prints CSV")

    def printed(*words):
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
        assert main(["report", "--table", table.name, *words]) == 0
        return sys.stdout.buffer.getvalue().decode()

    assert printed("--csv") == (
        'world,game,name,wins,losses,draws\n"lobby","connect-4","José 山田",1,0,0\n'
        '"lobby","connect-4","June 5",0,1,0\n'
    )
    assert printed("--excel") == printed("--csv", "--excel") == "\ufeff" + printed("--csv")
    assert printed("--players", "--excel") == (
        f'\ufeff{PLAYERS_HEADER}\n"José 山田",1,1,0,0,0,0\n"\'June 5",1,0,1,0,0,0\n'
    )


def test_a_name_stays_text_in_the_csv_and_in_the_terminal(admin, table):
    names = ["=1+1", " @SUM(A1)", "＋1", "-2", "007", 'a,"b";=c', "\t=1\r\nx\x1b[2J", "山田"]
    for number, name in enumerate(names):
        finish(table, Player(f"profile:{number}", name), Player("guest:1", "Gus"), world="=w")
    rows = list(csv.DictReader(admin("report", "--csv").out.splitlines()))
    expected = {*(f"'{name}" for name in names[:5]), 'a,"b";=c', r"'\t=1\r\nx\x1b[2J", "山田"}
    assert {row["name"] for row in rows} == expected
    assert {(row["world"], row["wins"]) for row in rows} == {("'=w", "1")}
    assert "\x1b" not in admin("report").out


def test_a_rude_name_on_an_older_seat_reaches_no_standing(admin, table):
    finish(table, Player("profile:ann", "Shithead"))
    assert "Shithead" not in admin("report", "--json").out


def test_what_cannot_be_read_is_counted_and_the_rest_is_shown(admin, table):
    finish(table)
    aws.dynamodb().put_item(TableName=table.name, Item=serialize({"pk": "results", "sk": "9", "format": 99}))
    run = admin("report", "--json")
    assert (len(json.loads(run.out)["games"]), run.err[-4:]) == (1, " 1.\n")


@pytest.mark.parametrize("words", [("report",), ("wall", "--clear"), ("forget", "ann")], ids=" ".join)
def test_a_wrong_table_or_a_missing_permission_is_named(parlor, deployment, monkeypatch, words):
    deployment.create()
    assert parlor(*words).status == 0
    assert parlor(*words, "--table", "nope").error.startswith("There is no table nope")
    with Server(lambda _: Response.of_json({"__type": "AccessDeniedException"}, 400)) as server:
        monkeypatch.setenv("AWS_ENDPOINT_URL_DYNAMODB", server.url)
        assert parlor(*words).error.startswith("Access denied. Use credentials that allow dynamodb:")


def test_a_game_that_was_given_up_in_the_drawer_is_counted_and_its_guesses_are_not_shown(admin, place):
    board = place(query="?game=word-duel").built().seated()
    for visitor in (board.ann, board.bob):
        assert board.command(visitor, "move", move={"word": "fjord"}).status == 200
    board.command(board.bob, "resign")
    assert admin("report").lines[1] == "lobby word-duel 1 0 1 0"
    assert "fjord" not in admin("report", "--json").out
