"""The first of the schedules that `make soak` runs 10,000 of."""

from functools import cache

import pytest

from parlor import games
from parlor_tools.simulator import PROFILES
from soak.plan import Plan
from soak.referees import GAMES
from soak.schedule import CLASSROOM_RULES, SAFEGUARDS, run_schedule

SEEDS = range(150)
LESSONS = [seed for seed in SEEDS if Plan.of(seed).lesson]
CANVAS_GAMES = [
    pytest.param(
        game, marks=pytest.mark.skipif(game not in GAMES, reason="No referee in tools/soak/referees")
    )
    for game, rules in games.GAMES.items()
    if rules.layout(games.normalize_options(rules))
]
outcome_of = cache(run_schedule)


@pytest.mark.slow
@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("game", CANVAS_GAMES)
def test_no_schedule_loses_a_move_or_wedges_the_board(game, profile):
    seeds = [seed for seed in SEEDS if Plan.of(seed) == Plan.of(seed, game, profile)]
    assert seeds, f"{game} has a referee, but no place in tools/soak/plan.py."
    for seed in seeds:
        assert outcome_of(seed).complaints == [], f'Replay it: make soak ARGS="--seed {seed}"'


@pytest.mark.slow
@pytest.mark.parametrize("game", CANVAS_GAMES)
def test_some_game_is_played_to_its_end(game):
    seeds = [seed for seed in SEEDS if Plan.of(seed).game == game and Plan.of(seed).is_whole_game]
    assert any(outcome_of(seed).tally[f"{game} games finished"] for seed in seeds)


@pytest.mark.slow
@pytest.mark.parametrize("company", ["the bot", "a guest"])
def test_some_game_ends_with(company):
    assert any(outcome_of(seed).tally[f"results with {company}"] for seed in SEEDS)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["sit", "move", "resign", "claim", "here", "rematch", "stand"])
def test_some_drawer_is_used_to(command):
    assert any(outcome_of(seed).tally[f"drawer/{command} stored"] for seed in SEEDS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    [
        *(f"answered 409 {code}" for code in ("seat_reserved", "no_rematch", "use_menu", "seated_elsewhere")),
        *(f"places lost ({reason})" for reason in ("too late", "left the world", "sits elsewhere")),
        "kept seats taken",
        "results past a pair's limit",
    ],
)
def test_some_lesson_has(case):
    assert any(outcome_of(seed).tally[case] for seed in LESSONS)


def test_a_seed_replays_the_same_story():
    story = run_schedule(25).story
    assert len(story) > 5
    assert run_schedule(25).story == story


@pytest.mark.slow
@pytest.mark.parametrize("safeguard", SAFEGUARDS)
def test_the_judge_notices_when_a_safeguard_is_taken_out(safeguard):
    seeds = LESSONS if safeguard in CLASSROOM_RULES else SEEDS
    assert any(run_schedule(seed, without=safeguard).complaints for seed in seeds)
