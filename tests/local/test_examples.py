"""The examples in the OpenAPI document that `parlor dev` serves, sent to it as they stand."""

import json
import threading

import httpx
import pytest

from parlor_tools.project import ROOT
from tests.local.test_dev import CREDENTIALS, dev

pytestmark = pytest.mark.slow


def served(process):
    url = next(line for line in process.stdout if line.startswith("OpenAPI:")).split()[1]
    threading.Thread(target=process.stdout.read, daemon=True).start()  # Or its log would fill the pipe.
    return httpx.get(url, timeout=60).json()


def examples(document):
    """By route, what httpx needs to send each."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            given = {"path": {}, "header": {}, "query": {}}
            for each in operation.get("parameters", ()):
                given[each["in"]] |= {each["name"]: each["example"]} if "example" in each else {}
            url = document["servers"][0]["url"] + path.format_map(given["path"])
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            request = {"method": method, "url": url, "headers": given["header"], "json": body.get("example")}
            yield f"{method} {path}", request | {"params": given["query"], "timeout": 60}


def refused(replies):
    return {route: reply for route, reply in replies.items() if reply.status_code != 200}


def test_each_is_done_or_gets_the_game_s_own_answer_in_any_order_and_with_any_key(tmp_path):
    with dev(tmp_path, "--port", "0", **CREDENTIALS) as (process, _), httpx.Client() as with_cookies:
        document = served(process)
        first = {route: httpx.request(**each) for route, each in examples(document)}
        again = {route: with_cookies.request(**each) for route, each in reversed([*examples(document)])}
    assert document["paths"] == json.loads((ROOT / "docs/openapi.json").read_bytes())["paths"]
    for route, reply in [*refused(first).items(), *refused(again).items()]:
        assert reply.status_code == 409, (route, reply.text)
    # Only a move or an ending can be refused, for what an earlier example did to the same game.
    commands = {"move", "place", "claim", "here", "stand", "free-seat", "leave"}
    assert {route.rpartition("/")[2] for route in refused(first)} <= commands
    assert first["get /api/drawer/view"].json()["state"]["board"][-1][3] == 1
    assert [row["name"] for row in first["post /api/admin/report"].json()["players"]] == ["Ada", "Ben"]


def test_without_the_web_it_has_none_of_its_routes_and_a_request_of_one_s_own_is_left_alone(tmp_path):
    with dev(tmp_path, "--port", "0", "--web", "off") as (process, _):
        requests = dict(examples(served(process)))
        assert not [route for route in requests if "/api/rooms" in route]
        assert httpx.request(**requests["get /api/drawer/view"]).status_code == 200
        assert httpx.request(**requests["get /api/drawer/view"] | {"headers": {}}).status_code == 401
