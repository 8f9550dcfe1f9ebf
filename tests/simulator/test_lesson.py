"""A lesson. The teacher has only the Admin tab, in Chromium, and 30 children click in the world."""

import codecs
import csv
import io
import json
import re
from collections import Counter
from unittest.mock import ANY

import pytest

from parlor_tools.local.topia import simulated_topia
from parlor_tools.simulator.playground.demo import BADGES
from tests.browser import assert_accessible, settle
from tests.pages.drawers import FRAME, Teacher

pytest_plugins = ["tests.browser"]
pytestmark = [pytest.mark.browser, pytest.mark.slow]

CLASS = (
    "Hugo Ada Ben Cleo Dara Eve Finn Gita Hana Ivan José Kofi Lena Mina Noor Omar Pia Quinn Rosa Sami Tara"
    " Uma Vera Wen Ximena Yusuf Zoë Aiko Bao Carys"
)
NAMES = CLASS.split()
FIRST_PLAYER_WINS = (0, 3, 1, 4, 2)
COUNT_ACTIONS = """window.actions = { click: 0, choice: 0, typed: 0 };
addEventListener("click", ({ isTrusted }) => (actions.click += isTrusted), true);
addEventListener("change", ({ target }) => actions[target.matches("select") ? "choice" : "typed"]++, true);"""


class Table:
    """One board, as children use it. They know only what its canvas and their toasts say."""

    def __init__(self, world, scene_id, replies):
        self._world, self._scene_id, self._replies = world, scene_id, replies

    def click(self, child, unique_name):
        return self._click(child, self._world.named(unique_name, self._scene_id)[0])

    def sit(self, child):
        """In the seat that shows no name, if there is one."""
        return self.click(child, "player2" if self.players[0] and not self.players[1] else "player1")

    def play(self, first, second, squares=FIRST_PLAYER_WINS):
        for turn, square in enumerate(squares):
            assets = (each for each in self._world.assets if each.scene_id == self._scene_id)
            button = next(
                each for each in assets if any(u.endswith(f"/click/{square}") for u in each.webhooks)
            )
            assert self._click((first, second)[turn % 2], button) == "ok"

    def text(self, unique_name):
        return self._world.named(unique_name, self._scene_id)[0].text

    @property
    def players(self):
        here = {each.name: each for each in self._world.visitors}
        return [here.get(self.text(f"player{seat}Text")) for seat in (1, 2)]

    @property
    def called(self):
        names = re.match(r"Next: (.*?)\.", self.text("helpText"))[1].split(" and ")
        return [each for each in self._world.visitors if each.name in names]

    def _click(self, child, asset):
        [reply] = self._world.click(child, asset)
        code = "ok" if reply.status == 200 else reply.json()["code"]
        self._replies[code] += 1
        return code


@pytest.fixture
def topia(stack):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stack, "environment", dict(stack.environment))
        with simulated_topia(stack) as simulator, stack.configured():
            simulator.inventory.create(*BADGES)
            yield simulator


def test_a_teacher_runs_a_lesson_for_30_children_from_the_tab_alone(stack, topia, new_page):
    world, replies, page = topia.world("school"), Counter(), new_page("laptop", **FRAME)
    teacher = set_up_eight_boards(stack, world, page)
    assert page.evaluate("actions") == {"click": 10, "choice": 2, "typed": 0}
    tables = [
        Table(world, key.scene_id, replies) for key in sorted(world.named("reset"), key=lambda key: key.x)
    ]
    children = {name: world.enter(name, f"profile-{name}") for name in NAMES}

    everyone_gets_a_turn_despite_a_hog(world, tables, *children.values())
    teacher.press("Clear all")
    teacher.answer("Yes, clear all")
    assert not any(child for table in tables for child in table.players)
    a_pair_farms_three_wins_of_fifteen(topia, world, tables[3], children["Zoë"], children["Bao"])

    teacher.press("Report", "All days")
    assert_accessible(page)
    saved = teacher.download(page)
    assert saved.startswith(codecs.BOM_UTF8)
    assert "José".encode() in saved
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))}
    assert sorted(rows) == sorted(NAMES)
    assert (rows["Zoë"]["games"], sum(int(row["wins"]) for row in rows.values())) == ("16", 8 + 8 + 15)

    a_child_is_forgotten(stack, world, teacher, children["Zoë"])
    teacher.press("Report")
    teacher.row("Zoë").to_have_count(0)
    teacher.row("Bao").to_contain_text(["16"])
    refusals = {
        "seated_elsewhere": 7,
        "seat_taken": 30 - 16,
        "use_menu": 1 + 15,
        "no_rematch": 1,
        "seat_reserved": 1,
    }
    assert replies == {"ok": ANY, **refusals}


