"""The Admin tab's routes: who may use them, and the boards that they list, set up and clear."""

import subprocess
import sys

import pytest

from parlor.games import GAMES
from parlor_tools.simulator.rate_limit import RateLimit
from tests.canvas.board import WIN, on_every_profile, on_simulated_time
from tests.drawer.drawer import Drawer
from tests.drawer.tab import Tab, damage

ROUTES = ("boards", "setup", "add", "remove", "clear", "report", "reset-standings", "forget")


def test_only_whoever_topia_now_calls_an_admin_gets_an_answer(board):
    child, left, before = Tab(board, board.ann), Tab(board), board.snapshot()
    assert left.do("boards")["boards"]
    board.world.leave(board.admin)
    for route in ROUTES:
        assert child.refusal(route, scene="nowhere", options=7, isAdmin=True) == (403, "not_admin")
        assert left.refusal(route, all=True) == (401, "unauthorized")
    assert board.snapshot() == before


def test_an_admin_of_one_world_reaches_nothing_in_another(board, place):
    tab, before = Tab(place(world="mine", scene="mine").built()), board.snapshot()
    for route in ROUTES:
        assert tab.refusal(route, urlSlug="lobby") == (401, "unauthorized")
    assert [row["scene"] for row in tab.do("clear", all=True)["boards"]] == ["mine"]
    for route in ("setup", "remove", "clear"):
        assert tab.refusal(route, scene=board.scene, options={}) == (404, "board_not_found")
    assert board.snapshot() == before


def test_a_scene_that_is_not_stored_is_never_sent_to_topia(board):
    tab, before = Tab(board), board.snapshot()
    board.table.set(board.stored().key._replace(sk="board#undefined"), {"format": 3}, expect={"format": None})
    board.topia.calls.clear()
    for route in ("setup", "remove", "clear"):
        for scene in ("", " ", "undefined", "nowhere", "\ud800" * 2000, ["scene-1"]):
            assert tab.refusal(route, scene=scene, options={}) == (404, "board_not_found")
    assert {call.path.rpartition("/")[2] for call in board.topia.calls} == {"scene-1", str(board.admin.id)}
    assert (board.snapshot(), len(tab.rows)) == (before, 1)


def test_the_list_has_each_board_from_left_to_right_and_the_form_every_option(place):
    board = place(query="?classroom=on").built().seated()
    place(scene="z", at=(-3000, 0), query="?game=tic-tac-toe").built()
    damage(place(scene="a", at=(5000, 0)).built())
    board.sit(board.world.enter("\u200b", "blank-id"), 1)
    board.clock.skip(90)
    listing = Tab(board).do("boards")
    left, own, broken = listing["boards"]
    assert (left["gameName"], left["isOwn"], left["isUnderWay"]) == ("Tic-Tac-Toe", False, False)
    assert (own["players"], own["line"], own["isUnderWay"]) == (["Ann", "Bob"], ["Guest"], True)
    assert (own["isOwn"], own["idleSeconds"] >= 90, own["isHalfDrawn"]) == (True, True, False)
    assert (broken["scene"], broken["problem"]) == ("a", "damaged")
    form = listing["form"]
    assert [game["id"] for game in form["games"]] == list(GAMES)
    fields = [*form["games"][0]["options"], *form["options"]]
    assert {"game", *(field["key"] for field in fields)} == set(own["options"])
    assert all(field["help"] for field in fields)


@on_every_profile
@on_simulated_time
@pytest.mark.slow
def test_a_setup_is_drawn_at_once_spares_strangers_assets_and_lasts_through_a_reset(board):
    tab, plant = Tab(board), board.world.place("plant", board.scene)
    board.play(0, 1)
    done = tab.do("setup", options={"game": "Tic Tac Toe", "standings": True, "rematches": 2, "bot": None})
    assert (done["scene"], done["remaining"], board.results) == (board.scene, 0, [])
    assert (board.census()["selector"], board.census()["standings"], plant in board.assets) == (9, 1, True)
    assert board.seated().reset(board.ann).status == 200
    [row] = tab.rows
    assert (row["game"], row["options"]["rematches"], row["players"]) == ("tic-tac-toe", "2", [None, None])


