"""`classroom=on`: one seat each, a line, a limit on pairs, and giving up in the menu."""

import pytest

from parlor import aws
from parlor.canvas import classroom
from parlor.canvas.setup import new_board, typed_options
from parlor.topia import trips
from tests.canvas.board import WIN
from tests.drawer.drawer import Drawer

CLASSROOM = "?classroom=on"
DAY = 24 * 3600


@pytest.fixture
def lobby(place):
    board = place(query=CLASSROOM).built()
    board.cat, board.dan, board.fay = (board.world.enter(n, f"{n.lower()}-id") for n in ("Cat", "Dan", "Fay"))
    return board


@pytest.fixture
def second(lobby, place):
    """Another classroom board in the same world."""
    return place(scene="scene-2", at=(4000, 2000), query=CLASSROOM).built()


def line_up(board, *children):
    for child in children:
        assert board.sit(child, 1).status == 409


def line_of(board):
    return [each.name for each in board.stored().board.line]


def give_up(board, loser, winner, column=0):
    """The shortest game that counts, and then an empty board."""
    assert board.sit(winner, 1).status == board.sit(loser, 2).status == 200
    for who in (winner, loser):
        assert board.press(who, column).status == 200
    assert board.command(loser, "resign").status == board.reset(loser).status == 200


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ({"Classroom": " ON "}, ("on", "on", "board")),
        ({"classroom": "on", "badges": "off", "rebuild": "scene", "standings": ""}, ("on", "off", "scene")),
        ({"classroom": "off"}, ("off", "off", "scene")),
    ],
)
def test_it_turns_on_three_options_unless_they_are_given(given, wanted):
    options = typed_options(new_board(given, "key", "seed", 0))
    assert (options["standings"], options["badges"], options["rebuild"]) == wanted


def test_it_needs_the_menu(place):
    board = place(query=f"{CLASSROOM}&menu=off")
    assert board.reset(board.admin).code == "bad_setup"


def test_a_child_has_one_seat_in_a_world(board, second, place):
    refused = second.sit(board.ann, 1)
    assert (refused.status, refused.code, line_of(second)) == (409, "seated_elsewhere", [])
    assert second.command(board.ann, "sit", seat=1).code == "seated_elsewhere"
    ordinary = place(scene="scene-3", at=(8000, 2000)).built()
    assert ordinary.sit(board.ann, 1).status == ordinary.sit(board.cat, 2).status == 200
    assert second.sit(board.cat, 1).status == 200
    elsewhere = place(world="annex", query=CLASSROOM).built()
    assert elsewhere.sit(elsewhere.ann, 1).status == 200


def test_a_guest_has_one_seat_too_whatever_the_games(lobby, place):
    guest, secret = (
        lobby.world.enter("Gus", None),
        place(scene="2", query=f"{CLASSROOM}&game=battleship").built(),
    )
    assert (secret.sit(guest, 1).status, lobby.sit(guest, 1).code) == (200, "seated_elsewhere")


@pytest.mark.parametrize(("moves", "wait"), [(WIN, 0), ((3,), 300)])
def test_a_seat_at_a_finished_or_idle_board_does_not_count(board, second, moves, wait):
    board.play(*moves)
    board.clock.skip(wait)
    assert second.sit(board.ann, 1).status == 200


def test_a_rematch_is_checked_like_a_seat_for_both_players(board, second):
    board.play(*WIN)
    second.sit(board.ann, 1)
    assert board.sit(board.ann, 1).code == board.command(board.bob, "rematch").code == "seated_elsewhere"
    assert board.sit(board.bob, 2).said == (409, "The other player has a seat at another board.")


def test_a_board_that_cannot_be_read_holds_nobody(board, second):
    board.table.set(board.stored().key, {"board": "{"}, expect={"format": 3})
    assert second.sit(board.ann, 1).status == 200


def test_a_taken_seat_gives_a_place_in_line_once(board):
    line_up(board, board.cat, board.dan, board.cat, board.fay)
    assert board.told(board.cat) == ("You are number 1 in line", "Player 1 already selected.")
    assert board.told(board.fay)[0] == "You are number 3 in line"
    assert board.help.endswith(" In line: Cat, Dan and 1 more.")
    assert (board.sit(board.ann, 2).code, line_of(board)) == ("already_seated", ["Cat", "Dan", "Fay"])


def test_nobody_waits_beside_a_free_seat(lobby):
    lobby.sit(lobby.ann, 1)
    assert (lobby.sit(lobby.cat, 1).code, line_of(lobby)) == ("seat_taken", [])
    assert (lobby.told(lobby.cat)[0], lobby.sit(lobby.bob, 2).status) == ("Click the other seat", 200)


def test_a_full_line_says_so(board, monkeypatch):
    monkeypatch.setattr(classroom, "MOST_IN_LINE", 1)
    line_up(board, board.cat, board.dan)
    assert (line_of(board), board.told(board.dan)[0]) == (["Cat"], "The line is full")


