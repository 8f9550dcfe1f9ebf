"""A Topia that limits its rate, 100 ms away, on simulated time."""

import math
from email.utils import formatdate

import httpx
import pytest

from parlor.topia import connections
from parlor.topia.pacer import Pacer
from parlor_tools.simulator import RateLimit
from tests.canvas.board import EMPTY_BOARD, WIN, on_simulated_time

pytestmark = on_simulated_time

REVERSI = "?game=reversi"
CALM_BUILD = 145
UNFINISHED = "Your click is saved, but the board is not fully drawn. Click {} to finish drawing it."


@pytest.fixture(autouse=True)
def _far_away(topia):
    topia.delay = 0.1


def is_built(board):
    return (len(board.assets), sum(len(asset.webhooks) for asset in board.assets)) == (76, 68)


def test_a_calm_reversi_build_takes_three_round_trips(place, log):
    board = place(query=REVERSI)
    assert len(board.calls_of(board.reset, board.eve)) == CALM_BUILD
    assert (is_built(board), log("click")[0]["round_trips"]) == (True, 3)


@pytest.mark.parametrize("retry_after", [1, None])
@pytest.mark.parametrize("kind", ["bucket", "window", "fixed"])
def test_at_ten_calls_a_second_one_click_builds_reversi(place, topia, kind, retry_after):
    topia.rate_limit = RateLimit(10, retry_after, kind)
    board = place(query=REVERSI)
    assert len(board.calls_of(board.reset, board.admin)) <= 2 * CALM_BUILD
    assert (is_built(board), board.world.toasts) == (True, [])


@pytest.mark.parametrize("kind", ["bucket", "window"])
def test_at_five_a_second_an_admins_clicks_carry_on_from_each_other(place, topia, kind):
    topia.rate_limit = RateLimit(5, kind=kind)
    board = place(query=REVERSI)
    assert board.reset(board.admin).status == 200
    assert (is_built(board), board.toasts(board.admin)) == (False, [UNFINISHED.format("Reset again")])
    assert {"gameText", "player1", "player2"} <= board.census().keys()
    second = board.calls_of(board.reset, board.admin)
    assert (is_built(board), len(board.world.toasts), {"delete", "webhooks"} & set(second)) == (
        True,
        1,
        set(),
    )


def test_a_rebuild_is_carried_on_too_though_someone_sat_down_meanwhile(place, topia):
    board = place(query=REVERSI).built()
    old = {asset.id for asset in board.assets}
    topia.rate_limit = RateLimit(5)
    board.reset(board.admin)
    board.sit(board.ann, 1)
    standing = {asset.id for asset in board.assets} - old
    board.reset(board.admin)
    assert standing <= {asset.id for asset in board.assets}
    assert (is_built(board), {asset.id for asset in board.assets} & old) == (True, {board.key.id})


def test_a_players_reset_is_finished_in_its_own_click_with_markers_last(board, topia):
    board.play(*WIN)
    topia.rate_limit = RateLimit(3)
    topia.calls.clear()
    board.reset(board.ann)
    assert (board.census(), len(board.counted("resets"))) == (EMPTY_BOARD, 1)
    done = [call.unique_name for call in topia.calls if call.status == 200 and call.method != "GET"]
    order = {
        "gameText": 0,
        "player1Text": 0,
        "player2Text": 0,
        "claimedSpace": 1,
        "winningLine": 2,
        "lastMove": 2,
    }
    ranks = [order[name] for name in done if name in order]
    assert ranks == sorted(ranks)


@pytest.mark.parametrize(("seconds", "as_date"), [(4, False), (4, True), (15, False)])
def test_no_call_is_made_before_retry_after(board, topia, time, monkeypatch, seconds, as_date):
    transport, refused_at = topia.transport(), []

    def refuse_one_drop(request):
        if refused_at or request.method != "POST":
            return transport.handle_request(request)
        refused_at.append(time.now())
        header = formatdate(time.now() + seconds + 1) if as_date else str(seconds)
        return httpx.Response(429, headers={"Retry-After": header})

    monkeypatch.setattr(connections, "shared", connections.Connections(httpx.MockTransport(refuse_one_drop)))
    board.play(3)
    assert board.pieces() == {(3, 0): 1}
    assert not [call for call in topia.calls if refused_at[0] < call.start < refused_at[0] + seconds]


def test_a_wait_that_lambda_has_no_time_for_is_not_begun(board, topia, log):
    topia.rate_limit = RateLimit(4, retry_after=60)
    assert board.press(board.ann, 3).status == 200
    assert (log("click")[-1]["painted"], log("click")[-1]["ms"] < 1000) == (False, True)


def test_calls_that_had_no_effect_leave_the_ledger_as_it_was(board, topia):
    board.play(3)
    before = board.stored().ledger
    topia.fail(["drop", "text", "move"], 429, times=None)
    board.play(4)
    assert board.stored().ledger == before


def test_a_button_that_still_lacks_its_webhook_gets_just_that_call(place, topia):
    board = place()
    outage = topia.fail(
        lambda call: (call.purpose, call.unique_name) == ("webhook", "player1"), 429, times=None
    )
    board.reset(board.eve)
    outage.cancel()
    assert board.calls_of(board.reset, board.eve) == ["visitor", "scene", "webhook"]
    board.assert_whole()


@pytest.mark.parametrize(
    ("moves", "named", "route"),
    [((), "your own seat", "select-player/1"), (WIN[:-1], "the other player's seat", "select-player/2")],
)
def test_the_toast_for_an_unfinished_canvas_names_a_click_that_only_redraws(board, moves, named, route):
    board.play(*moves)
    outage = board.topia.fail("drop", times=None)
    board.play(0)
    assert board.toasts(board.ann) == [UNFINISHED.format(named)]
    outage.cancel()
    version = board.item()["version"]
    board.click(board.ann, board.button(route))
    assert (len(board.pieces()), board.item()["version"]) == (len(moves) + 1, version)


def test_an_admin_is_not_sent_to_a_reset_that_would_rebuild(lobby):
    lobby.world.delete(lobby.one("board"))
    lobby.topia.fail("drop", times=None)
    lobby.press(lobby.admin, 3)
    assert lobby.toasts(lobby.admin)[-1].endswith("Click any column or square to finish drawing it.")


@pytest.mark.parametrize("profile", ["sparse"])
def test_a_saved_scene_is_taken_over_bit_by_bit_with_its_seats_first(place, topia):
    board = place(query=REVERSI).built()
    board.saved_copy()
    topia.rate_limit = RateLimit(3)
    board.sit(board.ann, 1)
    assert board.labels[0] == "Ann"
    board.sit(board.bob, 2)
    assert (board.stored().is_drawn, is_built(board), board.text) == (True, True, "It's Ann's turn")


@on_simulated_time
def test_a_429_voids_the_turns_that_were_given_out_before_it(time):
    pacer = Pacer()
    pacer.rate = 2

    def be_turned_away():
        started_at = pacer.wait_for_turn(math.inf)
        time.sleep(0.1)
        pacer.throttled(started_at, retry_after=3)
        return time.now()

    turned_away_at, next_call_at = time.staggered(0, be_turned_away, lambda: pacer.wait_for_turn(math.inf))
    assert next_call_at == turned_away_at + 3
