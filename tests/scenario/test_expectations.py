"""Each expectation passes when it is right, and says what came when it is wrong."""

from dataclasses import replace

import pytest

from parlor.store import results
from parlor_tools.project import SAMPLES
from parlor_tools.scenario.models import ADMIN_ROUTES, DRAWER_ROUTES
from parlor_tools.scenario.values import Quoted, is_part

BEGUN = """board: game=tic-tac-toe&badges=on&standings=on
steps:
  - {who: Dev, click: reset}
  - {who: Ada, click: select-player/1}
  - {who: Ben, click: select-player/2}
  - {who: Ada, click: click/0}
  - {who: Ben, click: click/4}
"""
RESIGNED = BEGUN + "  - {who: Ada, drawer: resign}\n"
RACE = """board: game=tic-tac-toe
steps:
  - {who: Dev, click: reset}
  - together: [{who: Ada, click: select-player/1}, {who: Ben, click: select-player/1}]
"""


def said(miss):
    return [" ".join(line.split()) for line in miss.details if line.startswith(("Expected", "Got"))]


def test_each_that_is_wrong_is_shown_beside_what_came(play):
    miss = play(
        BEGUN
        + """  - who: Ada
    drawer: resign
    expect:
      reply: {winner: 1, players: [{name: Ada}, {bot: null}]}
      toast: [{to: Ada, title: "New badge: First Win"}, {to: Ben, text: ""}]
      labels: {player1Text: Ben, crown: Ada}
      result: {winner: Ada}
      standings: {Ben: {losses: 1}, Cleo: {wins: 1}}
      badges: {Ada: first win, Ben: []}"""
    )
    assert miss.line == 11
    assert miss.summary == "Step 6 missed its reply and toast and labels and result and standings and badges."
    assert said(miss) == [
        'Expected: reply {"winner": 1, "players": [{"name": "Ada"}, {"bot": null}]}',
        'Got: reply {"winner": 2, "players": [{"name": "Ada"}, {"bot": null}]}',
        'Expected: toast {"to": "Ada", "title": "New badge: First Win"}',
        "Got: toast []",
        'Expected: toast {"to": "Ben", "text": ""}',
        'Got: toast {"to": "Ben", "text": "You won your first game!"}',
        'Expected: labels {"player1Text": "Ben", "crown": "Ada"}',
        'Got: labels {"player1Text": "Ada", "crown": ""}',
        'Expected: result {"winner": "Ada"}',
        'Got: result {"winner": "Ben"}',
        'Expected: standings {"Ben": {"losses": 1}, "Cleo": {"wins": 1}}',
        'Got: standings {"Ben": {"losses": 0}, "Cleo": {"wins": 0}}',
        'Expected: badges {"Ada": ["First Win"], "Ben": []}',
        'Got: badges {"Ada": [], "Ben": ["First Win"]}',
    ]


@pytest.mark.parametrize(
    ("step", "missed"),
    [
        ("{expect: {result: {winner: Ben, ending: rules}}}", "result"),
        ("{expect: {result: {winner: none}}}", "result"),
        ("{expect: {result: none, standings: {}, badges: {}}}", "result and standings and badges"),
        ("{who: Ada, drawer: rematch, expect: {result: {winner: Ben}}}", "result"),
        ("{who: Ada, drawer: view, expect: {reply: {wimer: null}, toast: {to: Ada}}}", "reply and toast"),
        ("{who: Ada, admin: add, as: east, expect: {status: 403}}", "as"),
    ],
)
def test_nor_does_one_pass_for_want_of_something_to_compare(play, step, missed):
    assert play(f"{RESIGNED}  - {step}").summary == f"Step 7 missed its {missed}."


def test_a_later_step_can_look_at_what_a_game_left(play):
    looks = """  - expect:
      result: {winner: Ben}
      labels:
        standings: |
          Top five
          1. Ben: 1 win
  - {who: Cleo, drawer: standings, expect: {result: none, reply: {rows: [{name: Ben, isYou: false}]}}}"""
    assert play(RESIGNED + looks) is None


def test_a_forfeit_that_is_given_to_the_wrong_child_fails_the_sample(play, monkeypatch):
    result_of = results._result_of

    def wrong(*arguments):
        result = result_of(*arguments)
        return replace(result, winner=3 - result.winner)

    monkeypatch.setattr(results, "_result_of", wrong)
    miss = play((SAMPLES / "scenarios/forfeit.yaml").read_text())
    assert 'Got: result {"winner": "Ada", "ending": "resigned"}' in said(miss)


