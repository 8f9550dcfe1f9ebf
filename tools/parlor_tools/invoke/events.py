"""What a tester has in hand, made into the event that API Gateway would send."""

import base64
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from parlor_tools.local.gateway import Gateway, NoRoute
from parlor_tools.project import SAMPLES
from parlor_tools.serving import Request

Event = dict[str, Any]

PEOPLE = ("Ada", "Ben", "Dev", "Cleo")
"""Those of the samples, in the order of their visitor ids."""
_COOKIE = "parlor_player="
SAMPLE_COOKIE = f"{_COOKIE}sample-cookie-of-"

# What `sam local generate-event apigateway` puts in every query, in payload formats 1.0 and 2.0.
_FILLER = {("foo", "bar"), ("parameter1", "value1"), ("parameter1", "value2"), ("parameter2", "value")}
_METHODS = ("POST", "GET", "DELETE")


def sample(name: str) -> Event:
    return dict(json.loads((SAMPLES / f"{name}.json").read_bytes()))


def first_sample(route_key: str) -> Event:
    """The one that is the route's example."""
    samples = map(sample, sorted(path.stem for path in SAMPLES.glob("*.json")))
    return next((each for each in samples if each.get("routeKey") == route_key), {})


def around_body(gateway: Gateway, function: str, target: str, body: bytes) -> Event:
    """Ada's request to `/api/queue` or `GET /api/queue`. With no method, POST is tried first."""
    method, _, url = target.strip().rpartition(" ")
    parts, headers = urlsplit(url), {"content-type": "application/json"}
    for each in [method.strip().upper()] if method else _METHODS:
        with suppress(NoRoute):
            owner, event = gateway.route(Request(each, _rooted(parts.path), parts.query, headers, body))
            if owner.name == function or owner.name != "pages":  # Its route would take any path.
                return _as_ada(event)
    raise NoRoute


def is_generated(event: Event) -> bool:
    """Whether it names none of the template's routes, as those that SAM generates do not."""
    return event.get("routeKey") == "$default" or ("httpMethod" in event and "routeKey" not in event)


def from_generated(gateway: Gateway, event: Event) -> Event:
    """Routed by its path, and without SAM's filler. Raises NoRoute."""
    if "httpMethod" in event:
        method, target = event["httpMethod"], event.get("path", "")
        query = list((event.get("queryStringParameters") or {}).items())
    else:
        method, target = event.get("requestContext", {}).get("http", {}).get("method", ""), event["rawPath"]
        query = parse_qsl(event.get("rawQueryString", ""))
    path, _, own_query = target.partition("?")
    kept = urlencode([pair for pair in query if pair not in _FILLER] + parse_qsl(own_query))
    headers = {name.lower(): value for name, value in (event.get("headers") or {}).items()}
    headers.setdefault("cookie", "; ".join(event.get("cookies") or ()))
    routed = gateway.route(Request(method.upper(), _rooted(path), kept, headers))[1]
    return _as_ada(routed) | {name: event[name] for name in ("body", "isBase64Encoded") if name in event}


def from_person(event: Event, name: str) -> Event:
    """With the cookie that the samples give this person, in place of any other."""
    return event | {"cookies": [f"{SAMPLE_COOKIE}{name.lower()}-".ljust(len(_COOKIE) + 43, "0")]}


def filled(event: Event, values: Mapping[str, str]) -> Event:
    """With each placeholder that has a value replaced, inside a base64 body too."""

    def fill(text: bytes) -> bytes:
        names = "|".join(values).encode()
        return re.sub(names, lambda found: values[found[0].decode()].encode() or found[0], text)

    event = dict(json.loads(fill(json.dumps(event).encode())))
    if event.get("isBase64Encoded") and event.get("body"):
        with suppress(ValueError):  # The function says so, if it is not base64.
            event["body"] = base64.b64encode(fill(base64.b64decode(event["body"], validate=True))).decode()
    return event


def _rooted(path: str) -> str:
    return f"/{path.lstrip('/')}"


def _as_ada(event: Event) -> Event:
    """An event that names nobody gets the samples' Ada: her cookie for the web, her token for the drawer."""
    if event["routeKey"].startswith("GET /api/drawer/"):
        return event | {"headers": {"authorization": "Bearer SAMPLE-TOKEN"} | event["headers"]}
    names_a_player = any(cookie.startswith(_COOKIE) for cookie in event.get("cookies", ()))
    return event if names_a_player else from_person(event, "Ada")
