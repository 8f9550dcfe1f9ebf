"""The Admin tab in Chromium, against the real routes."""

import codecs
import csv
import io
from datetime import UTC, datetime, timedelta
from html import escape

import pytest
from playwright.sync_api import expect

from parlor import clock
from tests.browser import assert_accessible
from tests.pages.drawers import BLOCK_STORAGE, FRAME, Teacher, open_tab, play, posts_of
from tests.pages.people import HOSTILE_NAME

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

ADA_WINS = (0, 3, 1, 4, 2)


@pytest.fixture
def page(board, new_page):
    page = new_page("laptop", **FRAME, timezone_id="America/New_York", locale="en-US")
    page.add_init_script(BLOCK_STORAGE)
    return page


@pytest.fixture
def sign_in(board, page):
    return lambda: Teacher(board.open(page, board.admin))


def scenes(board):
    return [key.scene_id for key in sorted(board.world.named("reset"), key=lambda key: key.x)]


def names_on_canvas(board):
    return [board.world.named(f"player{seat}Text")[0].text for seat in (1, 2)]


def test_only_an_admin_has_the_tab_and_its_files_wait_until_it_is_opened(board, page):
    urls = []
    page.on("request", lambda sent: urls.append(sent.url))
    expect(board.open(page, board.ada).get_by_role("tab")).to_have_text(["Play", "How to play", "Standings"])
    expect(board.open(page, board.admin).get_by_role("tab", name="Admin")).to_be_visible()
    assert not [url for url in urls if "/admin" in url]
    page.route("**/admin.js", lambda route: route.abort(), times=1)
    Teacher(page).boards.to_have_count(1)


def test_the_list_says_which_board_is_which_and_who_is_at_it(board, page, sign_in, skip):
    board.reset(board.admin, "game=tic-tac-toe&classroom=on&mode=infinite")
    board.ada = board.world.enter(HOSTILE_NAME, "profile-other")
    play(board, 4, 0)
    board.send(board.cleo, "sit", 409, seat=1)
    skip(200)
    teacher = sign_in()
    teacher.press("Add a board")
    teacher.boards.to_contain_text(
        ["Board 1 · Tic-Tac-Toe This board", "Board 2 · Tic-Tac-Toe 1 to the right"]
    )
    teacher.boards.to_contain_text([f"Playing: {HOSTILE_NAME} and Ben · idle for 3 min", "Nobody is seated"])
    teacher.boards.to_contain_text(["In line: Cleo", "Mode: Infinite"])
    expect(page.locator("#boards [translate=no]")).to_have_text([HOSTILE_NAME, "Ben", "Cleo"])
    assert_accessible(page)
    page.emulate_media(forced_colors="active")
    parts = page.locator("#admin-parts button")
    assert len({part.evaluate("node => getComputedStyle(node).borderWidth") for part in parts.all()[:2]}) == 2
    assert page.evaluate("document.documentElement.scrollWidth") == 400


def test_a_set_up_asks_about_a_game_that_began_while_the_form_was_open(board, page, sign_in):
    teacher = sign_in()
    teacher.press("Set up Board 1")
    expect(page.get_by_role("heading", name="Set up Board 1")).to_be_focused()
    teacher.choose(game="connect-4", size="8x7", classroom="on")
    expect(page.locator("[name=rebuild]")).to_have_value("board")
    assert_accessible(page)
    play(board, 4, 0)
    teacher.press("Save and draw")
    teacher.question.to_contain_text("the game of Ada and Ben ends, with no result")
    assert_accessible(page)
    teacher.answer("Cancel")
    assert names_on_canvas(board) == ["Ada", "Ben"]

    teacher.press("Save and draw")
    teacher.answer("End it and set up")
    teacher.boards.to_contain_text(["Connect 4"])
    teacher.boards.to_contain_text(["8 × 7"])
    expect(teacher.button("Set up Board 1")).to_be_focused()
    assert "Ada" not in names_on_canvas(board)


def test_a_set_up_that_is_refused_says_why_and_keeps_the_form(page, sign_in):
    teacher = sign_in()
    teacher.press("Set up Board 1")
    teacher.choose(classroom="on", menu="off")
    teacher.press("Save and draw")
    teacher.problem.to_contain_text("menu")
    expect(page.locator("[name=classroom]")).to_have_value("on")


