"""A Topia whose replies lack fields, or that lacks routes."""

import jwt
import pytest

from parlor.canvas.render.calls import DO_WITHOUT_SECONDS
from tests.canvas.board import EMPTY_BOARD, WIN, Killed, kill, on_every_profile

REFUSALS = [401, 403, 404, 501]
sparse = pytest.mark.parametrize("profile", ["sparse"])


@pytest.mark.parametrize("field", ["position", "sceneDropId", "text", "bottomLayerURL", "topLayerURL"])
def test_a_field_missing_from_the_listing_costs_no_round_trip_and_no_edit(place, topia, log, field):
    topia.shapes.absent_from_listing = {field}
    board = place().built().seated()
    board.play(3)
    calls = board.calls_of(board.play, 3)
    assert sorted(set(calls) - {"asset"}) == ["drop", "move", "scene", "text", "visitor"]
    assert (len(calls), log("click")[-1]["round_trips"]) == (5 + (field == "position"), 2)
    assert (board.pieces(), board.offset(board.one("board"))) == ({(3, 0): 1, (3, 1): 2}, (0, -300))


def test_pictures_echoed_as_layer0_and_layer1_are_read(board):
    board.topia.shapes.echo_layers = True
    board.play(3)
    board.world.edit(board.piece_at(3, 0), bottom="https://example.com/cat.png")
    assert board.calls_of(board.press, board.eve, 3).count("image") == 1
    assert board.pieces() == {(3, 0): 1}


def test_an_echo_of_an_edit_counts_for_more_than_the_echo_of_the_drop(board):
    board.topia.shapes.echo_layers, listing = True, board.topia.shapes.listing

    def echoing_both(assets):
        listed = listing(assets)["assets"]
        return {"assets": [each | {"top": each["layer1"], "layer1": "as dropped"} for each in listed]}

    board.topia.shapes.listing = echoing_both
    assert "image" not in board.calls_of(board.play, 3)


def test_a_listing_whose_scene_ids_are_all_blank_is_believed(place, topia):
    listing = topia.shapes.listing
    topia.shapes.listing = lambda assets: {
        "assets": [each | {"sceneDropId": ""} for each in listing(assets)["assets"]]
    }
    topia.shapes.absent = {"sceneDropId"}
    place().built().assert_whole()


def test_a_board_stays_where_it_is_when_no_reply_has_a_position(board):
    board.topia.shapes.absent = {"position"}
    board.play(3, 4)
    assert (board.pieces(), board.offset(board.one("board"))) == ({(3, 0): 1, (4, 0): 2}, (0, -300))


def test_no_board_is_built_at_the_worlds_origin_for_want_of_a_position(place, topia, log):
    topia.shapes.absent = {"position"}
    board = place()
    board.reset(board.eve)
    assert (board.census(), log("topia reply unexpected")[0]["field"]) == ({"reset": 1}, "position")


@on_every_profile
def test_the_board_follows_its_key_asset(board):
    board.play(3)
    before = board.looks()
    board.world.edit(board.key, x=-700)
    board.press(board.eve, 3)
    assert board.looks() == before


@on_every_profile
@pytest.mark.parametrize("key", ["another app's key", None])
def test_an_asset_with_one_of_our_names_but_not_our_key_is_left_alone(lobby, key):
    at = lobby.key.x, lobby.key.y - 130
    theirs = [lobby.world.place(name, at=at, public_key=key) for name in ("claimedSpace", "crown")]
    before = repr(theirs)
    lobby.seated().play(3)
    assert "asset" not in lobby.calls_of(lobby.play, 3)[3:]
    lobby.reset(lobby.ann)
    assert repr(lobby.named("claimedSpace") + lobby.named("crown")) == before


@sparse
@pytest.mark.parametrize("name", ["selector", "gameText", "claimedSpace"])
def test_a_double_is_found_in_a_listing_of_names_alone(board, name):
    board.play(3)
    before = board.looks()
    board.world.copy(board.named(name)[0])
    board.press(board.eve, 3)
    assert board.looks() == before


@sparse
def test_what_a_killed_click_did_is_found_though_the_listing_does_not_show_it(board):
    board.play(3)
    board.topia.on("text", kill, after_effect=True)
    with pytest.raises(Killed):
        board.press(board.bob, 4)
    board.press(board.ann, 3)
    assert (len(board.pieces()), board.text) == (3, "It's Bob's turn")


