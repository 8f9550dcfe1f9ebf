"""Every game to its end on the simulator's page. Ada is in the drawer, and Ben on the canvas if he can be."""

import pytest
from playwright.sync_api import expect

from parlor.clock import Deadline
from parlor.games.battleship.fleet import CELLS
from parlor.store.boards import BoardStore
from parlor.store.table import Table
from tests.pages.touch import hesitate

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

CHECKERS = (
    "9-13 21-17 5-9 25-21 1-5 30-25 10-14 17-10-1 2-6 1-10 7-14 24-19 13-17 22-13-6 14-18 23-14 3-7 6-2 11-16"
    " 2-11-20 12-16 19-12-3 4-8 3-12 5-9 14-5"
)
# Each game's options, the drawer's cell for a button of the canvas, and each move's buttons.
ON_BOTH = {
    "Connect 4": ({"size": "6x5"}, ".rack .cell >> nth={button}", [[each] for each in (0, 0, 1, 1, 2, 2, 3)]),
    "Tic-Tac-Toe": ({}, ".cell >> nth={button}", [[each] for each in (0, 3, 1, 4, 2)]),
    "Reversi": (
        {"size": "6"},
        ".cell >> nth={button}",
        [[each] for each in (13, 7, 1, 19, 27, 26, 25, 28, 35)],
    ),
    "Dots & Boxes": (
        {"size": "3x3"},
        ".cell:is([data-kind=across], [data-kind=down]) >> nth={button}",
        [[each] for each in range(24)],
    ),
    "Checkers": (
        {},
        '[data-square="{square}"]',
        [[int(square) - 1 for square in move.split("-")] for move in CHECKERS.split()],
    ),
}


class Game:
    """Ada has seat 1 and Ben seat 2, each in a tab. Both use the mouse, or both the keyboard."""

    def __init__(self, open_tab, demo, table_name, by):
        self.tabs = {1: open_tab(), 2: open_tab("?as=player2&board=scene-2")}
        self.by = by
        self._world, self._table_name = demo.world, table_name
        self._last_targets = {}

    @property
    def stored(self):
        return BoardStore(Table(self._table_name, Deadline.after(60)), self._world.slug, "scene-2").read()

    @property
    def match(self):
        return self.stored.board.match

    def start(self, name, **options):
        self.tabs[1].place(name, **options)
        self.on_the_canvas(1, "Open the menu")
        self.in_the_drawer(1, "#sit-1")
        expect(self.tabs[2].assets("player1Text")).to_have_text("Ada")
        self.on_the_canvas(2, "Take seat 2")

    def on_the_canvas(self, seat, name):
        self._press(seat, name, self.tabs[seat].page.get_by_role("button", name=name, exact=True))
        self.tabs[seat].settle()

    def in_the_drawer(self, seat, selector):
        self.catch_up(seat)
        self._press(seat, selector, self.tabs[seat].drawer.locator(selector))
        self.catch_up(seat)

    def catch_up(self, seat):
        """Wait until this drawer has had its answer, and shows the board as it is stored."""
        table = self.tabs[seat].drawer.locator(".table[data-version]:not([data-busy])")
        expect(table).to_be_visible()
        expect(table).to_have_attribute("data-version", str(self.stored.version))

    def check_ending(self, drawers):
        outcome = self.match.outcome
        assert outcome.ending == "rules"
        name = {1: "Ada", 2: "Ben", None: None}[outcome.winner]
        for seat in drawers:
            headline = "You win!" if seat == outcome.winner else f"{name} wins" if name else "a draw"
            expect(self.tabs[seat].drawer.locator(".headline")).to_contain_text(headline)
        canvas = self.tabs[2]
        expect(canvas.assets("gameText")).to_contain_text(f"{name} wins" if name else "draw")
        expect(canvas.assets("crown")).to_have_count(1 if name else 0)

    def _press(self, seat, name, target):
        if self._last_targets.get(seat) == name:  # Or it would be taken for a double click.
            hesitate(target.page)
        self._last_targets[seat] = name
        if self.by == "mouse":
            target.click()
        else:
            target.press("Enter")


@pytest.fixture
def game(open_tab, demo, stack, by):
    return Game(open_tab, demo, stack.table_name, by)


by_either = pytest.mark.parametrize("by", ["mouse", "keyboard"])


@pytest.mark.parametrize(
    ("name", "by"),
    [
        pytest.param(name, by, marks=[pytest.mark.smoke] if (name, by) == ("Connect 4", "mouse") else [])
        for name in ON_BOTH
        for by in ("mouse", "keyboard")
    ],
)
def test_one_plays_in_the_drawer_and_the_other_on_the_canvas(game, name):
    options, cell, moves = ON_BOTH[name]
    game.start(name, **options)
    for buttons in moves:
        seat = game.match.turn
        for button in buttons:
            if seat == 1:
                game.in_the_drawer(1, cell.format(button=button, square=button + 1))
            else:
                game.on_the_canvas(2, f"Button {button}")
    assert len(game.match.moves) == len(moves)
    game.check_ending(drawers=[1])
    expect(game.tabs[2].page.locator("#drawer")).to_be_hidden()


@by_either
def test_battleship_opens_both_drawers_and_is_played_to_the_last_ship(game):
    game.start("Battleship")
    for seat in (1, 2):
        game.in_the_drawer(seat, 'role=button[name="Random"]')
        game.in_the_drawer(seat, 'role=button[name="Ready"]')
    ships = {cell for ship in game.match.state.fleet(2).ships for cell in ship.cells}
    targets = {1: iter(sorted(ships)), 2: iter(CELLS)}
    while seat := game.match.turn:
        game.in_the_drawer(seat, f".sea >> nth=0 >> .cell >> nth={CELLS.index(next(targets[seat]))}")
    game.check_ending(drawers=[1, 2])


@by_either
def test_word_duel_opens_both_drawers_and_is_played_until_the_word_is_found(game):
    game.start("Word Duel")
    answer = game.match.state.answer
    for seat, word in ((2, "crane" if answer == "react" else "react"), (1, answer)):
        game.catch_up(seat)
        if game.by == "mouse":
            for key in (*word, "Enter"):
                game.in_the_drawer(seat, f'[data-key="{key}"]')
        else:
            game.tabs[seat].drawer.get_by_role("tab", name="Play", exact=True).focus()
            game.tabs[seat].page.keyboard.type(f"{word}\n")
        expect(game.tabs[seat].drawer.locator(".sheet[data-mine] [data-mark]")).to_have_count(5)
    game.check_ending(drawers=[1, 2])


@by_either
def test_dice_duel_opens_both_drawers_and_is_played_to_a_full_card(game):
    game.start("Dice Duel", rounds="6")
    game.in_the_drawer(1, ".die >> nth=0")
    game.in_the_drawer(1, ".roll")
    for category in ("choice", "ones", "twos", "threes", "fours", "yacht"):
        for seat in (1, 2):
            game.in_the_drawer(seat, f'[data-category="{category}"]')
            game.in_the_drawer(seat, ".commit")
    game.check_ending(drawers=[1, 2])
