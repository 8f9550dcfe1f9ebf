"""Children who would be shut out: by blocked cookies, a language, their eyesight, or unknown rules."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from bench.chromium import FLAGS, find_chromium
from parlor.games import GAMES
from tests.browser import assert_accessible, open_room, settle
from tests.pages.people import buttons_in_sight, headline, mark, sit_together
from tests.pages.touch import SMALL, middle, stop_the_clock
from tests.web.people import Person

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

# As Chrome does it: each text node gives way to elements. Returns what was offered for translation.
TRANSLATE = """() => {
  const texts = [...document.querySelectorAll("title, body :not(script)")]
    .flatMap((node) => (node.translate ? [...node.childNodes] : []))
    .filter((node) => node instanceof Text && node.data.trim());
  for (const text of texts)
    text.replaceWith(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
  return texts.map((text) => text.data).join("|");
}"""
TEXT_BOXES = """(node) => {
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()].map((box) => box.toJSON());
}"""


@pytest.fixture
def no_cookies(chromium, tmp_path):
    """A browser whose own setting blocks them."""
    (tmp_path / "Default").mkdir()
    settings = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(settings))
    launch = chromium.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=find_chromium(), args=FLAGS) as context:
        yield context.new_page()


def test_without_cookies_no_seat_room_or_place_in_the_queue_is_taken(stack, new_page, no_cookies):
    page, sent = no_cookies, []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    message = expect(page.get_by_role("heading", name="Parlor needs cookies"))
    page.goto(open_room(new_page(), stack.url, "tic-tac-toe"))
    message.to_be_visible()
    assert_accessible(page)
    page.goto(f"{stack.url}/games/reversi")
    page.get_by_role("button", name="Invite a friend").click()
    message.to_be_visible()
    page.goto(f"{stack.url}/booth")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    message.to_be_visible()
    assert (sent, page.context.cookies()) == ([], [])


def test_a_translator_is_offered_all_but_names_and_codes_and_the_game_goes_on(stack, new_page, skip):
    host, guest, name = new_page(), new_page(), "Rose (+1)"
    link = open_room(host, stack.url, "tic-tac-toe", name=name)
    guest.goto(link)
    mark(host, 4)
    mark(guest, 0)
    skip(120)
    guest.clock.install()
    guest.reload()
    expect(guest.locator("#notice")).to_contain_text("has gone quiet")
    offered = guest.evaluate(TRANSLATE)
    guest.clock.run_for(2000)
    expect(guest.locator("#notice")).to_contain_text(f"{name}« has gone quiet»")
    guest.get_by_role("button", name="«Claim the win»").click()
    expect(guest.locator(".hint")).to_have_text(f"{name} stopped playing.")
    offered += guest.evaluate(TRANSLATE)
    settle(guest)
    guest.get_by_role("button", name="Rematch").click()
    headline(guest).to_have_text("Your turn")
    guest.goto(stack.url)
    expect(guest.locator(".opponent")).to_have_text(name)
    offered += guest.evaluate(TRANSLATE)
    assert [each for each in ("Rose", "Player 2", link[-6:]) if each in offered] == []
    assert [each for each in ("’s turn", " stopped playing.", "Room ") if each not in offered] == []


def test_high_contrast_keeps_the_seats_colours_and_shows_whose_turn_it_is(stack, new_page):
    def colour(locator, x, y):
        picture = Image.open(io.BytesIO(locator.screenshot())).convert("RGB")
        return picture.getpixel((int(picture.width * x), int(picture.height * y)))

    ann = Person(stack, "Ann")
    match = ann.meet(Person(stack, "Ben"), "connect-4")
    ann.move(match, column=3)
    page = new_page("laptop", forced_colors="active")
    for path in (match.removeprefix("/api"), "/wall"):
        page.goto(stack.url + path)
        settle(page)
        seats = page.locator(".seats li").all()
        markers = {colour(seat.locator(".marker"), 0.5, 0.5) for seat in seats}
        assert len(markers - {(255, 255, 255)}) == 2, path
        assert len({seat.evaluate("(seat) => getComputedStyle(seat).border") for seat in seats}) == 2, path


def test_the_rules_open_over_the_game_and_close_by_key_or_by_a_double_tap(stack, new_page):
    page = new_page(**SMALL)
    sit_together(page, new_page(), stack.url)
    opener, rules = page.get_by_role("button", name="How to play"), page.get_by_role("dialog")
    opener.press("Enter")
    expect(rules.get_by_role("listitem")).to_have_text(list(GAMES["tic-tac-toe"].seo.rules))
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()

    opener.tap()
    back = middle(rules.get_by_role("button", name="Back to the game"))
    stop_the_clock(page)
    for _ in range(2):
        page.touchscreen.tap(**back)
    expect(rules).to_be_hidden()
    settle(page)
    expect(page.locator(".cell[data-seat]")).to_have_count(0)


def overlap(boxes, others):
    return any(
        a["x"] < b["x"] + b["width"]
        and b["x"] < a["x"] + a["width"]
        and a["y"] < b["y"] + b["height"]
        and b["y"] < a["y"] + a["height"]
        for a in boxes
        for b in others
    )


@pytest.mark.parametrize("text_size", [16, 24, 32])
def test_nothing_around_the_board_lies_on_anything_else(stack, new_page, text_size):
    page = new_page()
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
    options = {"size": "9x7", "mode": "pop-out"}
    open_room(page, stack.url, "connect-4", options=options, name="Wolfgang Amadeus Mozart", bot="easy")
    page.on("dialog", lambda dialog: dialog.accept())
    for button in ("Resign", "Rematch"):
        page.get_by_role("button", name=button).press("Enter")
    headline(page).to_have_text("Your turn")

    def text(selector):
        return page.locator(selector).first.evaluate(TEXT_BOXES)

    assert not overlap(text(".title"), text(".masthead nav"))
    assert not overlap([page.locator(".name").first.bounding_box()], text(".you"))
    if text_size == 16:
        heading, last_line = page.locator(".heading").bounding_box(), text(".variant")[-1]
        assert last_line["right"] <= heading["x"] + heading["width"]
        assert last_line["bottom"] <= heading["y"] + heading["height"]
        assert buttons_in_sight(page)[-1] == "Mute the sound of your turn"


def test_the_lobby_and_a_games_page_fit_a_phone_with_text_of_twice_the_size(stack, new_page):
    page = new_page()
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for path in ("/", "/games/battleship"):
        page.goto(stack.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path
