"""What people do at a Tic-Tac-Toe table, whose squares are numbered from 0 in reading order."""

from playwright.sync_api import expect

from tests.browser import open_room, settle

HOSTILE_NAME = "<img src=x onerror=f()>"
CLIPPED = "(nodes) => nodes.filter((n) => n.scrollWidth > n.clientWidth + 1).map((n) => n.textContent)"


def headline(page):
    return expect(page.locator(".headline"))


def square(page, number):
    return page.locator(".cell").nth(number)


def mark(page, number):
    headline(page).to_have_text("Your turn")
    square(page, number).click()
    settle(page)


def set_hidden(page, hidden):
    """Headless Chromium keeps every tab in sight."""
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def buttons_in_sight(page):
    """The English words of the buttons under the board that need no scrolling."""
    return page.locator(".actions button:visible").evaluate_all(
        """(buttons) => buttons
          .filter((each) => each.getBoundingClientRect().bottom <= innerHeight)
          .map((each) => each.ariaLabel ?? each.firstChild.textContent.trim())"""
    )


def sit_together(host, guest, site):
    link = open_room(host, site, "tic-tac-toe")
    guest.goto(link)
    headline(host).to_have_text("Your turn")
    settle(guest)
    return link
