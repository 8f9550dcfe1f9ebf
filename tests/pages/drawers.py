"""A board in a simulated world, and its drawer in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser import settle

FRAME = {"viewport": {"width": 400, "height": 700}}


class Board:
    """Built by an admin, with these options in its key asset's URL."""

    def __init__(self, stack, world, options):
        self.world, self._stack = world, stack
        self.admin = world.enter("Dev", "profile-dev", True)
        self.ada, self.ben, self.cleo = (
            world.enter(name, f"profile-{name}") for name in ("Ada", "Ben", "Cleo")
        )
        self.key = world.place_key(f"{stack.url}/api/reset?{options}")
        self.reset(self.admin)

    def reset(self, visitor, options=None):
        if options:
            self.world.set_webhook(self.key, f"{self._stack.url}/api/reset?{options}")
        assert [reply.status for reply in self.world.click(visitor, self.key)] == [200]

    def url(self, visitor):
        return self.world.drawer_url(visitor, self.world.named("menu")[0])

    def send(self, visitor, route, **body):
        """A command from a drawer that is not on the screen."""
        credentials = self.world.drawer_body(visitor, self.world.named("menu")[0])
        reply = self._stack.post(f"{self._stack.url}/api/drawer/{route}", credentials | body)
        assert reply.status == 200, reply.json()
        return reply.json()

    def seat_both(self):
        self.send(self.ada, "sit", seat=1)
        self.send(self.ben, "sit", seat=2)

    def open(self, page, visitor):
        page.goto(self.url(visitor))
        settle(page)
        return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("tab", name=re.compile(f"^{name}")).click()
    expect(page.locator(".panel[aria-busy=true]:visible")).to_have_count(0)
    return page.get_by_role("tabpanel")
