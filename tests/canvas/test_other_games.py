"""Any registered game on the canvas: choosing it, its bot, and rematches."""

from random import Random

import pytest

from docs.examples import last_disc
from parlor.games import GAMES, Held, IllegalMove, normalize_options
from parlor.topia import trips
from tests.canvas.board import EMPTY_BOARD, WIN

ON_CANVAS = [game.id for game in GAMES.values() if game.layout(normalize_options(game))]


def stored(board):
    return board.stored().board


def good_button(record, rng):
    """One that leads to a legal move, without putting down what is held."""
    match = record.match
    layout = match.game.layout(match.options)
    for button in rng.sample(range(layout.buttons), layout.buttons):
        try:
            pressed = layout.press(match.state, match.turn, button, Held(record.held))
            if not isinstance(pressed, Held):
                match.game.validate_move(match.state, pressed, match.turn)
            elif len(pressed.buttons) <= len(record.held):
                continue
        except IllegalMove:
            continue
        return button
    raise AssertionError("no button makes a move")


@pytest.mark.parametrize("game_id", ON_CANVAS)
def test_every_game_is_played_to_its_end_in_two_round_trips_a_click(place, game_id):
    board, rng = place(query=f"?game={game_id}&bot=easy").built(), Random(1)
    empty = sorted((asset.unique_name, asset.x, asset.y, asset.top, asset.bottom) for asset in board.assets)
    board.sit(board.ann, 1)
    board.sit(board.ann, "bot")
    while not (record := stored(board)).match.is_over:
        assert board.press(board.ann, good_button(record, rng)).status == 200
        assert trips.serial.get() == 2
    endings = {1: "Ann wins!", 2: "Bot (easy) wins!", None: "It's a draw! Press Reset to play again."}
    assert board.text == endings[record.match.status.winner]
    assert board.named("lastMove")
    assert board.reset(board.ann).status == 200
    assert trips.serial.get() == 2
    assert (
        sorted((asset.unique_name, asset.x, asset.y, asset.top, asset.bottom) for asset in board.assets)
        == empty
    )


def test_the_tiny_game_of_the_docs_needs_only_to_be_registered(place, monkeypatch):
    monkeypatch.setitem(GAMES, "last-disc", last_disc.GAME)
    board = place(query="?game=last-disc&discs=10").built().seated()
    board.play(1, 1, 1, 0)
    assert (len(board.named("claimedSpace")), board.text) == (3, "It's Ann's turn")
    board.play(0, 1)
    assert (board.text, len(board.named("crown"))) == ("Bob wins!", 1)


@pytest.mark.parametrize(
    "query",
    ["?game=connect-4&size=8x7&mode=pop-out&bot=hard", "?Game=Connect4&SIZE=8%C3%977&mode=Pop+Out&bot=Hard+"],
)
def test_the_admin_chooses_options_in_the_webhook_url(place, query):
    board = place(query=query).built().seated()
    assert (len(board.named("selector")), stored(board).bot) == (16, "hard")
    board.play(7, 7, 15)
    [piece] = board.named("claimedSpace")
    assert piece.bottom.endswith("player2.png")
    assert board.send("click/16", board.bob).said == (400, "The column must be from 0 to 15 on this board.")


@pytest.mark.parametrize(
    ("query", "toast"),
    [
        ("?game=chess", f'There is no game "chess". Choose from: {", ".join(GAMES)}.'),
        ("?size=8x8", 'Connect 4 has no size "8x8". Choose from: 7x6, 8x7, 9x7, 6x5.'),
        (
            "?game=reversi&sise=6",
            'Reversi has no option "sise". Choose from: game, size, classroom, bot, text, '
            "standings, badges, rebuild, rematches, menu.",
        ),
        (
            "?reversi",
            'Connect 4 has no option "reversi". Choose from: game, size, mode, classroom, bot, text, '
            "standings, badges, rebuild, rematches, menu.",
        ),
        ("?bot=evil", 'Connect 4 has no bot "evil". Choose from: medium, easy, hard, off.'),
    ],
)
def test_a_mistyped_choice_gets_a_toast_that_lists_the_choices(place, query, toast):
    board = place(query=query)
    assert board.reset(board.admin).said == (400, toast)
    assert (board.toasts(board.admin), board.census()) == ([toast], {"reset": 1})


