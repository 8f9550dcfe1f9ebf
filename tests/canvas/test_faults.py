"""Topia and DynamoDB fail, functions die, and people rearrange the world by hand."""

import io
import json
import logging

import pytest

from parlor import aws
from parlor.telemetry import logger
from parlor_tools.simulator import FAULT_KINDS, is_write
from tests.canvas.board import EMPTY_BOARD, WIN, Killed, kill, on_every_profile, on_simulated_time
from tests.web.faults import outage as storage_outage

CLICK_AGAIN = "That click may not have been saved. Please click again."
FAULTS = [(kind, after) for kind in FAULT_KINDS for after in (False, True) if (kind, after) != ("429", True)]


@pytest.mark.parametrize(("kind", "after"), FAULTS)
def test_a_passing_fault_in_each_kind_of_call_is_mended_within_the_request(place, topia, kind, after):
    def unsettle(*purposes):
        for purpose in ("visitor", "scene", *purposes):
            topia.fail(purpose, kind, after_effect=after)

    topia.lag = 0.5
    board = place()
    unsettle("drop", "webhook", "webhooks")
    board.built().assert_whole()
    board.seated().play(*WIN[:-1])
    unsettle("drop", "text", "move", "particle")
    board.play(WIN[-1])
    assert (len(board.pieces()), board.text, len(board.named("crown"))) == (7, "Ann wins!", 1)
    assert board.cell(board.one("lastMove")) == (0, 3)
    unsettle("delete", "text")
    board.reset(board.eve)
    assert board.census() == EMPTY_BOARD


@pytest.mark.parametrize("purpose", ["visitor", "scene"])
@pytest.mark.parametrize("kind", ["5xx", "html", "timeout"])
def test_topia_failing_before_the_click_is_stored_gets_502_without_its_text(board, purpose, kind):
    before = board.snapshot()
    board.topia.fail(purpose, kind, times=None)
    assert board.press(board.ann, 3).said == (502, "Topia is not answering. Please try again.")
    assert board.snapshot() == before


@pytest.mark.parametrize("operation", ["GetItem", "UpdateItem"])
def test_dynamodb_failing_before_the_click_is_stored_gets_503_and_draws_nothing(board, dynamodb, operation):
    dynamodb("before", operation, range(99))
    assert board.press(board.ann, 3).said == (503, "The game's storage is not answering. Please try again.")
    assert (board.pieces(), board.toasts(board.ann)) == ({}, [CLICK_AGAIN])


@on_simulated_time
@pytest.mark.parametrize("moves", [(3,), WIN], ids=["a move", "a win"])
def test_after_a_write_that_landed_unknown_to_its_click_the_next_click_draws_it_at_once(
    board, dynamodb, moves
):
    board.play(*moves[:-1])
    is_down = True

    def go_down():
        for operation in ("GetItem", "UpdateItem", "TransactWriteItems"):
            aws.dynamodb().meta.events.register(f"before-call.dynamodb.{operation}", refuse)

    def refuse(**_):
        if is_down:
            raise storage_outage()

    dynamodb("after", "UpdateItem" if len(moves) == 1 else "TransactWriteItems", [1], meanwhile=go_down)
    assert (board.press(board.ann, moves[-1]).status, board.toasts(board.ann)) == (503, [CLICK_AGAIN])
    is_down, board.pause = False, 0
    assert board.press(board.ann, moves[-1]).status == 409
    assert (len(board.pieces()), board.text) == (
        len(moves),
        "Ann wins!" if moves == WIN else "It's Bob's turn",
    )


@on_simulated_time
def test_clicking_again_as_told_makes_no_second_move_against_the_bot(lobby, dynamodb):
    lobby.sit(lobby.ann, 1)
    lobby.sit(lobby.ann, "bot")
    dynamodb("after", "UpdateItem", [1], meanwhile=lambda: dynamodb("before", "UpdateItem", down))
    down = set(range(99))
    assert lobby.press(lobby.ann, 3).status == 503
    down.clear()
    assert (lobby.press(lobby.ann, 3).body["code"], len(lobby.pieces())) == ("in_progress", 2)


def test_a_board_that_cannot_be_read_says_why_in_a_toast(board):
    aws.dynamodb().put_item(TableName=board.stack.table_name, Item=board.raw_item() | {"board": {"S": "{"}})
    reply = board.press(board.ann, 3)
    assert (reply.body["code"], board.toasts(board.ann)) == ("damaged", [reply.body["message"]])


@pytest.mark.parametrize("write", [1, 2], ids=["commit", "release"])
def test_a_write_whose_reply_was_lost_is_recognised_as_ours(board, dynamodb, write):
    dynamodb("after", "UpdateItem", [write])
    board.play(3)
    assert (board.pieces(), "lease_owner" in board.item()) == ({(3, 0): 1}, False)