@pytest.mark.parametrize("ending", ["win", "resign", "reset", "admin", "stand"])
def test_the_first_two_in_line_get_the_seats(board, ending):
    line_up(board, board.cat, board.dan, board.fay)
    board.play(*(WIN if ending in ("win", "stand") else WIN[:1]))
    if ending in ("resign", "stand"):
        assert board.command(board.ann, ending).status == 200
    elif ending != "win":
        assert board.reset(board.admin if ending == "admin" else board.ann).status == 200
    assert (board.help, board.named("rematchText")) == (
        "Next: Cat and Dan. Click a seat within 30 seconds.",
        [],
    )
    assert board.told(board.cat)[0] == board.told(board.dan)[0] == "Your turn to play Connect 4"
    assert board.sit(board.ann, 1).code == ("no_rematch" if ending in ("win", "resign") else "seat_reserved")
    assert board.sit(board.fay, 2).code == "seat_reserved"

    assert board.sit(board.dan, 1).status == 200
    assert (board.labels, board.pieces()) == (("Dan", "Player Two"), {})
    assert board.sit(board.dan, "bot").code == board.sit(board.fay, 2).code == "seat_reserved"
    assert (board.sit(board.cat, 1).code, board.told(board.cat)[0]) == ("seat_taken", "Click the other seat")
    assert (board.sit(board.cat, 2).status, line_of(board)[0]) == (200, "Fay")


def test_one_in_line_keeps_one_seat(board):
    line_up(board, board.cat)
    board.reset(board.ann)
    assert (board.sit(board.ann, 1).status, board.sit(board.bob, 2).code) == (200, "seat_reserved")
    assert board.sit(board.cat, 2).status == 200


@pytest.mark.parametrize("quit_by", ["reset", "resign"])
def test_a_pair_cannot_get_the_board_back_by_quitting_on_a_child_who_waited(board, quit_by):
    line_up(board, board.cat)
    board.play(*WIN)
    assert board.sit(board.cat, 1).status == board.sit(board.ann, 2).status == 200
    assert (
        board.reset(board.ann) if quit_by == "reset" else board.command(board.ann, "resign")
    ).status == 200
    assert (board.help[:10], board.told(board.cat)[0]) == ("Next: Cat.", "Your turn to play Connect 4")
    assert (board.sit(board.ann, 1).status, board.sit(board.bob, 2).code) == (200, "seat_reserved")
    assert (board.sit(board.cat, 2).status, len(board.results)) == (200, 1)


def test_a_seat_shows_the_wins_at_other_boards(board, second):
    board.play(*WIN)
    second.sit(board.cat, 1)
    assert second.one("standings").text == "Top five\n1. Ann: 1 win"


@pytest.mark.parametrize("is_in_drawer", [False, True])
def test_joining_the_line_and_calling_it_take_two_round_trips(place, is_in_drawer):
    board = place(query=f"{CLASSROOM}&badges=off").built().seated()
    board.play(*WIN[:-1])
    assert (board.sit(board.eve, 1).status, trips.serial.get()) == (409, 2)
    won = board.command(board.ann, "move", move={"column": 0}) if is_in_drawer else board.press(board.ann, 0)
    assert (won.status, trips.serial.get(), board.help[:10]) == (200, 2, "Next: Eve.")


def test_whoever_comes_to_a_finished_game_is_next(board):
    board.play(*WIN)
    assert board.sit(board.cat, 2).code == "seat_taken"
    assert board.told(board.cat)[0] == "You are number 1 in line. Click a seat now"
    assert (board.sit(board.cat, 2).status, board.labels, len(board.results)) == (
        200,
        ("Player One", "Cat"),
        1,
    )


def test_after_thirty_seconds_the_next_are_called_and_then_anyone_may_sit(board):
    line_up(board, board.cat, board.dan, board.fay, board.eve)
    board.reset(board.ann)
    board.clock.skip(27)
    assert board.sit(board.fay, 1).code == "seat_reserved"
    board.clock.skip(2)
    assert board.sit(board.fay, 1).status == 200
    assert (board.help[:10], board.told(board.eve)[0]) == ("Next: Eve.", "Your turn to play Connect 4")
    board.clock.skip(30)
    assert (board.sit(board.ann, 2).status, line_of(board)) == (200, [])


def test_a_child_who_is_late_still_sits_if_nobody_else_has_clicked(board):
    line_up(board, board.cat)
    board.play(*WIN)
    board.clock.skip(40)
    assert board.sit(board.cat, 1).status == 200


def test_a_line_from_the_last_lesson_holds_nobody_up(board):
    line_up(board, board.cat, board.dan, board.fay, board.eve)
    board.reset(board.ann)
    board.clock.skip(330)
    assert (board.sit(board.ann, 1).status, line_of(board)) == (200, [])


def test_who_has_left_or_sits_elsewhere_loses_their_place_and_who_refreshed_does_not(board, second):
    line_up(board, board.cat, board.dan, board.fay, board.eve)
    board.world.leave(board.cat)
    second.sit(board.dan, 1)
    board.world.leave(board.fay)
    fay = board.world.enter("Fay", "fay-id")
    board.play(*WIN)
    assert (board.help[:18], board.told(fay)[0]) == ("Next: Fay and Eve.", "Your turn to play Connect 4")


