"""The menu: the link asset that opens a board's drawer."""

import pytest
from PIL import Image

from parlor.canvas.render.scene import Addresses, desired_scene
from parlor.canvas.setup import new_board
from parlor.games import GAMES, gallery
from parlor.games.options import variants
from parlor.topia.models import Layers, Position
from tests.canvas.board import Killed, kill, on_every_profile, on_simulated_time


def is_menu_drop(call):
    return call.purpose == "drop" and call.unique_name == "menu"


def test_the_link_names_the_scene_and_there_is_no_webhook(place, stack):
    menu = place(scene="a&b=c/é #").built().one("menu")
    assert menu.link == f"{stack.url}/api/drawer/page?sceneDropId=a%26b%3Dc%2F%C3%A9%20%23"
    assert (menu.webhooks, menu.top) == ([], f"{stack.url}/art/menu.png")


def test_a_key_asset_that_was_placed_by_hand_names_the_scene(place):
    board = place(scene=None).built()
    assert board.one("menu").link.endswith(f"?sceneDropId={board.key.id}")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_stands_clear_of_every_layout(game):
    def lowest_edge(thing):
        if not isinstance(thing.content, Layers):
            return thing.at.y + thing.content.size
        with Image.open(pictures[thing.content.top or thing.content.bottom]) as picture:
            return thing.at.y + picture.height / 2

    pictures = gallery.pictures()
    for options in variants(game):
        board = new_board({"game": game.id, **options}, "key", "seed", 0)
        scene = desired_scene(board, Position(x=0, y=0), Addresses("", ""), "scene")
        menu, help_text = scene.pop("menu@230,0,75"), scene.pop("helpText@0,110,500")
        assert lowest_edge(menu) < help_text.at.y - 3 * help_text.content.size
        assert max(map(lowest_edge, scene.values())) < 2 * menu.at.y - lowest_edge(menu)


@on_every_profile
def test_it_keeps_its_id_through_everything_but_an_admins_rebuild(board):
    menu = board.one("menu")
    board.play(3)
    board.reset(board.ann)
    for query in ("?game=tic-tac-toe&text=light", "?game=battleship", "?size=6x5"):
        board.configure(query)
        assert board.reset(board.eve).status == 200
    board.world.edit(board.key, x=board.key.x + 300)
    board.sit(board.ann, 1)
    assert (board.one("menu").id, board.offset(menu)) == (menu.id, (230, 0))
    board.reset(board.admin)
    assert board.one("menu").id != menu.id


def test_it_stays_where_it_is_if_topia_will_not_move_it(board, topia):
    menu = board.one("menu")
    topia.refused["edit"] = 501
    board.world.edit(board.key, x=board.key.x + 300)
    board.play(3)
    assert (board.one("menu").id, board.offset(menu), board.stored().is_drawn) == (menu.id, (-70, 0), True)
    assert "edit" not in board.calls_of(board.play, 4)


@on_every_profile
def test_a_drop_whose_reply_was_lost_leaves_one_menu(place, topia):
    topia.fail(is_menu_drop, "timeout", after_effect=True)
    place().built().assert_whole()
    assert sum(is_menu_drop(call) and call.fault != "429" for call in topia.calls) == 1


@on_simulated_time
@on_every_profile
def test_a_menu_that_a_dead_function_dropped_is_kept_though_the_key_asset_has_moved(place, topia, time):
    board = place()
    topia.on(lambda call: is_menu_drop(call) and not call.fault, kill, after_effect=True)
    with pytest.raises(Killed):
        board.reset(board.eve)
    menu = board.one("menu")
    time.skip(60)
    board.world.edit(board.key, y=board.key.y + 50)
    board.reset(board.eve)
    board.assert_whole()
    assert (board.one("menu").id, board.offset(menu)) == (menu.id, (230, 0))


@on_every_profile
def test_a_copied_board_gets_a_new_link_on_the_same_asset(lobby, topia):
    lobby.saved_copy()
    menu = lobby.one("menu")
    assert menu.link.endswith("=scene-1")
    topia.fail("link", "timeout", after_effect=True)
    lobby.sit(lobby.ann, 1)
    lobby.assert_whole()
    assert lobby.one("menu").id == menu.id
    assert "link" not in lobby.calls_of(lobby.sit, lobby.bob, 2)


def test_a_copied_board_is_taken_over_from_its_menu_with_the_buttons_that_it_has(lobby):
    ids = {twin.id for twin in lobby.saved_copy()}
    assert lobby.command(lobby.ann, "sit", seat=1).status == 200
    lobby.assert_whole()
    assert {asset.id for asset in lobby.assets} == ids


def test_a_link_that_topia_will_not_change_goes_with_its_asset(lobby, topia):
    lobby.saved_copy()
    topia.refused["link"] = 501
    lobby.sit(lobby.ann, 1)
    lobby.assert_whole()


def test_the_link_follows_the_apps_address(board, monkeypatch):
    menu = board.one("menu")
    monkeypatch.setenv("APP_URL", "https://games.test/parlor/api/")
    board.play(3)
    assert board.one("menu").id == menu.id
    assert menu.link == "https://games.test/parlor/api/drawer/page?sceneDropId=scene-1"


def test_one_that_is_deleted_comes_back_and_a_double_goes(board):
    board.world.delete(board.one("menu"))
    board.press(board.eve, 3)
    menu = board.one("menu")
    board.world.copy(menu, x=0)
    board.play(3)
    board.assert_whole()
    assert board.one("menu").id == menu.id


@on_every_profile
def test_a_menu_that_is_not_parlors_is_left_alone(board):
    theirs = board.world.place("menu", board.scene, link="https://cafe.test/")
    board.play(3)
    assert (len(board.named("menu")), theirs.link, theirs.x) == (2, "https://cafe.test/", 0)


def test_menu_off_leaves_it_out(lobby):
    lobby.configure("?menu=off")
    assert lobby.reset(lobby.eve).status == 200
    assert not lobby.named("menu")