def set_up_eight_boards(stack, world, page):
    admin = world.enter("Ms Okafor", "profile-teacher", True)
    world.click(admin, world.place_key(f"{stack.url}/api/reset"))
    page.add_init_script(COUNT_ACTIONS)
    page.goto(world.drawer_url(admin, world.named("menu")[0]))
    settle(page)
    teacher = Teacher(page)
    teacher.press("Set up Board 1")
    teacher.choose(game="tic-tac-toe", classroom="on")
    teacher.press("Save and draw", *["Add a board"] * 7)
    teacher.boards.to_contain_text(["Classroom: On"] * 8)
    return teacher


def everyone_gets_a_turn_despite_a_hog(world, tables, hog, *others):
    assert [table.sit(hog) for table in tables] == ["ok", *["seated_elsewhere"] * 7]
    for number, child in enumerate(others, 1):
        if tables[number % 8].sit(child) != "ok":
            assert world.toasts_for(child)[-1].title == f"You are number {number // 8 - 1} in line"

    # The hog tries each way to keep the board: a reset to escape a game, a rematch, and a reset after it.
    hogged = tables[0]
    hogged.play(*hogged.players, FIRST_PLAYER_WINS[:2])
    assert hogged.click(hog, "reset") == "use_menu"
    assert world.drawers_for(hog)
    hogged.play(*hogged.players, FIRST_PLAYER_WINS[2:])
    assert [hogged.click(hog, name) for name in ("player1", "reset", "player1")] == [
        "no_rematch",
        "ok",
        "seat_reserved",
    ]

    for table in tables:
        before = table.players
        if table is not hogged:
            table.play(*before)
        # Where only one was waiting, the loser stays on.
        for child in [*table.called, before[1]][:2]:
            assert table.sit(child) == "ok"
        table.play(*table.players)


def a_pair_farms_three_wins_of_fifteen(topia, world, table, winner, loser):
    def wins():
        line = next((each for each in table.text("standings").splitlines() if winner.name in each), ": 0")
        return int(line.rpartition(": ")[2].split()[0])

    assert [table.sit(winner), table.sit(loser)] == ["ok", "ok"]
    for _ in range(15):
        table.play(winner, loser, FIRST_PLAYER_WINS[:2])
        assert table.click(loser, "reset") == "use_menu"
        table.play(winner, loser, FIRST_PLAYER_WINS[2:])
        assert [table.click(loser, "reset"), table.sit(winner), table.sit(loser)] == ["ok"] * 3
    assert wins() == 3
    assert list(topia.inventory.owned_by(winner.profile_id)) == ["First Win"]
    assert "count" in str(world.toasts_for(winner)[-1])


def a_child_is_forgotten(stack, world, teacher, child):
    def places():
        canvas = {asset.unique_name for asset in world.assets if child.name in (asset.text or "")}
        spellings = (child.name, json.dumps(child.name)[1:-1])
        values = [str(value.get("S")) for item in stack.items() for value in item.values()]
        return canvas, [value for value in values if any(each in value for each in spellings)]

    assert places()[0] >= {"player1Text", "standings"}
    teacher.press("Forget")
    teacher.drawer.get_by_label("Child", exact=True).select_option(label=f"{child.name} (16 games)")
    teacher.press("Forget this child")
    teacher.answer("Yes, forget")
    teacher.news.to_have_text("The child is forgotten.")
    assert places() == (set(), [])