def test_an_answer_with_the_whole_world_in_it_gets_nothing_else_deleted(board, monkeypatch):
    others = [board.world.place("fountain", None), board.world.place("tree", "garden")]
    listing = board.topia.shapes.listing
    for listed in (others[:1], others):
        monkeypatch.setattr(board.topia.shapes, "listing", lambda ours, listed=listed: listing(ours + listed))
        assert board.reset(board.admin).status == 200
    assert all(asset in board.world.assets for asset in others)


@pytest.mark.parametrize("status", REFUSALS)
def test_without_set_position_the_marker_is_dropped_anew_and_the_refusal_remembered(board, status):
    board.topia.refused = {"move": status}
    board.play(3)
    first, second = (board.calls_of(board.play, column) for column in (4, 5))
    assert (first.count("move"), second.count("move"), len(first), len(second)) == (1, 0, 7, 6)
    assert (board.cell(board.one("lastMove")), board.toasts(board.bob)) == ((5, 0), [])
    board.topia.refused = {}
    board.clock.skip(DO_WITHOUT_SECONDS)
    assert "move" in board.calls_of(board.play, 6)


def test_a_marker_that_was_deleted_by_hand_is_not_taken_for_a_missing_route(board):
    board.play(3)
    board.world.delete(board.one("lastMove"))
    board.play(4)
    assert "move" in board.calls_of(board.play, 5)


def test_a_move_after_the_first_stays_within_eight_calls_with_every_unproved_thing_missing(place, topia):
    topia.use("sparse")
    topia.refused = {"move": 501, "webhooks": 501, "exists": 501, "particle_id": 501}
    board = place(scene=None).built().seated()
    first, *later = (len(board.calls_of(board.play, column)) for column in WIN[:-1])
    assert max(later) <= 8
    assert first == 9  # It also rewrites the help, and this function has yet to look up two particles.


@pytest.mark.parametrize("trouble", [*REFUSALS, "empty", "no-asset-ids"])
def test_no_button_gets_a_second_webhook_when_their_list_is_refused_or_lacks_them(place, topia, trouble):
    board = place().built()
    if trouble in REFUSALS:
        topia.refused = {"webhooks": trouble}
    else:
        topia.shapes.webhook_list = trouble
    board.saved_copy()
    topia.fail("webhook", "timeout", after_effect=True)
    board.seated().play(3)
    board.assert_whole()


@on_every_profile
@pytest.mark.parametrize("query", ["?size=9x7", "?game=tic-tac-toe&bot=off"])
def test_a_saved_scene_starts_as_its_own_game_at_a_click_on_any_button(place, query):
    board = place(query=query).built()
    empty = board.looks()
    board.seated().play(8)
    board.saved_copy()
    assert board.press(board.eve, 8).said == (409, "Two players are needed to get started")
    assert board.looks() == empty


@pytest.mark.parametrize("profile", ["standard", "missing-routes"])
def test_a_saved_reversi_board_starts_at_a_click_on_square_19(place):
    board = place(query="?game=reversi").built()
    board.saved_copy()
    assert board.press(board.ann, 19).body["code"] == "not_playing"
    board.seated().play(19)
    assert board.text == "It's Bob's turn"


def test_a_saved_scene_keeps_the_assets_that_came_with_it(lobby):
    twins = lobby.saved_copy()
    lobby.seated().play(3)
    assert all(twin in lobby.assets for twin in twins)
    assert lobby.reset(lobby.ann).status == 200
    assert lobby.census() == EMPTY_BOARD


def test_parlor_sends_what_the_sdk_sends(lobby):
    lobby.sit(lobby.world.enter("Guest"), 1)
    images = [call.body for call in lobby.topia.calls if call.purpose == "drop" and "layer0" in call.body]
    [analytics] = [call.body["analytics"] for call in lobby.topia.calls if call.purpose == "analytics"]
    assert ({body["isTextTopLayer"] for body in images}, analytics[0]["profileId"]) == ({False}, None)


def test_a_guests_token_has_a_null_profile(lobby, monkeypatch):
    claims, encode = [], jwt.encode
    monkeypatch.setattr(
        jwt, "encode", lambda each, *more, **named: claims.append(each) or encode(each, *more, **named)
    )
    lobby.sit(lobby.world.enter("Guest"), 1)
    assert {each["profileId"] for each in claims} == {None}
