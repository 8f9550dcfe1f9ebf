import hashlib
import io
import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from parlor import aws, notify
from parlor.games import GAMES
from parlor.telemetry import logger
from parlor.web import rooms
from parlor.web.booth import routes as booth
from parlor_tools.serving import Request
from tests.web.faults import outage, raising
from tests.web.people import discs

NEW_ROOM = {"game": "connect-4"}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["column", "size"]), inner),
    max_leaves=4,
)


@pytest.fixture
def log():
    """Reads the lines logged so far."""
    text = io.StringIO()
    handler = logging.StreamHandler(text)
    handler.setFormatter(logger.registered_formatter)
    logger.addHandler(handler)
    level = logger.log_level
    logger.setLevel("INFO")
    yield lambda: [json.loads(line) for line in text.getvalue().splitlines()]
    logger.setLevel(level)
    logger.removeHandler(handler)


@pytest.mark.parametrize("path", ["/api/games", "/api/rooms/AAAAAA", "/api/queue", "/api/wall"])
def test_any_route_issues_a_cookie_once_and_nothing_is_cached(ann, path):
    ann.cookie = "parlor_player=chosen-by-me; other=1"
    headers = ann.get(path).headers
    assert {"HttpOnly", "SameSite=Lax", "Path=/"} < set(headers["Set-Cookie"].split("; "))
    assert "Secure" not in headers["Set-Cookie"].split("; ")
    assert (headers["Cache-Control"], headers["Content-Type"]) == ("no-store", "application/json")
    ann.cookie = f"theme=dark; {ann.cookie}"
    assert "Set-Cookie" not in ann.get(path).headers


def test_the_cookie_is_secure_on_https(stack):
    event = stack.event(Request("GET", "/api/wall"))
    event["headers"]["x-forwarded-proto"] = "https"
    assert stack.invoke("booth", event)["cookies"][0].endswith("; Secure")


def test_only_the_cookies_hash_is_stored_and_it_is_never_shown(room, ann, ben, dynamo):
    match = ann.meet(ben)
    token = ann.cookie.partition("=")[2]
    hashed = hashlib.sha256(token.encode()).hexdigest()
    assert token not in str(dynamo.items())
    assert hashed in str(dynamo.items())
    assert hashed not in "".join(ann.get(path).text for path in (room, match, "/api/wall", "/api/queue"))


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://elsewhere.example"},
        {"origin": "null"},
        {"origin": "https://play.example.elsewhere.example"},
        {"origin": "https://play.example:8443"},
        {"origin": "https://blog.play.example", "sec-fetch-site": "same-site"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_sites_page_changes_nothing(room, ann, dynamo, headers):
    headers = headers | {"host": "play.example"}
    answers = [
        ann.send("POST", "/api/rooms", NEW_ROOM, headers),
        ann.send("POST", f"{room}/moves", {"move": {"column": 0}}, headers),
        ann.send("POST", "/api/queue", {"name": "Ann"}, headers),
        ann.send("DELETE", "/api/queue", None, headers),
    ]
    assert {answer.refusal for answer in answers} == {(403, "cross_origin_request")}
    assert dynamo.calls == []


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://play.example", "host": "Play.Example"},
        {"origin": "http://localhost:3000", "host": "localhost:3000"},
        {"origin": "https://play.example", "host": "api.example", "sec-fetch-site": "same-origin"},
        {"origin": "https://play.example", "host": "api.example", "x-forwarded-host": "play.example"},
    ],
)
def test_our_own_pages_are_served_behind_a_custom_domain_or_a_proxy(ann, headers):
    assert ann.send("POST", "/api/rooms", NEW_ROOM, headers).status == 200


@pytest.mark.parametrize(
    "name",
    [
        "x" * 24,
        "Kim " + "👨‍👩‍👧‍👦" * 3,
        "e\u0301" * 24,
        "🎲" * 24,
        "山田　太郎",
        "👩‍👧",
        "مريم",
        '<b>"Al" & Co</b>',
    ],
)
def test_a_name_is_trimmed_and_otherwise_kept(ann, name):
    view = ann.post("/api/rooms", game="connect-4", name=f"\ufeff {name}\u3000\r\n")
    assert ann.get(f"/api/rooms/{view['code']}")["players"][0]["name"] == name


