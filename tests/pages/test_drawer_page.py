"""What the drawer's function sends a browser: its page, its files and the rules."""

import json
import re
from urllib.parse import urljoin

import httpx
import pytest

from parlor.games import GAMES
from parlor.pages.assets import assets

NONCE = "a-nonce-to-keep"


@pytest.fixture
def drawer(stack):
    with httpx.Client(base_url=f"{stack.url}/api/drawer/", timeout=60) as client:
        yield client


def files_of(page):
    """The URLs that the page itself loads, and those of each game's board."""
    boards = json.loads(re.search('id="catalogue">(.*?)</script>', page.text)[1]).values()
    own = re.findall(r'(?:href|src|action)="(?!data:)([^"]*)"', page.text)
    return own, [board["modules"] + board["styles"] for board in boards]


def test_the_nonce_in_its_url_is_not_cached_passed_on_echoed_or_logged(drawer, capfd, caplog):
    page = drawer.get("page", params={"interactiveNonce": NONCE})
    assert (page.headers["cache-control"], page.headers["referrer-policy"]) == ("no-store", "no-referrer")
    assert page.text == drawer.get("page").text
    ours = [record.getMessage() for record in caplog.records if record.name != "httpx"]
    assert NONCE not in str([page.headers, ours, capfd.readouterr()])


def test_it_alone_may_be_framed(drawer, stack):
    page = drawer.get("page")
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "frame-ancestors" not in page.headers["content-security-policy"]
    assert "x-frame-options" not in page.headers
    assert "frame-ancestors 'none'" in drawer.get(f"{stack.url}/r/K7QM2X").headers["content-security-policy"]


def test_all_that_it_loads_is_beside_it_and_sets_no_cookie(drawer):
    own, boards = files_of(drawer.get("page"))
    for url in {*own, *(url for board in boards for url in board)}:
        assert urljoin("https://example.com/base/api/drawer/page", url).startswith(
            "https://example.com/base/api/drawer/static/"
        )
        assert "immutable" in drawer.get(url).raise_for_status().headers["cache-control"]
    assert own
    assert not drawer.cookies


def test_a_first_view_is_under_60_kb_with_the_heaviest_board(drawer):
    def weight(urls):
        return sum(drawer.get(url).raise_for_status().num_bytes_downloaded for url in urls)

    own, boards = files_of(drawer.get("page"))
    assert weight(["page", *own]) + max(map(weight, boards)) < 60_000


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_rules_and_says_what_to_click(drawer, game):
    said = drawer.get("rules", params={"game": game}).json()
    assert said["rules"]
    assert all(said["clicks"])
    assert len(said["options"]) == len(GAMES[game].options)


@pytest.mark.parametrize(
    ("game", "option", "label", "rule"),
    [
        ("connect-4", "mode=pop-out", "Mode: Pop out", "In Pop Out"),
        ("tic-tac-toe", "mode=infinite", "Mode: Infinite", "In Infinite"),
        ("word-duel", "hard=on", "Hard mode: On", "In hard mode"),
    ],
)
def test_a_variant_is_explained_only_where_it_is_played(drawer, game, option, label, rule):
    usual, variant = (drawer.get(f"rules?game={game}&{query}").json() for query in ("", option))
    assert label in variant["options"]
    assert rule in str(variant["rules"])
    assert usual["rules"] == [each for each in variant["rules"] if not each.startswith(rule)]


@pytest.mark.parametrize(
    "path",
    ["nothing", "page/more", "rules", "rules?game=chess", f"static/{assets().fingerprint}/word-duel/game.py"],
)
def test_anything_else_is_not_found(drawer, path):
    answer = drawer.get(path)
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")
