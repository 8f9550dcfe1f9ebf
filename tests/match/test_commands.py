"""What each command makes of a match, whichever adapter gives it."""

from copy import copy
from random import Random

import pytest

from parlor.errors import Conflict
from parlor.games import GAMES
from parlor.match import Match, Player
from parlor.match.commands import (
    Claim,
    FreeSeat,
    Here,
    Leave,
    Move,
    Rejoin,
    Rematch,
    Rename,
    Reset,
    Resign,
    Restart,
    SeatBot,
    Sit,
    apply,
)
from parlor.match.events import Cleared, Finished, Moved, Restarted, Seated, Started

ANN, BOB, EVE = (Player(name.lower(), name) for name in ("Ann", "Bob", "Eve"))
WIN = (0, 1, 0, 1, 0, 1, 0)


def played(*columns):
    """Ann sits at second 10 and Bob at 20, and then they move once a second."""
    match = apply(Match.new("connect-4", {}, "seed"), Sit(1), ANN, 10).match
    match = apply(match, Sit(2), BOB, 20).match
    for ply, column in enumerate(columns):
        match = apply(match, Move({"column": column}), (ANN, BOB)[ply % 2], 21 + ply).match
    return match


def refusal(match, command, actor, now=1000):
    with pytest.raises(Conflict) as refused:
        apply(match, command, actor, now)
    return refused.value.code


def test_a_match_begins_when_its_second_seat_is_taken():
    waiting, events = apply(Match.new("connect-4", {}, "seed"), Sit(2), BOB, 10)
    assert (waiting.began_at, events) == (None, (Seated(2),))
    full, events = apply(waiting, Sit(1), ANN, 20)
    assert (full.began_at, full.moved_at, events) == (20, None, (Seated(1), Started()))


def test_the_bots_moves_are_events_too():
    waiting = apply(Match.new("connect-4", {}, "seed"), Sit(2), BOB, 10).match
    match, events = apply(waiting, SeatBot("easy"), BOB, 20)
    assert (events, match.moved_at) == ((Started(), Moved(1)), 20)
    assert apply(match, Move({"column": 3}), BOB, 30).events == (Moved(2), Moved(1))


def test_a_winning_move_finishes_the_match():
    match, events = apply(played(*WIN[:-1]), Move({"column": 0}), ANN, 99)
    assert (match.outcome.ending, match.moved_at, events) == (
        "rules",
        99,
        (Moved(1), Finished(match, match.outcome)),
    )


def test_resigning_gives_the_game_to_the_opponent():
    match, events = apply(played(3), Resign(), ANN, 30)
    assert (match.outcome.ending, match.status.winner, match.turn) == ("resigned", 2, None)
    assert events == (Finished(match, match.outcome),)
    assert refusal(match, Move({"column": 3}), BOB) == refusal(match, Resign(), BOB) == "not_playing"


def test_a_game_is_claimed_only_once_it_has_waited_on_the_opponent():
    match = played(3)
    assert refusal(match, Claim(60), ANN, now=80) == refusal(match, Claim(60), BOB) == "too_soon"
    claimed = apply(match, Claim(60), ANN, 81).match
    assert (claimed.outcome.ending, claimed.status.winner) == ("abandoned", 1)


def test_a_rematch_changes_the_opener_and_a_restart_in_mid_game_does_not():
    again, events = apply(played(*WIN), Rematch("next"), ANN, 50)
    assert (again.turn, again.seed, again.began_at, again.moved_at) == (2, "next", 50, None)
    assert events == (Restarted(),)
    assert apply(played(3), Restart("next"), BOB, 50).match.turn == 1
    assert refusal(played(3), Rematch("next"), BOB) == "illegal_move"


def test_a_restart_after_both_have_moved_is_a_resignation():
    again, (finished, restarted) = apply(played(3, 3), Restart("next"), BOB, 50)
    assert (finished.match.outcome.ending, finished.match.status.winner, restarted) == (
        "resigned",
        1,
        Restarted(),
    )
    assert (again.turn, again.moves) == (1, ())


def test_a_new_name_changes_nothing_else():
    match, events = apply(played(3), Rename(), Player("ann", "Annie"), 99)
    assert (match.player(1).name, match.moves, match.moved_at, events) == ("Annie", played(3).moves, 21, ())


def test_a_reset_empties_the_seats():
    match, events = apply(played(3), Reset(Match.new("reversi", {"size": "6"}, "next")), EVE, 99)
    assert (match, events) == (Match.new("reversi", {"size": "6"}, "next"), (Cleared(),))


@pytest.mark.parametrize("command", [Move({"column": 3}), Resign(), Claim(0), Rematch(""), Restart("")])
def test_an_onlooker_commands_nothing(command):
    assert refusal(played(3), command, EVE) == "unknown_player"


def test_a_match_keeps_its_rules_and_a_rematch_takes_the_latest(monkeypatch):
    match, first = played(*WIN), GAMES["connect-4"]
    second = copy(first)
    second.rules_version, second.earlier_rules = 2, (first,)
    monkeypatch.setitem(GAMES, "connect-4", second)
    assert match.game is first
    assert apply(match, Rematch("next"), ANN, 99).match.game is second


@pytest.mark.parametrize("seed", range(20))
def test_any_run_of_commands_finishes_each_game_exactly_once(seed):
    random, match = Random(seed), Match.new("tic-tac-toe", {}, "seed")
    for now in range(200):
        move = Move({"row": random.randrange(3), "column": random.randrange(3)})
        others = [Sit(1), Sit(2), SeatBot("easy"), Resign(), Claim(5), Rematch(str(now)), Restart(str(now))]
        others += [Here(), Leave(), Rejoin(), Rename(), FreeSeat(str(now))]
        command = random.choice([move] * 20 + others)
        try:
            after, events = apply(match, command, random.choice((ANN, BOB, EVE)), now)
        except Conflict:
            continue
        given_up = isinstance(command, Restart | Rematch)
        ends = not match.is_over and (after.is_over or given_up)
        finished = [event for event in events if isinstance(event, Finished)]
        assert [event.match.is_over for event in finished] == [True] * ends
        for event in finished:
            is_first_given_up = not given_up and not event.match.is_rematch
            assert event.outcome.counts == (len(event.match.movers) == 2 or is_first_given_up)
        assert (after.began_at is not None, after.moved_at is not None) == (after.is_full, bool(after.moves))
        match = after