@pytest.mark.parametrize(
    "name",
    ["", " ", "x" * 25, 7, ["Al"], "A\nl", "A\0", "\x1b[2J", "A\ud83c", "\u202eAl", "\u200b"],
    ids=ascii,
)
def test_a_bad_name_is_refused_everywhere(ann, name):
    answers = [
        ann.post(path, game="connect-4", name=name)
        for path in ("/api/rooms", "/api/rooms/AAAAAA/join", "/api/queue")
    ]
    assert {answer.refusal for answer in answers} == {(400, "bad_name")}


@pytest.mark.parametrize("blank", "\u3164\u2800\u115f\u1160\uffa0\u2065\U0001d159\U000e0080", ids=ascii)
def test_a_name_needs_more_than_characters_that_draw_nothing(ann, blank):
    for name in (blank, f"{blank} \u200b{blank}\ufe0f"):
        assert ann.post("/api/queue", name=name).refusal == (400, "bad_name")
    assert ann.post("/api/queue", name=f"{blank}한⠁").status == 200


@pytest.mark.parametrize(
    ("name", "limit"), [("e\u0301" * 25, "24 characters"), ("e" + "\u0301" * 200, "256 bytes")]
)
def test_a_name_is_limited_in_characters_as_people_see_them_and_in_bytes(ann, name, limit):
    answer = ann.post("/api/queue", name=name)
    assert (answer.refusal, limit in answer["message"]) == ((400, "bad_name"), True)


def test_the_queue_needs_a_name(ann):
    assert ann.post("/api/queue").refusal == (400, "bad_name")


