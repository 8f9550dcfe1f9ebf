"""The canvas says what to do, what happened, and what would work."""

import pytest

from tests.canvas.board import WIN

HOW = "Click the arrow above a column to drop your piece into it."
UNDER_WAY = "To give up, use the menu. After five quiet minutes, anyone may reset."
FREE_THE_SEATS = "Press Reset to free the seats"


def test_the_help_follows_the_game(board):
    assert board.help == f"Either player may start. {HOW}"
    board.play(WIN[0])
    assert board.help == UNDER_WAY
    board.play(*WIN[1:])
    assert board.help == "Anyone may press Reset to free the seats."
    board.sit(board.ann, 1)
    assert board.help == f"First move: Bob. {HOW}"


@pytest.mark.parametrize(
    ("game", "opening"),
    [("reversi", "First move: Ann. Click a square"), ("battleship", "Both players start")],
)
def test_the_help_knows_who_opens_each_game(place, game, opening):
    assert place(query=f"?game={game}").built().seated().help.startswith(opening)


def test_a_board_without_a_menu_has_no_help(place):
    assert not place(query="?menu=off").built().named("helpText")


@pytest.mark.parametrize("query", ["?standings=on", "?badges=on"])
@pytest.mark.parametrize(
    ("moves", "wait", "who", "news"),
    [
        (2, 0, "bob", ("Ann wins!", "Bob gave up, by pressing Reset during the game.")),
        (2, 120, "bob", ("Bob wins!", "Ann stopped playing: Bob waited two minutes, then pressed Reset.")),
        (1, 0, "bob", ("Nobody wins", "The board was reset before both players had moved.")),
        (2, 0, "admin", ("Nobody wins", "An admin reset the board.")),
        (2, 300, "eve", ("Nobody wins", "The board was reset after five quiet minutes.")),
    ],
)
def test_a_reset_that_ends_a_game_tells_both_players(place, query, moves, wait, who, news):
    board = place(query=query).built().seated()
    board.play(*WIN[:moves])
    board.clock.skip(wait)
    assert board.reset(getattr(board, who)).status == 200
    assert (board.told(board.ann), board.told(board.bob), board.told(board.eve)) == (news, news, None)


@pytest.mark.parametrize(("query", "moves"), [("", 2), ("?standings=on", len(WIN))])
def test_no_other_reset_tells_them(place, query, moves):
    board = place(query=query).built().seated()
    board.play(*WIN[:moves])
    assert (board.reset(board.bob).status, board.world.toasts) == (200, [])


@pytest.mark.parametrize(
    ("moves", "wait", "title"), [(2, 0, "Connect 4"), (2, 300, FREE_THE_SEATS), (len(WIN), 0, FREE_THE_SEATS)]
)
def test_a_taken_seat_says_when_a_reset_would_free_it(board, moves, wait, title):
    board.play(*WIN[:moves])
    board.clock.skip(wait)
    board.sit(board.eve, 1)
    assert board.told(board.eve) == (title, "Player 1 already selected.")


@pytest.mark.parametrize(("wait", "left"), [(0, "5 more quiet minutes"), (290, "1 more quiet minute")])
def test_a_reset_that_comes_too_soon_says_how_long_to_wait(board, wait, left):
    board.clock.skip(wait)
    board.reset(board.eve)
    text = "You must be either a player or admin to reset the board"
    assert board.told(board.eve) == (f"You can reset after {left}", text)


@pytest.mark.parametrize(
    ("query", "who", "title"),
    [
        ("", "bob", "For a rematch, click your piece beside the board"),
        ("", "eve", FREE_THE_SEATS),
        ("?rematches=0", "bob", FREE_THE_SEATS),
    ],
)
def test_a_move_after_the_end_says_how_to_play_again(place, query, who, title):
    board = place(query=query).built().seated()
    board.play(*WIN)
    board.press(getattr(board, who), 3)
    assert board.told(getattr(board, who)) == (title, "Game over! Press Reset to play again")
