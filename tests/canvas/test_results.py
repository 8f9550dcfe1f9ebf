"""Each finished game leaves one result, and counts once in each player's standing."""

import json

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError

from parlor import aws
from parlor.store import results
from parlor.store.results import Entrant
from parlor.store.table import Write
from parlor_tools.simulator import is_write
from tests.canvas.board import DRAW, WIN, Killed, kill, on_simulated_time

ANN_WON = {"Ann": (1, 0, 0), "Bob": (0, 1, 0)}


def endings(board):
    return [(result.ending, result.winner) for result in board.results]


def test_a_win_leaves_when_where_who_and_how(board, time):
    board.play(*WIN)
    board.press(board.bob, 3)
    board.reset(board.bob)
    [result] = board.results
    assert (result.place, result.game_id) == (("lobby", "scene-1"), "connect-4")
    assert result.players == (Entrant("Ann", "ann-id"), Entrant("Bob", "bob-id"))
    assert (result.ending, result.winner) == ("rules", 1)
    assert tuple(move["column"] for _, move in result.moves) == WIN
    assert result.began_at < result.ended_at < time.now()
    assert result.seed != board.stored().board.match.seed
    assert board.standings == ANN_WON


def test_a_draw_counts_for_both(board):
    board.play(*DRAW)
    assert (endings(board), board.standings) == ([("rules", None)], {"Ann": (0, 0, 1), "Bob": (0, 0, 1)})


def test_a_game_against_the_bot_is_usage_alone(lobby):
    lobby.sit(lobby.ann, 1)
    lobby.sit(lobby.ann, "bot")
    lobby.press(lobby.ann, 3)
    lobby.reset(lobby.ann)
    assert (lobby.results[0].players[1].bot, endings(lobby), lobby.standings) == (
        "medium",
        [("resigned", 2)],
        {},
    )


def test_a_players_reset_is_a_resignation_that_sends_only_resets(board):
    board.play(3, 4)
    before = len(board.analytics)
    assert board.reset(board.bob).status == 200
    assert (endings(board), board.standings) == ([("resigned", 1)], ANN_WON)
    assert [each.name for each in board.analytics[before:]] == ["resets"]
    assert (board.world.particles, board.named("crown"), board.pieces()) == ([], [], {})


@pytest.mark.parametrize(
    ("moves", "seconds", "who", "left"),
    [
        ((3, 4, 3), 100, "ann", [("resigned", 2)]),
        ((3, 4, 3), 120, "ann", [("abandoned", 1)]),
        ((3, 4, 3), 120, "bob", [("resigned", 1)]),
        ((3,), 120, "ann", []),
        ((3, 4), 0, "admin", []),
        ((3, 4), 300, "eve", []),
    ],
)
def test_what_a_reset_leaves_depends_on_who_makes_it_and_when(board, time, moves, seconds, who, left):
    board.play(*moves)
    time.skip(seconds)
    assert board.reset(getattr(board, who)).status == 200
    assert endings(board) == left


def test_an_admins_reset_leaves_no_result_even_of_their_own_game(lobby):
    lobby.resigned(lobby.admin, lobby.ann)
    assert lobby.results == []


def test_a_double_click_on_reset_resigns_once(board):
    board.play(3, 4)
    board.at_once((board.reset, board.bob), (board.reset, board.bob))
    assert board.standings == ANN_WON


def test_a_winning_move_and_a_resignation_at_once_leave_one_result(board):
    board.play(*WIN[:-1])
    board.at_once((board.press, board.ann, WIN[-1]), (board.reset, board.bob))
    assert (len(board.results), board.standings) == (1, ANN_WON)


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_transaction_that_is_lost_on_its_way_there_or_back_counts_once(board, dynamodb, when):
    dynamodb(when, "TransactWriteItems", [1])
    board.play(*WIN)
    assert (len(board.results), board.standings, board.text) == (1, ANN_WON, "Ann wins!")