def test_a_mistyped_game_or_level_names_the_choices(ann, sealed_bids):
    for path in ("/api/rooms", "/api/queue"):
        answer = ann.post(path, game="conect-4", name="Ann")
        assert answer.refusal == (400, "bad_request")
        assert ", ".join(GAMES) in answer["message"]
    assert "easy, medium, hard" in ann.post("/api/rooms", game="reversi", bot="expert")["message"]
    assert ann.post("/api/rooms", game=sealed_bids, bot="easy")["message"] == "Sealed Bids has no bot."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"move": ', "not valid JSON"),
        (b"[]", "JSON object"),
        (b"\xff\xfe", "UTF-8"),
        (b'{"move": "' + b"x" * 70_000 + b'"}', "64 KB"),
        (b'{"move": ' + b"[" * 20_000, "nested"),
        (b'{"version": "2"}', "whole number"),
        (b'{"version": true}', "whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_with_its_cause(room, ann, body, cause):
    for path in (f"{room}/moves", f"/api/match/{'0' * 16}/place"):
        answer = ann.send("POST", path, body)
        assert answer.refusal == (400, "bad_request")
        assert cause in answer["message"]


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(field=st.sampled_from(["game", "options", "name", "bot", "move", "version"]), value=JSON)
def test_no_json_crashes_a_route(room, ann, field, value):
    body = {"game": "connect-4", "name": "Ann", "move": {"column": -1}, field: value}
    for path in ("/api/rooms", f"{room}/moves", "/api/queue"):
        assert ann.send("POST", path, body).status in (200, 400, 409)


def test_each_request_logs_one_line_with_nothing_personal(room, ann, log, capsys):
    ann.move(room, column=0)
    ann.move(room, column=0)
    assert [(line["route"], line["status"], line["outcome"], line.get("version")) for line in log()] == [
        ("POST /api/rooms/{code}/moves", 200, "ok", 3),
        ("POST /api/rooms/{code}/moves", 409, "not_your_turn", None),
    ]
    assert not any(each in str(log()) for each in (ann.cookie[-43:], "Ann", room[-6:]))
    assert "Errors" not in capsys.readouterr().out


@pytest.mark.parametrize("call", [1, 2])
def test_an_outage_is_a_503_that_reveals_nothing_and_is_counted(stack, room, ann, dynamo, capsys, call):
    with dynamo.down(from_call=call):
        answer = ann.move(room, 2, column=0)
    assert (answer.refusal, set(answer)) == ((503, "unavailable"), {"success", "code", "message"})
    assert not any(each in answer.text.lower() for each in ("arn:", "dynamo", stack.table_name))
    (metrics,) = (json.loads(line) for line in capsys.readouterr().out.splitlines() if "_aws" in line)
    assert metrics["Errors"] == [1]
    assert discs(ann.move(room, 2, column=0)) == 1


def test_a_bug_is_a_500_that_reveals_nothing_and_saves_nothing(room, ann, monkeypatch, log, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(type(GAMES["connect-4"]), "apply_move", raising(lambda: ValueError("the seed is 1234")))
        answer = ann.move(room, column=0)
    assert answer.refusal == (500, "error")
    assert "the seed" not in answer.text + str(log())
    assert '"Errors"' in capsys.readouterr().out
    assert ann.get(room)["version"] == 2


def test_the_web_needs_no_setting_but_the_table(stack, ann, ben, monkeypatch):
    for name in stack.environment:
        if name.startswith(("INTERACTIVE_", "INSTANCE_", "S3_", "APP_", "SOCKET_")):
            monkeypatch.delenv(name, raising=False)
    assert ann.move(ann.meet(ben), column=0).status == 200
    monkeypatch.delenv("TABLE_NAME")
    assert ann.get("/api/wall")["message"] == "Missing settings: TABLE_NAME."


@pytest.mark.parametrize(
    "label", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data", ""]
)
def test_json_is_read_under_any_content_type_and_after_a_bom(ann, label):
    body = '\ufeff{"game": "reversi", "name": "Zoë"}\r\n'.encode()
    assert ann.send("POST", "/api/rooms", body, {"content-type": label})["players"][0]["name"] == "Zoë"


@pytest.mark.parametrize("odd", ['"', "`", "\\", "、", "%2F", "%25", "%7Bcode%7D"], ids=ascii)
def test_an_odd_character_in_a_code_is_passed_over(room, ann, odd):
    assert ann.get(room + odd).refusal == ((404, "match_not_found") if "code" in odd else (200, room[-6:]))


def test_an_error_does_not_quote_the_body(ann, ben):
    body = {"\ud83csecret": 1, "game": "secret", "name": ["secret"]}
    for path in ("/api/rooms", "/api/queue", f"{ann.meet(ben)}/place"):
        answer = ann.send("POST", path, body)
        assert (answer.status, "secret" in answer.text) == (400, False)


def test_requests_in_threads_never_see_each_others_event_or_cookie(stack, room, ann, ben, cat, monkeypatch):
    def lobby(encoding):
        return stack.invoke("pages", stack.event(Request("GET", "/", "", {"accept-encoding": encoding})))

    cat.cookie = ""
    requests = [partial(each.post, "/api/rooms", game="reversi", name=each.name) for each in (ann, ben, cat)]
    requests += [partial(ann.get, room), partial(ben.get, room), partial(lobby, "gzip"), partial(lobby, "br")]
    barrier, resolve = threading.Barrier(len(requests), timeout=60), APIGatewayHttpResolver._resolve

    def resolve_once_all_have_handed_over_their_event(app):
        barrier.wait()
        return resolve(app)

    monkeypatch.setattr(APIGatewayHttpResolver, "_resolve", resolve_once_all_have_handed_over_their_event)
    with ThreadPoolExecutor(len(requests)) as threads:
        *views, packed, plain = threads.map(lambda request: request(), requests)
    assert [view["players"][view["seat"] - 1]["name"] for view in views] == [
        "Ann",
        "Ben",
        "Cat",
        "Ann",
        "Ben",
    ]
    assert ["Set-Cookie" in view.headers for view in views] == [False, False, True, False, False]
    assert [page["headers"].get("Content-Encoding") for page in (packed, plain)] == ["gzip", None]


def test_every_line_carries_its_own_requests_id(stack, room, ann, log, monkeypatch):
    monkeypatch.setattr(notify, "NOTIFY_SECONDS", 60)
    monkeypatch.setattr(aws.websocket_api(stack.sockets.management_url), "_make_api_call", raising(outage))
    ann.get("/api/wall")
    opening = {"routeKey": "$connect", "connectionId": "one="}
    stack.invoke("doorbell", {"requestContext": opening, "queryStringParameters": {"room": room[-6:]}})
    ann.move(room, column=0)
    assert [line["message"] for line in log()] == ["request", "request", "notification failed", "request"]
    wall, connect, failure, move = (line["function_request_id"] for line in log())
    assert (len({wall, connect, move}), failure) == (3, move)


@pytest.mark.parametrize(("function", "api"), [("rooms", rooms.api), ("booth", booth.api)])
def test_openapi_can_describe_every_route_of_the_template(stack, function, api):
    paths = json.loads(api.resolver().get_openapi_json_schema())["paths"]
    described = {f"{method.upper()} {path}": each for path in paths for method, each in paths[path].items()}
    assert set(described) == set(stack.functions[function].spec.routes)
    assert all("$ref" in str(each["responses"]["200"]) for each in described.values())
