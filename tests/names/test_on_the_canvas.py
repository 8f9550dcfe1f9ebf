"""A rude name reaches nothing that a world shows or keeps."""

from parlor.match import Player
from parlor.names import shown_name
from parlor.topia import trips
from tests.canvas.board import WIN
from tests.canvas.conftest import board, lobby, place, profile, time, topia  # noqa: F401
from tests.canvas.test_node_app import node_board  # noqa: F401
from tests.canvas.test_services import rows  # noqa: F401

# ruff: noqa: F811 - the fixtures are imported.
FRIENDLY = shown_name(Player("profile:ann-id", "Shithead"))


def test_a_rude_player_is_seated_and_wins_under_a_friendly_name(lobby):
    lobby.ann = lobby.world.enter("Shithead", "ann-id")
    board = lobby.seated()
    board.play(*WIN[:2])
    assert board.press(board.bob, 0).said == (409, f"It's {FRIENDLY}'s turn")
    assert board.toasts(board.bob) == [f"It's {FRIENDLY}'s turn"]
    board.play(*WIN[2:])
    assert (board.labels, board.text) == ((FRIENDLY, "Bob"), f"{FRIENDLY} wins!")
    assert "Shithead" not in str(board.item())


def test_a_player_who_turns_rude_in_the_middle_of_a_game_is_renamed(board):
    board.ann = board.world.enter("s h 1 t", "ann-id")
    board.play(3)
    assert board.labels == (FRIENDLY, "Bob")


def test_a_name_that_the_node_app_drew_is_replaced(node_board):
    board = node_board([0])
    board.key.data_object["player1"]["username"] = board.one("player1Text").text = "Shithead"
    assert board.press(board.bob, 1).status == 200
    assert (board.labels, board.text) == ((FRIENDLY, "Bob"), f"It's {FRIENDLY}'s turn")


def test_a_name_stored_before_the_filter_was_on_goes_with_the_opponents_move(lobby, monkeypatch):
    monkeypatch.setenv("NAMES", "typed")
    lobby.ann = lobby.world.enter("Shithead", "ann-id")
    board = lobby.seated()
    board.play(0)
    assert board.labels == ("Shithead", "Bob")
    monkeypatch.setenv("NAMES", "filtered")
    board.play(1)
    assert board.labels == (FRIENDLY, "Bob")


def test_with_generated_names_no_typed_name_is_stored(lobby, monkeypatch):
    monkeypatch.setenv("NAMES", "generated")
    board = lobby.seated()
    assert board.labels[0] == FRIENDLY
    assert "Bob" not in str(board.item()["board"]) + str(board.labels)


def test_the_spreadsheet_gets_the_friendly_name(lobby, rows):
    lobby.ann = lobby.world.enter("Shithead", "ann-id")
    lobby.seated().play(*WIN)
    assert [row[3] for row in rows()] == [FRIENDLY]


def test_whoever_is_given_another_name_is_told_once_and_at_no_cost_in_time(lobby):
    lobby.ann = lobby.world.enter("Shithead", "ann-id")
    assert (lobby.sit(lobby.ann, 1).status, trips.serial.get()) == (200, 2)
    lobby.sit(lobby.bob, 2)
    lobby.play(*WIN)
    lobby.sit(lobby.ann, 1)
    name = lobby.stored().board.match.player(1).name
    assert [(toast.visitor_id, toast.title) for toast in lobby.world.toasts] == [
        (lobby.ann.id, f"You are {name}")
    ]
