import re

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, open_room, settle
from tests.pages.touch import SMALL, double_tap, hesitate, hint, tap

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_a_player_keeps_rolls_and_fills_a_short_card_against_the_bot(stack, new_page):
    page = new_page(**SMALL)
    open_room(page, stack.url, "dice-duel", name="Ada", bot="medium", options={"rounds": "6"})
    dice, roll = page.locator(".die"), page.get_by_role("button", name="Roll")

    kept = dice.nth(3).get_attribute("aria-label")
    dice.nth(0).click()
    dice.nth(3).press("Space")
    expect(roll).to_have_text("Roll 3 dice 2 rolls left")
    page.reload()
    expect(roll).to_have_text("Roll 3 dice 2 rolls left")
    assert_accessible(page)
    double_tap(roll)
    expect(roll).to_have_text("Roll 3 dice 1 roll left")
    hesitate(page)
    roll.tap()
    expect(page.locator(".hint")).to_have_text("Choose a box to score.")
    expect(roll).to_be_disabled()
    expect(dice.nth(3)).to_have_attribute("aria-label", kept)

    hesitate(page)
    tap(roll)
    hint(page).to_have_text("You have no rolls left. Choose a box.")
    for _ in range(2):
        page.locator('[data-category="yacht"]').tap()
    hint(page).to_have_text("Yacht: five dice alike score 50.")
    assert_accessible(page)
    expect(page.locator(".slot[data-filled]")).to_have_count(0)

    total = 0
    for filled, category in enumerate(("choice", "ones", "twos", "threes", "fours", "yacht"), 1):
        settle(page)
        box = page.locator(f'[data-category="{category}"]')
        points = int(box.locator("[data-offer]").inner_text())
        total += points
        box.tap()
        page.get_by_role("button", name=f"Score {points} in").tap()
        expect(page.locator(".slot[data-filled]")).to_have_count(2 * filled)
        expect(page.locator(".story")).to_have_text(re.compile(r"Bot \(medium\) scored \d+ in"))

    assert settle(page) in ("won", "draw")
    expect(page.locator(".score").first).to_have_text(str(total))
    assert_accessible(page)


def test_the_card_can_be_read_on_a_phone_held_sideways(stack, new_page):
    page = new_page(viewport={"width": 640, "height": 300})
    open_room(page, stack.url, "dice-duel", bot="easy")
    page.locator('[data-category="little-straight"]').tap()
    overflowing = """(nodes) => nodes.filter((node) => node.scrollHeight > node.clientHeight + 1
      || node.scrollWidth > node.clientWidth + 1).map((node) => node.textContent)"""
    assert page.locator(".cell, .tray, .tray .button").evaluate_all(overflowing) == []
