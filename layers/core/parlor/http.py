"""API Gateway's side of a request: its body in, a JSON reply out, and the status of each error."""

import base64
import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from parlor import errors
from parlor.errors import BadRequest, ParlorError, TooLarge

Event = Mapping[str, Any]
"""As Lambda gives it, or in a Powertools class. Those are not imported here: they load botocore."""
Response = dict[str, Any]
Route = TypeVar("Route", bound=Callable[..., object])

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 32
JSON_HEADERS = {
    "Content-Type": "application/json",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}

_STATUSES: dict[type[ParlorError], int] = {
    errors.BadRequest: 400,
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.ParlorError: 500,
    errors.BadGateway: 502,
    errors.Unavailable: 503,
}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def raises(*kinds: type[ParlorError]) -> Callable[[Route], Route]:
    """Declare what a route can answer with, as its `errors`. The OpenAPI document lists them."""

    def declare(route: Route) -> Route:
        vars(route)["errors"] = (*kinds, *vars(route).get("errors", ()))
        return route

    return declare


def status_of(kind: type[ParlorError]) -> int:
    return next(_STATUSES[base] for base in kind.__mro__ if base in _STATUSES)


def json_response(body: Mapping[str, Any], status: int = 200) -> Response:
    return {"statusCode": status, "headers": dict(JSON_HEADERS), "body": json.dumps(body)}


def error_response(error: ParlorError) -> Response:
    body = {"success": False, "code": error.code, "message": error.message, **error.details}
    return json_response(body, status_of(type(error)))


def body_text(event: Event) -> str:
    """The body as text, without a byte order mark or surrounding space."""
    body: str = event.get("body") or ""
    try:
        raw = base64.b64decode(body, validate=True) if event.get("isBase64Encoded") else body.encode()
        if len(raw) > MAX_BODY_BYTES:
            raise TooLarge(f"The body is too large: the limit is {MAX_BODY_BYTES // 1024} KB.")
        return raw.decode("utf-8-sig").strip()
    except UnicodeError:
        raise BadRequest("The body is not UTF-8 text.") from None
    except ValueError:
        raise BadRequest("The body is marked as base64, but is not.") from None


def json_object(text: str) -> dict[str, Any]:
    _check_nesting(text)
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadRequest(f"The body is not valid JSON: line {error.lineno}, column {error.colno}.") from None
    except ValueError:
        raise BadRequest("The body's JSON holds a number that is too long.") from None
    if not isinstance(value, dict):
        raise BadRequest("The body must be a JSON object.")
    return value


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_NESTING:
            raise BadRequest(f"The body is nested too deeply: the limit is {MAX_NESTING} levels.")
