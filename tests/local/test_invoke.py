import io
import json
from pathlib import Path

import pytest

from parlor_tools.cli import main
from parlor_tools.invoke.events import from_generated
from parlor_tools.invoke.runner import open_runner
from parlor_tools.invoke.state import State, state_path
from parlor_tools.local.console import shown
from parlor_tools.project import SAMPLES

FROM_SAM = Path(__file__).with_name("sam")
EVENTS = {path.stem: json.loads(path.read_text()) for path in sorted(SAMPLES.glob("*.json"))}


@pytest.fixture
def invoke(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))

    def invoke(*arguments, status=0):
        assert main(["invoke", *arguments]) == status
        return capsys.readouterr()

    return invoke


@pytest.fixture(scope="class")
def runner():
    with open_runner() as runner:
        yield runner


class TestSamples:
    def test_every_route_has_one(self, runner):
        specs = [function.spec for function in runner.stack.functions.values()]
        routes = {key for spec in specs for key in spec.routes + spec.socket_routes}
        assert {event["requestContext"]["routeKey"] for event in EVENTS.values()} == routes

    @pytest.mark.parametrize("name", EVENTS)
    def test_each_works_when_run_first_and_makes_sense_when_run_again(self, runner, name):
        def status():
            return runner.invoke(runner.function_for(EVENTS[name]), EVENTS[name]).reply["statusCode"]

        runner.restore(State())
        assert status() == 200
        runner.restore(runner.state())
        assert status() in (200, 409)


def test_the_samples_in_order_play_a_move_from_any_folder(invoke):
    assert "Game created successfully" in invoke("reset", "events/reset.json").out
    assert (
        '~ player1Text at (-400, -430): "Ada"' in invoke("select-player", "events/select-player-1.json").out
    )
    assert "activity GAME_ON" in invoke("SelectPlayerFunction", "events/select-player-2.json").out
    assert invoke("CLICK", "events/click.json").out.splitlines() == [
        'Reply: 200 {"message": "Move successfully made."}',
        "Canvas:",
        "  + claimedSpace at (0, -130): player1.png",
        "  + lastMove at (0, -130): last-move.png",
        "  ~ gameText at (0, -675): \"It's Ben's turn\"",
        '  ~ helpText at (0, 110): "To give up, use the menu. After five quiet minutes, anyone may reset."',
    ]
    assert 'toast for "Ada"' in invoke("click", "click.json").out
    assert "Game created successfully" in invoke("reset", "events/reset.json", "--fresh").out


def test_the_drawer_s_samples_play_beside_the_canvas_and_look_with_a_fresh_token(runner):
    def run(name):
        return runner.invoke(runner.function_for(EVENTS[name]), EVENTS[name])

    runner.restore(State())
    steps = [run(name) for name in ("drawer-sit", "drawer-sit-2", "drawer-move", "click-2", "drawer-view")]
    assert [step.prerequisites for step in steps] == [["reset.json"], [], [], [], []]
    view = json.loads(steps[-1].reply["body"])
    assert (view["seat"], view["state"]["board"][-1]) == (1, [0, 0, 0, 1, 2, 0, 0])


@pytest.mark.parametrize("saved", [b'{"assets": [', b'{"format": 2}', b'{"items": [{"a": {"S": "b"}}]}'])
@pytest.mark.slow
def test_a_world_that_cannot_be_read_starts_afresh(invoke, saved):
    state_path().parent.mkdir(parents=True)
    state_path().write_bytes(saved)
    said = invoke("health", "events/health.json")
    assert "starts afresh" in said.err
    assert said.out.startswith("Reply: 200")
    assert State.model_validate_json(state_path().read_bytes()).assets


def test_an_event_of_one_s_own_saved_by_notepad_is_run_in_place_of_the_sample(invoke, tmp_path):
    event = EVENTS["click"] | {"rawPath": "/api/click/6", "pathParameters": {"column": "6"}}
    (tmp_path / "click.json").write_text(json.dumps(event), encoding="utf-16")
    said = invoke("click", "click.json").out
    assert said.startswith(
        "Run first, to set the scene: reset.json, select-player-1.json, select-player-2.json."
    )
    assert "+ claimedSpace at (255, -130)" in said