def test_a_changed_url_takes_effect_at_the_next_reset(board):
    board.configure("?game=tic-tac-toe&bot=off")
    board.play(3)
    assert board.reset(board.eve).status == 403
    assert board.pieces() == {(3, 0): 1}
    assert board.reset(board.ann).status == 200
    assert (len(board.named("selector")), board.named("botButton"), board.pieces()) == (9, [], {})
    assert board.send("select-player/bot", board.ann).said == (409, "This board has no bot.")
    board.configure("")
    assert board.reset(board.eve).status == 200
    assert board.census() == EMPTY_BOARD
    board.assert_whole()


def test_the_url_cannot_choose_the_opener(place):
    board = place(query="?game=reversi&first_seat=2").built().seated()
    assert board.press(board.bob, 20).said == (409, "It's Ann's turn")


def test_reversi_shows_the_score_and_tells_of_a_pass(place):
    board = place(query="?game=reversi").built().seated()
    board.play(19)
    assert [score.text[-1] for score in sorted(board.named("scoreText"), key=lambda asset: asset.x)] == [
        "4",
        "1",
    ]
    board.play(18, 17, 29, 37, 9, 30, 16, 0, 2)
    assert board.text == "Ann had no move and passed. It's Bob's turn"
    assert board.press(board.bob, 20).status == 200
    assert board.text == "Bob moved again while Ann could not. It's Ann's turn"


def test_an_illegal_move_says_why_in_the_toasts_title(place):
    board = place(query="?game=tic-tac-toe").built().seated()
    board.play(4)
    assert board.press(board.bob, 4).said == (409, "Cannot place your move here")
    assert board.world.toasts[-1].title == "That square is taken."


def test_only_a_seated_player_may_call_the_bot(lobby):
    assert lobby.sit(lobby.eve, "bot").said == (403, "Take a seat first, then play the bot")


def test_the_bot_answers_in_the_same_request_and_sends_no_analytics(lobby):
    lobby.sit(lobby.bob, 2)
    lobby.sit(lobby.bob, "bot")
    assert (lobby.labels, lobby.text, lobby.pieces()) == (("Bot (medium)", "Bob"), "Let the game begin!", {})
    lobby.press(lobby.bob, 0)
    assert (sorted(lobby.pieces().values()), lobby.text) == ([1, 2], "It's Bob's turn")
    while not stored(lobby).match.is_over:
        lobby.press(lobby.bob, good_button(stored(lobby), Random(0)))
    assert {analytic.profile_id for analytic in lobby.world.analytics} == {"bob-id"}
    assert len(lobby.counted("joins")) == len(lobby.counted("completions")) == 1

    lobby.sit(lobby.bob, 2)
    assert (list(lobby.pieces().values()), lobby.text) == ([1], "It's Bob's turn")


def test_a_bot_in_seat_one_opens_reversi(place):
    board = place(query="?game=reversi&bot=easy").built()
    board.sit(board.bob, 2)
    board.sit(board.bob, "bot")
    assert (len(stored(board).match.moves), board.text) == (1, "It's Bob's turn")


def test_a_players_own_seat_button_starts_a_rematch_with_the_other_opener(board):
    board.turns = 1
    board.play(*WIN)
    finished = stored(board).match
    assert board.sit(board.eve, 1).status == board.sit(board.ann, 2).status == 409
    assert board.sit(board.bob, 2).status == 200
    assert (board.census(), board.labels, board.text) == (EMPTY_BOARD, ("Ann", "Bob"), "It's Ann's turn")
    assert stored(board).match.seed != finished.seed
    assert board.sit(board.ann, 1).said == (409, "You are already player 1")
    assert board.press(board.bob, 3).said == (409, "It's Ann's turn")
    assert len(board.counted("joins")) == 2