def test_it_is_recognised_even_after_the_other_player_has_moved(board, dynamodb):
    dynamodb("after", "UpdateItem", [1], meanwhile=lambda: board.press(board.bob, 4))
    assert board.press(board.ann, 3).status == 200
    assert board.pieces() == {(3, 0): 1, (4, 0): 2}


def test_a_stored_move_answers_200_though_the_lease_cannot_be_released(board, dynamodb):
    dynamodb("before", "UpdateItem", range(2, 99))
    assert board.press(board.ann, 3).status == 200
    assert board.pieces() == {(3, 0): 1}


@pytest.mark.parametrize("status", [503, 429, 403])
def test_a_win_made_while_topia_refuses_every_write_shows_on_the_next_click(board, status):
    board.play(*WIN[:-1])
    outage = board.topia.fail(is_write, status, times=None)
    board.play(WIN[-1])
    assert (len(board.pieces()), "lease_owner" in board.item()) == (6, False)
    outage.cancel()
    for _ in range(2):
        assert board.press(board.eve, 3).status == 409
        assert (len(board.pieces()), board.text, len(board.named("crown"))) == (7, "Ann wins!", 1)
        assert len(board.counted("completions")) == 2


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("purpose", ["drop", "text", "move"])
def test_no_board_waits_15_seconds_for_a_click_that_died_drawing(board, time, purpose, after):
    board.play(3)
    board.topia.on(purpose, kill, after_effect=after)
    with pytest.raises(Killed):
        board.press(board.bob, 4)
    time.skip(14)
    board.press(board.eve, 0)
    assert (board.pieces(), board.text) == ({(3, 0): 1, (4, 0): 2}, "It's Ann's turn")
    assert board.cell(board.one("lastMove")) == (4, 0)


@on_every_profile
def test_a_move_outwaits_a_click_that_died_drawing_and_needs_no_further_click(board):
    board.topia.on("text", kill)
    with pytest.raises(Killed):
        board.press(board.ann, 3)
    assert board.press(board.bob, 4).status == 200
    assert (board.pieces(), board.text) == ({(3, 0): 1, (4, 0): 2}, "It's Ann's turn")


@pytest.mark.parametrize("status", [400, 403, 409])
def test_an_asset_that_topia_will_not_delete_holds_nothing_up(lobby, status):
    lobby.world.place("tree")
    lobby.topia.fail(lambda call: (call.purpose, call.unique_name) == ("delete", "tree"), status, times=None)
    lobby.reset(lobby.admin)
    assert lobby.reset(lobby.eve).said == (409, "Nothing to reset!")
    lobby.topia.fail("drop")
    lobby.seated().play(3)
    assert lobby.pieces() == {(3, 0): 1}


def test_an_onlooker_is_not_told_that_a_game_on_a_half_built_board_was_reset(place):
    board = place()
    outage = board.topia.fail(lambda call: call.unique_name == "botButton", 429, times=None)
    board.built().seated().play(3)
    outage.cancel()
    assert board.reset(board.eve).status == 403
    board.assert_whole()


@pytest.mark.parametrize("who", ["ann", "admin"])
@pytest.mark.parametrize("purpose", ["drop", "webhook"])
@pytest.mark.parametrize("dies", [False, True])
def test_a_half_built_board_is_finished_by_the_next_click_on_the_key(place, purpose, dies, who):
    def on_selector(call):
        return (call.purpose, call.unique_name) == (purpose, "selector")

    board = place()
    if dies:
        board.topia.on(on_selector, kill, times=3, after_effect=True)
        with pytest.raises(Killed):
            board.reset(board.eve)
    else:
        outage = board.topia.fail(on_selector, times=None)
        assert board.reset(board.eve).status == 200
        outage.cancel()
    assert board.reset(getattr(board, who)).status == 200
    board.assert_whole()


def test_a_rebuild_that_could_not_delete_is_finished_by_the_next_click(board):
    board.world.place("potted plant")
    outage = board.topia.fail("delete", times=None)
    board.reset(board.admin)
    outage.cancel()
    assert board.reset(board.eve).status == 200
    assert board.census() == EMPTY_BOARD


@on_every_profile
def test_a_piece_deleted_by_hand_comes_back_on_the_next_click(board):
    board.play(3, 3)
    board.world.delete(board.piece_at(3, 0))
    board.play(4)
    assert board.pieces() == {(3, 0): 1, (3, 1): 2, (4, 0): 1}