def test_a_double_tap_adds_one_board_and_answers_no_question(board, page, sign_in):
    def tap(name):
        box = teacher.button(name).bounding_box()
        page.mouse.click(box["x"] + 10, box["y"] + 10)

    page.clock.install(time=0)
    teacher, posts = sign_in(), posts_of(page)
    page.clock.pause_at(300)  # However long the server takes, the next tap comes at once.
    tap("Add a board")
    teacher.news.to_have_text("Board 2 is added.")
    tap("Add a board")
    page.clock.run_for(1000)
    tap("Remove Board 2")
    teacher.question.to_contain_text("cannot be undone")
    tap("Yes, remove it")
    teacher.question.to_be_visible()
    assert posts == ["add", "boards"]


def test_a_board_is_removed_by_keyboard_but_not_the_tabs_own(board, page, sign_in):
    teacher = sign_in()
    teacher.press("Add a board", "Add a board")
    first, _, third = scenes(board)
    expect(teacher.button("Remove Board 1")).to_have_count(0)
    teacher.button("Remove Board 2").press("Enter")
    expect(teacher.button("Cancel")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    teacher.boards.to_have_count(2)
    expect(page.get_by_role("heading", name="Boards in this world")).to_be_focused()
    assert scenes(board) == [first, third]


@pytest.mark.parametrize(
    ("button", "yes"), [("Clear Board 1", "Yes, clear it"), ("Clear all", "Yes, clear all")]
)
def test_clearing_names_whose_game_it_ends(board, sign_in, button, yes):
    teacher = sign_in()
    play(board, 4, 0)
    teacher.press(button)
    teacher.question.to_contain_text("Board 1: the game of Ada and Ben ends")
    teacher.answer(yes)
    teacher.boards.to_contain_text(["Nobody is seated"])
    assert "Ada" not in names_on_canvas(board)


def test_work_that_is_left_goes_on_with_its_progress_and_adds_no_second_board(board, page, sign_in):
    teacher, posts, left = sign_in(), posts_of(page), [9, 4]

    def run_out_of_time(route):
        if len(left) == 1:
            teacher.news.to_contain_text("9 to go")
            expect(page.get_by_role("progressbar")).to_be_visible()
        route.fulfill(json=route.fetch().json() | {"remaining": left.pop(0)})

    page.route("**/api/admin/*", run_out_of_time, times=2)
    teacher.press("Add a board")
    teacher.news.to_contain_text("is added")
    assert (posts, len(scenes(board))) == (["add", "clear", "clear"], 2)


def test_clearing_all_goes_on_without_ending_a_game_that_has_begun_meanwhile(board, page, sign_in):
    teacher = sign_in()
    teacher.press("Add a board")
    posts = posts_of(page)

    def run_out_of_time(route):
        reply = route.fetch().json() | {"remaining": 1}
        reply["boards"][1]["isHalfDrawn"] = True
        play(board, 4, 0)
        route.fulfill(json=reply)

    page.route("**/admin/clear", run_out_of_time, times=1)
    teacher.press("Clear all")
    teacher.news.to_have_text("The boards are cleared.")
    assert (posts, names_on_canvas(board)) == (["boards", "clear", "clear"], ["Ada", "Ben"])


def test_work_that_gets_no_further_is_given_up(page, sign_in):
    teacher = sign_in()
    page.route(
        "**/admin/reset-standings", lambda route: route.fulfill(json=route.fetch().json() | {"remaining": 3})
    )
    teacher.press("New term", "Start a new term")
    teacher.answer("Yes, empty the standings")
    teacher.problem.to_contain_text("Only part of this is done")


def test_an_add_whose_answer_is_lost_is_not_sent_again(board, page, sign_in):
    teacher = sign_in()
    page.route("**/admin/add", lambda route: (route.fetch(), route.abort()))
    teacher.press("Add a board")
    teacher.problem.to_contain_text("may or may not have been done")
    teacher.press("Refresh")
    teacher.boards.to_have_count(2)


@pytest.mark.parametrize(("change", "words"), [("leaves", "lost touch"), ("is demoted", "not an admin")])
def test_whoever_is_no_longer_an_admin_here_is_told_and_shown_nothing(board, page, sign_in, change, words):
    teacher = sign_in()
    if change == "leaves":
        board.world.leave(board.admin)
    else:
        object.__setattr__(board.admin, "admin", False)  # The same visit, which `enter` would replace.
    teacher.press("Refresh")
    teacher.problem.to_contain_text(words)
    expect(page.get_by_role("heading")).to_be_focused()
    expect(page.get_by_role("tabpanel").get_by_role("button")).to_have_count(0)
    assert_accessible(page)


def test_a_report_runs_from_the_teachers_midnight_to_the_end_of_the_last_day(
    board, page, sign_in, monkeypatch
):
    # The clocks go back in New York on this day, which lasts 25 hours.
    midnight, minute = datetime(2030, 11, 3, 4, tzinfo=UTC), timedelta(minutes=1)
    next_midnight = midnight + timedelta(hours=25)
    for moment in (midnight - minute, midnight + minute, next_midnight - minute, next_midnight + minute):
        monkeypatch.setattr(clock, "now", moment.timestamp)
        board.reset(board.admin)
        play(board, *ADA_WINS)
    teacher = sign_in()
    teacher.press("Report")
    for first, last, games in [("03", "03", "2"), ("02", "03", "3"), ("04", "04", "1")]:
        page.get_by_label("First day").fill(f"2030-11-{first}")
        page.get_by_label("Last day").fill(f"2030-11-{last}")
        teacher.press("Show these days")
        teacher.row("Ada").to_have_text([games, games, "0", "0", "0", "0"])
    expect(page.locator("#report-title")).to_have_text("2 players on Nov 4, 2030")
    assert_accessible(page)
    teacher.press("All days")
    teacher.row("Ben").to_have_text(["4", "0", "4", "0", "0", "0"])
    page.get_by_label("First day").fill("2030-11-05")
    page.get_by_label("Last day").fill("2030-11-04")
    page.keyboard.press("Enter")
    teacher.problem.to_have_text("The first day is after the last day.")


def test_a_download_has_accents_for_excel_and_no_formula(board, page, sign_in):
    board.ada, board.ben = (board.world.enter(name, name) for name in ("José", "=1+1"))
    play(board, *ADA_WINS)
    teacher = sign_in()
    teacher.press("Report")
    saved = teacher.download(page)
    assert saved.startswith(codecs.BOM_UTF8)
    assert {row["name"] for row in csv.DictReader(io.StringIO(saved.decode("utf-8-sig")))} == {
        "José",
        "'=1+1",
    }


def test_a_frame_that_forbids_downloads_forms_and_the_clipboard_still_copies(board, new_page):
    board.ada = board.world.enter('Ada, "A"', "profile-other")
    play(board, *ADA_WINS)
    page = new_page("laptop")
    frame = f'src="{escape(board.url(board.admin))}" sandbox="allow-scripts allow-same-origin" height="700"'
    page.set_content(f'<textarea></textarea><iframe {frame} width="400"></iframe>')
    teacher = Teacher(page.frame_locator("iframe"))
    teacher.press("Report", "Copy")
    teacher.news.to_contain_text("Copied")
    page.locator("textarea").press("ControlOrMeta+v")
    pasted = csv.DictReader(io.StringIO(page.locator("textarea").input_value()), delimiter="\t")
    assert [(row["name"], row["wins"]) for row in pasted] == [('Ada, "A"', "1"), ("Ben", "0")]

    teacher.press("New term", "Start a new term")
    teacher.answer("Yes, empty the standings")
    teacher.news.to_contain_text("A new term has begun")


def test_a_new_term_empties_the_standings_and_keeps_the_report(board, page, sign_in):
    play(board, *ADA_WINS)
    teacher = sign_in()
    teacher.press("New term", "Start a new term")
    teacher.answer("Cancel")
    assert "Ada" in board.world.named("standings")[0].text
    teacher.press("Start a new term")
    teacher.answer("Yes, empty the standings")
    teacher.press("Report")
    teacher.row("Ada").to_contain_text(["1", "1"])
    expect(open_tab(page, "Standings").get_by_text("Nobody has won here yet")).to_be_visible()


def test_a_child_is_forgotten_only_once_chosen_and_agreed_to(board, page, sign_in):
    board.ada = board.world.enter(HOSTILE_NAME, "profile-other")
    play(board, *ADA_WINS)
    teacher = sign_in()
    teacher.press("Report", "Forget", "Forget this child")
    teacher.problem.to_have_text("Choose a child first.")
    page.get_by_label("Child", exact=True).select_option(label=f"{HOSTILE_NAME} (1 game)")
    assert_accessible(page)
    teacher.press("Forget this child")
    teacher.question.to_contain_text(f"Forget {HOSTILE_NAME}?")
    assert_accessible(page)
    teacher.answer("Yes, forget")
    expect(page.locator("#child option")).to_have_text(["Choose…", "Ben (1 game)"])
    assert not [asset for asset in board.world.assets if HOSTILE_NAME in (asset.text or "")]
