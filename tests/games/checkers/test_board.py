import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible, open_room, settle
from tests.pages import touch

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def square(page, number):
    return page.locator(f'[data-square="{number}"]')


def tap(page, *numbers):
    expect(page.locator(".headline")).to_have_text("Your turn")
    settle(page)
    for number in numbers:
        square(page, number).click()


def test_two_friends_each_play_up_the_board_and_tap_out_a_double_jump(stack, new_page):
    ada, bo = new_page(**touch.SMALL), new_page("laptop", reduced_motion="no-preference")
    bo.goto(open_room(ada, stack.url, "checkers", name="Ada"))
    expect(ada.locator(".headline")).to_have_text("Your turn")
    for page, home, away in ((ada, 1, 32), (bo, 32, 1)):
        assert square(page, home).bounding_box()["y"] > square(page, away).bounding_box()["y"]

    tap(ada, 1)
    expect(ada.locator(".hint")).to_have_text("That piece is blocked.")
    tap(ada, 11, 9)
    expect(ada.locator("[data-landing]")).to_have_count(2)
    square(ada, 13).press("Enter")
    expect(square(ada, 13)).to_have_attribute("aria-label", "13: red man, last move")
    tap(bo)
    square(bo, 21).drag_to(square(bo, 17), force=True)
    for page, path in ((ada, (6, 9)), (bo, (17, 14)), (ada, (9, 18))):
        tap(page, *path)
        settle(page)

    touch.hint(ada).to_have_text("You took a piece.")
    touch.hint(bo).to_have_text("They took a piece. You must jump.")
    tap(bo, 24)
    expect(bo.locator(".hint")).to_contain_text("You can jump, so you must.")
    tap(bo, 22, 15)
    bo.reload()
    expect(bo.locator(".hint")).to_have_text("Keep jumping.")
    expect(bo.locator(".piece[data-jumped]")).to_have_count(1)
    assert_accessible(bo)
    square(bo, 15).press("Escape")
    expect(bo.locator(".piece[data-jumped]")).to_have_count(0)

    tap(bo, 22, 15, 6)
    for page in (ada, bo):
        expect(square(page, 6)).to_have_attribute("aria-label", "6: cream man, last move")
        expect(page.locator(".score")).to_have_text(["10", "11"])
        expect(page.locator(".piece")).to_have_count(21)


@pytest.mark.parametrize("motion", touch.MOTIONS)
def test_two_friends_drag_their_pieces_and_go_straight_to_the_end_of_a_double_jump(stack, new_page, motion):
    ada, bo = (new_page(**touch.SMALL, reduced_motion=motion) for _ in range(2))
    bo.goto(open_room(ada, stack.url, "checkers"))

    def drag(page, start, end):
        tap(page)
        touch.drag(square(page, start), square(page, end))

    drag(ada, 9, 18)
    touch.hint(ada).to_have_text("A piece moves one square diagonally.")
    touch.tap(square(ada, 21))
    touch.hint(ada).to_have_text("That square is taken.")
    for page, *path in ((ada, 9, 13), (bo, 21, 17), (ada, 6, 9), (bo, 17, 14), (ada, 9, 18)):
        drag(page, *path)
        expect(square(page, path[-1])).to_have_attribute("data-last", "")

    if motion == "reduce":
        drag(bo, 22, 6)
    else:
        tap(bo, 22, 22, 6)
    for page in (ada, bo):
        expect(page.locator(".score")).to_have_text(["10", "11"])
        expect(page.locator(".piece")).to_have_count(21)


def test_a_square_that_two_double_jumps_reach_is_not_guessed_at(stack, new_page):
    ada, bo = new_page(**touch.SMALL), new_page()
    link = open_room(ada, stack.url, "checkers")
    room = link.replace("/r/", "/api/rooms/")
    bo.request.post(f"{room}/join")
    opening = [
        (12, 16),
        (23, 19),
        (16, 23),
        (26, 19),
        (10, 14),
        (31, 26),
        (7, 10),
        (24, 20),
        (11, 15),
        (22, 18),
    ]
    for ply, path in enumerate(opening):
        assert (ada, bo)[ply % 2].request.post(f"{room}/moves", data={"move": {"path": path}}).ok
    ada.reload()

    tap(ada, 15, 31)
    touch.hint(ada).to_have_text("Two ways lead there. Make one jump at a time.")
    edge = square(ada, 24).bounding_box()  # The whole of a marked square takes a tap, not just its mark.
    ada.touchscreen.tap(edge["x"] + 3, edge["y"] + edge["height"] / 2)
    touch.hint(ada).to_have_text("Keep jumping.")
    tap(ada, 31)
    expect(square(ada, 31)).to_have_attribute("aria-label", "31: red king, last move")
    expect(square(ada, 18)).to_have_attribute("aria-label", "18: cream man")
    touch.hint(ada).to_have_text("You took 2 pieces and got a king!")


def test_the_piece_under_the_focus_shows_inside_a_ring(stack, new_page):
    page = new_page("laptop")
    open_room(page, stack.url, "checkers", bot="easy")
    box, middle = square(page, 1).bounding_box(), touch.middle(square(page, 1))

    def look():
        return [
            page.screenshot(clip=clip) for clip in (middle | {"width": 9, "height": 9}, box | {"height": 3})
        ]

    piece, edge = look()
    square(page, 1).press("Shift")
    focused_piece, focused_edge = look()
    assert focused_piece == piece
    assert focused_edge != edge
