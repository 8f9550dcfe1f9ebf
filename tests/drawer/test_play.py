"""One match, played on the canvas and in the drawer."""

import pytest

from tests.canvas.board import WIN, on_every_profile, on_simulated_time
from tests.drawer.drawer import Drawer, drawers
from tests.web.people import discs
from tests.web.test_secrecy import fleet

STALE = (409, "stale_version")


@on_every_profile
def test_one_plays_on_the_floor_and_the_other_in_the_drawer(lobby):
    ann, _, eve = drawers(lobby)
    assert (ann.opened["isAdmin"], ann.view["status"], ann.view["players"]) == (False, "waiting", [None] * 2)
    ann.do("sit", seat=1)
    lobby.sit(lobby.bob, 2)
    for column in WIN:
        if column:
            assert lobby.press(lobby.bob, column).status == 200
        else:
            view = ann.do("move", move={"column": column}, version=ann.view["version"])
    assert (view["winner"], view["series"]["wins"], discs(eve.view), eve.view["seat"]) == (1, [1, 0], 7, 0)
    assert (lobby.text, len(lobby.pieces()), len(lobby.results)) == ("Ann wins!", 7, 1)
    lobby.assert_whole()


def test_either_player_may_open_the_first_game(board):
    ann, bob, eve = drawers(board)
    assert [(each.view["turn"], each.view["canMove"]) for each in (ann, bob, eve)] == [
        (None, True),
        (None, True),
        (None, False),
    ]
    assert bob.do("move", move={"column": 3})["turn"] == 1
    assert board.pieces() == {(3, 0): 2}


def test_the_bot_takes_the_other_seat_and_a_resent_move_counts_once(lobby):
    ann = Drawer(lobby, lobby.ann)
    assert ann.refusal("sit", bot=True) == (409, "unknown_player")
    assert ann.do("sit", seat=2) == ann.do("sit", seat=2)
    assert ann.refusal("sit", seat=1) == (409, "already_seated")
    view = ann.do("sit", bot=True)
    assert (view["players"][0]["bot"], ann.do("sit", bot=True)["version"]) == ("medium", view["version"])
    moved = ann.do("move", move={"column": 0}, version=view["version"])
    again = ann.post("move", move={"column": 0}, version=view["version"])
    assert ((again.status, again.body["code"]), again.body["view"]) == (STALE, moved)


def test_a_refusal_has_a_rooms_code_and_view_and_no_toast(board):
    board.play(3)
    ann, bob, eve = drawers(board)
    refused = [
        ann.post("move", move={"column": 0}),
        bob.post("move", move={"column": 9}),
        eve.post("move", move={"column": 0}),
        eve.post("sit", seat=1),
        bob.post("rematch"),
        bob.post("stand"),
        ann.post("claim"),
    ]
    codes = [
        "not_your_turn",
        "bad_cell",
        "unknown_player",
        "match_full",
        *["illegal_move"] * 2,
        "too_soon",
    ]
    assert [(each.status, each.body["code"], discs(each.body["view"])) for each in refused] == [
        (409, code, 1) for code in codes
    ]
    assert board.world.toasts == []


@pytest.mark.parametrize(
    ("route", "fields", "words"),
    [
        ("sit", {}, "either"),
        ("sit", {"seat": 1, "bot": True}, "either"),
        ("sit", {"seat": 3}, '"seat"'),
        ("sit", {"bot": "yes"}, '"bot"'),
        ("resign", {"version": "1"}, '"version"'),
        ("open", {"urlSlug": "undefined"}, "missing urlSlug"),
        ("move", {"visitorId": "x"}, "visitorId"),
    ],
)
def test_bad_input_is_named_before_topia_is_asked(lobby, topia, route, fields, words):
    ann = Drawer(lobby, lobby.ann)
    topia.calls.clear()
    reply = ann.post(route, **fields)
    assert (reply.status, words in reply.body["message"], list(topia.calls)) == (400, True, [])


def test_only_what_makes_a_rooms_version_stale_does_so(place):
    board = place(query="?game=checkers").built().seated()
    ann = Drawer(board, board.ann)
    view = ann.view
    move = view["state"]["legal"][0]
    assert any(board.press(board.ann, button).status == 200 for button in range(32))  # Picks a piece up.
    assert ann.view["version"] > view["version"]
    assert ann.do("move", move=move, version=view["version"])["turn"] == 2
    assert board.stored().board.held == ()


def test_a_move_that_races_a_click_is_judged_like_two_clicks(lobby):
    ann = Drawer(lobby, lobby.ann)
    ann.do("sit", seat=1)
    ann.do("sit", bot=True)
    replies = lobby.at_once((lambda: ann.post("move", move={"column": 0}),), (lobby.press, lobby.ann, 6))
    assert (sorted(reply.status for reply in replies), len(lobby.pieces())) == ([200, 409], 2)


def test_two_fleets_that_are_placed_at_once_both_count_and_stay_secret(place, log):
    board = place(query="?game=battleship").built().seated()
    ann, bob, eve = drawers(board)
    before = board.looks()
    replies = board.at_once(
        *((lambda each=each: each.post("move", move={"fleet": fleet(True)}),) for each in (ann, bob))
    )
    assert ([reply.status for reply in replies], ann.view["turn"]) == ([200, 200], 1)
    match = board.stored().board.match
    onlookers = (eve.view, Drawer(board, board.admin).view)
    assert [view["state"] for view in onlookers] == [match.shown_to(None)] * 2 != [ann.view["state"]] * 2
    assert (len(board.looks()), match.seed in f"{log()}{ann.view}{board.looks()}") == (len(before), False)


