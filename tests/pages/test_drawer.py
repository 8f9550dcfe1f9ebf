"""A board's drawer in Chromium, opened with the credentials that the simulator gives a visitor."""

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, settle
from tests.pages.drawers import BLOCK_STORAGE, FRAME, buttons, move_at, open_tab, play, posts_of, press
from tests.pages.people import HOSTILE_NAME, headline, mark, square

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MARKED = ".cell:is([data-seat='1'], [data-seat='2'])"
WAKE = "dispatchEvent(new Event('online'))"


@pytest.fixture
def page(board, new_page):
    return new_page("laptop", **FRAME)


def test_a_child_sits_and_plays_the_bot_with_storage_blocked_and_no_cookie(board, page, stack):
    page.add_init_script(BLOCK_STORAGE)
    page.context.add_cookies([{"name": "parlor_player", "value": "from-a-room", "url": stack.url}])
    sent = []
    page.on("request", lambda request: sent.append(request))
    board.open(page, board.ada)
    assert_accessible(page)
    press(page, "Sit in seat 1")
    press(page, "Play the bot")
    expect(page.locator("#resign")).to_be_visible()
    page.locator("#mute").click()
    square(page, 4).click()
    expect(page.locator(MARKED)).to_have_count(2)
    headers = [(each.resource_type, each.all_headers()) for each in sent[1:]]
    assert not [each for kind, each in headers if kind == "fetch" and "cookie" in each]
    assert board.ada.nonce not in str([headers, [each.url for each in sent[1:]]])


def test_the_last_of_each_parameter_that_is_not_blank_counts(board, page):
    link, _, query = board.url(board.ada).partition("?")
    page.goto(f"{link}?visitorId=999&{query}&interactiveNonce=&assetId=undefined&sceneDropId=null")
    buttons(page).to_have_text(["Sit in seat 1", "Sit in seat 2"])


def test_a_double_tap_on_a_seat_does_not_press_what_takes_its_place(board, page):
    posts = posts_of(board.open(page, board.ada))
    page.locator("#sit-1").dblclick(delay=120)
    buttons(page).to_have_text(["Play the bot", "Stand up"])
    settle(page)
    assert posts == ["sit"]


def test_giving_up_asks_first_and_says_what_it_costs(board, page):
    play(board, 4)
    board.open(page, board.ada)
    press(page, "Give up")
    question = expect(page.get_by_role("dialog"))
    question.to_contain_text("It does not count yet", use_inner_text=True)
    board.send(board.ben, "move", move=move_at(0))
    question.to_contain_text("It counts as a loss", use_inner_text=True)
    assert_accessible(page)
    press(page, "Keep playing")
    mark(page, 8)
    press(page, "Give up")
    press(page, "Yes, give up")
    headline(page).to_have_text("Ben wins")
    expect(page.locator(".hint")).not_to_contain_text("does not count")
    buttons(page).to_have_text(["Rematch", "Stand up"])


