"""What holds inside every game's board, in Chromium."""

import pytest
from playwright.sync_api import expect

from docs.examples import last_disc
from parlor.games import GAMES
from tests.browser import open_room, settle
from tests.pages.touch import SMALL

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

PAINTED = """(board) => [...board.querySelectorAll("*")].flatMap((node) =>
  [null, "::before", "::after"].map((part) => getComputedStyle(node, part))
    .map((style) => [style.backgroundImage, style.boxShadow].map((paint) => paint !== "none")))"""
INK = "(node) => getComputedStyle(node).color"
TRANSLATABLE = """(board) => [...board.querySelectorAll("*")].filter((node) => node.translate)
  .flatMap((node) => [...node.childNodes].map((child) => child.data?.trim())).filter(Boolean)"""


def test_every_board_keeps_its_paint_in_high_contrast_and_takes_the_themes_ink(stack, new_page, monkeypatch):
    monkeypatch.setitem(GAMES, "last-disc", last_disc.GAME)
    page = new_page()
    board = page.locator(".board")
    for game in GAMES:
        page.emulate_media(forced_colors="none")
        open_room(page, stack.url, game, bot="easy")
        painted = board.evaluate(PAINTED)
        for theme in ("dark", "light"):
            page.emulate_media(forced_colors="active", color_scheme=theme)
            assert board.evaluate(PAINTED) == painted, game
            assert board.evaluate(INK) == page.locator("body").evaluate(INK), game


@pytest.mark.parametrize(
    ("game", "presses", "phrase"),
    [
        ("battleship", ["text=Random", "button:text-is('Ready')", ".cell"], "Your fleet"),
        ("dice-duel", ["[data-category=ones]", ".commit"], "Full house"),
        ("word-duel", ["[data-key=a]"], "You"),
    ],
)
def test_a_boards_phrases_can_be_translated_but_not_its_letters_or_names(
    stack, new_page, game, presses, phrase
):
    page = new_page()
    open_room(page, stack.url, game, bot="easy")
    for selector in presses:
        page.locator(selector).first.tap()
        settle(page)
    expect(page.locator(".board")).to_contain_text("Bot (easy)")
    texts = page.locator(".board").evaluate(TRANSLATABLE)
    assert phrase in texts
    assert [text for text in texts if "Bot" in text or (len(text) == 1 and text.isalpha())] == []


def slide(locator, pixels):
    """A tap near the bottom edge of a button, which slides off it."""
    box = locator.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] - 5
    finger = locator.page.context.new_cdp_session(locator.page)
    for kind, down in (("touchStart", 0), ("touchMove", pixels / 2), ("touchMove", pixels)):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + down}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


# Headless Chromium itself forgives 15 px on a button that cannot be dragged. Phones forgive less.
@pytest.mark.parametrize(
    ("game", "button", "pixels", "outcome"),
    [
        ("dots-and-boxes", "[data-kind=across]", 13, '[aria-label="A1 top: drawn"]'),
        ("reversi", "[data-offer]", 13, '[aria-label^="D3:"]:not([data-seat="0"])'),
        ("battleship", "text=Random", 17, ".depths .hull"),
        ("dice-duel", ".die", 17, ".die[aria-pressed=true]"),
        ("dice-duel", "[data-category=ones]", 17, "[data-category=ones][aria-pressed=true]"),
        ("word-duel", "[data-key=q]", 17, '[data-current]:has(.tile:text-is("q") + .tile:empty)'),
    ],
)
def test_a_tap_that_slides_presses_the_button_where_it_began(stack, new_page, game, button, pixels, outcome):
    page = new_page(**SMALL)
    open_room(page, stack.url, game, bot="easy")
    slide(page.locator(button).first, pixels)
    expect(page.locator(outcome).first).to_be_visible(timeout=10_000)
