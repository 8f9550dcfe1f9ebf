"""Boards that Topia's Node app built."""

from copy import deepcopy
from datetime import UTC, datetime

import pytest

from tests.canvas.board import DRAW, EMPTY_BOARD, WIN, on_every_profile, on_simulated_time

OLD = "https://old.example/"


@pytest.fixture
def node_board(place, stack, time):
    """Leaves what the Node app would after these columns: its assets, its webhooks and its data."""

    def build(columns, /, *, opener=1, api=f"{stack.url}/api/", idle=10, scene="scene-1", **changes):
        board = place(scene=scene)

        def drop(name, x, y, route=None, **look):
            at = board.key.x + x, board.key.y + y
            asset = board.world.place(name, board.scene, at, public_key=board.topia.key, **look)
            if route:
                board.world.add_webhook(asset, api + route)

        drop("board", 0, -300, top=f"{OLD}board.png")
        drop("gameText", 0, -675, text="Cannot place your move here")
        for column in range(7):
            drop("selector", 85 * (column - 3), -625, f"click/{column}", top=f"{OLD}selector.png")
        data = {"columns": {str(column): [] for column in range(7)}, "lastPlayerTurn": None}
        people = {1: board.ann, 2: board.bob}
        for seat, x in ((1, -400), (2, 400)):
            who = people[seat]
            drop(f"player{seat}", x, -500, f"select-player/{seat}", top=f"{OLD}player{seat}.png")
            drop(f"player{seat}Text", x, -430, text=who.name)
            known = {"profileId": who.profile_id, "username": who.name, "visitorId": who.id}
            data[f"player{seat}"] = {"claimedSpaces": [], **known}
        for ply, column in enumerate(columns):
            seat, stack_ = (opener + ply - 1) % 2 + 1, data["columns"][str(column)]
            drop("claimedSpace", 85 * (column - 3), -130 - 70 * len(stack_), bottom=f"{OLD}player{seat}.png")
            data[f"player{seat}"]["claimedSpaces"].append(6 * column + len(stack_))
            stack_.append(people[seat].id)
            data["lastPlayerTurn"] = people[seat].id
        when = datetime.fromtimestamp(time.now() - idle, UTC).isoformat().replace("+00:00", "Z")
        flags = {"isGameOver": False, "isResetInProgress": False, "keyAssetId": board.key.id}
        board.key.data_object = data | {"lastInteraction": when} | flags | changes
        return board

    return build


@pytest.mark.parametrize("scene", ["scene-1", None])
@on_every_profile
def test_a_game_carries_on_with_the_assets_that_are_there(node_board, scene):
    board = node_board(WIN[:-1], scene=scene, isResetInProgress=True)
    # Without a list of webhooks, nobody can tell whether a button works, so it is replaced.
    kept = {asset.id for asset in board.assets if not (asset.webhooks and board.topia.refused)}
    data = deepcopy(board.key.data_object)
    assert board.press(board.world.enter("Ann", "ann-id"), 0).status == 200
    assert (len(board.pieces()), board.labels, board.text) == (7, ("Ann", "Bob"), "Ann wins!")
    assert kept <= {asset.id for asset in board.assets}
    assert OLD not in repr(board.assets)
    assert board.key.data_object == data
    assert [analytic.name for analytic in board.analytics] == ["completions"] * 2
    board.assert_whole()


@pytest.mark.parametrize("route", ["click/3", "select-player/1", "reset"])
@pytest.mark.parametrize(
    ("columns", "opener", "turn"),
    [((3,), 1, "Bob"), ((3,), 2, "Ann"), ((3, 4), 1, "Ann"), ((3, 4), 2, "Bob")],
)
def test_a_first_click_on_any_route_keeps_whose_turn_it_is(node_board, route, columns, opener, turn):
    board = node_board(columns, opener=opener)
    assert board.click(board.eve, board.button(route)).status in (403, 409)
    assert (board.text, board.pieces()[3, 0], len(board.pieces())) == (
        f"It's {turn}'s turn",
        opener,
        len(columns),
    )


