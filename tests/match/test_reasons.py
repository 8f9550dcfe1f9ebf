"""Every game says why it ended, and shows its secrets when it is given up."""

from dataclasses import replace
from random import Random

import pytest

from parlor.games import GAMES, SEATS
from parlor.match import Match, Player
from parlor.match.commands import Move, Resign, apply

PLAYERS = (Player("ann", "Ann"), Player("bob", "Bob"))


def new(game_id, **options):
    return replace(Match.new(game_id, options, "seed"), players=PLAYERS)


def played(match, moves):
    for move in moves:
        match = apply(match, Move(move), match.player(match.turn), 0).match
    return match


def at_random(match, seed, plies=2000):
    chance, game = Random(seed), match.game
    while not match.is_over and len(match.moves) < plies:
        seat = match.turn or chance.choice(SEATS)
        legal = game.legal_moves(match.state, seat)
        match = match.play(
            seat, chance.choice(legal) if legal else game.get_bot_move(match.state, seat, "easy")
        )
    return match


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_has_a_reason_only_once_it_is_over_and_no_legal_move_once_resigned(game_id):
    begun = at_random(new(game_id), 0, plies=3)
    resigned = apply(begun, Resign(), PLAYERS[1], 0).match
    assert (begun.reason, resigned.reason) == (None, "Bob resigned.")
    assert not any(resigned.shown_to(seat).get("legal") for seat in SEATS)


@pytest.mark.parametrize(
    ("game_id", "options", "games", "reasons"),
    [
        ("tic-tac-toe", {}, 20, {"Ann has three in a row.", "The board is full."}),
        ("connect-4", {}, 4, {"Bob has four in a row."}),
        (
            "reversi",
            {},
            20,
            {"The board is full.", "Ann had to pass, and now the board is full."},
        ),
        ("checkers", {}, 20, {"Ann has no pieces left.", "Bob has no move left."}),
        ("dots-and-boxes", {}, 1, {"Every box is taken."}),
        ("word-duel", {}, 1, {"Nobody found the word."}),
        ("battleship", {}, 4, {"Ann sank the last ship."}),
        ("dice-duel", {"rounds": "6"}, 1, {"All 6 rounds are played."}),
    ],
)
def test_the_rules_say_why(game_id, options, games, reasons):
    assert reasons <= {at_random(new(game_id, **options), seed).reason for seed in range(games)}


def test_a_repetition_is_named():
    there_and_back = [{"column": column, "pop": pop} for pop in (False, True) for column in (0, 1)]
    match = played(new("connect-4", mode="pop-out"), there_and_back * 2)
    assert (match.status.kind, match.reason) == ("draw", "The same position came up three times.")
