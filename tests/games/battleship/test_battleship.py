from random import Random
from statistics import fmean

import pytest

from bench.bots.battleship import shots_needed
from parlor.games import LEVELS, IllegalMove, MalformedMove, normalize_options, won
from parlor.games.battleship import GAME
from parlor.games.battleship.fleet import LENGTHS, berths
from parlor.games.battleship.rules import Shot
from parlor.match.match import Match, Player
from tests.games.battleship.twins import twin


def ship(row, column, length, horizontal=True):
    return {"row": row, "column": column, "length": length, "horizontal": horizontal}


STACKED = [ship(row, 0, length) for row, length in enumerate(LENGTHS)]
STACKED_CELLS = [(row, column) for row, length in enumerate(LENGTHS) for column in range(length)]


def opening(seed="seed", **options):
    return GAME.create_initial_state(seed, normalize_options(GAME, options))


def move(state, seat, **data):
    parsed = GAME.parse_move(data)
    GAME.validate_move(state, parsed, seat)
    return GAME.apply_move(state, parsed, seat)


def battle(**options):
    return move(move(opening(**options), 1, fleet=STACKED), 2, fleet=STACKED)


def fire(state, *cells):
    """Seat 1 fires at these, and seat 2 answers each with a miss."""
    for row, column in cells:
        state = move(state, 1, row=row, column=column)
        if replies := GAME.legal_moves(state, 2):
            state = GAME.apply_move(state, replies[-1], 2)
    return state


def refusal(state, seat, **data):
    with pytest.raises(IllegalMove) as refused:
        move(state, seat, **data)
    return refused.value.code, refused.value.message


@pytest.mark.parametrize("opener", [1, 2])
@pytest.mark.parametrize(("quick", "slow"), [(1, 2), (2, 1)])
def test_either_may_place_first_and_then_the_opener_shoots(quick, slow, opener):
    state = opening(first_seat=opener)
    assert (GAME.current_seat(state), GAME.legal_moves(state, quick)) == (None, [])
    state = move(state, quick, fleet=STACKED)
    assert (GAME.current_seat(state), GAME.legal_moves(state, slow)) == (slow, [])
    assert refusal(state, quick, row=0, column=0)[0] == "not_your_turn"
    assert refusal(state, slow, row=0, column=0) == ("illegal_move", "Place your fleet first.")
    state = move(state, slow, fleet=STACKED)
    assert (GAME.current_seat(state), len(GAME.legal_moves(state, opener))) == (opener, 100)
    assert refusal(state, opener, fleet=STACKED) == ("illegal_move", "Your fleet is already placed.")


def test_ships_may_be_given_in_any_order():
    assert GAME.parse_move({"fleet": STACKED[::-1]}) == GAME.parse_move({"fleet": STACKED})


@pytest.mark.parametrize(
    ("last_ships", "code", "message"),
    [
        ([], "illegal_move", "A fleet has 5 ships, and this one has 4."),
        ([ship(8, 0, 2), ship(9, 0, 2)], "illegal_move", "A fleet has 5 ships, and this one has 6."),
        ([ship(8, 0, 3)], "illegal_move", "The ships must have lengths 5, 4, 3, 3 and 2."),
        ([ship(8, 0, 10**12)], "illegal_move", "The ships must have lengths 5, 4, 3, 3 and 2."),
        ([ship(8, 9, 2)], "bad_cell", "A ship of length 2 reaches off the board."),
        ([ship(9, 0, 2, horizontal=False)], "bad_cell", "A ship of length 2 reaches off the board."),
        ([ship(8, -1, 2)], "bad_cell", "A ship of length 2 reaches off the board."),
        ([ship(3, 2, 2, horizontal=False)], "illegal_move", "Two ships overlap at C4."),
    ],
)
def test_a_wrong_fleet_is_told_what_is_wrong(last_ships, code, message):
    assert refusal(opening(), 1, fleet=STACKED[:4] + last_ships) == (code, message)


