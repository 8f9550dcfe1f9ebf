"""What a first view weighs, how soon it is usable on slow 4G, and how soon a move is on the other screen."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from statistics import median

import httpx
from playwright.sync_api import Browser, Page

from bench.figures import Figure, Line, at_most, under
from parlor.games import GAMES

SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
LOADS, MOVES = 3, 20
TABLE = ".table[data-status]"

# Notes in the page when a selector first matches, which leaves Playwright's own delay out.
_WATCH = """selector => { window.seenAt = new Promise((resolve, reject) => {
  setTimeout(reject, 60000, `Nothing matched ${selector}`);
  new MutationObserver(() => document.querySelector(selector) && resolve(Date.now()))
    .observe(document, { subtree: true, childList: true, attributes: true });
}); }"""
_STRAGGLERS_MS = 500


def measure(browser: Browser, site: str) -> Iterator[Line]:
    pages: dict[str, tuple[Callable[[], str], str]] = {
        "Lobby": (lambda: site, ".start button:enabled"),
        "Booth": (lambda: f"{site}/booth", "#enter button:enabled"),
    }
    for game in GAMES.values():
        pages[f"A guest in a {game.name} room"] = partial(room, site, game.id), TABLE

    yield f"First view with an empty cache on slow 4G (150 ms, 1.6 Mbit/s), median of {LOADS}"
    for name, (url, usable) in pages.items():
        sizes, times = zip(*(first_view(browser, url(), usable) for _ in range(LOADS)), strict=True)
        yield under(f"{name}, compressed", median(sizes) / 1000, 50, "{:.1f} KB")
        yield at_most(f"{name}, usable after", median(times), 1000, "{:,.0f} ms")
    yield f"Two browser contexts, unthrottled, median of {MOVES}"
    yield Figure("From a click to the other screen", f"{median(move_times(browser, site)):.0f} ms")


def first_view(browser: Browser, url: str, usable: str) -> tuple[float, float]:
    """The bytes of every reply, headers included, and the milliseconds until `usable` matches."""
    sizes: list[float] = []
    with browser.new_context() as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda reply: sizes.append(reply["encodedDataLength"]))
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_4G)
        page.add_init_script(f"({_WATCH})({usable!r})")
        page.goto(url)
        elapsed = page.evaluate("seenAt.then((at) => at - performance.timeOrigin)")
        page.wait_for_timeout(_STRAGGLERS_MS)
    return sum(sizes), elapsed


def move_times(browser: Browser, site: str) -> list[float]:
    pages = [browser.new_page(reduced_motion="reduce") for _ in range(2)]
    made = pages[0].request.post(
        f"{site}/api/rooms", data={"game": "tic-tac-toe", "options": {"mode": "infinite"}}
    )
    for page in pages:
        open_live(page, f"{site}/r/{made.json()['code']}")
    times = list(time_moves(pages, tap))
    for page in pages:
        page.close()
    return times


def open_live(page: Page, url: str) -> None:
    with page.expect_websocket():
        page.goto(url)
    page.wait_for_timeout(_STRAGGLERS_MS)


def time_moves(pages: list[Page], move: Callable[[Page, int], float]) -> Iterator[float]:
    """From each move to the other page having drawn it, in a game of infinite Tic-Tac-Toe that neither wins.

    `move` plays a square, and returns when it began, in milliseconds since 1970.
    """
    for n, square in zip(range(MOVES), cycle((0, 1, 5, 2, 7, 3, 6, 8))):
        mover, watcher = pages[n % 2], pages[1 - n % 2]
        version = mover.locator(".table[data-mood=go]:not([data-busy])").get_attribute("data-version")
        watcher.evaluate(_WATCH, f".table[data-version='{int(str(version)) + 1}']")
        moved_at = move(mover, square)
        yield watcher.evaluate("seenAt") - moved_at


def tap(mover: Page, square: int) -> float:
    return float(mover.locator(".cell").nth(square).evaluate("cell => (cell.click(), Date.now())"))


def room(site: str, game_id: str) -> str:
    return f"{site}/r/{httpx.post(f'{site}/api/rooms', json={'game': game_id}, timeout=60).json()['code']}"
