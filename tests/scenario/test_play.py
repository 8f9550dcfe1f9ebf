import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from parlor_tools.cli import main

SEATED = """board: game=tic-tac-toe&bot=easy
steps:
  - {who: Dev, click: reset}
  - {who: Ada, click: select-player/1}
  - {who: Ada, click: select-player/bot}
"""


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_miss_shows_where_what_and_the_board_and_leaves_nothing_for_the_next_file(capsys):
    Path("a.yaml").write_text(
        SEATED
        + "  - {fail: toast}\n  - who: Ada\n    click: click/4\n    bot: 0\n"
        + "    expect:\n      text: Ada wins!\nprofile: hanging"
    )
    odd = 'b <&"\x1b\uffff.yml'
    Path(odd).write_text("steps: [{who: Ada, click: click/0, expect: {code: board_not_found}}]")
    assert main(["play", ".", "events/scenarios/mistyped-url.yaml", "--junit", "out/report.xml"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "a.yaml:11: Step 5 missed its text.",
        '  Expected: text "Ada wins!"',
        "  Got:      text \"It's Ada's turn\"",
        '  Reply:    200 {"message": "Move successfully made."}',
        "  Board:    \"It's Ada's turn\"",
        "            O . .",
        "            . X .",
        "            . . .",
        'b <&"\\x1b\uffff.yml: ok',
        "events/scenarios/mistyped-url.yaml: ok",
        "2 of 3 passed.",
    ]
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
    assert suite.find("testcase/failure").text.startswith("a.yaml:11: ")


def test_every_file_that_is_no_scenario_is_named_and_none_is_played(capsys):
    Path("a.yaml").write_text("steps:\n  - {wiat: 3}")
    assert main(["play", "a.yaml", "events/scenarios/win.yaml", "b.yaml", "--junit", "report.xml"]) == 2
    said = capsys.readouterr()
    first, second = said.err.splitlines()
    assert first.startswith('a.yaml:2: There is no key "wiat". Choose from: who, click, drawer, admin,')
    assert (second, said.out) == ("b.yaml: Cannot read it: No such file or directory.", "")
    assert len(ElementTree.parse("report.xml").findall(".//error")) == 2


def test_a_folder_with_no_scenario_is_no_success(capsys):
    assert main(["play", "."]) == 2
    assert "holds no .yaml file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("step", "missed"),
    [
        ("{who: Cleo, click: click/0}", "status"),
        ("{who: Cleo, click: click/0, expect: {code: not_your_turn}}", "code"),
        ("{who: Cleo, click: click/0, expect: {status: 403, toast: ''}}", "toast"),
        (
            "{expect: {grid: [X.., ..., ...], assets: {crown: 1}, analytics: joins}}",
            "grid and assets and analytics",
        ),
        ("{delete: crown}", "delete"),
        ("{who: Ada, click: click/4, bot: [4]}", "bot"),
    ],
)
def test_each_expectation_can_be_missed(play, step, missed):
    miss = play(f"{SEATED}  - {step}")
    assert (miss.line, miss.summary) == (6, f"Step 4 missed its {missed}.")


def test_the_seed_decides_what_the_bot_plays(play):
    def answer(seed):
        return tuple(
            play(f"{SEATED}  - {{who: Ada, click: click/4, expect: {{text: x}}}}\nseed: {seed}").details
        )

    assert answer(1) == answer(1)
    assert any(answer(seed) != answer(1) for seed in range(2, 6))


@pytest.mark.slow
def test_two_processes_log_the_same_clicks_at_the_same_simulated_cost():
    Path("a.yaml").write_text(
        SEATED
        + "  - {fail: any, with: timeout, times: 3}\n  - {who: Ada, click: click/4}\nprofile: rate-limit"
    )

    def clicks(hash_seed):
        command = [sys.executable, "-m", "parlor_tools", "play", "a.yaml", "--log"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        log = subprocess.run(command, env=environment, capture_output=True, check=True).stderr
        return [
            [line.get(key) for key in ("operation", "status", "ms")]
            for line in map(json.loads, log.splitlines())
        ]

    first = clicks("1")
    assert first == clicks("2")
    assert first[-1][2] >= 5000
