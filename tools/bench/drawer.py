"""What the drawer costs, and that the canvas and the rooms pay nothing for it."""

import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from bench import pages
from bench.board import TOPIA_SECONDS, Board, play
from bench.chromium import FLAGS, NOT_FOUND, find_chromium
from bench.dev_server import parlor_dev
from bench.figures import Figure, Line, at_most, under
from bench.harness import Harness
from bench.trips import count_trips
from parlor.games import GAMES
from parlor_tools.simulator import Simulator

RELEASE = "0001e8d"
"""The last without a drawer."""
NO_SLOWER = 1.05
"""Two runs of one release differ by this much."""


def measure(_: Harness) -> Iterator[Line]:
    with parlor_dev() as (topia, key_url), parlor_dev(release=RELEASE) as (old_topia, old_key_url):
        yield "Calls to Topia"
        board, old_board = _seated(topia, key_url), _seated(old_topia, old_key_url)
        calls, old_calls = _calls_of_a_move(topia, board), _calls_of_a_move(old_topia, old_board)
        yield at_most(f"A click's calls, no drawer open, against {RELEASE}", calls, old_calls)
        command = partial(board.command, board.players[0])
        yield at_most("Round trips to open", count_trips(topia, partial(command, "open")), 1)
        yield at_most(
            "Round trips to move", count_trips(topia, partial(command, "move", move={"column": 2})), 2
        )
        if not (path := find_chromium()):
            yield f"Skipped the pages. {NOT_FOUND}"
            return
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
            yield from _drawers(browser, topia, key_url)
            yield from _rooms(browser, *(url.removesuffix("/api/reset") for url in (key_url, old_key_url)))


def _seated(topia: Simulator, key_url: str) -> Board:
    board = Board(topia.world("bench"), key_url)
    play([board.build(), *board.seats()])
    return board


def _calls_of_a_move(topia: Simulator, board: Board) -> int:
    """The second of a game, since the first also drops the marker."""
    for player in board.players:
        topia.calls.clear()
        board.accept(player, "click/0")
    return len(topia.calls)


def _drawers(browser: Browser, topia: Simulator, key_url: str) -> Iterator[Line]:
    yield "The drawer's first view with an empty cache on slow 4G"
    for game in GAMES.values():
        board = _seated(topia, f"{key_url}?game={game.id}")
        size, elapsed = pages.first_view(browser, board.drawer_url(board.players[0]), pages.TABLE)
        yield under(f"{game.name}, usable after {elapsed:,.0f} ms", size / 1000, 60, "{:.1f} KB")

    yield f"To the other player's drawer, with Topia {TOPIA_SECONDS * 1000:.0f} ms away, at worst"
    for place in ("in the drawer", "on the canvas"):
        board = _seated(topia, f"{key_url}?game=tic-tac-toe&mode=infinite")
        topia.delay = TOPIA_SECONDS
        with browser.new_context(reduced_motion="reduce") as context:
            drawers = [context.new_page() for _ in board.players]
            for drawer, player in zip(drawers, board.players, strict=True):
                pages.open_live(drawer, board.drawer_url(player))
            move = partial(_click, board, drawers) if place == "on the canvas" else pages.tap
            yield at_most(f"From a move {place}", max(pages.time_moves(drawers, move)), 1000, "{:,.0f} ms")
        topia.calm()


def _click(board: Board, drawers: list[Page], mover: Page, square: int) -> float:
    clicked_at = 1000 * time.time()
    board.accept(board.players[drawers.index(mover)], f"click/{square}")
    return clicked_at


def _rooms(browser: Browser, site: str, old_site: str) -> Iterator[Line]:
    yield f"A room's page against {RELEASE}'s, in turn"
    loads = [
        [pages.first_view(browser, pages.room(each, "connect-4"), pages.TABLE) for each in (site, old_site)]
        for _ in range(2 * pages.LOADS + 1)
    ]
    (size, now), (old_size, before) = (
        map(median, zip(*each, strict=True)) for each in zip(*loads, strict=True)
    )
    yield Figure("Compressed", f"{size / 1000:.1f} and {old_size / 1000:.1f} KB")
    yield at_most(f"Usable on slow 4G: {now:,.0f} and {before:,.0f} ms", now / before, NO_SLOWER, "{:.2f}×")
    now, before = (median(pages.move_times(browser, each)) for each in (site, old_site))
    yield Figure("From a click to the other screen", f"{now:.0f} and {before:.0f} ms")
