import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, open_room, settle
from tests.pages.touch import SMALL, drag, hesitate, hint, tap

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def cell(page, name, sea=0):
    return page.locator(".sea").nth(sea).locator(f'[aria-label="{name}"], [aria-label^="{name}:"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def fire(page, name):
    expect(page.locator(".headline")).to_have_text("Your turn")
    settle(page)
    cell(page, name).click()
    if page.locator(".fire").count():
        button(page, f"Fire at {name}").tap()


def test_two_friends_place_their_fleets_at_once_and_one_sinks_a_ship(stack, new_page):
    ada, bo = new_page(**SMALL), new_page("laptop", reduced_motion="no-preference")
    bo.goto(open_room(ada, stack.url, "battleship", name="Ada"))
    expect(ada.locator(".headline")).to_have_text("Your move")

    cell(ada, "J1").tap()  # The carrier slides back until it fits.
    expect(cell(ada, "F1")).to_have_attribute("aria-label", "F1: carrier")
    button(ada, "Rotate battleship ↔\ufe0e").tap()
    cell(ada, "A3").tap()
    expect(cell(ada, "J1")).to_have_attribute("aria-label", "J1: carrier")
    expect(cell(ada, "A6")).to_have_attribute("aria-label", "A6: battleship")
    ada.reload()
    expect(cell(ada, "A6")).to_have_attribute("aria-label", "A6: battleship")
    expect(ada.locator(".hint")).to_contain_text("Tap the water to place your cruiser")
    tap(button(ada, "Ready"))
    hint(ada).to_have_text("Place all five ships first, or press Random.")

    button(bo, "Random").click()
    button(bo, "Ready").click()
    expect(ada.locator(".headline")).to_have_text("Your turn")
    expect(ada.locator(".depths .hull")).to_have_count(2)
    assert_accessible(ada)

    cell(ada, "C3").press("Enter")
    for key in ("ArrowRight", "Enter", "ArrowRight", "Enter", "r"):
        ada.keyboard.press(key)
    button(ada, "Ready").press("Enter")
    expect(cell(ada, "F3", sea=1)).to_have_attribute("aria-label", "F3: destroyer")
    expect(cell(ada, "A1")).to_be_focused()

    for hers, his in (("A1", "E3"), ("J10", "F3")):
        expect(bo.locator(".sea").first.locator(".hull")).to_have_count(0)
        fire(ada, hers)
        fire(bo, his)
    expect(bo.locator(".hint")).to_contain_text("You sank a destroyer!")
    expect(cell(bo, "E3")).to_have_attribute("aria-label", "E3: destroyer, sunk")
    expect(ada.locator(".score").last).to_have_text("1")
    assert_accessible(ada)


def test_a_player_drags_ships_into_place_and_aims_before_firing(stack, new_page):
    page = new_page(**SMALL, reduced_motion="no-preference")
    open_room(page, stack.url, "battleship", bot="easy")

    def lies(ship, *names):
        cells = page.locator(f'.cell[aria-label$=": {ship}"]')
        expect(cells).to_have_count(len(names))
        assert cells.evaluate_all("(cells) => cells.map((cell) => cell.ariaLabel.split(':')[0])") == [*names]

    drag(button(page, "destroyer, 2 long"), cell(page, "C9"))
    lies("destroyer", "C9", "D9")
    drag(cell(page, "D9"), cell(page, "H2"))
    lies("destroyer", "G2", "H2")
    drag(cell(page, "A1"), cell(page, "A3"))
    lies("carrier", "A1", "A2", "A3", "A4", "A5")
    hesitate(page)
    cell(page, "G2").tap()
    lies("destroyer", "G2", "G3")
    hint(page).to_have_text("Tap the water to place your battleship, across. Tap a ship to turn it.")
    for _ in range(2):
        cell(page, "A4").tap()
    lies("carrier", "A1", "A2", "A3", "A4", "A5")

    button(page, "Random").tap()
    button(page, "Ready").tap()
    hint(page).to_have_text("Tap a square to aim, then press Fire.")
    settle(page)
    for name in ("B2", "B2", "C2"):
        cell(page, name).tap()
    expect(button(page, "Fire at C2")).to_be_enabled()
    drag(cell(page, "C2"), cell(page, "E4"))
    button(page, "Fire at E4").tap()
    hint(page).to_contain_text("You ")
    expect(page.locator(".sea").first.locator("[data-result]")).to_have_count(1)
    settle(page)
    tap(cell(page, "E4"))
    hint(page).to_have_text("You have already fired at E4.")

    hesitate(page)
    for name in ("F4", "G4"):
        cell(page, name).press("Enter")
    hint(page).to_have_text("Press Enter again to fire.")
    page.keyboard.press("Enter")
    expect(cell(page, "G4")).to_have_attribute("data-last", "")
    expect(page.locator(".sea").first.locator("[data-result]")).to_have_count(2)
