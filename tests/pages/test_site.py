"""The pages as a crawler sees them: over HTTP, with no script."""

import json
import re
import subprocess
import sys
from html import unescape
from urllib.parse import urljoin
from xml.etree import ElementTree

import httpx
import pytest

from parlor.games import GAMES
from parlor.pages.assets import STATIC, assets
from parlor.pages.rendering import qr_code

PAGES = [
    "/",
    "/r/K7QM2X",
    "/booth",
    "/match/00000029c41f07be",
    "/wall",
    *(f"/games/{each}" for each in GAMES),
]


@pytest.fixture
def site(stack):
    with httpx.Client(base_url=stack.url, timeout=60) as client:
        yield client


def meta(page, name):
    return unescape(re.search(f'<meta (?:name|property)="{name}" content="([^"]*)"', page.text)[1])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_has_a_page_with_its_own_copy_and_picture(site, game):
    page = site.get(f"/games/{game.id}")
    copy = [
        game.seo.title,
        game.seo.intro,
        *game.seo.rules,
        *(part for pair in game.seo.faq for part in pair),
    ]
    assert [text for text in copy if text not in unescape(page.text)] == []
    graph = json.loads(re.search(r'ld\+json">(.*?)</script>', page.text)[1])["@graph"]
    assert graph[0]["name"] == game.name
    questions = [each["name"] for node in graph[1:] for each in node["mainEntity"]]
    assert questions == [question for question, _ in game.seo.faq]
    picture = site.get(meta(page, "og:image")).content
    assert (int.from_bytes(picture[16:20]), int.from_bytes(picture[20:24])) == (1200, 630)


def test_the_sitemap_lists_the_lobby_and_every_game(site, stack):
    sitemap = re.search("Sitemap: (.*)", site.get("/robots.txt").text)[1]
    listed = [each[0].text for each in ElementTree.fromstring(site.get(sitemap).text)]
    assert listed == [f"{stack.url}/", *(f"{stack.url}/games/{each}" for each in GAMES)]


@pytest.mark.parametrize("path", [*PAGES[:6], "/nowhere"])
def test_a_page_issues_a_cookie_under_a_strict_policy_that_names_the_socket(site, stack, path):
    page = site.get(path)
    policy = page.headers["content-security-policy"]
    assert re.search(r"default-src 'none'; script-src 'self' 'sha256-[^']+';", policy)
    assert f"connect-src 'self' ws://{httpx.URL(stack.sockets.url).netloc.decode()};" in policy
    assert "unsafe" not in policy
    assert "HttpOnly" in page.headers["set-cookie"]
    assert "private" in page.headers["cache-control"]


@pytest.mark.parametrize("path", PAGES)
def test_a_first_view_is_under_50_kb_with_the_heaviest_board(site, path):
    def weight(urls):
        return sum(site.get(url).raise_for_status().num_bytes_downloaded for url in urls)

    page = site.get(path)
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
    catalogue = re.search('id="catalogue">(.*?)</script>', page.text)
    boards = json.loads(catalogue[1]).values() if catalogue else []
    heaviest = max((weight(board["modules"] + board["styles"]) for board in boards), default=0)
    assert page.num_bytes_downloaded + weight(files) + heaviest < 50_000


@pytest.mark.parametrize("path", PAGES)
def test_a_page_needs_at_most_two_files_and_asks_for_both_at_once(site, path):
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', site.get(path).text)
    imported = {
        urljoin(url, name) for url in files for name in re.findall(r'from "(\./.+)";', site.get(url).text)
    }
    assert 1 <= len(files) <= 2
    assert imported <= set(files)


def test_a_games_own_modules_and_the_kit_that_they_import_are_served_as_written(site):
    folder = GAMES["battleship"].folder
    board = assets().url("battleship/board.js")
    for name, source in {"./sea.js": folder / "sea.js", "../board-kit.js": STATIC / "board-kit.js"}.items():
        assert site.get(urljoin(board, name)).content == source.read_bytes()


