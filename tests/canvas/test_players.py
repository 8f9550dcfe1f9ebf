"""What people who play for the first time do, and what the canvas tells them."""

from functools import partial

import pytest

from tests.canvas.board import WIN, on_simulated_time

LONG = "Maximiliana Bartholomew-Featherstonehaugh"
FAMILY = "👨‍👩‍👧"


def seat(lobby, first, second="Bob"):
    lobby.ann, lobby.bob = lobby.world.enter(first, "ann-id"), lobby.world.enter(second, "bob-id")
    return lobby.seated()


@pytest.mark.parametrize("query", ["checkers", "dots-and-boxes&size=3x3", "reversi&size=6"])
def test_the_status_names_the_opener_where_only_one_may_open(place, query):
    assert place(query=f"?game={query}").built().seated().text == "It's Ann's turn"


@pytest.mark.parametrize(
    ("name", "label", "in_status"),
    [
        (LONG, "Maximiliana…", "Maximiliana Bartholomew-…"),
        ("寿限無寿限無五劫の擦り切れ海砂利水魚", "寿限無寿限無…", "寿限無寿限無五劫の擦り切…"),
        ("Kim" + FAMILY * 11, "Kim" + FAMILY * 4 + "…", "Kim" + FAMILY * 10 + "…"),
        ("e\u0301" * 13, "e\u0301" * 12 + "…", "e\u0301" * 13),
        ("Two\nlines\u202e", "Two lines", "Two lines"),
        ("שרה כהן", "שרה כהן", "\u2068שרה כהן\u2069"),
    ],
    ids=["long", "japanese", "emoji", "accents", "controls", "hebrew"],
)
def test_a_name_is_fitted_to_the_label_and_to_the_sentence_and_stored_whole(lobby, name, label, in_status):
    board = seat(lobby, name)
    board.press(board.bob, 3)
    assert (board.labels[0], board.text) == (label, f"It's {in_status}'s turn")
    assert board.press(board.bob, 4).said == (409, board.text)
    assert board.stored().board.match.player(1).name == name


def test_a_name_that_runs_from_right_to_left_wins_in_an_english_sentence(lobby):
    seat(lobby, "שרה כהן").play(*WIN)
    assert lobby.text == "\u200e\u2068שרה כהן\u2069 wins!"


@pytest.mark.parametrize(("first", "second"), [("Ben", "Ben"), ("ben", "BEN\u200b "), (LONG, f"{LONG} II")])
def test_the_status_tells_two_players_of_one_name_apart(lobby, first, second):
    seat(lobby, first, second).play(3)
    assert lobby.text.endswith(" (player 2)'s turn")
    lobby.play(3)
    assert lobby.text.endswith(" (player 1)'s turn")


@pytest.mark.parametrize("moves", [(), (3,)], ids=["accepted", "refused"])
def test_a_new_name_shows_at_the_players_next_click(board, moves):
    board.play(*moves)
    board.press(board.world.enter("Annie", "ann-id"), 4)
    assert board.labels == ("Annie", "Bob")
    board.press(board.bob, 5)
    assert board.text == "It's Annie's turn"


def test_a_reply_without_a_name_is_no_new_name(board):
    board.press(board.world.enter("", "ann-id"), 3)
    assert board.labels == ("Ann", "Bob")


@on_simulated_time
@pytest.mark.parametrize(("apart", "codes"), [(0.2, [None, "in_progress"]), (0.6, [None, None])])
def test_a_double_click_against_the_bot_is_one_move(lobby, time, apart, codes):
    lobby.sit(lobby.ann, 1)
    lobby.sit(lobby.ann, "bot")
    lobby.pause = 0
    replies = time.staggered(apart, *[partial(lobby.press, lobby.ann, 0)] * 2)
    assert [reply.body.get("code") for reply in replies] == codes
    assert len(lobby.pieces()) == 2 * codes.count(None)


@on_simulated_time
def test_a_double_click_is_known_though_its_second_half_waits_for_a_cold_start(
    lobby, time, stack, monkeypatch
):
    lobby.sit(lobby.ann, 1)
    lobby.sit(lobby.ann, "bot")
    lobby.play(0)
    invoke = stack.functions["click"].invoke
    monkeypatch.setattr(stack.functions["click"], "invoke", lambda event: time.sleep(1) or invoke(event))
    lobby.pause = 0.2
    assert lobby.press(lobby.ann, 0).body["code"] == "in_progress"


@on_simulated_time
def test_a_double_click_on_a_checker_leaves_it_in_hand(place):
    board = place(query="?game=checkers").built().seated()
    board.pause = 0.2
    assert [board.press(board.ann, 10).status for _ in range(2)] == [200, 409]
    assert len(board.named("hint")) == 1


@on_simulated_time
def test_quick_players_may_stack_one_column(board):
    board.pause = 0.1
    board.play(3, 3, 3, 3)
    assert len(board.pieces()) == 4


def test_picking_a_checker_up_does_not_hold_the_board(place, time):
    board = place(query="?game=checkers").built().seated()
    for _ in range(2):
        time.skip(160)
        assert board.press(board.ann, 10).status == 200
    assert board.reset(board.eve).status == 200


def test_a_finished_game_says_how_to_start_a_rematch(board):
    board.play(*WIN)
    hint = board.one("rematchText")
    assert (hint.text, board.offset(hint), board.text) == (
        "For a rematch, click your piece beside the board",
        (0, -725),
        "Ann wins!",
    )
    board.sit(board.bob, 2)
    assert not board.named("rematchText")


def test_the_bots_button_is_blank_while_both_seats_are_taken(lobby):
    button = lobby.one("botButton")
    assert (lobby.seated().one("botButton") is button, button.top.endswith("/blank.png")) == (True, True)
    lobby.reset(lobby.ann)
    assert (button.top.endswith("/bot.png"), len(button.webhooks)) == (True, 1)


def test_text_is_light_for_a_dark_floor_from_the_next_reset_on(board):
    def colors():
        return [asset.text_color for asset in board.assets if asset.text]

    board.configure("?Text=Light")
    assert colors() == [""] * 4
    board.reset(board.ann)
    board.seated().play(*WIN)
    assert colors() == ["#ffffff"] * 5
    board.configure("")
    board.reset(board.ann)
    assert colors() == [""] * 4


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200b", "\xad", "\u2800", " \u0301\ufe0f\u200d\uffa0"], ids=ascii
)
def test_a_name_that_draws_nothing_is_a_guests(lobby, name):
    board = seat(lobby, name)
    board.press(board.bob, 3)
    assert (board.labels[0], board.text) == ("Guest", "It's Guest's turn")


@pytest.mark.parametrize("between", ["", "\u200d", "\u2060"], ids=ascii)
def test_a_tower_of_accents_is_cut_down(lobby, between):
    assert seat(lobby, "Z" + f"\u0301{between}" * 120).labels[0].count("\u0301") == 4


@pytest.mark.parametrize("name", ["Nguye\u0302\u0303n", "လျှို့", "น้ำผึ้ง", "1\ufe0f\u20e3"], ids=ascii)
def test_the_marks_that_a_script_needs_stay(lobby, name):
    assert seat(lobby, name).labels[0] == name
