"""Visitors who queue on their phones under a TV, in Chromium."""

import re
import threading
import time

import pytest
from playwright.sync_api import expect

from parlor.games import GAMES
from parlor.match import Match
from parlor.web import BOOTH_CLAIM_SECONDS
from tests.browser import assert_accessible, settle
from tests.pages.people import CLIPPED, HOSTILE_NAME, buttons_in_sight, headline, mark, set_hidden, square
from tests.pages.touch import SMALL, middle, stop_the_clock, tap
from tests.web.people import Person

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def queue_up(page, site, name):
    page.goto(f"{site}/booth")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Tic-Tac-Toe").check()
    page.get_by_role("button", name="Find an opponent").click()


def wait_in_the_queue(page, site, name):
    queue_up(page, site, name)
    expect(page.get_by_text("Looking for an opponent")).to_be_visible()


def await_status(context, site, status):
    """Asking is a heartbeat, so the server's own timeout cannot be what ends the wait."""
    deadline = time.monotonic() + 60
    while context.request.get(f"{site}/api/queue").json()["status"] != status:
        assert time.monotonic() < deadline, f"Never {status}"
        time.sleep(0.1)


@pytest.fixture
def new_account(stack, monkeypatch):
    """Ten functions at once, and the worst timing: two match pages fetch their files at the same moment."""
    pages = stack.functions["pages"]
    serve, players, both_have_asked = pages.invoke, set(), threading.Event()

    def slowly(event):
        if "/match/" in event["headers"].get("referer", ""):
            players.update(event["cookies"])
            if len(players) == 2:
                both_have_asked.set()
            both_have_asked.wait(60)
            time.sleep(0.5)  # A cold start.
        return serve(event)

    monkeypatch.setattr(pages, "invoke", slowly)
    stack.gateway.limit_concurrency(10)
    yield stack
    stack.gateway.limit_concurrency(None)


def test_two_visitors_reach_their_boards_in_an_account_that_runs_ten_functions_at_once(new_account, new_page):
    ann, ben = new_page(), new_page()
    for page in (ann, ben):
        page.route("**/nothing", lambda route: route.abort())  # Any route turns the browser's cache off.
    wait_in_the_queue(ann, new_account.url, "Ann")
    queue_up(ben, new_account.url, "Ben")
    for page in (ann, ben):
        expect(square(page, 4)).to_be_visible()
    assert new_account.gateway.throttled == 0


@pytest.mark.smoke
def test_two_visitors_are_paired_and_the_wall_shows_their_game(stack, new_page):
    wall, first, second = new_page("tv"), new_page(), new_page()
    wall.goto(f"{stack.url}/wall")
    expect(wall.get_by_text("Timings are local")).to_be_visible()
    queue_up(first, stack.url, HOSTILE_NAME)
    expect(first.get_by_text("Looking for an opponent")).to_be_visible()
    assert_accessible(first)

    queue_up(second, stack.url, "はな")
    mark(first, 4)
    expect(second.get_by_text("あなたの番です")).to_be_visible()
    expect(second.locator(".timings")).to_contain_text("Local: created")
    expect(square(wall, 4)).to_have_attribute("data-seat", "1")
    expect(wall.locator(".name")).to_have_text([HOSTILE_NAME, "はな"])
    assert_accessible(second)
    assert_accessible(wall)

    second.on("dialog", lambda dialog: dialog.accept())
    second.get_by_role("button", name="Start over").click()
    expect(first.locator("#notice")).to_contain_text("はな started over")
    expect(wall.locator(".table")).to_have_count(0)
    headline(first).to_have_text("Your turn")
    expect(wall.locator("#total")).to_have_text("1")

    second.get_by_role("button", name="New opponent").click()
    second.get_by_role("button", name="Find an opponent").click()
    expect(second.get_by_text("Looking for an opponent")).to_be_visible()


def test_a_visitor_is_told_of_a_bad_name_keeps_their_place_over_a_reload_and_can_leave(stack, new_page):
    page = new_page()
    queue_up(page, stack.url, "  ")
    expect(page.get_by_role("alert")).to_contain_text("name")
    assert_accessible(page)

    queue_up(page, stack.url, "Ada")
    expect(page.get_by_text("Looking for an opponent")).to_be_visible()
    page.reload()
    await_status(page.context, stack.url, "waiting")
    page.get_by_role("button", name="Leave the queue").click()
    expect(page.get_by_label("Your name")).to_be_focused()
    assert page.request.get(f"{stack.url}/api/queue").json()["status"] == "idle"


