"""The Admin tab's report, a new term, and forgetting a child."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from parlor import aws
from parlor_tools.simulator.rate_limit import RateLimit
from tests.canvas.board import on_simulated_time
from tests.drawer.tab import Tab, damage

pytestmark = on_simulated_time


@pytest.fixture
def worlds(place):
    """In each, Ann has beaten Bob."""
    boards = [place(world=world, query="?standings=on").built() for world in ("lobby", "elsewhere")]
    for board in boards:
        board.resigned(board.bob, board.ann)
    return boards


def ids(tab):
    return {row["name"]: row["id"] for row in tab.do("report")["players"]}


def test_a_report_is_of_one_world_and_the_teachers_own_dates(worlds):
    board, elsewhere = worlds
    tab = Tab(board)
    board.clock.skip(3600)
    noon = (
        datetime.fromtimestamp(board.clock.now(), UTC).astimezone(timezone(timedelta(hours=-5))).isoformat()
    )
    board.resigned(board.ann, board.world.enter("José"))

    def scores(**period):
        return {row["name"]: (row["wins"], row["losses"]) for row in tab.do("report", **period)["players"]}

    assert scores(since="", until="9999-12-31T23:59:59-12:00") == {
        "Ann": (1, 1),
        "Bob": (0, 1),
        "José": (1, 0),
    }
    assert scores(since=noon) == {"Ann": (0, 1), "José": (1, 0)}
    assert scores(since="0001-01-01", until=noon) == {"Ann": (1, 0), "Bob": (0, 1)}
    for period in ({"since": "today"}, {"until": 5}, {"since": "9999-12-31", "until": noon}):
        assert tab.refusal("report", **period) == (400, "bad_request")

    report = tab.do("report")
    assert '"José",1,1,0,0,0,0' in report["csv"]
    assert [secret for secret in (*ids(tab).values(), "ann-id") if secret in report["csv"]] == []
    assert "ann-id" not in str(report)
    assert len({*ids(tab).values(), *ids(Tab(elsewhere)).values()}) == 5


def test_a_new_term_empties_the_standings_on_the_canvas_and_keeps_results(worlds):
    board, elsewhere = worlds
    board.seated().play(3)
    assert Tab(board).do("reset-standings")["remaining"] == 0
    assert (board.standings, len(board.results), board.pieces()) == ({}, 2, {(3, 0): 1})
    assert ["Ann" in each.one("standings").text for each in worlds] == [False, True]
    assert elsewhere.standings["Ann"] == (1, 0, 0)


def test_a_forgotten_child_leaves_this_worlds_canvas_lines_and_records_and_no_others(worlds):
    board, elsewhere = worlds
    tab = Tab(board)
    classroom = tab.add(classroom=True)
    for child, seat in ((board.bob, 1), (board.eve, 2), (board.ann, 1)):
        classroom.sit(child, seat)
    board.seated()
    assert tab.rows[1]["line"] == ["Ann"]
    assert tab.refusal("forget", player=ids(Tab(elsewhere))["Ann"]) == (404, "player_not_found")
    assert tab.refusal("forget") == (400, "bad_request")

    done = tab.do("forget", player=ids(tab)["Ann"])
    assert (done["remaining"], done["boards"][1]["players"]) == (0, ["Bob", "Eve"])
    traces = str([done, [each.text for each in board.world.assets], board.item(), classroom.item()])
    assert [word for word in ("Ann", "ann-id") if word in traces] == []
    assert (list(ids(tab)), list(board.standings)) == (["Bob"], ["Bob"])
    assert (list(ids(Tab(elsewhere))), "Ann" in elsewhere.one("standings").text) == (["Ann", "Bob"], True)


@pytest.mark.slow
def test_forgetting_goes_on_by_the_same_id_until_the_canvas_is_clean(worlds):
    board = worlds[0].seated()
    board.play(*[0, 1] * 3, *[1, 0] * 3, *[2, 3] * 3, *[3, 2] * 3)
    tab = Tab(board)
    ann = ids(tab)["Ann"]
    board.topia.rate_limit = RateLimit(2)
    assert tab.do("forget", player=ann)["remaining"] > 0
    tab.finish("forget", player=ann)
    assert (board.pieces(), board.labels[0], list(ids(tab))) == ({}, "Player One", ["Bob"])


def test_a_board_at_which_topia_hangs_does_not_keep_a_child_from_being_forgotten(worlds):
    board = worlds[0].seated()
    tab, board.topia.hang = Tab(board), 60
    board.topia.fail("text", "timeout", times=None)
    done = tab.do("forget", player=ids(tab)["Ann"])
    assert (done["remaining"], done["boards"][0]["isHalfDrawn"], list(ids(tab))) == (0, True, ["Bob"])


def test_a_click_during_a_new_term_does_not_bring_back_the_old_top_five(worlds):
    board, tab = worlds[0], Tab(worlds[0])
    second = tab.add(game="reversi", standings=True)
    events = aws.dynamodb().meta.events

    def copy_the_top_five(**_):
        events.unregister("before-call.dynamodb.DeleteItem", copy_the_top_five)
        second.configure("?standings=on")
        assert second.reset(board.eve).status == 200
        assert "Ann" in second.one("standings").text

    events.register("before-call.dynamodb.DeleteItem", copy_the_top_five)
    tab.finish("reset-standings")
    assert second.one("standings").text == "Top five\nNo games yet"


@pytest.mark.parametrize("trouble", ["lease", "outage"])
def test_forgetting_again_takes_a_name_off_a_board_that_could_not_be_drawn(worlds, trouble):
    board, tab = worlds[0], Tab(worlds[0])
    ann = ids(tab)["Ann"]
    if trouble == "lease":
        damage(board, lease_owner="another click", lease_until=int(board.clock.now() + 12) * 1000)
    else:
        outage = board.topia.fail("text", times=None)
    done = tab.finish("forget", player=ann)
    if trouble == "outage":
        assert done["boards"][0]["isHalfDrawn"]
        outage.cancel()
        assert tab.refusal("forget", player=ann) == (404, "player_not_found")
    assert "Ann" not in board.one("standings").text
