"""Friends with a link, and a player alone, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from parlor.games import GAMES, Game, Seo
from tests.browser import assert_accessible, open_room, settle
from tests.pages.people import HOSTILE_NAME, headline, mark, sit_together, square

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

COUNT_SOCKETS = """let opened = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url).addEventListener("open", () => (document.body.dataset.opened = ++opened));
  }
};"""


@pytest.mark.smoke
def test_two_friends_play_a_whole_game_and_a_rematch_by_link(stack, new_page):
    host = new_page("laptop", permissions=["clipboard-read", "clipboard-write"])
    guest = new_page(reduced_motion="no-preference")
    host.goto(stack.url)
    host.get_by_label("Your name").fill(f" {HOSTILE_NAME}")
    host.get_by_role("form", name="Start Tic-Tac-Toe").get_by_text("Invite a friend").click()
    host.get_by_text("Copy link").click()
    link = host.evaluate("navigator.clipboard.readText()")
    assert_accessible(host)

    guest.goto(link)
    headline(guest).to_have_text(f"{HOSTILE_NAME}’s turn")
    expect(guest.locator("main img")).to_have_count(0)
    for player, number in zip([host, guest] * 3, [0, 3, 1, 4, 2], strict=False):
        mark(player, number)
    headline(host).to_have_text("You win!")
    headline(guest).to_have_text(f"{HOSTILE_NAME} wins")
    expect(guest.locator("[data-won]")).to_have_count(3)
    expect(host.get_by_role("log")).to_contain_text("Player 2 played row 2, column 2.")
    assert_accessible(host)

    host.get_by_role("button", name="Rematch").click()
    guest.get_by_role("button", name="Go on").click()
    mark(guest, 8)
    headline(host).to_have_text("Your turn")
    expect(host.locator(".cell[data-seat]")).to_have_count(1)


def test_a_player_alone_picks_a_mode_and_a_level_and_plays_by_keyboard(stack, new_page):
    page = new_page("laptop")
    page.goto(f"{stack.url}/games/tic-tac-toe")
    page.get_by_label("Mode").select_option("infinite")
    page.get_by_label("Solo level").select_option("hard")
    page.get_by_role("button", name="Play solo").press("Enter")
    headline(page).to_have_text("Your turn")
    expect(page.locator(".variant")).to_have_text("Mode: Infinite")

    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(square(page, 4)).to_have_accessible_name("row 2, column 2: X")
    expect(square(page, 4)).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"You played.*Bot \(hard\) played.*Your turn"))
    assert_accessible(page)


def test_a_preview_takes_no_seat_a_typed_code_does_and_a_latecomer_watches(stack, new_page):
    host, guest = new_page(), new_page()
    preview = new_page(user_agent="Mozilla/5.0 facebookexternalhit/1.1 Facebot Twitterbot/1.0")
    link = open_room(host, stack.url, "tic-tac-toe")
    preview.goto(link)
    assert settle(preview) == "waiting"

    guest.goto(stack.url)
    guest.get_by_label("Your name").fill("Grace")
    guest.get_by_label("Have a code?").fill(f" {link[-6:].lower()} ")
    guest.keyboard.press("Enter")
    mark(host, 4)
    headline(guest).to_have_text("Your turn")

    guest.context.clear_cookies()
    guest.reload()
    headline(guest).to_have_text("Grace’s turn")
    expect(square(guest, 0)).to_be_disabled()


def test_a_move_made_offline_is_played_once_the_connection_is_back(stack, new_page):
    host, guest = new_page(), new_page()
    sit_together(host, guest, stack.url)
    host.context.set_offline(True)
    square(host, 4).click()
    expect(host.get_by_role("status")).to_contain_text("Offline")

    host.context.set_offline(False)
    mark(guest, 0)
    headline(host).to_have_text("Your turn")
    expect(host.locator(".cell[data-seat]")).to_have_count(2)
    expect(host.locator("#offline")).to_be_empty()


def test_a_move_whose_answer_is_lost_is_resent_and_counts_once(stack, new_page):
    page, sent = new_page(), []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json)
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    open_room(page, stack.url, "tic-tac-toe", bot="easy")
    page.route("**/moves", lose_the_first_answer)
    mark(page, 4)
    assert sent == [{"move": {"row": 1, "column": 1}, "version": 1}] * 2
    expect(page.locator(".cell[data-seat]")).to_have_count(2)
    expect(page.locator("#problem")).to_be_empty()


def test_a_move_that_has_not_got_through_shows_as_pending_and_outlives_its_tab(stack, new_page):
    page = new_page()
    link = open_room(page, stack.url, "tic-tac-toe", bot="easy")
    page.context.set_offline(True)
    square(page, 4).click()
    expect(page.get_by_text("Sending your move")).to_be_visible()
    page.close()
    page.context.set_offline(False)
    again = page.context.new_page()
    again.goto(link)
    expect(square(again, 4)).to_have_attribute("data-seat", "1")


def test_the_socket_alone_brings_a_move_and_so_does_polling_alone(stack, new_page):
    notified, polling = new_page(), new_page()
    notified.add_init_script("window.setTimeout = () => 0")
    polling.add_init_script("window.WebSocket = class { static OPEN = 1; close() {} }")
    sit_together(notified, polling, stack.url)
    for player, number in ((notified, 0), (polling, 1), (notified, 2)):
        mark(player, number)
    expect(square(polling, 2)).to_have_attribute("data-seat", "1")


def test_a_dropped_socket_is_opened_again(stack, new_page):
    page = new_page()
    page.add_init_script(COUNT_SOCKETS)
    open_room(page, stack.url, "tic-tac-toe")
    expect(page.locator("body")).to_have_attribute("data-opened", "1")
    stack.sockets.drop()
    expect(page.locator("body")).to_have_attribute("data-opened", "2")


@pytest.mark.parametrize("file", ["room.js", "board-kit.js", "board.js", "sea.js", "board.css"])
def test_a_file_that_could_not_be_fetched_comes_once_it_can(stack, new_page, file):
    page, failed, loads = new_page(), [], []
    page.route(f"**/{file}", lambda route: failed.append(route.abort()), times=2)
    page.on("load", loads.append)
    open_room(page, stack.url, "battleship", bot="easy")
    expect(page.locator(".cell").first).to_be_visible()
    assert page.locator("link[rel=stylesheet]").evaluate("(link) => link.sheet.cssRules.length")
    assert (len(failed), len(loads)) == (2, 1)


@pytest.mark.parametrize("route", ["join", "moves"])
def test_a_request_that_the_gateway_itself_fails_is_resent(stack, new_page, route):
    page = new_page()
    failure = {"status": 500, "json": {"message": "Internal Server Error"}}
    page.route(f"**/{route}", lambda request: request.fulfill(**failure), times=1)
    open_room(page, stack.url, "tic-tac-toe", bot="easy")
    mark(page, 4)
    expect(page.locator(".cell[data-seat]")).to_have_count(2)
    expect(page.locator("#problem")).to_be_empty()


def test_a_move_that_parlor_itself_fails_is_not_resent_and_says_so(stack, new_page):
    page = new_page()
    open_room(page, stack.url, "tic-tac-toe", bot="easy")
    failure = {"status": 500, "json": {"code": "internal_error", "message": "Something went wrong."}}
    page.route("**/moves", lambda request: request.fulfill(**failure), times=1)
    mark(page, 4)
    expect(page.locator("#problem")).to_have_text("Something went wrong.")
    expect(page.locator(".cell[data-seat]")).to_have_count(0)


def test_a_phone_that_wakes_catches_up_at_once(stack, new_page):
    host, sleeper = new_page(), new_page()
    sleeper.add_init_script("window.setTimeout = () => 0; window.WebSocket = class { close() {} }")
    sit_together(host, sleeper, stack.url)
    mark(host, 4)
    expect(sleeper.locator(".cell[data-seat]")).to_have_count(0)
    sleeper.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    headline(sleeper).to_have_text("Your turn")


def test_a_game_with_no_board_icon_or_bot_can_still_be_played(stack, new_page, monkeypatch):
    class Bare(type(GAMES["tic-tac-toe"])):
        id, name, seo = "bare", "Bare </script>", Seo("Bare", "No <b>board</b>")
        get_bot_move = Game.get_bot_move

    monkeypatch.setitem(GAMES, "bare", Bare())
    host, guest = new_page(), new_page()
    host.goto(f"{stack.url}/games/bare")
    expect(host.get_by_text("Play solo")).to_have_count(0)
    host.get_by_text("Invite a friend").click()
    guest.goto(host.get_by_label("Link to this room").input_value())
    host.get_by_role("button", name="row 1, column 1").click()
    headline(guest).to_have_text("Your turn")
    expect(guest.get_by_role("heading", name="Bare </script>")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("/", "Pull up a chair."),
        ("/games/connect-4", "How to play"),
        ("/nowhere", "That is off the board"),
        ("/r/K7QM2X", "No game in room K7QM2X"),
    ],
)
def test_a_page_is_accessible_and_fits_a_small_phone(stack, new_page, path, heading):
    page = new_page(viewport={"width": 320, "height": 568})
    page.goto(stack.url + path)
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert_accessible(page)
