"""The drawer of a classroom board: its line, and its rules."""

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible
from tests.pages.drawers import FRAME, buttons, move_at, open_tab, play, press
from tests.pages.people import HOSTILE_NAME, headline

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

ALL_BUT_WON = (0, 3, 1, 4)


@pytest.fixture
def page(board, new_page):
    board.reset(board.admin, "game=tic-tac-toe&classroom=on")
    return new_page("laptop", **FRAME)


def line_up(board, *names):
    for name in names:
        board.send(board.world.enter(name, f"profile-{name}"), "sit", 409, seat=1)


def win(board):
    board.send(board.ada, "move", move=move_at(2))


def news(page):
    return expect(page.locator("#line-news"))


def test_a_child_joins_the_line_is_called_back_from_the_rules_and_takes_the_kept_seat(board, page):
    play(board, *ALL_BUT_WON)
    line_up(board, HOSTILE_NAME)
    board.open(page, board.cleo)
    where = page.locator(".board").bounding_box()
    press(page, "Join the line")
    news(page).to_have_text("You are number 2 in line.")
    expect(page.locator("#waiting bdi[translate=no]")).to_have_text([HOSTILE_NAME, "Cleo"])
    expect(page.locator("#problem")).to_be_empty()
    buttons(page).to_have_count(0)
    assert page.locator(".board").bounding_box() == where

    open_tab(page, "How to play")
    win(board)
    expect(page.get_by_role("timer")).to_be_visible()
    news(page).to_contain_text("A seat is kept for you")
    assert_accessible(page)
    press(page, "Sit in seat 2")
    expect(page.locator(".seats .name")).to_have_text(["Empty seat", "Cleo"])
    news(page).to_contain_text("The other seat is kept")
    buttons(page).to_have_text(["Stand up"])


def test_the_players_are_told_why_there_is_no_rematch(board, page):
    play(board, *ALL_BUT_WON)
    win(board)
    board.open(page, board.ben)
    buttons(page).to_have_text(["Rematch", "Stand up"])
    line_up(board, "Eve")
    news(page).to_contain_text("No rematch, because others are waiting")
    buttons(page).to_have_text(["Stand up"])


def test_the_third_in_line_moves_up_when_those_who_were_called_do_not_come(board, page, skip):
    play(board, *ALL_BUT_WON)
    line_up(board, "Eve", "Fay")
    board.send(board.cleo, "sit", 409, seat=1)
    win(board)
    board.send(board.ada, "stand")
    page.clock.install()
    board.open(page, board.cleo)
    headline(page).to_have_text("The line is next")
    buttons(page).to_have_count(0)
    skip(31)
    page.clock.fast_forward(31_000)
    press(page, "Move up the line")
    expect(page.locator(".seats .name")).to_have_text(["Cleo", "Empty seat"])


def test_a_full_line_says_so(board, page, monkeypatch):
    monkeypatch.setattr("parlor.canvas.classroom.MOST_IN_LINE", 1)
    play(board)
    line_up(board, "Eve")
    press(board.open(page, board.cleo), "Join the line")
    expect(page.locator("#problem")).to_contain_text("The line is full")


def test_the_rules_are_those_of_this_board(board, page):
    of_a_class = {"one class board at a time", "kept for 30 seconds", "first 3 games", "cannot reset your"}
    of_any_other = {"click Reset to win", "so is clicking Reset", "it is for the two players"}

    def rules():
        text = open_tab(board.open(page, board.ada), "How to play").inner_text()
        return {words for words in of_a_class | of_any_other if words in text}

    assert rules() == of_a_class
    board.reset(board.admin, "game=tic-tac-toe")
    assert rules() == of_any_other