def test_a_newcomer_who_joins_during_anothers_click_keeps_their_place(board):
    line_up(board, board.cat)
    board.topia.on(
        "visitors", lambda _: line_up(board, board.world.enter("Gus", "gus-id")), after_effect=True
    )
    board.play(*WIN)
    assert line_of(board) == ["Cat", "Gus"]


def test_the_line_stands_while_topia_does_not_say_who_is_here(board):
    line_up(board, board.cat)
    board.topia.fail("visitors", times=None)
    board.play(*WIN)
    assert (board.text, line_of(board)) == ("Ann wins!", ["Cat"])


def test_the_drawer_shows_the_line_and_joins_it(board):
    cat, dan = Drawer(board, board.cat), Drawer(board, board.dan)
    view = cat.post("sit", seat=1).body["view"]
    assert (view["line"], view["freeSeats"]) == ([{"name": "Cat", "isYou": True, "keptMs": None}], [])
    board.play(*WIN)
    assert (cat.view["freeSeats"], dan.view["freeSeats"], dan.view["canRematch"]) == ([1, 2], [], False)
    assert 28_000 < dan.view["line"][0]["keptMs"] <= 30_000
    assert "cat-id" not in str(dan.view)
    assert cat.do("sit", seat=2)["line"] == []


def test_only_three_games_a_day_count_between_the_same_two(lobby, place):
    other_game = place(scene="2", query=f"{CLASSROOM}&game=connect-4&size=6x5").built()
    for board in (lobby, lobby, other_game):
        give_up(board, lobby.bob, lobby.ann)
    assert lobby.told(lobby.bob)[0] == "Your next game together will not count"
    give_up(lobby, lobby.ann, lobby.bob)
    assert lobby.told(lobby.ann)[0] == lobby.told(lobby.bob)[0] == "That game does not count"
    assert (len(lobby.results), lobby.standings) == (4, {"Ann": (3, 0, 0), "Bob": (0, 3, 0)})
    give_up(lobby, lobby.cat, lobby.ann)
    lobby.clock.skip(DAY - 20)
    give_up(lobby, lobby.bob, lobby.ann)
    assert lobby.standings["Ann"] == (5, 0, 0)


def test_all_guests_are_one_opponent(lobby):
    for number in range(4):
        give_up(lobby, lobby.world.enter(f"Guest {number}", None), lobby.ann)
    assert (len(lobby.results), lobby.standings) == (4, {"Ann": (3, 0, 0)})


@pytest.mark.parametrize("wait", [0, 120])
def test_a_players_reset_opens_their_drawer_once_both_have_moved(board, wait):
    board.play(3, 3)
    board.clock.skip(wait)
    refused = board.reset(board.bob)
    assert (refused.status, refused.code, trips.serial.get()) == (409, "use_menu", 2)
    assert (len(board.pieces()), board.results) == (2, [])
    assert (len(board.world.drawers_for(board.bob)), board.world.drawers_for(board.ann)) == (1, [])


@pytest.mark.parametrize("refused", [{}, {"webhooks": 501}])
@pytest.mark.parametrize("query", ["", "?classroom=off&standings=on", "?nonsense"])
def test_a_child_cannot_turn_it_off_with_a_query_of_their_own(board, query, refused):
    board.topia.refused = refused
    assert board.send(f"reset{query}", board.ann).status == 200
    assert board.stored().board.is_classroom


@pytest.mark.parametrize(("refused", "is_taken"), [({}, True), ({"webhooks": 501}, False)])
def test_a_changed_url_needs_topias_word_or_an_admins_reset(board, refused, is_taken):
    board.topia.refused = refused
    board.configure("?game=tic-tac-toe")
    board.reset(board.ann)
    assert board.stored().board.is_classroom != is_taken
    board.reset(board.admin)
    assert board.stored().board.match.game_id == "tic-tac-toe"


def test_a_move_costs_what_it_does_anywhere_and_a_seat_one_more_read(place):
    def cost(click, *arguments):
        reads.clear()
        return sorted(board.calls_of(click, *arguments)), reads.copy(), trips.serial.get()

    reads, costs = [], []
    aws.dynamodb().meta.events.register("before-call.dynamodb", lambda model, **_: reads.append(model.name))
    for world, query in (("a", ""), ("b", CLASSROOM)):
        board = place(world=world, query=query).built()
        board.sit(board.ann, 1)
        seat = cost(board.sit, board.bob, 2)
        board.play(3, 3, 3)
        board.sit(board.eve, 1)
        costs.append((seat, cost(board.play, 3)))
    (usual_seat, usual_move), (seat, move) = costs
    assert move == usual_move
    assert (seat[0], len(seat[1]), seat[2]) == (usual_seat[0], len(usual_seat[1]) + 1, 2)
    board.command(board.ann, "resign")
    assert cost(board.sit, board.eve, 1)[2] == 2
