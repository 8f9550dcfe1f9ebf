import json

import pytest

from parlor.canvas.effects import BADGES
from parlor.clock import Deadline
from parlor.store.boards import BoardStore
from parlor.store.table import Table
from parlor_tools.serving import Request
from parlor_tools.simulator.playground.demo import BADGES as CATALOGUE


@pytest.fixture
def post(stack, demo):
    def post(name, body, **headers):
        headers = {"host": stack.url.removeprefix("http://"), "origin": stack.url} | headers
        return stack.handle(Request("POST", f"/topia/{name}", "", headers, json.dumps(body).encode()))

    return post


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"host": "other.invalid", "origin": "http://other.invalid"},
    ],
    ids=str,
)
def test_another_site_cannot_post(post, demo, headers):
    assert post("faults", {"delay": 1, "fault_rate": 0}, **headers).status == 403
    assert demo.simulator.delay == 0


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("click", [], "object"),
        ("click", {"role": "king", "asset": "x"}, "role"),
        ("click", {"role": "admin", "asset": "x"}, "gone"),
        ("rename", {"role": "admin", "name": "  "}, "name"),
        ("leave", {"role": "guest9"}, "role"),
        ("add", {"kind": "guest", "count": 0}, "count"),
        ("faults", {"delay": -1, "fault_rate": 0}, "delay"),
        ("profile", {"name": "stormy"}, "rate-limit"),
        ("place", {"game": "chess"}, "connect-4"),
        ("place", {"game": "connect-4", "options": {"size": "1x1"}}, "7x6"),
    ],
)
def test_a_bad_request_is_told_its_cause(post, name, body, cause):
    reply = post(name, body)
    assert 400 <= reply.status < 500
    assert cause in reply.json()["message"]


def test_a_placed_board_has_its_choices_in_its_webhook(stack, post, demo):
    key = post("place", {"game": "connect-4", "options": {"size": "8x7", "bot": "hard"}}).json()["key"]
    assert demo.world.asset(key).webhooks == [f"{stack.url}/api/reset?game=connect-4&size=8x7&bot=hard"]


def test_the_key_asset_cannot_be_deleted(post, demo):
    [key] = demo.world.assets
    assert post("delete", {"asset": key.id}).status == 409
    assert demo.world.assets == [key]


def test_a_damaged_board_is_still_shown(stack, post, demo):
    [key] = demo.world.assets
    post("click", {"role": "admin", "asset": key.id})
    table = Table(stack.table_name, Deadline.after(60))
    stored = BoardStore(table, demo.world.slug, key.scene_id).key
    table.update(stored, {"board": "{"}, expect={"pk": stored.pk})
    view = stack.handle(Request("GET", "/topia/view", "role=admin")).json()
    assert view["progress"] is None
    assert "gameText" in [asset["name"] for asset in view["assets"]]


def test_the_catalogue_has_every_badge_that_the_app_grants():
    assert set(CATALOGUE) == set(BADGES)


def test_only_the_pages_own_files_are_served(stack, demo):
    assert stack.handle(Request("GET", "/topia/static/main.js")).status == 200
    assert stack.handle(Request("GET", "/topia/static/../app.py")).status == 404