def test_a_transaction_that_meets_another_is_tried_again(board):
    reasons = [{"Code": "None"}, {"Code": "None"}, {"Code": "TransactionConflict"}, {"Code": "None"}]
    conflicts = [{"Error": {"Code": "TransactionCanceledException"}, "CancellationReasons": reasons}]

    def conflict(**_):
        if conflicts:
            raise ClientError(conflicts.pop(), "TransactWriteItems")

    aws.dynamodb().meta.events.register("before-call.dynamodb.TransactWriteItems", conflict)
    board.play(*WIN)
    assert (conflicts, board.standings) == ([], ANN_WON)


@on_simulated_time
def test_a_transaction_that_meets_itself_keeps_its_token_and_is_tried_until_it_is_settled(board, time):
    board.play(*WIN[:-1])
    tries = []

    def settle_after_eight_seconds(params, **_):
        tries.append((time.now(), json.loads(params["body"])["ClientRequestToken"]))
        if len(tries) == 1:
            raise ReadTimeoutError(endpoint_url="loopback")
        if time.now() < tries[0][0] + 8:
            raise ClientError({"Error": {"Code": "TransactionInProgressException"}}, "TransactWriteItems")

    aws.dynamodb().meta.events.register("before-call.dynamodb.TransactWriteItems", settle_after_eight_seconds)
    board.play(WIN[-1])
    assert (len({token for _, token in tries}), board.standings, board.text) == (1, ANN_WON, "Ann wins!")


def test_a_win_counts_though_its_function_dies_and_nobody_clicks_again(board):
    board.play(*WIN[:-1])
    board.topia.on(is_write, kill, times=None)
    with pytest.raises(Killed):
        board.play(WIN[-1])
    assert (len(board.results), board.standings) == (1, ANN_WON)


def test_two_boards_that_finish_at_once_for_one_player_both_count(board, place):
    other = place(scene="scene-2", at=(9000, 0)).built().seated()
    for each in (board, other):
        each.play(*WIN[:-1])
    waiting = [lambda: other.play(WIN[-1])]
    aws.dynamodb().meta.events.register(
        "before-call.dynamodb.TransactWriteItems", lambda **_: waiting.pop()() if waiting else None
    )
    board.play(WIN[-1])
    assert (len(board.results), board.standings) == (2, {"Ann": (2, 0, 0), "Bob": (0, 2, 0)})


def test_a_winning_move_is_not_refused_for_the_games_that_end_on_other_boards(board, place):
    other = place(scene="scene-2", at=(9000, 0)).built()
    other.resigned(other.bob, other.ann)
    board.play(*WIN[:-1])
    standing, races = results.read_standings(board.table).stored[0].key, iter(range(10))

    def write_first(**_):
        if next(races, None) is not None:
            board.table.commit(Write(standing, board.table.get(standing), {}))

    aws.dynamodb().meta.events.register("before-call.dynamodb.TransactWriteItems", write_first)
    board.play(WIN[-1])
    assert board.standings == {"Ann": (2, 0, 0), "Bob": (0, 2, 0)}


def test_a_standing_lasts_result_days_after_the_last_game(lobby, time, monkeypatch):
    monkeypatch.setenv("RESULT_DAYS", "3")
    for _ in range(2):
        lobby.resigned(lobby.bob, lobby.ann)
        time.skip(2 * 24 * 3600)
    assert (len(lobby.results), lobby.standings["Ann"]) == (1, (2, 0, 0))
    time.skip(24 * 3600)
    assert (lobby.results, lobby.standings) == ([], {})


def test_with_no_result_days_nothing_is_kept_shown_or_granted(place, topia, monkeypatch):
    monkeypatch.setenv("RESULT_DAYS", "0")
    topia.inventory.create("First Win")
    board = place(query="?standings=on&badges=on").built().seated()
    board.play(*WIN)
    assert aws.dynamodb().scan(TableName=board.stack.table_name)["Count"] == 1
    assert (board.text, board.named("standings"), topia.inventory.owned_by("ann-id")) == ("Ann wins!", [], {})


@pytest.mark.parametrize("days", ["-1", "ninety", "1.5"])
def test_result_days_that_are_no_number_are_named(lobby, monkeypatch, days):
    monkeypatch.setenv("RESULT_DAYS", days)
    assert lobby.sit(lobby.ann, 1).said == (500, "RESULT_DAYS: must be a whole number of days, or 0.")
