"""The docs' links lead somewhere, and their examples work."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from docs.examples import last_disc
from parlor.games import GAMES
from parlor_tools.project import ROOT
from tests.browser import assert_accessible, settle
from tests.pages.touch import hesitate

pytest_plugins = ["tests.browser"]

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_that_the_code_or_the_stack_names_is_there():
    code = [path for folder in ("layers", "tools", "functions") for path in (ROOT / folder).rglob("*.py")]
    for path in (*code, ROOT / "template.yaml", ROOT / "Makefile", ROOT / "docs/openapi.json"):
        text = path.read_text(encoding="utf-8")
        for heading, page in re.findall(r'(?:"([\w ]+)" in )?\b(docs/[\w/.-]*\w)', text):
            assert (ROOT / page).exists(), f"{path} names {page}"
            assert not heading or f"# {heading}\n" in (ROOT / page).read_text(encoding="utf-8"), heading


def test_the_contracts_example_runs():
    page = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, names := {})
    assert names["game"].current_seat(names["state"]) == 2


@pytest.mark.slow
def test_the_tiny_game_passes_every_test_that_a_registered_game_gets(tmp_path):
    for folder in ("layers", "tools", "functions", "tests", "docs", "events"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "template.yaml", "samconfig.toml"):
        shutil.copy(ROOT / file, tmp_path)
    games = tmp_path / "layers/core/parlor/games"
    shutil.copytree(tmp_path / "docs/examples/last_disc", games / "last_disc", dirs_exist_ok=True)
    registry = games / "registry.py"
    registry.write_text(registry.read_text().replace('"connect4",', '"connect4", "last-disc": "last_disc",'))

    def run(*arguments):
        path = os.pathsep.join(str(tmp_path / folder) for folder in ("layers/core", "tools"))
        command, environment = [sys.executable, "-m", *arguments], os.environ | {"PYTHONPATH": path}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    run("parlor_tools", "art", "last-disc")
    run("pytest", "-k", "last-disc", "-m", "not browser and not built", "--basetemp", str(tmp_path / "inner"))


@pytest.mark.browser
def test_the_tiny_game_is_in_the_lobby_and_plays_in_the_browser(stack, new_page, monkeypatch):
    monkeypatch.setitem(GAMES, "last-disc", last_disc.GAME)
    page = new_page()
    page.goto(stack.url)
    page.get_by_role("form", name="Start Last Disc").get_by_text("Play solo").click()
    for take, left in ((1, 5), (2, 2)):
        settle(page)
        page.get_by_role("button", name=f"Take {take}").click()
        expect(page.get_by_role("img", name=f"{left} discs")).to_be_visible()
    assert_accessible(page)
    settle(page)
    hesitate(page)
    page.get_by_role("button", name="Take 2").click()
    expect(page.locator(".headline")).to_have_text("You win!")
