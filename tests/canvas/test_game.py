"""Connect 4, from the first click to the crown."""

import pytest

from tests.canvas.board import DRAW, EMPTY_BOARD, WIN, on_every_profile

HOW_TO_START = "Either player may start. Click the arrow above a column to drop your piece into it."
BEGIN = "Click on a game piece on the left or right to begin!"


@on_every_profile
def test_the_first_click_builds_the_board_around_the_key_asset(place, stack):
    board = place()
    assert board.reset(board.eve).body == {"message": "Game created successfully"}

    art = f"{stack.url}/art/"
    pictures = [a for a in board.assets if a.text is None and a is not board.key]
    assert {
        (a.unique_name, board.offset(a), a.bottom, a.top.removeprefix(art), a.y_order) for a in pictures
    } == {
        ("board", (0, -300), "", "board.png", 75),
        ("player1", (-400, -500), "", "player1.png", 75),
        ("player2", (400, -500), "", "player2.png", 75),
        ("botButton", (400, -330), "", "bot.png", 75),
        ("menu", (230, 0), "", "menu.png", 75),
        *(("selector", (85 * (column - 3), -625), "", "selector.png", 75) for column in range(7)),
    }
    texts = [a for a in board.assets if a.text]
    assert {
        (a.unique_name, board.offset(a), a.text, a.text_size, a.text_width, a.y_order) for a in texts
    } == {
        ("gameText", (0, -675), BEGIN, 22, 500, 500),
        ("player1Text", (-400, -430), "Player One", 20, 150, 500),
        ("player2Text", (400, -430), "Player Two", 20, 150, 500),
        ("helpText", (0, 110), HOW_TO_START, 18, 600, 500),
    }
    assert [board.offset(board.button(f"click/{column}"))[0] for column in (0, 6)] == [-255, 255]
    board.assert_whole()


@on_every_profile
def test_taking_seats_names_the_players_and_begins_the_game(lobby):
    assert lobby.sit(lobby.bob, 2).body == {"success": True}
    assert (lobby.labels, lobby.text) == (("Player One", "Bob"), "Find a second player!")
    lobby.sit(lobby.ann, 1)
    assert (lobby.labels, lobby.text) == (("Ann", "Bob"), "Let the game begin!")
    assert [(a.type, a.asset_id) for a in lobby.world.activities] == [
        ("GAME_WAITING", lobby.key.id),
        ("GAME_ON", lobby.key.id),
    ]
    assert lobby.counted("joins") == [("ann-id", "ann-id"), ("bob-id", "bob-id")]


def test_either_player_may_open(board):
    assert board.press(board.bob, 3).body == {"message": "Move successfully made."}
    assert (board.pieces(), board.text) == ({(3, 0): 2}, "It's Ann's turn")
    board.press(board.ann, 3)
    assert (board.pieces(), board.text) == ({(3, 0): 2, (3, 1): 1}, "It's Bob's turn")


@on_every_profile
def test_the_last_move_is_marked(board):
    board.play(3, 3, 5)
    assert board.cell(board.one("lastMove")) == (5, 0)


@pytest.mark.parametrize(("columns", "name", "x"), [(WIN, "Ann", -400), ((6, *WIN), "Bob", 400)])
@on_every_profile
def test_a_win_crowns_the_winner(board, columns, name, x):
    board.play(*columns)
    winner = getattr(board, name.lower())
    assert board.text == f"{name} wins!"
    assert board.offset(board.one("crown")) == (x, -580)
    assert board.one("crown").bottom.endswith("/crown.png")
    assert {board.cell(mark) for mark in board.named("winningLine")} == {(0, row) for row in range(4)}
    assert [(p.name, p.follows, p.x, p.y) for p in board.world.particles] == [
        ("crown_float", winner.id, 1, 1)
    ]
    assert board.counted("completions") == [("ann-id", "ann-id"), ("bob-id", "bob-id")]


def test_a_draw_needs_all_42_pieces(board):
    board.play(*DRAW[:41])
    assert board.text == "It's Bob's turn"
    board.play(DRAW[41])
    assert board.text == "It's a draw! Press Reset to play again."
    assert [(p.name, p.x, p.y) for p in board.world.particles] == [("pastelConfetti_explosion", 1000, 1700)]
    assert board.counted("completions") == [("ann-id", "ann-id"), ("bob-id", "bob-id")]
    assert board.counted("ties") == [("ann-id", "bob-id-ann-id"), ("bob-id", "bob-id-ann-id")]
    assert [analytic.name for analytic in board.analytics[2:]] == ["ties"] * 2 + ["completions"] * 2
    assert (board.named("crown"), board.one("rematchText").text) == (
        [],
        "For a rematch, click your piece beside the board",
    )


@pytest.mark.parametrize(
    ("columns", "text"),
    [
        ("46026512523411403556243013150130262430465", "Ann wins!"),
        ("140105004604355652135103311542666344632222", "Bob wins!"),
    ],
)
def test_the_41st_and_42nd_pieces_can_win(board, columns, text):
    board.play(*map(int, columns))
    assert (len(board.pieces()), board.text) == (len(columns), text)


