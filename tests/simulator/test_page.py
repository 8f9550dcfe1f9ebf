from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from parlor.games import GAMES
from tests.browser import assert_accessible
from tests.pages.drawers import Teacher

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


@pytest.fixture
def ada(open_tab):
    tab = open_tab()
    expect(tab.page.get_by_role("status")).to_contain_text("build the board")
    tab.click("Start or reset")
    return tab


@pytest.mark.smoke
def test_two_people_play_a_whole_game_in_two_tabs(ada, open_tab):
    ben = open_tab(ada.page.get_by_role("link", name="second tab").get_attribute("href"))
    ada.click("Take seat 1")
    ben.click("Take seat 2")
    expect(ada.page.locator("#activity")).to_have_text("GAME_ON")

    ada.click("Button 3", "Button 2")
    expect(ada.page.get_by_role("alert")).to_contain_text("It's Ben's turn")
    for _ in range(3):
        ben.click("Button 4")
        assert ben.page.get_by_role("alert").text_content() == ""
        ada.click("Button 3")

    expect(ada.page.locator(".particles[data-name=crown_float]")).to_be_attached()
    for tab in (ada, ben):
        expect(tab.assets("gameText")).to_have_text("Ada wins!")
        expect(tab.assets("claimedSpace")).to_have_count(7)
        expect(tab.assets("crown").locator("img")).to_be_visible()
        expect(tab.page.locator("#analytics .chip")).to_have_text(["joins 2", "completions 2"])
    assert ada.layer("board") > ada.layer("winningLine") > 0
    assert_accessible(ada.page)


def test_one_person_plays_both_sides_by_keyboard_under_a_name_that_stays_text(ada):
    name = "<b>{0} 花🎲"
    ada.page.get_by_label("Name").fill(name)
    ada.page.get_by_label("Name").press("Enter")
    ada.settle()
    ada.page.get_by_label("Play both sides").press("Space")
    for button in ("Take seat 1", "Take seat 2", "Button 0"):
        ada.button(button).press("Enter")
        ada.settle()
    ada.page.keyboard.press("Tab")
    expect(ada.button("Button 1")).to_be_focused()
    ada.page.keyboard.press("Enter")
    expect(ada.assets("claimedSpace")).to_have_count(2)
    expect(ada.assets("player1Text")).to_have_text(name)


def test_a_piece_deleted_by_hand_comes_back_when_an_onlooker_is_refused(ada):
    ada.click("Take seat 1", "Play as Ben", "Take seat 2", "Button 3", "Play as Ada", "Button 4")
    ada.page.get_by_label("Delete an asset").check()
    ada.button("Delete claimedSpace").first.click()
    expect(ada.assets("claimedSpace")).to_have_count(1)
    ada.click("Onlooker", "Button 0")
    expect(ada.page.get_by_role("alert")).to_contain_text("Game in progress")
    expect(ada.assets("claimedSpace")).to_have_count(2)


def test_the_sliders_set_the_delay_and_the_faults(open_tab, demo):
    tab = open_tab()
    expect(tab.button("Start or reset")).to_be_visible()
    tab.page.get_by_label("Delay").fill("0.1")
    tab.page.get_by_label("Faults").fill("0.05")
    tab.settle()
    assert (demo.simulator.delay, demo.simulator.fault_rate) == (0.1, 0.05)


def test_a_profile_chosen_in_one_tab_shows_in_another(open_tab, demo):
    tab, other = open_tab(), open_tab()
    expect(tab.button("Start or reset")).to_be_visible()
    tab.page.get_by_label("Profile").select_option("rate-limit")
    expect(other.page.get_by_label("Profile")).to_have_value("rate-limit")
    expect(other.page.get_by_text("10 a second")).to_be_visible()
    assert demo.simulator.rate_limit.per_second == 10


@pytest.mark.parametrize("name", ["Player One", "Maximiliana Bartholomew-Featherstone"])
def test_the_guide_follows_the_seats_when_both_players_have_one_awkward_name(ada, demo, name):
    for role in ("player1", "player2"):
        demo.rename(role, name)
    guide = ada.page.get_by_role("status")
    expect(guide).to_have_text(f"You are {name}. Click a piece beside the board to take a seat.")
    for button, advice in [
        ("Take seat 1", "needs an opponent"),
        ("Play as", "take a seat"),
        ("Take seat 2", "Over to"),
        ("Play as", "Your move"),
        ("Button 3", "Waiting for"),
    ]:
        ada.click(button)
        expect(guide).to_contain_text(advice)


def test_the_guide_hands_over_to_whoever_really_holds_the_other_seat(ada):
    ada.click("Onlooker", "Take seat 1", "Ben Player", "Take seat 2", "Button 3", "Play as Cleo")
    expect(ada.page.get_by_role("status")).to_have_text("Your move, Cleo.")


def test_a_toast_shows_only_with_the_board_that_was_clicked(ada, open_tab):
    elsewhere = open_tab()
    elsewhere.place("Tic-Tac-Toe")
    ada.click("Button 3")
    expect(ada.page.get_by_role("alert")).to_contain_text("Two players are needed")
    elsewhere.click("Take seat 1")
    assert elsewhere.page.get_by_role("alert").text_content() == ""

    ada.page.get_by_label("Showing").select_option(index=1)
    assert ada.page.get_by_role("alert").text_content() == ""


