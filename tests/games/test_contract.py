"""What holds for every registered game, with every combination of its options. Nobody has to ask for it."""

import dataclasses
import itertools
import json
from copy import deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor.games import (
    GAMES,
    LEVELS,
    SEATS,
    Held,
    IllegalMove,
    MalformedMove,
    Part,
    Sprite,
    budget,
    first_seat,
    normalize_options,
)
from parlor.games.drawer_layout import DrawerLayout
from parlor.games.gallery import pictures
from parlor.match import Match

MOST_MOVES = 2000
PLAYOUTS = 4


def variants(game):
    for values in itertools.product(*(option.choices for option in game.options)):
        yield tuple(zip((option.key for option in game.options), values, strict=True))


every_game = pytest.mark.parametrize("game_id", GAMES)
every_variant = pytest.mark.parametrize(
    ("game_id", "variant"),
    [
        pytest.param(game.id, variant, id="-".join([game.id, *dict(variant).values()]))
        for game in GAMES.values()
        for variant in variants(game)
    ],
)


@dataclasses.dataclass
class Playout:
    seed: str
    options: dict
    states: list
    moves: list

    def some_states(self, count):
        """Spread over the game, with the first and the last."""
        return [self.states[round(n * (len(self.states) - 1) / (count - 1))] for n in range(count)]


@cache
def playouts(game_id, variant):
    return [play_out(GAMES[game_id], dict(variant), number) for number in range(PLAYOUTS)]


def play_out(game, variant, number):
    rng, seed = Random(number), f"secret-seed-{number}"
    options = normalize_options(game, variant | {"first_seat": 1 + number % 2})
    states, moves = [game.create_initial_state(seed, options)], []
    while game.get_status(state := states[-1]).kind == "playing":
        assert len(moves) < MOST_MOVES, "the game does not end"
        seat = game.current_seat(state) or rng.choice(SEATS)
        legal = game.legal_moves(state, seat)
        move = rng.choice(legal) if legal else game.get_bot_move(state, seat, "easy")
        game.validate_move(state, move, seat)
        states.append(game.apply_move(state, move, seat))
        moves.append((seat, move))
    return Playout(seed, options, states, moves)


def is_valid(game, state, move, seat):
    try:
        game.validate_move(state, move, seat)
    except IllegalMove as illegal:
        assert illegal.code in ("not_playing", "not_your_turn", "bad_cell", "illegal_move")  # noqa: PT017
        return False
    return True


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


@every_game
def test_a_game_describes_itself(game_id):
    game = GAMES[game_id]
    assert game.id == game_id
    assert all([game.name, game.blurb, game.category, game.icon, game.seo.title, game.seo.description])
    for option in game.options:
        assert [option.match(choice.upper()) for choice in option.choices] == list(option.choices)
        assert option.key not in ("game", "bot", "first_seat")
        assert option.help.endswith(".")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@every_game
@settings(max_examples=25, derandomize=True, deadline=None)
@given(junk=JSON)
def test_anything_becomes_declared_options(game_id, junk):
    game = GAMES[game_id]
    choices = {option.key: option.choices for option in game.options} | {"first_seat": ("1", "2")}
    for given_options in (junk, dict.fromkeys([*choices, "unknown"], junk)):
        options = normalize_options(game, given_options)
        assert options.keys() == choices.keys()
        assert all(value in choices[key] for key, value in options.items())


@every_variant
def test_random_playouts_end_and_leave_nothing_to_do(game_id, variant):
    game = GAMES[game_id]
    for playout in playouts(game_id, variant):
        first, last = playout.states[0], playout.states[-1]
        assert game.current_seat(first) in (first_seat(playout.options), None)
        status = game.get_status(last)
        assert (status.kind, status.winner) in [("won", 1), ("won", 2), ("draw", None)]
        assert game.current_seat(last) is None
        for seat in SEATS:
            assert not game.legal_moves(last, seat)
            assert not is_valid(game, last, playout.moves[-1][1], seat)
            assert game.get_bot_move(last, seat, "easy") is None


@every_game
def test_a_spectator_has_no_moves(game_id):
    game = GAMES[game_id]
    playout = playouts(game_id, next(variants(game)))[0]
    for state, (_, move) in zip(playout.states[:4], playout.moves, strict=False):
        assert not game.legal_moves(state, None)
        assert not is_valid(game, state, move, None)
        assert game.get_bot_move(state, None, "easy") is None


@every_variant
def test_states_are_never_mutated(game_id, variant):
    game, playout = GAMES[game_id], playouts(game_id, variant)[0]
    state = game.create_initial_state(playout.seed, playout.options)
    for seat, move in playout.moves:
        before = deepcopy(state)
        game.legal_moves(state, seat)
        game.validate_move(state, move, seat)
        game.redact_for(state, seat).clear()
        after = game.apply_move(state, move, seat)
        assert (state, hash(state)) == (before, hash(before))
        state = after


@every_variant
def test_replaying_the_stored_moves_gives_the_same_state(game_id, variant):
    game = GAMES[game_id]
    for playout in playouts(game_id, variant):
        moves = tuple((seat, through_json(game.format_move(move))) for seat, move in playout.moves)
        assert [game.parse_move(data) for _, data in moves] == [move for _, move in playout.moves]
        stored = Match(
            game_id, playout.options, playout.seed, moves=moves, rules=GAMES[game_id].rules_version
        )
    assert stored.state == playout.states[-1]