@pytest.mark.parametrize("profile", ["standard", "sparse"])
@pytest.mark.parametrize(("route", "fields"), [("clear", {"all": True}), ("setup", {"options": {}})])
@on_simulated_time
def test_the_tab_does_not_finish_a_rebuilds_deleting_of_strangers(lobby, route, fields):
    tab = Tab(lobby)
    added = tab.add()
    strangers = [added.world.place(name, added.scene) for name in ("plant", "crown")]
    outage = lobby.topia.fail("delete", 429, times=None)
    added.reset(added.admin)
    outage.cancel()
    tab.finish(route, **fields, **({"scene": added.scene} if route == "setup" else {}))
    assert [each for each in added.assets if each in strangers] == strangers
    assert (added.stored().is_drawn, len(added.named("selector"))) == (True, 7)


def test_bad_options_change_nothing_and_the_error_names_the_cause(board):
    tab, before = Tab(board), board.snapshot()
    causes = {"chess": {"game": "chess"}, "colour": {"colour": 1}, "1.5": {"rematches": 1.5}}
    for cause, options in (causes | {"a word": {"bot": []}, "an object": "game=reversi"}).items():
        for route in ("setup", "add"):
            reply = tab.post(route, options=options)
            assert (reply.status, reply.body["code"]) == (400, "bad_setup")
            assert cause in reply.body["message"]
    assert tab.refusal("clear") == tab.refusal("clear", all=True, scene=board.scene) == (400, "bad_request")
    assert board.snapshot() == before


def test_only_another_board_can_lose_its_menu(lobby, place):
    tab, other = Tab(lobby), place(scene="other").built()
    assert tab.refusal("setup", options={"menu": False}) == (400, "bad_setup")
    tab.do("setup", scene="other", options={"menu": False})
    assert (len(lobby.named("menu")), len(other.named("menu"))) == (1, 0)


def test_clearing_a_board_is_no_result_even_where_the_admin_plays(lobby):
    lobby.ann = lobby.admin
    lobby.seated().play(0, 1, 0)
    drawer = Drawer(lobby, lobby.bob)
    Tab(lobby).do("clear", scene=lobby.scene)
    assert (lobby.pieces(), lobby.results, drawer.view["players"]) == ({}, [], [None, None])
    assert lobby.labels == ("Player One", "Player Two")


@on_simulated_time
@pytest.mark.slow
def test_broken_boards_do_not_keep_the_others_from_being_cleared(place, topia):
    names = ("a-hanging", "b-keyless", "c-damaged", "d-newer", "e-own")
    hanging, keyless, damaged, newer, own = boards = [place(scene=name).built().seated() for name in names]
    for each in boards:
        each.play(0)
    keyless.world.delete(keyless.key)
    damage(damaged)
    damage(newer, format=99)
    topia.hang = 60
    topia.fail(lambda call: hanging.scene in call.path, "timeout", times=None)
    done = Tab(own).do("clear", all=True)
    rows = {row["scene"]: row for row in done["boards"]}
    assert [name for name in names if rows[name]["isHalfDrawn"]] == ["a-hanging", "b-keyless"]
    assert [name for name in names if rows[name]["problem"]] == ["d-newer"]
    assert not any(any(row["players"]) for row in rows.values())
    assert (done["remaining"], damaged.pieces(), own.pieces()) == (0, {}, {})


@on_simulated_time
@pytest.mark.slow
def test_under_a_rate_limit_every_seat_is_free_at_once_and_drawing_goes_on_when_asked(place, topia):
    boards = [place(scene=f"scene-{number}").built().seated() for number in range(4)]
    for each in boards:
        each.play(*WIN[:6])
    tab = Tab(boards[0])
    topia.rate_limit = RateLimit(2)
    first = tab.do("clear", all=True)
    assert first["remaining"] > 0
    assert not any(any(row["players"]) for row in first["boards"])
    assert not any(each.stored().lease_owner for each in boards)
    assert not any(row["isHalfDrawn"] for row in tab.finish("clear", all=True)["boards"])
    assert [each.pieces() for each in boards] == [{}] * 4


@pytest.mark.slow
def test_the_drawers_function_loads_none_of_this():
    code = "import sys, parlor.drawer.routes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith("parlor") and "admin" in name] == []