def test_a_game_is_given_up_and_played_again_by_keyboard(board, page):
    play(board)
    board.open(page, board.ada)
    page.locator("#resign").press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#resign")).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".hint")).to_contain_text("This game does not count.")
    expect(page.locator("#again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".board :focus")).to_have_count(1)


def test_the_countdown_calls_a_reader_back_who_says_that_they_are_here(board, page, skip):
    play(board, 4, 0)
    page.clock.install()
    open_tab(board.open(page, board.ada), "How to play")
    skip(100)
    page.clock.fast_forward(100_000)
    expect(page.locator("#notice")).to_contain_text("or you may lose")
    press(page, "I’m here")
    buttons(page).to_have_text(["Give up"])
    expect(page.locator("#notice")).to_be_empty()


def test_the_win_is_claimed_from_someone_who_has_gone_quiet(board, page, skip):
    play(board, 4, 0)
    page.clock.install()
    skip(90)
    board.open(page, board.ben)
    expect(page.locator("#notice")).to_contain_text("Ada has gone quiet")
    expect(page.locator("#claim")).to_contain_text("Claim in")
    expect(page.locator("#claim")).to_be_disabled()
    skip(30)
    page.clock.fast_forward(30_000)
    press(page, "Claim the win")
    headline(page).to_have_text("You win!")


def test_an_onlooker_watches_and_takes_the_seat_of_one_who_stands_up(board, page, new_page):
    play(board, 0, 3, 1, 4)
    board.open(page, board.cleo)
    ben = board.open(new_page("laptop", **FRAME), board.ben)
    buttons(page).to_have_count(0)
    board.send(board.ada, "move", move=move_at(2))
    headline(page).to_have_text("Ada wins")
    press(ben, "Stand up")
    buttons(page).to_have_text(["Sit in seat 2"])
    page.get_by_text("Empty seat").click()
    expect(ben.locator(".seats .name")).to_have_text(["Ada", "Cleo"])
    buttons(ben).to_have_count(0)


def test_the_standings_have_the_winners_your_own_score_and_the_badges(board, page):
    board.ada = board.world.enter(HOSTILE_NAME, "profile-other")
    play(board, 0, 3, 1, 4)
    panel = open_tab(board.open(page, board.ben), "Standings")
    expect(panel.get_by_text("Nobody has won here yet")).to_be_visible()
    winner = board.send(board.ada, "move", move=move_at(2))["players"][0]["name"]
    expect(panel.locator("tbody tr > *")).to_have_text(["1", winner, *"100", "–", "Ben (you)", *"010"])
    expect(panel.get_by_text("Win a game against another person.")).to_be_visible()
    assert_accessible(page)


def test_arrow_keys_reach_the_rules_which_follow_a_change_of_game(board, page):
    play(board, 4)
    board.open(page, board.ada)
    page.locator("#play-tab").press("ArrowRight")
    panel = expect(page.get_by_role("tabpanel"))
    panel.to_contain_text("Click an empty square")
    panel.to_contain_text("You have 2 minutes for each move")
    assert_accessible(page)
    board.reset(board.ben, "game=word-duel&bot=off")
    panel.to_contain_text("How to play Word Duel", use_inner_text=True)
    panel.not_to_contain_text("Click an empty square")
    panel.not_to_contain_text("the bot’s button", use_inner_text=True)
    expect(page.locator("#problem")).to_contain_text("The board was cleared")
    expect(page.get_by_role("tab")).to_have_text(["Play", "How to play"])
    page.keyboard.press("ArrowRight")
    press(page, "Sit in seat 2")
    buttons(page).to_have_text(["Stand up"])


def test_a_word_is_typed_only_on_the_play_tab(board, page):
    board.reset(board.ada, "game=word-duel")
    play(board)
    open_tab(board.open(page, board.ada), "How to play")
    page.keyboard.type("zz")
    open_tab(page, "Play")
    with page.expect_request("**/move") as sent:
        page.keyboard.type("crane\n")
    assert "crane" in sent.value.post_data_json["move"].values()


def test_a_move_whose_answer_is_lost_is_resent_and_counts_once(board, page):
    play(board, 4, 0)
    board.open(page, board.ada)
    bodies = []

    def lose_the_first_answer(route):
        bodies.append(route.request.post_data_json)
        if len(bodies) > 1:
            return route.continue_()
        route.fetch()
        board.send(board.ben, "move", move=move_at(1))
        return route.abort()

    page.route("**/move", lose_the_first_answer)
    mark(page, 8)
    assert bodies == [bodies[0]] * 2
    expect(page.locator(MARKED)).to_have_count(4)
    expect(page.locator("#problem")).to_be_empty()


def test_the_token_is_renewed_before_it_expires(board, page):
    page.clock.install()
    board.open(page, board.cleo)
    with page.expect_response("**/open") as renewal:
        page.clock.fast_forward("13:00")
    renewed = f"Bearer {renewal.value.json()['token']}"
    with page.expect_request(lambda sent: sent.headers.get("authorization") == renewed):
        board.seat_both()
    expect(page.locator(".seats .name")).to_have_text(["Ada", "Ben"])


def test_a_token_that_has_expired_is_replaced(board, page, skip):
    posts = posts_of(board.open(page, board.cleo))
    skip(16 * 60)
    board.seat_both()
    page.evaluate(WAKE)
    expect(page.locator(".seats .name")).to_have_text(["Ada", "Ben"])
    assert posts == ["open"]


@pytest.mark.parametrize("when", ["opening", "moving", "renewing"])
def test_a_dead_nonce_says_to_open_the_menu_again(board, page, skip, when):
    play(board)
    board.open(page, board.ada)
    board.world.leave(board.ada)
    if when == "opening":
        page.reload()
    elif when == "moving":
        square(page, 4).click()
    else:
        skip(16 * 60)
        page.evaluate(WAKE)
    expect(page.get_by_role("heading")).to_have_text("Open the menu again")
    assert_accessible(page)


def test_a_board_that_is_gone_says_what_to_do(board, page, stack):
    board.open(page, board.ada)
    stack.clear()
    page.evaluate(WAKE)
    expect(page.get_by_role("heading")).to_have_text("This board is not ready")


def test_a_script_that_fails_to_load_is_fetched_again(board, page):
    page.route("**/drawer.js", lambda route: route.abort(), times=1)
    with page.expect_request("**/api/drawer/static/*-1/drawer.js"):
        board.open(page, board.ada)