def test_a_hidden_tab_gives_up_its_place_until_it_is_seen_and_a_closed_one_for_good(stack, new_page):
    page = new_page()
    wait_in_the_queue(page, stack.url, "Ann")
    set_hidden(page, True)
    await_status(page.context, stack.url, "idle")
    set_hidden(page, False)
    await_status(page.context, stack.url, "waiting")
    page.close(run_before_unload=True)
    await_status(page.context, stack.url, "idle")


def test_whoever_is_paired_with_a_tab_as_it_hides_is_told_and_both_can_meet_again(stack, new_page):
    ann, bob = new_page(), new_page()
    wait_in_the_queue(ann, stack.url, "Ann")
    ann.route(
        "**/api/queue", lambda route: route.abort() if route.request.method == "GET" else route.fallback()
    )
    queue_up(bob, stack.url, "Bob")
    headline(bob).to_have_text("Ann’s turn")
    set_hidden(ann, True)
    headline(bob).to_have_text("Ann has left")
    expect(bob.get_by_text("相手が退出しました")).to_be_visible()
    assert_accessible(bob)

    ann.unroute("**/api/queue")
    set_hidden(ann, False)
    await_status(ann.context, stack.url, "waiting")
    bob.locator(".primary", has_text="New opponent").click()
    expect(bob.get_by_role("radio", name="Tic-Tac-Toe 1 waiting")).to_be_checked()
    bob.get_by_role("button", name="Find an opponent").click()
    mark(ann, 4)
    headline(bob).to_have_text("Your turn")


@pytest.mark.parametrize("on_its_way", ["**/api/queue", "**/match/*"])
def test_leaving_the_queue_as_a_pairing_arrives_is_honoured(stack, new_page, on_its_way):
    ann, bob, held, visited = new_page(), new_page(), [], []
    wait_in_the_queue(ann, stack.url, "Ann")
    leave = ann.get_by_role("button", name="Leave the queue")
    leave.tap(trial=True)
    place = middle(leave)
    ann.route(on_its_way, lambda route: held.append(route), times=1)
    ann.on("framenavigated", lambda frame: visited.append(frame.url))
    queue_up(bob, stack.url, "Bob")
    while not held or "/match/" not in bob.url:
        bob.wait_for_timeout(50)
    ann.touchscreen.tap(**place)
    held[0].continue_()
    headline(bob).to_have_text("Ann has left")
    expect(ann.get_by_label("Your name")).to_be_focused()
    assert not [url for url in visited if "/match/" in url]


def test_a_quiet_opponent_hides_no_way_out_and_the_wall_says_why_they_lost(stack, new_page, skip):
    page, wall = new_page(**SMALL), new_page("tv")
    wait_in_the_queue(page, stack.url, "Sue")
    Person(stack, "Tom").queue("tic-tac-toe")
    mark(page, 4)
    skip(BOOTH_CLAIM_SECONDS)
    page.reload()
    expect(page.locator("#notice")).to_contain_text("Tom has gone quiet")
    assert buttons_in_sight(page) == ["Claim the win", "Resign", "Start over", "New opponent"]
    page.get_by_role("button", name="Claim the win").click()
    wall.goto(f"{stack.url}/wall")
    expect(wall.get_by_text("Tom stopped playing.")).to_be_visible()
    expect(wall.locator("[data-winner]")).to_have_count(1)
    crown = "(seat) => getComputedStyle(seat, '::before').position"
    assert wall.locator("[data-winner]").evaluate(crown) == "static"  # So it cannot lie on the other seat.


def test_the_loser_is_told_that_the_winner_has_left_and_the_wall_keeps_the_result(stack, new_page):
    ann, bob, name = new_page(), new_page(), "Wolfgang Amadeus Mozart"
    wait_in_the_queue(ann, stack.url, name)
    queue_up(bob, stack.url, "Bob")
    for ply, number in enumerate((0, 3, 1, 4, 2)):
        mark((ann, bob)[ply % 2], number)
    headline(bob).to_have_text(f"{name} wins")
    settle(bob)
    bob.evaluate("document.getAnimations().forEach((each) => each.finish())")
    banner, words = bob.locator(".status").bounding_box(), bob.locator(".headline").bounding_box()
    assert words["x"] - banner["x"] >= 15

    ann.get_by_role("button", name="New opponent").click()
    headline(bob).to_have_text(f"{name} has left")
    expect(bob.locator(".hint")).to_have_text(f"{name} wins")
    expect(bob.locator(".primary:visible")).to_have_text(re.compile("New opponent"))
    expect(bob.get_by_role("button", name="Rematch")).to_be_hidden()
    wall = new_page("tv")
    wall.goto(f"{stack.url}/wall")
    headline(wall).to_have_text(f"{name} wins")