@on_simulated_time
@pytest.mark.parametrize("columns", [(), (3,), (3, 4)])
def test_two_players_who_click_at_once_on_a_board_not_yet_adopted_make_one_move(node_board, columns):
    board = node_board(columns)
    first, second = (board.bob, board.ann) if len(columns) == 1 else (board.ann, board.bob)
    board.pause, board.topia.delay = 0, 0.1
    replies = board.clock.staggered(0.05, lambda: board.press(first, 0), lambda: board.press(second, 1))
    assert [reply.body.get("code") for reply in replies] == [None, "in_progress"]
    assert len(board.pieces()) == len(columns) + 1


def test_spaces_that_are_out_of_the_order_of_play_need_a_reset(node_board):
    board = node_board((3, 4, 3, 4))
    board.key.data_object["player1"]["claimedSpaces"].reverse()
    assert board.press(board.ann, 0).body["code"] == "needs_reset"


def test_an_empty_seat_can_be_taken(node_board):
    nobody = {"claimedSpaces": [], "profileId": None, "username": None, "visitorId": None}
    board = node_board((), player2=nobody)
    assert board.sit(board.eve, 2).status == 200
    assert (board.labels, board.text) == (("Ann", "Eve"), "Let the game begin!")


@pytest.mark.parametrize(("idle", "status"), [(280, 403), (301, 200)])
def test_the_idle_clock_is_kept(node_board, idle, status):
    board = node_board((3,), idle=idle)
    assert board.reset(board.eve).status == status


@pytest.mark.parametrize("wrapped", [False, True])
def test_a_button_whose_webhook_points_elsewhere_is_replaced(node_board, wrapped):
    board = node_board((3,), api=f"{OLD}api/")
    board.topia.shapes.wrapped_webhooks = wrapped
    board.reset(board.eve)
    board.assert_whole()
    assert board.press(board.bob, 3).status == 200


@on_every_profile
def test_a_button_with_two_webhooks_is_replaced(node_board):
    board = node_board((3,))
    board.world.add_webhook(doubled := board.button("click/0"), doubled.webhooks[0])
    board.press(board.bob, 3)
    board.assert_whole()


def test_a_game_that_was_called_a_draw_too_soon_gets_its_last_move(node_board):
    board = node_board(DRAW[:41], isGameOver=True)
    assert board.press(board.bob, DRAW[41]).status == 200
    assert len(board.pieces()) == 42


def test_a_finished_game_is_not_counted_again(node_board):
    board = node_board(WIN, isGameOver=True)
    assert board.press(board.bob, 3).said == (409, "Game over! Press Reset to play again")
    assert (board.text, board.world.analytics) == ("Ann wins!", [])


def test_the_node_apps_data_is_read_only_once(node_board):
    board = node_board((3, 4))
    board.reset(board.ann)
    assert board.press(board.ann, 3).said == (409, "Two players are needed to get started")


@pytest.mark.parametrize(
    "nonsense",
    [
        {"columns": None},
        {"columns": {"3": [1], "4": [2, 2]}},
        {"player1": "Ann"},
        {"player1": {"claimedSpaces": [19], "visitorId": 1}},
        {"player1": {"claimedSpaces": [18, 0, 6], "visitorId": 1}},
        {"player1": {"claimedSpaces": [-6], "visitorId": 1}},
        {"player1": {"claimedSpaces": [18], "visitorId": None}},
        {"player1": {"claimedSpaces": [18], "visitorId": 1, "profileId": "bob-id"}},
        {"lastPlayerTurn": 99},
        {"lastInteraction": "teatime"},
        {"isGameOver": True},
    ],
    ids=str,
)
def test_state_that_makes_no_sense_asks_for_a_reset_which_cures_it(node_board, nonsense):
    board = node_board((3, 4), **nonsense)
    before = board.snapshot()
    assert board.press(board.ann, 3).status == 409
    assert "Press Reset" in board.toasts(board.ann)[0]
    assert board.snapshot() == before
    assert board.reset(board.eve).said == (200, "Game reset successfully")
    assert board.census() == EMPTY_BOARD
    board.seated().play(3)
    assert board.key.data_object.items() >= nonsense.items()
