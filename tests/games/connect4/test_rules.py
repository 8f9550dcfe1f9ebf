from collections import Counter
from dataclasses import replace

import pytest

from parlor.games import DRAW, PLAYING, IllegalMove, OffBoard, won
from parlor.games.connect4 import GAME
from parlor.games.connect4.rules import MOVE_CAP
from tests.games.connect4.playing import VARIANTS, after, legal, move, play, random_game

FULL_BOARD = "3 3 0 2 5 4 5 6 4 2 2 3 3 5 5 2 2 4 3 3 1 1 2 1 5 5 0 4 0 4 4 6 6 6 6 0 1 0 6 0 1 1"


def counts(depth):
    """For each ply: how many positions there are, and how many sequences of moves reach them."""
    states, ways = {(): play()}, Counter({(): 1})
    for _ in range(depth):
        reached, onward = {}, Counter()
        for stacks, state in states.items():
            for child in (after(state, chosen) for chosen in legal(state)):
                reached[child.stacks] = child
                onward[child.stacks] += ways[stacks]
        states, ways = reached, onward
        yield len(states), ways.total()


@pytest.mark.slow
def test_the_counts_of_positions_and_games_are_the_published_ones():
    positions, sequences = zip(*counts(7), strict=True)
    assert positions == (7, 49, 238, 1120, 4263, 16422, 54859)  # OEIS A212693
    assert sequences == (7, 49, 343, 2401, 16807, 117649, 823536)  # OpenSpiel 2.0.2


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("0 0 1 1 2 2 3", [[5, 0], [5, 1], [5, 2], [5, 3]]),
        ("6 0 6 0 6 0 6", [[2, 6], [3, 6], [4, 6], [5, 6]]),
        ("0 1 1 2 3 2 2 3 3 6 3", [[2, 3], [3, 2], [4, 1], [5, 0]]),
        ("6 5 5 4 3 4 4 3 3 0 3", [[2, 3], [3, 4], [4, 5], [5, 6]]),
        ("0 0 1 1 3 3 4 4 2", [[5, 0], [5, 1], [5, 2], [5, 3], [5, 4]]),
    ],
)
def test_four_in_any_direction_win_and_the_whole_line_is_shown(moves, line):
    state = play(moves)
    assert state.status == won(1)
    assert GAME.redact_for(state, None)["line"] == line


@pytest.mark.parametrize(
    ("moves", "status"),
    [
        ("3 4 1 0 2 6 6 6 4 5 3 6 2 3 3 4 2 2 4 6 0 5 2 1 1 2 1 4 6 4 1 1 0 0 5 0 0 5 5 5 3", won(1)),
        ("6 2 2 5 4 0 4 6 4 4 0 0 6 1 1 5 4 5 4 2 3 1 5 5 2 1 6 2 0 6 2 1 1 6 0 5 0 3 3 3 3 3", won(2)),
        (FULL_BOARD[:-2], PLAYING),
        (FULL_BOARD, DRAW),
    ],
)
def test_a_draw_needs_all_42_discs_and_the_last_two_can_win(moves, status):
    assert play(moves).status == status


@pytest.mark.parametrize(
    ("moves", "mode", "error", "reason"),
    [
        ("7", "classic", OffBoard, "off the board"),
        ("p-1", "pop-out", OffBoard, "off the board"),
        ("0 0 0 0 0 0 0", "classic", IllegalMove, "column is full"),
        ("0 1 p0", "classic", IllegalMove, "only in Pop Out"),
        ("0 p0", "pop-out", IllegalMove, "only your own"),
        ("p0", "pop-out", IllegalMove, "only your own"),
    ],
)
def test_a_refused_move_says_why(moves, mode, error, reason):
    with pytest.raises(error, match=reason):
        play(moves, mode=mode)


def test_a_pop_lets_the_column_fall():
    view = GAME.redact_for(play("0 0 p0", mode="pop-out", size="6x5"), 2)
    assert view["board"] == [[0] * 6] * 4 + [[2, 0, 0, 0, 0, 0]]
    assert view["last"] == {"column": 0, "pop": True}
    assert view["legal"] == [*({"column": column} for column in range(6)), {"column": 0, "pop": True}]


def test_a_pop_that_makes_four_for_the_opponent_loses():
    assert play("6 5 3 3 6 0 6 1 5 2 p3", mode="pop-out").status == won(2)


def test_a_pop_that_makes_four_for_both_wins():
    state = play("3 0 0 1 1 2 2 3 3 6 p3", mode="pop-out")
    assert GAME.redact_for(state, None)["board"][4:] == [[1, 1, 1, 1, 0, 0, 0], [2, 2, 2, 2, 0, 0, 2]]
    assert state.status == won(1)
    assert state.line == {(column, 1) for column in range(4)}


def test_a_full_board_plays_on_in_pop_out():
    state = play(FULL_BOARD, mode="pop-out")
    assert state.status == PLAYING
    assert legal(state) == [move("p0"), move("p1"), move("p3"), move("p5")]


def test_the_third_time_that_a_position_comes_up_is_a_draw():
    assert play("0 1 p0 p1 0 1 p0", mode="pop-out").status == PLAYING
    assert play("0 1 p0 p1 0 1 p0 p1", mode="pop-out").status == DRAW


def test_a_game_that_reaches_the_cap_is_a_draw():
    state = play("0 1", mode="pop-out")
    nearly = after(replace(state, history=state.history[:1] * (MOVE_CAP - 2)), move("2"))
    assert nearly.status == PLAYING
    assert after(nearly, move("3")).status == DRAW


@pytest.mark.parametrize(("size", "mode"), VARIANTS)
def test_a_game_is_won_exactly_when_the_board_holds_a_four(size, mode):
    for state in (state for seed in range(10) for state in random_game(seed, size=size, mode=mode)):
        discs = {(x, y): seat for x, stack in enumerate(state.stacks) for y, seat in enumerate(stack)}
        fours = {
            seat
            for (x, y), seat in discs.items()
            for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
            if all(discs.get((x + n * across, y + n * up)) == seat for n in range(4))
        }
        assert state.status.winner in (fours or {None})