def test_links_and_qr_codes_are_on_the_stacks_domain_wherever_the_page_was_opened(site, monkeypatch):
    monkeypatch.setenv("SITE_URL", "https://games.example.com")
    for path, link in {
        "/r/K7QM2X": "/r/K7QM2X",
        "/wall": "/booth",
        "/wall?game=checkers": "/booth?game=checkers",
    }.items():
        page = site.get(path).text
        assert qr_code(f"https://games.example.com{link}") in page
        assert f"games.example.com{link}" in page
        assert f"http://{site.base_url.host}" not in page


@pytest.mark.parametrize("path", ["/api/system/health", "/", "/booth", "/robots.txt", "/nowhere"])
def test_an_uptime_monitors_head_gets_the_status_of_a_get(site, path):
    get, head = site.get(path), site.head(path)
    assert (head.status_code, head.headers["content-type"]) == (get.status_code, get.headers["content-type"])


@pytest.mark.parametrize(
    ("accepted", "used"),
    [("br, GZIP", "gzip"), ("gzip;q=0.5", "gzip"), ("gzip;q=0", None), ("identity", None)],
)
def test_a_page_is_compressed_only_for_those_who_can_read_that(site, accepted, used):
    page = site.get("/", headers={"Accept-Encoding": accepted})
    assert page.headers.get("content-encoding") == used
    assert page.text.startswith("<!doctype html>")


def test_a_file_is_kept_for_ever_only_under_its_own_fingerprint(site):
    current, old = site.get(assets().url("room.js")), site.get("/static/0123456789/room.js")
    assert "immutable" in current.headers["cache-control"]
    assert "set-cookie" not in current.headers
    assert (old.text, old.headers["cache-control"]) == (current.text, "no-cache")


def test_no_rules_word_list_or_template_is_served(site):
    shown = {".js", ".css", ".svg", ".png"}
    kept = [f"{g.id}/{p.name}" for g in GAMES.values() for p in g.folder.glob("*.*") if p.suffix not in shown]
    assert "connect-4/rules.py" in kept
    names = [*kept, "..%2Fsite.py", "%2E%2E/templates/base.html", "%00", ""]
    assert {site.get(assets().url(name)).status_code for name in names} == {404}


@pytest.mark.parametrize(
    "typed", ["k7qm2x", " K7Q M2X ", "Ｋ７ＱＭ２Ｘ", "https://parlor.example/r/K7QM2X/?from=chat"]
)
def test_a_typed_code_or_a_pasted_link_leads_to_the_room(site, typed):
    assert site.get("/r", params={"code": typed}).headers["location"] == "/r/K7QM2X"


@pytest.mark.parametrize("path", ["/nowhere", "/games/chess", "/r/NO", "/r", "/match/1", "/r/%FF", "/wall/1"])
def test_a_wrong_address_gets_a_page_that_leads_back(site, path):
    page = site.get(path)
    assert (page.status_code, "See all the games" in page.text) == (404, True)


def test_a_wrong_code_is_shown_back_as_text(site):
    page = site.get("/r", params={"code": '"><img src=x>'})
    assert 'value="&#34;&gt;&lt;img src=x&gt;"' in page.text


def test_an_unknown_api_route_answers_in_json(site):
    answer = site.get("/api/nowhere")
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_the_booth_offers_the_queues_default_game_first(site):
    assert re.findall(r'value="([\w-]+)" required checked', site.get("/booth").text) == ["reversi"]


def test_the_pages_load_neither_boto3_nor_pillow():
    script = "import sys, parlor.web.site; print({'boto3', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("path", ["/booth", "/wall"])
def test_a_mistyped_game_is_named(site, path):
    assert 'no game called “<bdi translate="no">&lt;chess&gt;</bdi>”' in site.get(f"{path}?game=<chess>").text