@pytest.mark.parametrize(
    ("fleet", "told"),
    [("random", '"fleet"'), ([[0, 0, 5]], "A ship is an object"), ([ship(0, 0, 5, "yes")], '"horizontal"')],
)
def test_a_malformed_fleet_is_told_which_part(fleet, told):
    with pytest.raises(MalformedMove, match=told):
        GAME.parse_move({"fleet": fleet})


def test_a_shot_says_miss_hit_or_sunk_and_the_turn_passes_after_each():
    shots = GAME.redact_for(fire(battle(), (5, 0), (4, 0), (3, 0), (4, 1)), None)["shots"]
    assert [shot["seat"] for shot in shots] == [1, 2] * 4
    assert [shot["result"] for shot in shots[::2]] == ["miss", "hit", "hit", "sunk"]


def test_a_shot_off_the_board_or_at_the_same_cell_is_refused():
    state = fire(battle(), (0, 9))
    assert refusal(state, 1, row=0, column=9) == ("illegal_move", "You have already fired at J1.")
    assert refusal(state, 1, row=10, column=0)[0] == refusal(state, 1, row=0, column=-1)[0] == "bad_cell"


def test_others_see_a_ship_once_it_has_sunk():
    state = fire(battle(), (4, 0), (4, 1), (0, 0))
    sunk = [{**STACKED[4], "sunk": True}]
    assert GAME.redact_for(state, None)["ships"] == [[], sunk]
    assert GAME.redact_for(state, 1)["ships"] == [[{**each, "sunk": False} for each in STACKED], sunk]


def test_sinking_the_last_ship_wins_and_shows_both_fleets():
    state = fire(battle(), *STACKED_CELLS)
    assert GAME.get_status(state) == won(1)
    shown = GAME.redact_for(state, None)["ships"]
    assert [[each["sunk"] for each in ships] for ships in shown] == [[False] * 5, [True] * 5]


def test_a_twin_is_another_fleet_that_would_have_answered_alike():
    cells = [(4, 0), (4, 1), (0, 1), (7, 7)]
    state = fire(battle(), *cells)
    other = twin(state, 1, Random(0))
    assert (other.fleet(1) == state.fleet(1), other.fleet(2) == state.fleet(2)) == (True, False)
    placed = move(move(opening(), 1, fleet=STACKED), 2, **GAME.format_move(other.fleet(2)))
    assert fire(placed, *cells) == other


def test_the_bots_fleet_comes_from_the_seed_and_lies_anywhere():
    fleets = [GAME.get_bot_move(opening(f"seed-{number}"), 2, "easy") for number in range(2000)]
    assert len(set(fleets)) == len(fleets)
    assert GAME.get_bot_move(opening("seed-0"), 2, "hard") == fleets[0]
    assert GAME.get_bot_move(opening("seed-0"), 1, "hard") != fleets[0]
    assert {fleet.ships[0] for fleet in fleets} == set(berths(5))


def test_a_bot_that_opens_places_and_fires_as_soon_as_you_have_placed():
    match = Match.new(GAME.id, {}, "seed").opened_by(2).sit(1, Player("ada", "Ada"))
    match = match.sit(2, Player.robot("hard")).play(1, GAME.parse_move({"fleet": STACKED}))
    assert ([seat for seat, _ in match.moves], match.turn) == ([1, 2, 2], 1)


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_takes_a_win_in_one(level):
    state = fire(battle(), *STACKED_CELLS[:-1], (5, 0))
    assert GAME.get_bot_move(state, 1, level) == Shot(4, 1)


def test_hard_goes_on_along_a_line_of_hits():
    assert GAME.get_bot_move(fire(battle(), (1, 0), (1, 1)), 1, "hard") == Shot(1, 2)


@pytest.mark.slow
def test_each_level_needs_clearly_fewer_shots_than_the_one_below():
    easy, medium, hard = (fmean(shots_needed(level, 60)) for level in LEVELS)
    assert hard < 47 < 55 < medium < easy - 10
