"""Adding and removing boards in the Admin tab."""

from itertools import pairwise

import pytest
from PIL import Image

from parlor.drawer import admin_placing
from parlor.games import GAMES, gallery
from parlor.games.options import variants
from parlor_tools.simulator.rate_limit import RateLimit
from tests.canvas.board import Killed, kill, on_every_profile, on_simulated_time
from tests.drawer.tab import Tab, damage

pytestmark = on_simulated_time


def span(board):
    """From its leftmost pixel to its rightmost."""

    def width(asset):
        if not (url := asset.top or asset.bottom):
            return asset.text_width or 0
        with Image.open(gallery.pictures()[url.rpartition("/")[2]]) as picture:
            return picture.width

    edges = [asset.x + side * width(asset) / 2 for asset in board.assets for side in (-1, 1)]
    return min(edges), max(edges)


def keys(board):
    return [len(key.webhooks) for key in board.world.named("reset")]


@on_every_profile
def test_an_added_board_plays_and_its_removal_spares_what_is_not_parlors(lobby):
    tab, before = Tab(lobby), lobby.looks()
    added = tab.add(game="connect-4", classroom=True, rebuild="scene")
    [url] = added.key.webhooks
    assert sorted(url.partition("/api/reset?")[2].split("&")) == [
        "classroom=on",
        "game=connect-4",
        "rebuild=scene",
    ]
    assert (span(lobby)[1] < span(added)[0], added.key.y) == (True, lobby.key.y)
    added.seated().play(3)
    assert added.reset(added.ann).status == 200
    assert tab.rows[1]["options"]["classroom"] == "on"

    strangers = [lobby.world.place(name, added.scene) for name in ("plant", "board")]
    strangers.append(lobby.world.place("reset", added.scene, public_key="another-app"))
    lobby.world.copy(added.one("gameText"))
    assert [row["scene"] for row in tab.finish("remove", scene=added.scene)["boards"]] == [lobby.scene]
    assert (added.assets, added.item(), lobby.looks()) == (strangers, None, before)
    assert tab.refusal("remove", scene=added.scene) == (404, "board_not_found")
    assert tab.refusal("remove", scene=lobby.scene) == (409, "own_board")


@pytest.mark.slow
def test_neighbours_are_clear_of_each_other_whatever_they_are_set_up_to_play(lobby):
    tab = Tab(lobby)
    added, spans = tab.add(), []
    for game in GAMES.values():
        for variant in variants(game):
            tab.do("setup", scene=added.scene, options={"game": game.id, "standings": "on", **variant})
            spans.append(span(added))
    assert max(right for _, right in spans) - min(left for left, _ in spans) < added.key.x - lobby.key.x


def test_a_board_goes_beyond_one_that_was_moved_or_cannot_be_read(lobby, place):
    tab, other = Tab(lobby), place(scene=None, at=(4000, 0)).built()
    damage(other)
    first = tab.add()
    lobby.world.move_scene(lobby.scene, 9000, 0)
    boards = other, first, lobby, tab.add()
    assert all(span(left)[1] < span(right)[0] for left, right in pairwise(boards))


@pytest.mark.slow
def test_two_at_once_get_a_place_each_and_the_limit_holds(lobby, monkeypatch):
    monkeypatch.setattr(admin_placing, "MOST_BOARDS", 3)
    tab, lobby.topia.delay = Tab(lobby), 0.05
    replies = lobby.clock.staggered(0, *[lambda: tab.refusal("add", options={})] * 3)
    assert sorted(replies) == [(200, None), (200, None), (409, "too_many_boards")]
    assert len({key.x for key in lobby.world.named("reset")}) == 3


@pytest.mark.slow
def test_a_world_has_sixteen_at_most(lobby):
    tab = Tab(lobby)
    for _ in range(15):
        tab.add(game="battleship")
    reply = tab.post("add", options={})
    assert (reply.status, "16" in reply.body["message"], keys(lobby)) == (409, True, [1] * 16)


@pytest.mark.parametrize("profile", ["sparse", "missing-routes"])
@pytest.mark.parametrize("call", ["drop", "webhook"])
def test_a_lost_reply_leaves_one_key_asset_with_one_webhook(lobby, call):
    lobby.topia.lag = 0.8
    lobby.topia.fail(call, "cut", times=2, after_effect=True)
    assert not Tab(lobby).add().stored().is_being_built
    assert keys(lobby) == [1, 1]


def test_the_next_add_takes_back_a_key_asset_that_a_failed_one_left(lobby):
    tab = Tab(lobby)
    lobby.topia.fail("webhook", times=None, after_effect=True)
    lobby.topia.fail("delete", times=None)
    assert (tab.refusal("add"), len(keys(lobby))) == ((502, "topia_failed"), 2)
    lobby.topia.calm()
    lobby.topia.on("drop", kill, after_effect=True)
    with pytest.raises(Killed):
        tab.post("add")
    assert tab.refusal("add") == (409, "in_progress")
    lobby.clock.skip(25)
    tab.add()
    assert (keys(lobby), len(tab.rows)) == ([1, 1], 2)


@pytest.mark.slow
def test_slow_work_goes_on_where_it_stopped(lobby):
    tab = Tab(lobby)
    lobby.topia.rate_limit = RateLimit(2)
    added = tab.do("add", options={"game": "reversi", "size": 6})
    assert (added["remaining"], added["boards"][1]["isHalfDrawn"]) == (1, True)
    assert not tab.finish("clear", scene=added["scene"])["boards"][1]["isHalfDrawn"]
    assert len(lobby.world.named("selector", added["scene"])) == 36
    assert tab.do("remove", scene=added["scene"])["remaining"] > 0
    assert len(tab.finish("remove", scene=added["scene"])["boards"]) == 1
    assert lobby.world.assets == lobby.assets


def test_a_removal_that_topia_refuses_in_part_can_be_run_again(lobby):
    tab = Tab(lobby)
    added = tab.add()
    refusing = lobby.topia.fail(
        lambda call: (call.purpose, call.unique_name) == ("delete", "board"), 403, None
    )
    assert tab.refusal("remove", scene=added.scene) == (502, "topia_failed")
    assert (added.census(), tab.rows[1]["isHalfDrawn"]) == ({"board": 1}, True)
    refusing.cancel()
    tab.do("remove", scene=added.scene)
    assert (added.assets, added.item()) == ([], None)


@pytest.mark.parametrize("profile", ["sparse"])
@pytest.mark.parametrize(
    "harm",
    [lambda board: board.world.delete(board.key), damage, lambda board: damage(board, format=99)],
    ids=["keyless", "damaged", "newer"],
)
def test_a_broken_board_that_was_placed_by_hand_can_be_removed(lobby, place, harm):
    harm(other := place(scene=None).built())
    Tab(lobby).do("remove", scene=other.scene)
    assert (other.assets, other.item()) == ([], None)


def test_a_move_that_is_being_drawn_leaves_nothing_behind(lobby):
    tab = Tab(lobby)
    added = tab.add().seated()
    lobby.pause = added.pause = 0
    lobby.topia.on("drop", lambda _: lobby.clock.sleep(2), times=None, after_effect=True)
    lobby.topia.lag = 3
    lobby.clock.staggered(0.5, lambda: added.press(added.ann, 3), lambda: tab.do("remove", scene=added.scene))
    assert (added.assets, added.item()) == ([], None)
