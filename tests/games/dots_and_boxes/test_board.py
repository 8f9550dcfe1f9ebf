import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, open_room, settle
from tests.pages.touch import SMALL, drag, hint, tap

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def cell(page, name):
    return page.locator(f'.cell[aria-label^="{name}:"]')


def test_two_friends_close_a_box_by_rough_taps_and_by_keyboard(stack, new_page):
    ada, bo = new_page(**SMALL), new_page("laptop", reduced_motion="no-preference")
    bo.goto(open_room(ada, stack.url, "dots-and-boxes", name="Ada", options={"size": "5x5"}))

    def tap_from_the_middle_of_the_box(across, down):
        expect(ada.locator(".headline")).to_have_text("Your turn")
        settle(ada)
        box = cell(ada, "Box B2").bounding_box()
        ada.touchscreen.tap(box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2 + down)
        expect(bo.locator(".headline")).to_have_text("Your turn")
        settle(bo)

    tap_from_the_middle_of_the_box(3, -19)
    expect(cell(bo, "B1 bottom")).to_have_attribute("data-seat", "1")
    cell(bo, "A2 right").press("Enter")
    tap_from_the_middle_of_the_box(-3, 19)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        bo.keyboard.press(key)

    expect(cell(bo, "Box B2")).to_have_attribute("aria-label", "Box B2: You")
    expect(bo.locator(".hint")).to_have_text("You closed a box: another turn.")
    expect(bo.locator(".headline")).to_have_text("Your turn")
    expect(ada.locator(".score")).to_have_text(["0", "1"])
    expect(ada.locator("[data-last]")).to_have_attribute("aria-label", "B2 right: drawn")
    assert_accessible(ada)


def test_two_friends_join_dots_by_dragging_and_by_tapping_and_no_line_is_guessed_at(stack, new_page):
    ada, bo = new_page(**SMALL), new_page(**SMALL, reduced_motion="no-preference")
    bo.goto(open_room(ada, stack.url, "dots-and-boxes", options={"size": "5x5"}))

    def dot(page, row, column):
        return page.locator('[data-kind="dot"]').nth(6 * row + column)

    hint(ada).to_have_text("Tap a line, or drag from one dot to the next.")
    drag(dot(ada, 1, 1), dot(ada, 2, 2))
    hint(ada).to_have_text("A line joins two dots that are side by side.")
    tap(cell(ada, "Box C3"))
    hint(ada).to_have_text("Tap a line, or drag from one dot to the next.")
    drag(dot(ada, 1, 1), dot(ada, 1, 2))
    expect(cell(bo, "B1 bottom")).to_have_attribute("data-seat", "1")

    expect(bo.locator(".headline")).to_have_text("Your turn")
    settle(bo)
    drag(dot(bo, 1, 2), dot(bo, 1, 1))
    hint(bo).to_have_text("That line is already drawn.")
    tap(dot(bo, 1, 1))
    tap(cell(bo, "E4 bottom"))
    hint(bo).to_contain_text("You let go of your dot.")
    tap(dot(bo, 1, 1))
    tap(cell(bo, "A3 right"))  # Just beyond the next dot.
    hint(bo).to_contain_text("That line does not touch your dot.")
    expect(bo.locator("[data-aimed]")).to_have_count(3)
    tap(dot(bo, 2, 1))
    expect(cell(ada, "A2 right")).to_have_attribute("data-seat", "2")
    expect(ada.locator(".cell[data-seat]")).to_have_count(2)