@pytest.mark.parametrize("route", ["resign", "claim"])
@pytest.mark.parametrize("moves", [1, 3])
def test_a_forfeit_ends_on_the_canvas_and_counts_once_both_have_moved(place, time, route, moves):
    board = place(query="?standings=on").built().seated()
    board.play(*WIN[:moves])
    ann, bob, _ = drawers(board)
    time.skip(120)
    caller, counts = bob if route == "resign" else ann, moves > 1
    view = caller.do(route)
    assert caller.refusal(route) == (409, "not_playing")
    assert (view["winner"], view["counts"], view["series"]["wins"]) == (1, counts, [counts, 0])
    assert (len(board.pieces()), len(board.named("crown"))) == (moves, 1)
    assert ("gave up" if route == "resign" else "stopped playing") in board.text
    board.reset(board.eve)
    assert (len(board.results), len(board.counted("completions"))) == (counts, 2 * counts)
    assert board.standings == ({"Ann": (1, 0, 0), "Bob": (0, 1, 0)} if counts else {})


def test_im_here_holds_off_a_claim_twice(board, time):
    board.play(0, 1)
    ann, bob, _ = drawers(board)
    for _ in range(2):
        time.skip(100)
        seen = ann.view["version"]
        assert ann.do("here", version=seen)["version"] == ann.do("here", version=seen)["version"]
        assert bob.refusal("claim") == (409, "too_soon")
    assert ann.refusal("here") == (409, "no_more_time")
    time.skip(120)
    assert (bob.view["claimInMs"], bob.do("claim")["ending"]) == (0, "abandoned")


def test_a_rematch_counts_once_and_keeps_to_the_boards_limit(place):
    board = place(query="?rematches=1").built().seated()
    board.play(*WIN)
    ann, bob, _ = drawers(board)
    seen = ann.view["version"]
    assert ann.do("sit", seat=1)["status"] == "won"
    views = [each.do("rematch", version=seen) for each in (ann, bob, ann)]
    assert {(view["round"], view["turn"], view["previous"]["winner"]) for view in views} == {(1, 2, 1)}
    assert (board.pieces(), bob.do("resign")["canRematch"]) == ({}, False)
    assert bob.refusal("rematch") == (409, "no_rematch")


def test_standing_up_frees_a_seat_before_a_game_or_after_it(lobby):
    ann, bob, eve = drawers(lobby)
    ann.do("sit", seat=1)
    assert (ann.do("stand")["seat"], lobby.labels) == (0, ("Player One", "Player Two"))
    lobby.seated().play(*WIN)
    seen = bob.view["version"]
    view = ann.do("stand")
    assert (view["series"]["wins"], view["previous"], lobby.pieces()) == ([0, 0], None, {})
    assert (lobby.labels, len(lobby.results)) == (("Player One", "Bob"), 1)
    assert eve.do("sit", seat=1)["status"] == "playing"
    assert bob.refusal("resign", version=seen) == STALE


def test_the_bot_leaves_with_its_opponent(lobby):
    ann = Drawer(lobby, lobby.ann)
    for route, fields in (("sit", {"seat": 1}), ("sit", {"bot": True}), ("resign", {})):
        ann.do(route, **fields)
    assert ann.do("stand")["players"] == [None, None]


def test_an_open_drawer_follows_a_reset_to_another_game(board):
    board.play(*WIN)
    ann = Drawer(board, board.ann)
    before = ann.view
    board.configure("?game=word-duel")
    board.reset(board.bob)
    view = ann.do("sit", seat=2)
    assert (view["game"], view["playsOnCanvas"], view["previous"]) == ("word-duel", False, None)
    assert view["round"] > before["round"]


@on_simulated_time
def test_opening_takes_one_round_trip_and_a_move_two(board, log, topia):
    board.play(0, 1)
    topia.latency = 0.1
    Drawer(board, board.ann).do("move", move={"column": 3})
    assert [line["round_trips"] for line in log("request")] == [1, 2]


def test_nobody_chooses_a_seat_by_the_dice_that_it_would_get(place):
    board = place(query="?game=dice-duel").built()
    board.sit(board.ann, 1)
    waiting = board.stored().board.match.seed
    board.sit(board.bob, 2)
    assert board.stored().board.match.seed != waiting


def test_nobody_is_on_the_clock_while_either_may_open(board, time):
    ann, bob, _ = drawers(board)
    time.skip(120)
    for each in (ann, bob):
        assert (each.view["claimInMs"], each.view["timeLeftMs"]) == (None, None)
        assert each.refusal("claim") == (409, "too_soon")


def test_giving_up_at_once_gains_neither_new_dice_nor_a_hold_on_the_others_drawer(place):
    board = place(query="?game=dice-duel").built().seated()
    ann = Drawer(board, board.ann)
    for _ in range(2):
        ann.do("resign")
        assert ann.do("rematch")["turn"] == 2
    assert len(board.world.drawers_for(board.bob)) == 1