@pytest.mark.parametrize(
    ("function", "content", "cause"),
    [
        ("click", None, "Cannot read mine.json"),
        ("click", "{", "line 1, column 2"),
        ("click", "[" * 100_000, "nested too deeply"),
        ("click", "[]", "not an API Gateway event"),
        ("click", '{"requestContext": {}, "rawPath": 1}', "not an API Gateway event"),
        ("click", '{"body": {"visitorId": 1}}', '"body" must be a string'),
        ("clack", json.dumps(EVENTS["click"]), "Choose from: reset, select_player, click"),
        ("reset", json.dumps(EVENTS["click"]), "belongs to click"),
        ("doorbell", "{}", "doorbell crashed on that event, with KeyError"),
    ],
    ids=range(9),
)
@pytest.mark.slow
def test_a_mistake_is_named(invoke, tmp_path, function, content, cause):
    if content:
        (tmp_path / "mine.json").write_text(content)
    assert cause in invoke(function, "mine.json", status=1).err
    assert not state_path().exists()


@pytest.mark.slow
def test_a_bare_body_can_come_from_another_player(invoke, tmp_path):
    def seat(function, path, *words):
        said = invoke(function, "body.json", "--path", path, "--json", *words).out
        return json.loads(said)["body"]["seat"]

    (tmp_path / "body.json").write_text('{"name": "Sam"}')
    assert seat("rooms", "/api/rooms/SAMPLE-ROOM/join", "--as", "ben") == 2
    assert seat("rooms", "GET /api/rooms/SAMPLE-ROOM") == 1
    assert json.loads(invoke("rooms", "room-leave", "--json").out)["status"] == 200  # It is Ben's sample.
    invoke("select_player", "select-player-2")
    assert seat("drawer", "GET /api/drawer/view", "--as", "BEN") == 2


def test_a_win_earns_a_badge_that_is_kept_for_the_next_command(runner):
    def titles(name, **changes):
        outcome = runner.invoke(runner.function_for(EVENTS[name]), EVENTS[name] | changes)
        return [(toast["to"], toast["title"]) for toast in outcome.effects.toasts]

    def game():
        titles("reset", rawQueryString="badges=on", queryStringParameters={"badges": "on"})
        return [toast for name in ("click", "click-2", "drawer-resign") for toast in titles(name)]

    runner.restore(State())
    assert ("Ben", "New badge: First Win") in game()
    runner.restore(State.model_validate_json(runner.state().model_dump_json()))
    assert ("Ben", "New badge: First Win") not in game()
    runner.restore(State())
    assert not runner.state().owned


def test_a_name_cannot_drive_the_terminal():
    assert shown("ゆき\x1b[2J\x9b\u202e\n") == r'"ゆき\u001b[2J\u009b\u202e\n"'


def test_a_script_gets_one_json_object(invoke):
    seated = json.loads(invoke("select_player", "select-player-1", "--json", "--expect", "200").out)
    assert list(seated) == ["status", "body", "canvas", "toasts", "analytics"]
    assert (seated["status"], seated["body"], seated["analytics"]) == (200, {"success": True}, ["joins"])
    label = {"name": "player1Text", "x": -400, "y": -430, "picture": None, "text": "Ada", "webhooks": []}
    assert label | {"change": "changed"} in seated["canvas"]
    refused = json.loads(invoke("click", "click", "--json", "--no-setup", "--expect", "Not_Playing").out)
    assert refused["toasts"] == [
        {"to": "Ada", "title": "Connect 4", "text": "Two players are needed to get started"}
    ]


def test_with_no_setup_a_click_finds_no_board_and_a_missed_expectation_fails(invoke):
    said = invoke("click", "events/click.json", "--no-setup", "--expect", "409", status=1)
    assert said.err.endswith("parlor: Expected 409, got 404 board_not_found.\n")
    assert said.out.startswith("Reply: 404")


@pytest.mark.slow
def test_a_bare_body_comes_from_standard_input(invoke, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((SAMPLES / "bodies/dev.json").read_bytes())))
    assert "/api/click/8" in invoke("reset", "-", "--path", "/api/reset?game=tic-tac-toe").out
    assert "--path /api/click/3" in invoke("click", "events/bodies/ada.json").err
    wrong = invoke("click", "events/bodies/ada.json", "--path", "/click/3", status=1).err
    assert 'parlor: --path "/click/3" is no route. click has: POST /api/click/{column}.' in wrong


@pytest.mark.parametrize("kind", ["aws-proxy", "http-api-proxy"])
class TestWhatSamGenerates:
    def test_it_plays_a_move_unedited(self, invoke, kind):
        assert "+ claimedSpace at (0, -130)" in invoke("click", str(FROM_SAM / f"{kind}.json")).out

    def test_only_its_filler_is_dropped_from_the_query(self, stack, kind):
        text = (FROM_SAM / f"{kind}.json").read_text().replace("/api/click/3", "//api/reset?game=reversi")
        event = from_generated(stack.gateway, json.loads(text))
        assert (event["routeKey"], event["queryStringParameters"]) == ("POST /api/reset", {"game": "reversi"})