@pytest.mark.parametrize(
    ("moves", "who", "route", "status", "text"),
    [
        ((), "eve", "click/3", 403, "Game in progress"),
        ((3,), "ann", "click/3", 409, "It's Bob's turn"),
        ((3,) * 6, "ann", "click/3", 409, "Cannot place your move here"),
        (WIN, "bob", "click/3", 409, "Game over! Press Reset to play again"),
        ((), "ann", "select-player/1", 409, "You are already player 1"),
        ((), "bob", "select-player/1", 409, "You are already player 2"),
        ((), "eve", "select-player/2", 409, "Player 2 already selected."),
        ((), "ann", "select-player/bot", 409, "Player 2 already selected."),
        ((3,), "eve", "reset", 403, "You must be either a player or admin to reset the board"),
    ],
)
def test_a_refusal_is_told_to_that_visitor_alone_and_changes_nothing(board, moves, who, route, status, text):
    board.play(*moves)
    visitor, before = getattr(board, who), board.snapshot()
    reply = board.click(visitor, board.button(route))
    assert reply.said == (status, text)
    assert reply.body.keys() == {"success", "code", "message"}
    assert reply.body["success"] is False
    assert [(toast.visitor_id, toast.text) for toast in board.world.toasts] == [(visitor.id, text)]
    assert board.snapshot() == before


def test_nobody_moves_before_both_seats_are_taken(lobby):
    lobby.sit(lobby.ann, 1)
    assert lobby.press(lobby.ann, 3).said == (409, "Two players are needed to get started")
    assert lobby.text == "Find a second player!"


def test_a_toast_that_fails_does_not_change_the_answer(board):
    board.topia.fail("toast", times=None)
    assert board.press(board.eve, 3).said == (403, "Game in progress")


def test_there_is_nothing_to_reset_on_an_empty_board(lobby):
    assert lobby.reset(lobby.eve).said == (409, "Nothing to reset!")


@on_every_profile
def test_a_player_may_reset_at_any_time(board):
    fixtures = {asset.id for asset in board.assets}
    board.play(3, 4)
    assert board.reset(board.bob).said == (200, "Game reset successfully")
    assert (board.census(), board.labels, board.text) == (EMPTY_BOARD, ("Player One", "Player Two"), BEGIN)
    assert {asset.id for asset in board.assets} == fixtures
    assert board.counted("resets") == [("bob-id", "bob-id")]
    assert board.sit(board.eve, 1).status == 200


@on_every_profile
def test_anyone_may_reset_once_the_game_is_over(board):
    board.play(*WIN)
    assert board.reset(board.eve).status == 200
    assert board.census() == EMPTY_BOARD


def test_anyone_may_reset_after_five_minutes_without_an_accepted_click(board, time):
    time.skip(200)
    board.play(3)
    time.skip(240)
    assert board.press(board.ann, 3).status == 409
    assert board.reset(board.eve).status == 403
    time.skip(60)
    assert board.reset(board.eve).status == 200


@on_every_profile
def test_an_admin_clears_the_whole_scene_and_builds_anew(board):
    board.play(3, 4)
    board.world.place("potted plant")
    elsewhere = board.world.place("board", "another scene")
    old = {asset.id for asset in board.assets}
    assert board.reset(board.admin).said == (200, "Game reset successfully")
    assert {asset.id for asset in board.assets} & old == {board.key.id}
    assert (board.census(), board.text) == (EMPTY_BOARD, BEGIN)
    assert elsewhere in board.world.assets
    assert board.counted("resets") == [("root-id", "root-id")]
    board.assert_whole()


@on_every_profile
def test_only_an_admins_reset_touches_what_is_not_ours(place):
    board = place()
    theirs = [board.world.place("potted plant", public_key=board.topia.key), board.world.place("crown")]
    board.reset(board.admin)
    board.seated().play(3)
    board.reset(board.ann)
    assert all(asset in board.world.assets for asset in theirs)


@pytest.mark.parametrize("name", ["{name} {0}", "100% %s", "山田 太郎", "🦊 Zoë", '<b>"x"</b>'])
def test_names_appear_as_typed(lobby, name):
    lobby.ann = lobby.world.enter(name, "ann-id")
    lobby.seated().play(*WIN[:2])
    assert (lobby.labels[0], lobby.text) == (name, f"It's {name}'s turn")
    assert lobby.press(lobby.bob, 1).said == (409, f"It's {name}'s turn")
    lobby.play(*WIN[2:])
    assert lobby.text == f"{name} wins!"


@pytest.mark.parametrize(
    ("name", "shown"), [("", "Guest"), ("Al \ud83e", "Al ?"), ("x" * 999, "x" * 12 + "…")]
)
def test_a_name_that_cannot_be_shown_does_not_cost_the_seat(lobby, name, shown):
    assert lobby.sit(lobby.world.enter(name, "odd-id"), 1).status == 200
    assert lobby.labels[0] == shown
