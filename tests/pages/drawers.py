"""A board in a simulated world, and its drawer in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser import settle

FRAME = {"viewport": {"width": 400, "height": 700}}
BLOCK_STORAGE = """for (const [owner, name] of [
  [window, "localStorage"], [window, "sessionStorage"], [document, "cookie"]
]) {
  const refuse = () => { throw new DOMException("Blocked", "SecurityError"); };
  Object.defineProperty(owner, name, { get: refuse, set: refuse });
}"""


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

    def send(self, visitor, route, status=200, **body):
        """A command from a drawer that is not on the screen."""
        credentials = self.world.drawer_body(visitor, self.world.named("menu")[0])
        reply = self._stack.post(f"{self._stack.url}/api/drawer/{route}", credentials | body)
        assert reply.status == status, reply.json()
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


def play(board, *squares):
    """Ada and Ben sit down, and mark these squares in turn."""
    board.seat_both()
    for turn, number in enumerate(squares):
        board.send((board.ada, board.ben)[turn % 2], "move", move=move_at(number))


def move_at(number):
    return {"row": number // 3, "column": number % 3}


def buttons(page):
    return expect(page.locator(".actions button:visible:not(#mute)"))


def posts_of(page):
    routes = []
    page.on("request", lambda sent: sent.method == "POST" and routes.append(sent.url.rpartition("/")[2]))
    return routes


class Teacher:
    """Opens the Admin tab of a drawer, which is a page or a frame."""

    def __init__(self, drawer):
        self.drawer = drawer
        self.boards, self.news, self.problem, self.question = (
            expect(drawer.locator(each))
            for each in ("#boards li", "#admin-news", "#admin-problem", "#question")
        )
        drawer.get_by_role("tab", name="Admin").click()
        drawer.locator("#boards li").first.wait_for()
        self.wait()

    def button(self, name):
        return self.drawer.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.drawer.locator("#admin:not([data-working]), #question[open]").first.wait_for()

    def answer(self, name):
        self.drawer.locator("#question").get_by_role("button", name=name).click()
        self.wait()

    def wait(self):
        self.drawer.locator("#admin:not([data-working])").wait_for()

    def choose(self, **options):
        for key, choice in options.items():
            self.drawer.locator(f"#setup [name={key}]").select_option(choice)

    def row(self, name):
        header = self.drawer.get_by_role("rowheader", name=name, exact=True)
        return expect(header.locator("~ td"))

    def download(self, page):
        with page.expect_download() as downloaded:
            self.press("Download for Excel")
        return downloaded.value.path().read_bytes()