@pytest.mark.parametrize(
    ("expected", "actual", "fits"),
    [
        ("007", "007", True),
        ("007", 7, False),
        ("7", "7", True),
        ("7", 7.0, True),
        (Quoted("7"), 7, False),
        ("true", 1, False),
        ("0", False, False),
        ("no", False, False),
        ("null", None, True),
        ("", None, False),
        ({}, {"a": 1}, False),
        ({"a": "1"}, [{"a": 1}], False),
        (["1"], [1, 2], False),
        (["2", "1"], [1, 2], False),
    ],
)
def test_a_value_is_compared_as_the_kind_of_thing_that_came(expected, actual, fits):
    assert is_part(expected, actual) is fits


def test_two_children_of_one_name_are_told_apart_and_only_one_is_forgotten(play):
    steps = """  - {expect: {result: {winner: Ben}}}
  - {who: Dev, admin: forget, with: {player: Ben}}
  - {who: Dev, admin: report, expect: {reply: {players: [{name: Sam, losses: 1}]}}}
  - {who: Dev, admin: forget, with: {player: Ben}, expect: {code: player_not_found}}
visitors: {Ada: {name: Sam}, Ben: {name: Sam}, Dev: {admin: true}}"""
    assert play(RESIGNED + steps) is None


def test_a_guest_cannot_pass_for_another_of_their_name(play):
    guests = "visitors: {Ada: {guest: true}, Ben: {guest: true, name: Ada}, Dev: {admin: true}}"
    miss = play(f"{RESIGNED}  - {{expect: {{result: {{winner: Ada}}}}}}\n{guests}")
    assert said(miss)[1] == 'Got: result {"winner": "someone called Ada"}'


def test_each_board_has_its_own_canvas_and_an_added_one_gets_a_name(play):
    scenario = """boards: {1: game=tic-tac-toe, no: {game: tic-tac-toe, classroom: on}}
steps:
  - {who: Dev, click: reset}
  - {who: Dev, click: reset, at: no}
  - {who: Ada, click: select-player/1, at: no, expect: {labels: {player1Text: Ada}, assets: {menu: 1}}}
  - {delete: menu, at: no, expect: {assets: {menu: 0}}}
  - {expect: {labels: {player1Text: Player One}, assets: {menu: 1}}}
  - {who: Dev, admin: add, as: 007, with: {options: {game: tic-tac-toe, classroom: on, rematches: 0}}}
  - {who: Ada, drawer: sit, at: 007, with: {seat: 2}, expect: {code: seated_elsewhere}}
  - who: Dev
    admin: remove
    at: 007
    with: {scene: 1}
    expect: {reply: {boards: [{scene: no}, {scene: 007, isOwn: true, options: {rematches: 0}}]}}
  - {who: Dev, admin: clear, at: 007, with: {scene: nowhere}, expect: {status: 404}}"""
    assert play(scenario) is None


def test_a_step_can_call_every_route_of_the_drawer_and_the_admin(stack):
    paths = {key.split()[1] for each in stack.functions.values() for key in each.spec.routes}
    assert {
        path for path in paths if path.startswith(("/api/drawer/", "/api/admin/")) and "{" not in path
    } == {
        *(f"/api/drawer/{name}" for name in DRAWER_ROUTES),
        *(f"/api/admin/{name}" for name in ADMIN_ROUTES),
    }


def test_the_seed_decides_who_wins_a_race(play):
    def winner(seed):
        expect = "    expect: {codes: [seat_taken, 200], labels: {player1Text: Ada}}"
        miss = play(f"{RACE}{expect}\nseed: {seed}")
        return said(miss)[1] if miss else "Ada"

    winners = [winner(seed) for seed in range(5)]
    assert set(winners) == {"Ada", 'Got: labels {"player1Text": "Ben"}'}
    assert [winner(seed) for seed in range(5)] == winners


def test_the_requests_of_a_race_overlap(play):
    """One after the other, the second would be told that it is not Ada's turn."""
    moves = [f"{{who: Ada, drawer: move, with: {{move: {{row: 2, column: {n}}}}}}}" for n in (0, 1)]
    race = f"{BEGUN}  - {{together: [{', '.join(moves)}], expect: {{codes: [200, stale_version]}}}}"
    assert any(play(f"{race}\nseed: {seed}") is None for seed in range(5))


@pytest.mark.parametrize(
    ("expect", "expected", "got"),
    [
        ("{}", "[200, 200]", '[200, "seat_taken"]'),
        ("{codes: [409, 409]}", "[409, 409]", "[200, 409]"),
        ("{codes: [match_full, 200]}", '[200, "match_full"]', '[200, "seat_taken"]'),
    ],
)
def test_a_race_can_miss_its_codes(play, expect, expected, got):
    miss = play(f"{RACE}    expect: {expect}")
    assert said(miss) == [f"Expected: codes {expected}", f"Got: codes {got}"]
