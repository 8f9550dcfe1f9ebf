import re

import pytest

from parlor.canvas.setup import plays_on_canvas
from parlor.games import GAMES
from parlor.match import Match
from parlor_tools.project import ROOT, SAMPLES
from parlor_tools.scenario.reader import read_scenario
from parlor_tools.scenario.runner import play as play_file

PATHS = sorted((SAMPLES / "scenarios").glob("*.yaml"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_each_sample_passes(stack, path):
    assert play_file(stack, read_scenario(path)) is None


def test_the_first_five_canvas_games_each_have_one():
    boards = " ".join(read_scenario(path).scenario.board for path in PATHS)
    games = [game for game in GAMES if plays_on_canvas(Match.new(game, {}, ""))]
    assert [game for game in games[:5] if f"game={game}" not in boards] == []


def test_every_error_code_of_the_canvas_is_caused_by_one_or_is_said_to_be_out_of_reach():
    webhooks = (ROOT / "docs/reference/routes.md").read_text().partition("## Webhooks")[2].partition("## ")[0]
    rows = re.findall(r"^\| [45]\d\d[^|]*\|([^|]*)\|", webhooks, re.MULTILINE)
    documented = set(re.findall(r"`(\w+)`", "".join(rows)))
    caused = {step.expect.code for path in PATHS for step in read_scenario(path).scenario.steps} - {None}
    manual = (ROOT / "docs/reference/scenarios.md").read_text()
    paragraph = manual.partition("No step can cause")[2].partition("\n\n")[0]
    assert documented - caused == set(re.findall(r"`(\w+)`", paragraph))


@pytest.mark.parametrize("page", ["docs/testing.md", "docs/reference/scenarios.md"])
def test_the_scenario_in_the_docs_passes(play, page):
    assert play(re.findall(r"```yaml\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[0]) is None