@pytest.mark.parametrize("mishap", ["delete", "copy"])
@pytest.mark.parametrize("name", ["selector", "player2", "player1Text", "gameText", "board", "claimedSpace"])
def test_what_was_deleted_or_doubled_by_hand_is_mended_even_by_a_refused_click(board, name, mishap):
    board.play(3)
    version = board.item()["version"]
    getattr(board.world, mishap)(board.named(name)[0])
    assert board.sit(board.eve, 1).status == 409
    assert (board.pieces(), board.labels, board.text) == ({(3, 0): 1}, ("Ann", "Bob"), "It's Bob's turn")
    assert board.item()["version"] == version
    board.assert_whole()


@pytest.mark.parametrize("change", [{"x": 0}, {"bottom": "https://example.com/cat.png"}], ids=str)
def test_a_piece_that_was_moved_or_given_another_picture_by_hand_is_put_back(board, change):
    board.play(3)
    before = board.looks()
    board.world.edit(board.piece_at(3, 0), **change)
    board.press(board.eve, 4)
    assert board.looks() == before


def test_a_label_that_was_rewritten_by_hand_is_put_back(board):
    board.world.edit(board.one("player1Text"), text="Mallory")
    board.play(4)
    assert board.labels == ("Ann", "Bob")


@pytest.mark.parametrize("scene", ["scene-1", None])
@on_every_profile
def test_a_scene_that_was_moved_goes_on_where_it_now_stands(place, scene):
    board = place(scene=scene).built().seated()
    board.play(3)
    board.world.move_scene(board.scene, -4321.5, 77.25)
    board.play(3)
    assert (board.pieces(), board.offset(board.one("board"))) == ({(3, 0): 1, (3, 1): 2}, (0, -300))


@pytest.mark.parametrize("stale", [False, True])
def test_a_listing_that_lags_doubles_nothing_and_loses_nothing(place, topia, stale):
    board = place()
    board.clock.skip(60)
    topia.lag, topia.stale = 30, stale
    for resetter in (board.eve, board.ann, board.admin):
        assert board.reset(resetter).status == 200
        board.seated().play(3, 3, 4)
        assert (board.pieces(), board.text) == ({(3, 0): 1, (3, 1): 2, (4, 0): 1}, "It's Bob's turn")
        board.assert_whole()
        board.clock.skip(20)


def test_buttons_follow_a_new_address_and_pictures_new_art(board, monkeypatch, stack):
    board.play(3)
    monkeypatch.setenv("APP_URL", "https://new.example/api/")
    monkeypatch.setenv("S3_BUCKET", "https://new.example/art/")
    board.play(3)
    assert {len(asset.webhooks) for asset in board.named("selector")} == {1}
    assert stack.url not in repr([asset for asset in board.assets if asset is not board.key])


def test_each_click_logs_one_line_and_no_secret(place, topia, dynamodb, stack, caplog, capsys, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(logger.registered_handler, "stream", stream := io.StringIO())
    board = place().built().seated()
    dynamodb("before", "GetItem", range(1, 6))
    topia.fault_rate = 0.3
    clicks = [board.send(f"click/{n % 7}", (board.ann, board.bob, board.eve)[n % 3]) for n in range(30)]
    topia.calm()
    topia.on("visitor", lambda _: int(board.ann.nonce + "?"))  # A bug, whose text quotes the nonce.
    clicks.append(board.press(board.ann, 3))

    lines = [line for line in map(json.loads, stream.getvalue().splitlines()) if line["message"] == "click"]
    assert [line["status"] for line in lines[3:]] == [click.status for click in clicks]
    assert {200, 403, 500, 503} <= {click.status for click in clicks}
    first = {name: lines[0][name] for name in ("world", "scene", "outcome", "version", "round_trips")}
    assert first == {"world": "lobby", "scene": "scene-1", "outcome": "ok", "version": 1, "round_trips": 3}
    metrics = capsys.readouterr().out
    assert metrics.count('"ClickTime":[') == len(lines)
    everything = stream.getvalue() + caplog.text + metrics + repr(clicks) + repr(board.item())
    secrets = [visitor.nonce for visitor in board.world.visitors] + [stack.environment["INTERACTIVE_SECRET"]]
    assert [secret for secret in [*secrets, "eyJhbGci", "a secret place"] if secret in everything] == []


def test_a_click_is_saved_though_reading_and_proving_it_were_both_slow(board, dynamodb, topia, time):
    dynamodb("before", "GetItem", [1, 2, 3], meanwhile=lambda: time.sleep(2))
    topia.hang = 5
    topia.fail("visitor", "timeout", times=2)
    assert (board.press(board.ann, 3).status, len(board.pieces())) == (200, 1)