def test_a_phone_offers_the_games_above_the_button_and_all_without_scrolling(stack, new_page):
    page = new_page(**SMALL)
    page.goto(f"{stack.url}/booth")
    games = page.get_by_role("group", name="Game").bounding_box()
    button = page.get_by_role("button", name="Find an opponent").bounding_box()
    assert games["y"] + games["height"] < button["y"] < page.viewport_size["height"] - button["height"]


def test_a_visitor_whose_opponent_never_comes_waits_again_and_takes_the_bot(stack, new_page, skip):
    Person(stack, "Ann").queue("tic-tac-toe")
    wall, page = new_page("tv"), new_page(**SMALL)
    wall.goto(f"{stack.url}/wall?game=Tic-Tac-Toe")
    page.goto(stack.url + wall.locator(".call a").get_attribute("href"))
    expect(page.get_by_role("radio")).to_have_count(1)
    page.get_by_label("Your name").fill("Ben")
    page.get_by_role("button", name="Find an opponent").click()
    headline(page).to_have_text("Ann’s turn")
    skip(15)
    page.get_by_role("button", name="Play the bot instead").click()
    mark(page, 4)
    expect(wall.locator(".name")).to_have_text(["Ben", "Bot (easy)"])

    match, questions = page.url, []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.goto(f"{stack.url}/booth")
    expect(page.get_by_text("Back to your match")).to_be_visible()
    page.get_by_role("button", name="Find an opponent").click()
    page.get_by_text("Back to your match").click()
    expect(page).to_have_url(match)
    assert "still in a match" in questions[0]


def begin_every_game(stack):
    for game_id, game in GAMES.items():
        first = Person(stack, "W" * 24)
        match = first.meet(Person(stack, "さくら"), game_id)
        move = game.get_bot_move(Match.new(game_id, {}, "seed").state, 1, "easy")
        assert first.move(match, **game.format_move(move)).status == 200


def test_the_tv_shows_six_boards_at_a_time_with_large_names_and_says_when_it_is_stale(stack, new_page):
    begin_every_game(stack)
    wall = new_page("tv")
    wall.clock.install()
    wall.goto(f"{stack.url}/wall")
    expect(wall.locator(".table[data-status]")).to_have_count(6)
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert wall.evaluate(page_size) == [1920, 1080]
    boards = [board.bounding_box() for board in wall.locator(".board").all()]
    assert min(max(board["width"], board["height"]) for board in boards) > 280
    sizes = "(nodes) => nodes.map((node) => parseFloat(getComputedStyle(node).fontSize))"
    assert min(wall.locator(".name").evaluate_all(sizes)) >= 28
    assert wall.locator(".status, .headline, .owner").evaluate_all(CLIPPED) == []
    wall.clock.fast_forward(10_000)
    expect(wall.locator(".title", has_text=next(iter(GAMES.values())).name)).to_be_visible()

    wall.route("**/api/wall", lambda route: route.abort())
    wall.clock.fast_forward(5000)
    expect(wall.get_by_text("This screen is not updating")).to_be_visible()
    wall.unroute("**/api/wall")
    expect(wall.get_by_text("This screen is not updating")).to_be_hidden()


def test_a_double_tap_on_find_an_opponent_does_not_leave_the_queue(stack, new_page):
    page = new_page(**SMALL)
    page.goto(f"{stack.url}/booth?game=reversi")
    page.get_by_label("Your name").fill("Ann")
    stop_the_clock(page)
    page.get_by_role("button", name="Find an opponent").tap()
    tap(page.get_by_role("button", name="Leave the queue"))
    assert page.evaluate("history.state") == {"name": "Ann", "game": "reversi"}


def test_the_mark_of_someone_waiting_lies_within_their_game(stack, new_page):
    Person(stack, "Ann").queue("dice-duel")
    page = new_page(**SMALL)
    page.goto(f"{stack.url}/booth")
    choice = page.locator("label", has_text="Dice Duel")
    expect(choice.locator(".waiting")).to_be_visible()
    assert choice.locator(".waiting").bounding_box()["y"] > choice.bounding_box()["y"]
