import pytest
from playwright.sync_api import expect

from parlor.games.word_duel import GAME, game
from parlor.games.word_duel.lexicon import answers
from tests.browser import assert_accessible, open_room, settle
from tests.pages.touch import SMALL, hint

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def row(page, index, *, mine=True):
    return (
        page.locator(".sheet[data-mine]" if mine else ".sheet:not([data-mine])").get_by_role("row").nth(index)
    )


def tap(page, *keys):
    for key in keys:
        page.locator(f'[data-key="{key}"]').tap()


def test_two_friends_race_for_the_word_by_touch_and_by_keyboard(stack, new_page, monkeypatch):
    monkeypatch.setattr(game, "draw", lambda *_: answers(5, GAME.rules_version).index("crane"))
    ada, bo = new_page(**SMALL), new_page("laptop", reduced_motion="no-preference")
    bo.goto(open_room(ada, stack.url, "word-duel", name="Ada"))
    for page in (ada, bo):
        expect(page.locator(".headline")).to_have_text("Your move")

    tap(ada, *"cr")
    bo.keyboard.type("Reacx\n")
    expect(bo.locator("#problem")).to_have_text("REACX is not in the word list.")
    settle(bo)
    bo.keyboard.press("Backspace")
    assert bo.locator("#problem").inner_text() == ""  # At once, and not when its time is up.
    bo.keyboard.type("t\n")
    expect(row(bo, 0).get_by_role("cell").nth(2)).to_have_attribute("aria-label", "A in the right place")
    expect(bo.locator('[data-key="t"]')).to_have_attribute("aria-label", "T not in the word")

    expect(row(ada, 0, mine=False).locator('[data-mark="present"]')).to_have_count(3)
    expect(row(ada, 0, mine=False)).to_have_text("")
    sign = "(tile) => getComputedStyle(tile, '::after').clipPath"  # A round sign would read as an O.
    assert ada.locator('[data-mark="present"]').first.evaluate(sign).startswith("polygon")
    expect(ada.locator(".keys [data-mark]")).to_have_count(0)
    expect(row(ada, 0)).to_have_text("cr")
    for page in (ada, bo):
        page.reload()
        settle(page)
    expect(row(ada, 0)).to_have_text("cr")
    expect(row(bo, 1)).to_have_text("")
    assert_accessible(ada)

    tap(ada, "Enter")
    hint(ada).to_have_text("Type 5 letters, then press Enter.")
    tap(ada, *"aaa", "Enter")
    expect(ada.locator("#problem")).to_have_text("CRAAA is not in the word list.")
    settle(ada)
    tap(ada, "Backspace", "Backspace", *"ne", "Enter")
    assert ada.locator("#problem").inner_text() == ""
    expect(ada.locator(".headline")).to_have_text("You win!")
    expect(row(ada, 0, mine=False)).to_have_text("react")
    expect(bo.locator(".answer")).to_have_text("The word was crane")
    assert_accessible(bo)


def test_at_the_end_the_rivals_words_have_room_and_a_withheld_one_keeps_its_marks(
    stack, new_page, monkeypatch
):
    def withhold_planet(self, state, seat, redact_for=game.WordDuel.redact_for):
        view = redact_for(self, state, seat)
        for guess in view["guesses"][1]:
            if seat == 1 and guess["word"] == "planet":
                guess["word"] = None
        return view

    monkeypatch.setattr(game.WordDuel, "redact_for", withhold_planet)
    monkeypatch.setattr(game, "draw", lambda *_: answers(6, GAME.rules_version).index("island"))
    ada, bo = new_page(**SMALL), new_page("laptop")
    bo.goto(open_room(ada, stack.url, "word-duel", options={"length": "6"}))
    for word in ("planet", "island"):
        settle(bo)
        bo.keyboard.type(f"{word}\n")

    expect(row(ada, 1, mine=False)).to_have_text("island")
    assert row(ada, 1, mine=False).bounding_box()["width"] == row(ada, 1).bounding_box()["width"]
    hidden = ada.get_by_role("row", name="A hidden word: not in the word, in another place")
    expect(hidden.locator("[data-mark]")).to_have_text([""] * 6)
    assert_accessible(ada)