def test_a_board_with_light_text_stands_on_a_dark_floor(ada):
    expect(ada.assets("gameText").locator("p")).to_have_css("color", "rgb(0, 0, 0)")
    ada.place("Tic-Tac-Toe", text="light")
    expect(ada.assets("gameText").locator("p")).to_have_css("color", "rgb(255, 255, 255)")
    expect(ada.page.get_by_role("main")).to_have_class("dark")
    ada.page.get_by_label("Showing").select_option(index=0)
    expect(ada.page.get_by_role("main")).not_to_have_class("dark")


def test_a_board_of_every_game_can_be_placed_and_is_in_view(open_tab):
    tab = open_tab()
    for game in GAMES.values():
        tab.place(game.name)
        expect(tab.page.locator("#boards option:checked")).to_contain_text(game.name)
        for name in ("player1", "player2", "reset", "menu"):
            expect(tab.assets(name).locator("img").first).to_be_in_viewport(ratio=0.99)
        for picture in tab.page.locator(".asset img").all():
            expect(picture).to_be_in_viewport(ratio=0.99)


def test_a_board_with_every_option_shows_standings_and_a_badge_and_spares_the_classroom(open_tab):
    tab = open_tab()
    tab.place("Tic-Tac-Toe", standings="on", badges="on", rematches="0", rebuild="board")

    def click(role, unique_name, number=0):
        tab.page.locator(f".person.{role}").click()
        tab.assets(unique_name).nth(number).get_by_role("button").click()
        tab.settle()

    click("player1", "player1")
    click("player2", "player2")
    for ply, cell in enumerate((0, 3, 1, 4, 2)):
        tab.page.locator(f".person.player{ply % 2 + 1}").click()
        tab.button(f"Button {cell}").click()
        tab.settle()
    expect(tab.assets("standings")).to_contain_text("1. Ada: 1 win")
    expect(tab.page.locator("#badges")).to_have_text("First Win")
    click("player1", "player1")
    expect(tab.page.get_by_text("allows no rematches").first).to_be_visible()
    click("admin", "reset")
    expect(tab.assets("crown")).to_have_count(0)
    expect(tab.assets("sign")).to_have_count(1)


def test_the_menu_opens_a_drawer_from_another_site_for_whoever_clicked_it(ada, demo):
    frame = ada.page.locator("#drawer iframe")
    ada.click("Open the menu")
    expect(ada.drawer.locator(".title")).to_have_text("Connect 4")
    url = urlsplit(frame.get_attribute("src"))
    assert (url.hostname, urlsplit(ada.page.url).hostname) == ("localhost", "127.0.0.1")
    assert dict(parse_qsl(url.query))["interactiveNonce"] == demo.people["player1"].nonce
    assert frame.bounding_box()["width"] == 400
    assert_accessible(ada.page)

    ada.click("Onlooker")
    expect(frame).to_have_count(0)
    ada.click("Ada Player")
    expect(frame).to_be_visible()
    ada.click("Close the drawer")
    expect(frame).to_have_count(0)


def test_a_refresh_keeps_a_profile_s_seat_and_loses_a_guest_s(ada):
    guide = ada.page.get_by_role("status")
    ada.page.get_by_label("How many").fill("30")
    ada.click("Add guests")
    expect(ada.page.locator(".person")).to_have_count(34)
    ada.click("Take seat 1", "Guest 34", "Take seat 2", "Button 3", "Play as Ada", "Open the menu")
    ada.click("Leave the world", "Button 4")
    expect(ada.page.get_by_role("alert")).to_contain_text("Ada has left")
    expect(ada.page.locator("#drawer")).to_be_hidden()

    ada.click("Come back", "Button 4", "Play as Guest 34", "Refresh")
    expect(guide).to_have_text("You are Guest 34. Both seats are taken.")
    ada.click("Ada Player")
    expect(guide).to_contain_text("Your opponent has left")


def test_boards_that_an_admin_adds_come_into_view_and_can_be_played_and_removed(ada, demo):
    ada.click("Dev Admin", "Open the menu")
    teacher = Teacher(ada.drawer)
    teacher.press("Add a board", "Add a board", "Set up Board 3")
    teacher.choose(game="reversi")
    teacher.press("Save and draw")
    showing = ada.page.get_by_label("Showing")
    titles = expect(showing.locator("option"))
    titles.to_have_text(["1. Connect 4", "2. Connect 4", "3. Reversi", "All boards"])
    expect(showing).to_have_value("all")
    expect(ada.button("Take seat 2 at board 3")).to_be_in_viewport()
    assert_accessible(ada.page)

    ada.click("Ada Player", "Take seat 1 at board 3")
    assert [each.text for each in demo.world.named("player1Text", list(demo.boards)[2])] == ["Ada"]
    assert_accessible(ada.page)
    ada.click("Dev Admin")
    teacher = Teacher(ada.drawer)
    teacher.press("Remove Board 2")
    teacher.answer("Yes, remove it")
    titles.to_have_text(["1. Connect 4", "2. Reversi", "All boards"])
