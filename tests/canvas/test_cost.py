"""What a click costs: counted, not timed."""

import json
import subprocess
import sys

import pytest

from parlor import aws
from parlor.topia import trips
from parlor_tools.project import ROOT
from tests.canvas.board import WIN


def trips_of(click, *arguments):
    assert click(*arguments).status == 200
    return trips.serial.get()


@pytest.mark.parametrize("scene", ["scene-1", None])
@pytest.mark.parametrize("lag", [0, 60])
def test_every_click_takes_the_fewest_round_trips(place, scene, lag):
    board = place(scene=scene)
    board.clock.skip(lag)
    board.topia.lag = lag
    assert trips_of(board.reset, board.eve) == 3
    assert trips_of(board.sit, board.ann, 1) == trips_of(board.sit, board.bob, 2) == 2
    players = [board.ann, board.bob] * 4
    assert [trips_of(board.press, who, column) for who, column in zip(players, WIN, strict=False)] == [2] * 7
    assert trips_of(board.reset, board.ann) == 2
    assert trips_of(board.reset, board.admin) == 3


def test_a_move_makes_three_dynamodb_calls_and_a_refusal_one(board):
    calls = []
    aws.dynamodb().meta.events.register("before-call.dynamodb", lambda model, **_: calls.append(model.name))
    board.play(3)
    assert calls == ["GetItem", "UpdateItem", "UpdateItem"]
    board.press(board.eve, 3)
    assert calls[3:] == ["GetItem"]


def test_the_item_does_not_grow_from_game_to_game(lobby):
    sizes = []
    for _ in range(4):
        lobby.seated().play(*WIN)
        lobby.reset(lobby.ann)
        sizes.append(len(json.dumps(lobby.raw_item())))
    assert len(set(sizes)) == 1


def modules_loaded_by(function):
    code = "import sys, app; print(*sys.modules)"
    folder = ROOT / "functions" / function
    return set(subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).split())


def test_health_imports_neither_boto3_nor_httpx():
    loaded = modules_loaded_by("health")
    assert "parlor.settings" in loaded
    assert not loaded & {"boto3", "botocore", "httpx"}


def test_the_click_function_loads_no_game_until_it_is_played():
    loaded = modules_loaded_by("click")
    assert "parlor.games.registry" in loaded
    assert not [name for name in loaded if name.startswith("parlor.games.") and name.count(".") > 2]
    assert not loaded & {
        "PIL",
        "jinja2",
        "google",
        "parlor.web",
        "parlor.canvas.adoption",
        "parlor.canvas.badges",
    }
