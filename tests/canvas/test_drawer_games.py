"""The canvas of a game that is played in the drawer, and of one that ends there."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from parlor.canvas.policy import CLAIM_SECONDS
from parlor.games import GAMES, Game, gallery
from parlor.games.battleship import bot
from parlor.games.connect4.game import Connect4
from parlor.games.drawer_layout import DrawerLayout
from tests.canvas.board import on_every_profile
from tests.web.sealed_bids import SealedBids

OPENINGS = {
    "battleship": ("Both players may move", "Sank 0 of 5"),
    "word-duel": ("Both players may move", "0 of 6 guesses"),
    "dice-duel": ("It's Ann's turn", "Score: 0"),
}


def scores(board):
    return [each.text for each in sorted(board.named("scoreText"), key=lambda each: each.x)]


def opened_for(board):
    return sorted(drawer.visitor_id for drawer in board.world.drawers)


@pytest.mark.parametrize("game", OPENINGS)
def test_a_game_without_a_layout_has_seats_a_status_a_score_and_a_picture(place, game):
    board, (turn, score) = place(query=f"?game={game}").built().seated(), OPENINGS[game]
    assert (board.text, scores(board)) == (f"Play in the menu. {turn}", [score, score])
    assert (board.labels, board.named("selector")) == (("Ann", "Bob"), [])
    assert gallery.pictures()[board.one("board").bottom.rpartition("/")[2]].parent == GAMES[game].folder
    assert board.send("click/0", board.ann).body["code"] == "bad_column"


def test_a_ninth_game_needs_no_layout_score_or_emblem(place, monkeypatch):
    monkeypatch.setitem(GAMES, SealedBids.id, SealedBids())
    board = place(query=f"?game={SealedBids.id}").built().seated()
    assert board.one("board").bottom.endswith("/any-game.png")
    assert (scores(board), opened_for(board)) == ([], [board.ann.id, board.bob.id])


def test_an_option_without_a_layout_is_played_in_the_drawer(place, monkeypatch):
    layout = Connect4.layout
    monkeypatch.setattr(
        Connect4, "layout", lambda game, options: options["mode"] == "classic" and layout(game, options)
    )
    board = place(query="?mode=pop-out").built().seated()
    assert board.text == "Play in the menu. It's Ann's turn"
    assert board.one("board").bottom.rpartition("/")[2] in gallery.pictures()
    assert place(scene="other", query="?mode=pop-out&menu=off").reset(board.eve).body["code"] == "bad_setup"


@pytest.mark.parametrize("game", OPENINGS)
def test_such_a_game_cannot_do_without_its_menu(place, game):
    board = place(query=f"?game={game}&menu=off")
    reply = board.reset(board.admin)
    assert (reply.body["code"], board.census()) == ("bad_setup", {"reset": 1})
    assert "menu=off" in reply.body["message"]


def test_a_copied_board_is_known_by_its_picture(place, topia):
    board = place(query="?game=word-duel").built()
    board.saved_copy()
    topia.refused["webhooks"] = 501
    assert board.sit(board.ann, 1).status == 200
    assert board.stored().board.match.game_id == "word-duel"


@on_every_profile
def test_the_drawer_opens_for_both_and_only_the_callers_link_has_credentials(place):
    board = place(query="?game=battleship").built()
    board.sit(board.ann, 1)
    assert opened_for(board) == []
    board.sit(board.bob, 2)
    [anns], [bobs], menu = *map(board.world.drawers_for, (board.ann, board.bob)), board.one("menu")
    assert (anns.link, anns.asset_id, bobs.asset_id) == (menu.link, menu.id, menu.id)
    assert (
        board.post("/api/drawer/open", dict(parse_qsl(urlsplit(bobs.link).query))).body["view"]["seat"] == 2
    )
    assert board.bob.nonce not in str(board.raw_item())


def test_it_opens_again_at_a_rematch_and_never_for_the_bot(place):
    board = place(query="?game=dice-duel").built()
    board.sit(board.ann, 1)
    board.sit(board.ann, "bot")
    assert board.command(board.ann, "resign").status == board.sit(board.ann, 1).status == 200
    assert opened_for(board) == [board.ann.id] * 2


def test_it_does_not_open_for_a_game_on_the_canvas(board):
    assert opened_for(board) == []


def test_it_opens_on_the_new_menu_if_the_old_one_was_deleted(place):
    board = place(query="?game=dice-duel").built()
    board.world.delete(board.one("menu"))
    board.seated().world.drawers.clear()
    board.command(board.ann, "resign")
    board.world.delete(board.one("menu"))
    board.sit(board.ann, 1)
    assert [drawer.asset_id for drawer in board.world.drawers] == [board.one("menu").id]


def test_one_that_could_not_be_opened_in_time_is_dropped_with_its_game(place, topia):
    board = place(query="?game=dice-duel").built()
    board.world.delete(board.one("menu"))
    topia.fail(lambda call: call.unique_name == "menu", 400, times=None)
    board.seated()
    topia.calm()
    board.reset(board.ann)
    assert (opened_for(board), board.stored().effects) == ([], {})


def test_no_guess_or_answer_is_drawn_or_logged(place, topia, log):
    board = place(query="?game=word-duel").built().seated()
    answer = board.stored().board.match.state.answer
    guess = "quirk" if answer != "quirk" else "fjord"
    assert board.command(board.ann, "move", move={"word": guess}).status == 200
    assert scores(board) == ["1 of 6 guesses", "0 of 6 guesses"]
    assert guess not in f"{[call.body for call in topia.calls]} {log()}"


@pytest.mark.parametrize("game", OPENINGS)
def test_the_canvas_is_the_same_whatever_the_seed(game):
    def drawn(seed):
        rules: Game = GAMES[game]
        state = rules.create_initial_state(seed, {each.key: each.default for each in rules.options})
        if game == "battleship":
            state = rules.apply_move(state, bot.place(seed, 1), 1)
        return list(DrawerLayout(rules).draw(state, None))

    assert drawn("one") == drawn("two")


@on_every_profile
def test_a_game_that_is_given_up_ends_like_any_other(board):
    board.play(3, 4, 3)
    assert board.command(board.ann, "resign").status == 200
    assert (board.text, len(board.pieces())) == ("Ann gave up. Bob wins!", 3)
    assert board.offset(board.one("crown")) == (400, -580)
    board.command(board.ann, "resign")
    board.reset(board.ann)
    assert board.counted("completions") == [("ann-id", "ann-id"), ("bob-id", "bob-id")]
    assert ([each.follows for each in board.world.particles], len(board.results)) == ([board.bob.id], 1)


def test_a_claimed_game_says_who_stopped_and_isolates_their_name(lobby, time):
    lobby.bob = lobby.world.enter("שרה", "sara-id")
    lobby.seated().play(3, 4, 3)
    time.skip(CLAIM_SECONDS)
    assert lobby.command(lobby.ann, "claim").status == 200
    assert lobby.text == "\u200e\u2068שרה\u2069 stopped playing. Ann wins!"


def test_until_both_have_moved_it_counts_for_nothing(place, topia):
    topia.inventory.create("First Win")
    board = place(query="?badges=on").built().seated()
    board.play(3)
    board.command(board.bob, "resign")
    assert board.text == "Bob gave up. Ann wins!"
    assert (board.counted("completions"), board.results, board.toasts(board.ann)) == ([], [], [])


def test_reversi_shows_no_playable_squares_after_it(place):
    board = place(query="?game=reversi&size=6").built().seated()
    assert sum("playable" in each.top for each in board.assets) == 4
    board.command(board.ann, "resign")
    assert [sum(word in each.top for each in board.named("selector")) for word in ("playable", "disc")] == [
        0,
        4,
    ]


def test_checkers_shows_no_forced_jump_after_it(place):
    board = place(query="?game=checkers").built().seated()
    for visitor, path in ((board.ann, [11, 15]), (board.bob, [22, 18])):
        assert board.command(visitor, "move", move={"path": path}).status == 200
    assert board.named("hint")
    board.command(board.ann, "resign")
    assert not board.named("hint")
