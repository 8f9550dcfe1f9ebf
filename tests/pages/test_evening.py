"""Two friends on small phones, who arrive with no name, give up, go quiet and want another game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, open_room, settle
from tests.pages.people import buttons_in_sight, headline, mark, set_hidden, sit_together
from tests.pages.touch import SMALL, stop_the_clock, tap

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""
FINISH_MANY_GAMES = """const over = [..."ABCDEFGHJKMNPQRSTUVWXYZ"]
  .map((letter) => [`22222${letter}`, { game: "checkers", round: 0, isOver: true, at: Date.now() }]);
localStorage["parlor.games"] = JSON.stringify([...over, ...JSON.parse(localStorage["parlor.games"])]);"""


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.fixture
def phones(new_page):
    pages = new_page(**SMALL), new_page(**SMALL, reduced_motion="no-preference")
    for page in pages:
        page.on("dialog", lambda dialog: dialog.accept())
    return pages


def test_a_guest_gives_a_name_wins_by_resignation_and_keeps_the_word_until_they_go_on(stack, phones):
    host, guest = phones
    guest.goto(open_room(host, stack.url, "word-duel", name="Ann"))
    guest.get_by_label("Your name").fill("Kim 👨‍👩‍👧‍👦👨‍👩‍👧‍👦👨‍👩‍👧‍👦")
    assert_accessible(guest)
    press(guest, "Save")
    expect(host.locator(".name").nth(1)).to_contain_text("Kim")
    board = guest.locator(".box").bounding_box()

    press(host, "Resign")
    expect(guest.locator(".hint")).to_have_text("Ann resigned.")
    finished = guest.locator(".board").inner_text()
    press(host, "Another game")
    host.get_by_role("combobox", name="Game").select_option("tic-tac-toe")
    host.get_by_role("combobox", name="Mode").select_option("infinite")
    press(host, "Start")
    expect(host.locator(".variant")).to_have_text("Series 0–1 · Mode: Infinite")
    expect(guest.locator("#notice")).to_contain_text("Ann has begun a new game")
    guest.reload()
    headline(guest).to_have_text("You win!")
    assert (guest.locator(".board").inner_text(), guest.locator(".box").bounding_box()) == (finished, board)
    assert guest.evaluate("document.documentElement.scrollHeight") == 560
    press(guest, "Go on")
    mark(guest, 4)
    headline(host).to_have_text("Your turn")


def test_the_lobby_leads_back_to_a_game_that_is_claimed_from_someone_who_went_quiet(stack, phones, skip):
    host, guest = phones
    sit_together(host, guest, stack.url)
    mark(host, 4)
    guest.goto(stack.url)
    expect(guest.get_by_role("link", name="Tic-Tac-Toe Player 1 Your turn")).to_be_visible()
    host.goto(stack.url)
    skip(120)
    host.get_by_role("link", name="Their turn").click()
    expect(host.locator("#notice")).to_contain_text("Player 2 has gone quiet")
    assert_accessible(host)
    press(host, "Claim the win")
    headline(host).to_have_text("You win!")

    guest.reload()
    guest.get_by_role("link", name="They won").click()
    press(guest, "Leave")
    guest.wait_for_url(f"{stack.url}/")  # So that the browser is not closed in the middle of leaving a page.
    expect(host.locator(".hint")).to_have_text("Player 2 has left.")
    expect(host.get_by_role("button", name="Rematch")).to_be_hidden()


@pytest.mark.parametrize("meanwhile", ["is there", "has closed the page", "has left"])
def test_a_guest_whose_seat_is_freed_is_told_and_offered_it(stack, phones, meanwhile):
    host, guest = phones
    link = sit_together(host, guest, stack.url)
    if meanwhile == "has left":
        press(guest, "Skip")
        press(guest, "Leave")
        guest.wait_for_url(f"{stack.url}/")
        headline(host).to_have_text("Player 2 has left")
    if meanwhile != "is there":
        guest.goto("about:blank")
    press(host, f"Room {link[-6:]}")
    expect(host.get_by_label("Link to this room")).to_be_visible()
    press(host, "Free the other seat")
    headline(host).to_have_text("Waiting for your friend")
    if meanwhile == "is there":
        expect(guest.locator("#notice")).to_have_text("Player 1 has freed your seat")
    guest.goto(link)
    assert settle(guest) == "waiting"
    expect(guest.locator("#notice")).to_have_text("Player 1 has freed your seat")
    press(guest, "Take the seat")
    headline(host).to_have_text("Your turn")
    expect(guest.locator("#notice")).to_be_empty()


def test_a_guest_who_left_is_back_in_their_seat_on_opening_the_link(stack, phones):
    host, guest = phones
    link = sit_together(host, guest, stack.url)
    press(guest, "Skip")
    press(guest, "Leave")
    guest.wait_for_url(f"{stack.url}/")
    headline(host).to_have_text("Player 2 has left")
    guest.goto(link)
    headline(host).to_have_text("Your turn")


def test_a_seat_that_can_no_longer_be_freed_is_explained_and_a_new_room_offered(stack, phones):
    host, guest = phones
    link = sit_together(host, guest, stack.url)
    mark(host, 4)
    press(host, "Room")
    mark(guest, 0)
    expect(host.get_by_role("dialog")).to_contain_text("Player 2 has made a move, so they keep their seat.")
    assert_accessible(host)
    press(host, "Make a new room")
    headline(host).to_have_text("Waiting for your friend")
    assert host.url != link


def test_every_way_out_stays_on_the_screen_when_the_opponent_goes_quiet(stack, phones, skip):
    host, guest = phones
    link = sit_together(host, guest, stack.url)
    press(host, "Resign")
    press(guest, "Rematch")
    mark(guest, 4)
    skip(120)
    guest.reload()
    expect(guest.locator("#notice")).to_contain_text("Player 1 has gone quiet")
    assert buttons_in_sight(guest) == ["Claim the win", "Resign", "Leave", f"Room {link[-6:]}"]
    press(guest, "Room")
    press(guest, "Change my name")
    guest.keyboard.type("Kim\n")
    expect(host.locator(".name").nth(1)).to_have_text("Kim")


def test_another_game_is_on_offer_until_a_rematchs_first_move(stack, phones):
    host, guest = phones
    sit_together(host, guest, stack.url)
    another = host.get_by_role("button", name="Another game")
    press(host, "Resign")
    press(guest, "Rematch")
    press(host, "Go on")
    host.reload()
    guest.get_by_label("Your name").fill("Kim")
    press(guest, "Save")
    headline(host).to_have_text("Kim’s turn")
    another.click()
    mark(guest, 4)
    expect(host.get_by_role("alert")).to_contain_text("Too late to switch")
    expect(another).to_be_hidden()


def test_a_choice_of_game_that_is_overtaken_by_a_rematch_and_a_move_says_so(stack, phones):
    host, guest = phones
    sit_together(host, guest, stack.url)
    held = []
    host.route("**/rematch", lambda route: held.append(route))
    press(host, "Resign")
    press(host, "Another game")
    host.get_by_role("combobox", name="Game").select_option("reversi")
    press(host, "Start")
    press(guest, "Rematch")
    mark(guest, 4)
    held[0].continue_()
    expect(host.get_by_role("alert")).to_contain_text("Too late to switch")
    headline(host).to_have_text("Your turn")


def test_your_games_keeps_a_live_game_behind_many_finished_ones(stack, phones):
    page, _ = phones
    open_room(page, stack.url, "reversi", bot="easy")
    page.evaluate(FINISH_MANY_GAMES)
    open_room(page, stack.url, "tic-tac-toe", bot="easy")
    page.goto(stack.url)
    expect(page.locator("#open-games a:visible")).to_contain_text(["Tic-Tac-Toe", "Reversi"])


def test_your_games_shows_each_result_until_it_has_been_seen(stack, phones):
    host, guest = phones
    link = sit_together(host, guest, stack.url)
    row = guest.locator("#open-games .turn")
    set_hidden(guest, True)
    press(host, "Resign")
    headline(guest).to_have_text("You win!")
    settle(guest)
    guest.goto(stack.url)
    expect(row).to_have_text("You won")
    row.click()
    settle(guest)
    guest.goto("about:blank")

    press(host, "Rematch")
    headline(host).to_have_text("Player 2’s turn")
    host.request.post(f"{link.replace('/r/', '/api/rooms/')}/resign", data={})
    guest.goto(stack.url)
    expect(row).to_have_text("You won")
    press(host, "Rematch")
    headline(host).to_have_text("Player 2’s turn")  # That game did not count, so its winner opens.
    guest.reload()
    expect(row).to_have_text("You won · Your turn")


def test_resigning_before_placing_a_fleet_puts_the_dock_away(stack, phones):
    page, _ = phones
    open_room(page, stack.url, "battleship", bot="easy")
    press(page, "Resign")
    expect(page.get_by_label("Your opponent's waters")).to_be_visible()


def test_a_sound_says_that_it_is_your_turn_unless_it_is_muted(stack, phones):
    host, guest = phones
    host.add_init_script(COUNT_NOTES)
    sit_together(host, guest, stack.url)
    notes = []
    for first, second in ((0, 1), (2, 4)):
        mark(host, first)
        host.evaluate("notes = 0")
        mark(guest, second)
        headline(host).to_have_text("Your turn")
        notes.append(host.evaluate("notes"))
        press(host, "Mute")
    assert notes == [2, 0]


def test_a_double_tap_on_rematch_does_not_press_resign(stack, new_page):
    page, questions = new_page(**SMALL), []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    open_room(page, stack.url, "tic-tac-toe", bot="easy")
    press(page, "Resign")
    page.get_by_role("button", name="Rematch").tap(trial=True)
    stop_the_clock(page)
    press(page, "Rematch")
    tap(page.get_by_role("button", name="Resign"))
    headline(page).to_have_text("Your turn")
    assert len(questions) == 1
    page.clock.resume()
    press(page, "Resign")
    headline(page).to_have_text("Bot (easy) wins")


def test_a_child_who_is_still_typing_sees_the_clock_and_can_say_so_twice(stack, phones, skip):
    ann, ben = phones
    link = open_room(ann, stack.url, "word-duel", name="Ann")
    ben.goto(link)
    settle(ben)
    api = link.replace("/r/", "/api/rooms/")
    press(ben, "Skip")
    assert ann.request.post(f"{api}/moves", data={"move": {"word": "fjord"}}).ok
    for times_said in range(3):
        skip(95)
        ann.request.post(f"{api}/name", data={"name": f"Ann {times_said}"})  # So that both pages look again.
        expect(ben.locator("#notice")).to_have_text(re.compile(r"Move in \d+ s, or you may lose"))
        expect(ann.locator("#notice")).to_contain_text("has gone quiet")
        assert ("I’m here" in buttons_in_sight(ben), "Resign" in buttons_in_sight(ben)) == (
            times_said < 2,
            True,
        )
        if times_said < 2:
            ben.keyboard.type("cr")
            press(ben, "I’m here")
            for page in phones:
                expect(page.locator("#notice")).to_be_empty()
    expect(ben.locator("[data-current]")).to_have_text("crcr")
    assert_accessible(ben)


def test_a_guest_whose_name_is_replaced_is_told_once(stack, phones):
    ann, ben = phones
    sit_together(ann, ben, stack.url)
    ben.get_by_label("Your name").fill("Mierda")
    press(ben, "Save")
    expect(ben.locator("#problem")).to_contain_text("Parlor cannot show your name, so here you are")
    expect(ann.locator(".seats")).to_contain_text(ben.locator("#problem [translate=no]").inner_text())
    ben.reload()
    settle(ben)
    assert (ann.locator("#problem").inner_text(), ben.locator("#problem").inner_text()) == ("", "")


def test_another_game_replaces_a_rematch_and_one_that_is_given_up_unplayed_does_not_count(stack, phones):
    ann, ben = phones
    api = sit_together(ann, ben, stack.url).replace("/r/", "/api/rooms/")
    press(ben, "Skip")
    ann.request.post(f"{api}/resign")
    press(ben, "Another game")
    press(ann, "Rematch")
    expect(ben.locator("#notice")).to_contain_text("has begun a new game")
    ben.locator("#next-game").select_option("reversi")
    press(ben, "Start")
    for page in phones:
        expect(page.locator(".table")).to_have_attribute("data-game", "reversi")
    press(ann, "Resign")
    expect(ben.locator(".hint")).to_have_text("Player 1 resigned. This game does not count.")
    expect(ben.locator(".variant")).to_contain_text("Series 0–1")