@every_variant
def test_legal_moves_agrees_with_validate_move(game_id, variant):
    game, rng = GAMES[game_id], Random(0)
    seen = list({move: None for playout in playouts(game_id, variant) for _, move in playout.moves})
    for playout in playouts(game_id, variant):
        for state, seat in itertools.product(playout.some_states(6), SEATS):
            legal = game.legal_moves(state, seat)
            listed = set(legal)
            assert len(listed) == len(legal)
            if not legal and game.get_bot_move(state, seat, "easy"):
                continue  # Too many to list.
            for move in [*rng.sample(legal, min(len(legal), 20)), *seen]:
                assert is_valid(game, state, move, seat) == (move in listed), move


@every_game
@settings(max_examples=150, derandomize=True, deadline=None)
@given(data=st.data(), junk=JSON)
def test_any_json_is_a_move_or_malformed_and_any_move_is_legal_or_illegal(game_id, data, junk):
    def spoil(value):
        """Real moves with one part replaced get further than pure noise does."""
        if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 5)) == 0:
            return junk
        key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        value[key] = spoil(value[key])
        return value

    game = GAMES[game_id]
    playout = playouts(game_id, data.draw(st.sampled_from(list(variants(game)))))[0]
    ply = data.draw(st.integers(0, len(playout.moves) - 1))
    state, (seat, real) = playout.states[ply], playout.moves[ply]
    try:
        move = game.parse_move(spoil(through_json(game.format_move(real))))
    except MalformedMove:
        return
    if is_valid(game, state, move, seat):
        assert game.parse_move(through_json(game.format_move(move))) == move
        assert game.apply_move(state, move, seat) != state


@every_variant
def test_views_are_json_and_never_hold_the_seed(game_id, variant):
    game = GAMES[game_id]
    for playout in playouts(game_id, variant):
        for state, seat in itertools.product(playout.some_states(8), (*SEATS, None)):
            view = game.redact_for(state, seat)
            assert through_json(view) == view
            assert playout.seed not in json.dumps(view)


def twin_maker(game):
    """A game with secrets has a `twins.py` among its tests. Any other has only its seed to hide."""
    if (Path(__file__).parent / game.folder.name / "twins.py").exists():
        return import_module(f"tests.games.{game.folder.name}.twins").twin
    return lambda state, seat, rng: (
        dataclasses.replace(state, seed="other") if hasattr(state, "seed") else state
    )


@every_variant
def test_states_that_differ_only_in_what_a_seat_may_not_know_look_the_same_to_it(game_id, variant):
    game, rng = GAMES[game_id], Random(0)
    twin, different = twin_maker(game), 0
    for playout in playouts(game_id, variant)[:2]:
        for state, seat in itertools.product(playout.some_states(7)[:-1], (*SEATS, None)):
            other = twin(state, seat, rng)
            different += other != state
            assert game.redact_for(other, seat) == game.redact_for(state, seat)
            if seat:
                assert list(game.legal_moves(other, seat)) == list(game.legal_moves(state, seat))
    assert different or not hasattr(state, "seed")


@every_variant
@pytest.mark.parametrize("level", LEVELS)
def test_bots_move_legally_and_only_when_they_may(game_id, variant, level):
    game = GAMES[game_id]
    for state, seat in itertools.product(playouts(game_id, variant)[1].some_states(5), SEATS):
        move = game.get_bot_move(state, seat, level)
        if (
            game.has_bot
            and game.get_status(state).kind == "playing"
            and game.current_seat(state) in (seat, None)
        ):
            game.validate_move(state, move, seat)
            assert game.parse_move(through_json(game.format_move(move))) == move
        else:
            assert move is None


@pytest.mark.parametrize(
    "game_id", [id_ for id_, game in GAMES.items() if not game.layout(normalize_options(game))]
)
@pytest.mark.parametrize("level", LEVELS)
def test_bots_use_only_what_their_seat_may_see(game_id, level, monkeypatch):
    monkeypatch.setattr(budget, "CPU_SECONDS", 60)
    game, rng = GAMES[game_id], Random(0)
    playout = playouts(game_id, next(variants(game)))[0]
    for state, seat in itertools.product(playout.some_states(7)[1:-1], SEATS):
        other = twin_maker(game)(state, seat, rng)
        assert game.get_bot_move(other, seat, level) == game.get_bot_move(state, seat, level)


def presses_that_make_moves(layout, state, seat, held=Held(), seen=None):  # noqa: B008
    seen = seen if seen is not None else {held}
    for button in range(layout.buttons):
        try:
            pressed = layout.press(state, seat, button, held)
        except IllegalMove:
            continue
        if not isinstance(pressed, Held):
            yield pressed
        elif pressed not in seen:
            seen.add(pressed)
            list(layout.draw(state, pressed))
            yield from presses_that_make_moves(layout, state, seat, pressed, seen)


@every_variant
def test_a_layout_draws_every_state_and_its_buttons_reach_every_move(game_id, variant):
    game, playout = GAMES[game_id], playouts(game_id, variant)[0]
    layout = game.layout(playout.options) or DrawerLayout(game)
    places = set()
    for state in playout.some_states(12):
        things = list(layout.draw(state, Held()))
        sprites = [thing for thing in things if isinstance(thing, Sprite)]
        assert len({(thing.part, thing.at) for thing in things}) == len(things)
        assert {thing.part for thing in things} <= set(list(Part)[: list(Part).index(Part.STATUS)])
        assert {sprite.picture for sprite in sprites} | set(layout.frame.seat_pictures) <= pictures().keys()
        buttons = sorted((s.button, s.part, s.at, s.lift) for s in sprites if s.button is not None)
        assert [button[0] for button in buttons] == list(range(layout.buttons))
        places.add(tuple(buttons))
        if layout.buttons and (seat := game.current_seat(state)):
            assert set(game.legal_moves(state, seat)) <= set(presses_that_make_moves(layout, state, seat))
    assert len(places) == 1, "a button moved"
