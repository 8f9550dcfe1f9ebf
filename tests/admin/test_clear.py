"""`parlor boards --clear`."""

import json

import pytest

from parlor import aws
from parlor.store.table import serialize
from tests.canvas.board import EMPTY_BOARD, on_every_profile


def damage(board, /, **changes):
    item = {name: value for name, value in (board.item() | changes).items() if value is not None}
    aws.dynamodb().put_item(TableName=board.stack.table_name, Item=serialize(item))


def assert_empty_and_playable(board):
    assert (board.census(), board.labels) == (EMPTY_BOARD, ("Player One", "Player Two"))
    board.assert_whole()
    board.seated().play(2)
    assert board.pieces() == {(2, 0): 1}


def test_without_yes_it_shows_the_board_and_changes_nothing(admin, board, dump):
    before = dump()
    said = admin("boards", "LOBBY", "--clear").lines
    assert said[2].startswith("lobby scene-1 connect-4 Ann Bob playing")
    assert (said[-1], dump()) == ("Nothing was changed. Add --yes to do this.", before)


def test_the_next_click_draws_an_empty_board_and_nobody_has_lost(admin, board, dump):
    board.play(3, 3)
    assert admin("boards", "lobby", "--clear", "--yes").status == 0
    assert "ann-id" not in dump()
    assert "lease_owner" not in board.item()
    board.press(board.ann, 3)
    assert_empty_and_playable(board)
    assert json.loads(admin("report", "--json").out) == {"games": [], "standings": []}


def test_a_move_that_wins_the_race_is_cleared_too(admin, board, before_its_write):
    version = board.stored().version
    before_its_write(lambda: board.play(3))
    assert admin("boards", "lobby", "--clear", "--yes").status == 0
    assert (board.stored().version, len(board.pieces())) == (version + 2, 1)
    assert board.reset(board.eve).status == 200
    assert_empty_and_playable(board)


def test_a_move_that_loses_the_race_is_refused(admin, board):
    board.topia.on("visitor", lambda _: admin("boards", "lobby", "--clear", "--yes"))
    assert board.press(board.ann, 3).status != 200
    board.press(board.bob, 3)
    assert_empty_and_playable(board)


@pytest.mark.parametrize(
    "changes",
    [
        {"board": "{"},
        {"board": None, "ledger": None, "format": None},
        {"ledger": 7},
        {"version": "seven", "lease_until": "soon", "expires_at": "never"},
        {"writes": None, "effect#0000000001.0": "{"},
    ],
    ids=lambda changes: " ".join(changes),
)
def test_a_damaged_board_is_replaced_and_nothing_is_doubled_or_wiped(admin, board, changes):
    board.play(3, 3)
    desk = board.world.place("desk", board.scene, (0, 0))
    damage(board, **changes)
    assert admin("boards", "lobby", "--clear", "--yes").lines[0].endswith("an empty board of Connect 4:")
    board.press(board.eve, 0)
    assert desk in board.assets
    board.world.delete(desk)
    assert_empty_and_playable(board)


@on_every_profile
def test_a_board_of_which_nothing_can_be_read_is_drawn_on_any_topia(admin, board):
    board.play(3)
    damage(board, board="{", ledger="{")
    admin("boards", "lobby", "--clear", "--yes")
    board.press(board.eve, 0)
    assert_empty_and_playable(board)


def test_a_board_keeps_its_setup_through_damage_and_an_unknown_game_gives_way(admin, place):
    board = place(query="?game=tic-tac-toe&bot=hard&rematches=2").built().seated()
    board.play(4)
    damage(board, board=board.item()["board"].replace('"moves":[[1', '"moves":[[7'))
    assert "Replace" in admin("boards", "lobby", "--clear", "--yes").out
    kept = board.stored().board
    assert (kept.match.game_id, kept.bot, kept.most_rematches) == ("tic-tac-toe", "hard", 2)

    damage(board, board=board.item()["board"].replace("tic-tac-toe", "chess"))
    assert "unknown game" in admin("boards", "lobby", "--clear", "--yes").out
    assert board.reset(board.eve).status == 200
    assert (board.stored().board.match.game_id, board.census()["selector"]) == ("tic-tac-toe", 9)


def test_a_newer_releases_board_is_left_alone(admin, board, dump):
    damage(board, format=99)
    before = dump()
    assert admin("boards", "lobby", "--clear", "--yes").error.startswith("A newer release saved this board")
    assert dump() == before


def test_all_clears_one_worlds_boards_and_names_any_that_it_must_leave(admin, board, place, dump):
    second, damaged, newer = (place(scene=f"s{n}", at=(9000 * n, 0)).built().seated() for n in (1, 2, 3))
    elsewhere = place(world="lobby-2").built().seated()
    damage(damaged, board="{")
    damage(newer, format=99)
    before = dump()
    assert "Nothing was changed" in admin("boards", "Lobby", "--clear", "--all").out
    assert admin("boards", "lobby/s1", "--clear", "--all", "--yes").error.endswith("with no scene.")
    assert admin("boards", "--clear", "--all", "--yes").error.startswith("--all needs a world")
    assert admin("boards", "lobby", "--all").error == "--all goes with --clear."
    assert dump() == before
    run = admin("boards", "Lobby", "--clear", "--all", "--yes")
    assert (run.status, "A newer release saved lobby/s3," in run.err) == (1, True)
    seated = [each.stored().board.match.is_full for each in (board, second, damaged, elsewhere)]
    assert seated == [False, False, False, True]


def test_it_needs_one_board(admin, board, place):
    place(scene="scene-2", at=(9000, 0)).built()
    assert admin("boards", "--clear", "--yes").error.startswith("--clear needs a board")
    assert "fits 2 boards" in admin("boards", "lobby", "--clear", "--yes").error
    assert admin("boards", "lobby/scene-1", "--yes").error == "--yes goes with --clear."
