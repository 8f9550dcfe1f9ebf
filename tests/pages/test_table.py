"""What holds for any board: the seats, whose turn it is, and its fit on a small phone."""

import pytest
from playwright.sync_api import expect

from parlor.games import GAMES
from tests.browser import open_room, settle
from tests.pages.people import CLIPPED
from tests.pages.touch import SMALL, drag, hint, tap

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

NOTE_HEADLINES = """() => {
  const headline = document.querySelector(".headline");
  window.headlines = [];
  new MutationObserver(() => headlines.push(headline.textContent)).observe(headline, { childList: true });
}"""
OPEN_CELL = '.cell[aria-disabled="false"]'
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".table *")]
  .filter((node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()))
  .map((node) => parseFloat(getComputedStyle(node).fontSize)).filter(Boolean))"""
# Battleship's small sea is only looked at.
SMALLEST_BUTTON = """() => Math.min(...[...document.querySelectorAll(".board button:not(.sea + .sea *)")]
  .filter((node) => node.checkVisibility()).flatMap((node) => [node.offsetWidth, node.offsetHeight]))"""
FILL_EVERY_LINE = """() => {
  for (const node of document.querySelectorAll(".hint, .name, .variant, .headline, #notice"))
    node.textContent = "Wide words ".repeat(20);
}"""
SCROLLS = (
    "() => document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > 360"
)
LARGEST = {
    "connect-4": {"size": "9x7", "mode": "pop-out"},
    "dots-and-boxes": {"size": "5x5"},
    "word-duel": {"length": "6"},
}


@pytest.mark.parametrize(
    ("game", "presses"),
    [
        ("dice-duel", [OPEN_CELL, ".commit"]),
        ("dots-and-boxes", ["[data-offer]"]),
        ("reversi", [OPEN_CELL]),
        ("checkers", ["[data-movable]", "[data-landing]"]),
    ],
)
def test_it_is_the_bots_turn_while_its_moves_are_replayed(stack, new_page, game, presses):
    page = new_page(reduced_motion="no-preference")
    open_room(page, stack.url, game, bot="easy")
    page.evaluate(NOTE_HEADLINES)
    for selector in presses:
        page.locator(selector).first.press("Enter")
    page.locator('.table[data-version="2"]').wait_for()
    settle(page)
    assert page.evaluate("headlines")[-2:] == ["Bot (easy)’s turn", "Your turn"]


def test_a_name_beside_a_score_is_shown_whole_on_a_small_phone(stack, new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    open_room(page, stack.url, "reversi", name="Ada Lovelace", bot="medium")
    names = page.locator(".name")
    assert names.evaluate_all(CLIPPED) == []
    assert names.evaluate_all("(names) => names.every((name) => name.scrollHeight <= name.clientHeight + 1)")


def test_every_board_is_legible_on_a_small_phone_and_stays_put_whatever_is_said_around_it(stack, new_page):
    page = new_page(**SMALL)
    for game in GAMES:
        page.set_viewport_size(SMALL["viewport"])
        open_room(page, stack.url, game, bot="easy", options=LARGEST.get(game, {}))
        assert page.evaluate(SMALLEST_TEXT) >= 12, game
        assert page.evaluate(SMALLEST_BUTTON) >= (30 if game == "word-duel" else 24), game

        def places():
            for height in (560, 600):
                page.set_viewport_size({"width": 360, "height": height})
                yield page.locator(".board").bounding_box(), page.evaluate(SCROLLS)

        before = [(place, False) for place, _ in places()]
        page.evaluate(FILL_EVERY_LINE)
        assert list(places()) == before, game


def test_a_tap_that_does_nothing_says_why_until_the_game_moves_on(stack, new_page):
    ada, bo = new_page(**SMALL), new_page(**SMALL, reduced_motion="no-preference")
    bo.goto(open_room(ada, stack.url, "reversi"))
    expect(ada.locator(".headline")).to_have_text("Your turn")
    settle(bo)
    squares = ada.locator(".cell")

    tap(bo.locator(".cell").first)
    hint(bo).to_have_text("It is not your turn yet.")
    tap(squares.first)
    hint(ada).to_contain_text("would flip nothing")
    drag(squares.nth(28), squares.nth(19))
    hint(ada).to_contain_text("Discs do not slide.")
    expect(ada.get_by_role("log")).to_contain_text("Discs do not slide.")

    tap(squares.nth(19))
    expect(bo.locator(".headline")).to_have_text("Your turn")
    for page in (ada, bo):
        hint(page).to_be_empty()


def aim_a_shot(page, opponent):
    for each in (opponent, page):
        for name in ("Random", "Ready"):
            each.get_by_role("button", name=name).tap()
        settle(each)
    page.locator(".sea .cell").first.tap()
    return page.get_by_role("button", name="Fire at A1")


def choose_a_box(page, _):
    page.locator('[data-category="yacht"]').tap()
    return page.get_by_role("button", name="in Yacht").and_(page.locator(".commit"))


def hold_a_dot(page, _):
    page.locator('[data-kind="dot"]').first.tap()
    return page.locator("[data-held]")


@pytest.mark.parametrize(
    ("game", "begin_a_move"),
    [("battleship", aim_a_shot), ("dice-duel", choose_a_box), ("dots-and-boxes", hold_a_dot)],
)
def test_half_a_move_outlasts_the_opponents_new_name_and_their_leaving(stack, new_page, game, begin_a_move):
    ada, bo = new_page(), new_page()
    link = open_room(ada, stack.url, game)
    bo.goto(link)
    settle(bo)
    half_a_move = begin_a_move(ada, bo)
    for route in ("name", "leave"):
        version = bo.request.post(
            f"{link.replace('/r/', '/api/rooms/')}/{route}", data={"name": "Bo"}
        ).json()["version"]
        expect(ada.locator(".table")).to_have_attribute("data-version", str(version))
        assert half_a_move.is_visible()
