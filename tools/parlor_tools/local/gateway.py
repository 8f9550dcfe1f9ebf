"""API Gateway's HTTP API, payload format 2.0, on the `$default` stage."""

import base64
import re
import secrets
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qs, unquote

from parlor import clock
from parlor.telemetry import log_crash
from parlor_tools.local.cloud import ACCOUNT
from parlor_tools.local.lambdas import Function
from parlor_tools.serving import HOST, MAX_BODY_BYTES, Request, Response

_TEXT = re.compile(r"\s*(text/|application/(json|xml|javascript)\b)", re.IGNORECASE)
_VARIABLE = re.compile(r"\{(\w+)(\+?)\}")


class NoRoute(LookupError):
    pass


@dataclass(frozen=True)
class _Route:
    key: str
    function: Function

    def parameters(self, method: str, path: str) -> dict[str, str] | None:
        """The values of the route's variables, if it matches."""
        own_method, own_path = self.key.split(" ")
        if own_method not in (method, "ANY"):
            return None
        found = re.fullmatch("/".join(map(_pattern, own_path.split("/"))), path)
        return {name: unquote(value) for name, value in found.groupdict().items()} if found else None

    @property
    def precedence(self) -> tuple[bool, list[int], bool]:
        """The least wins: a full match before a greedy one, then a literal before a variable."""
        method, path = self.key.split(" ")
        kinds = [part.startswith("{") + part.endswith("+}") for part in path.split("/")]
        return path.endswith("+}"), kinds, method == "ANY"


class Gateway:
    def __init__(self, functions: Iterable[Function], domain: str) -> None:
        routes = [_Route(key, function) for function in functions for key in function.spec.routes]
        self._routes = sorted(routes, key=lambda route: route.precedence)
        self._domain = domain
        self._capacity: threading.Semaphore | None = None
        self.throttled = 0

    def limit_concurrency(self, limit: int | None) -> None:
        """Turn a request away while so many functions are running, as an account's limit on Lambda does."""
        self._capacity, self.throttled = None if limit is None else threading.Semaphore(limit), 0

    def __call__(self, request: Request) -> Response:
        if len(request.body) > MAX_BODY_BYTES:
            return Response.of_json({"message": "Request Entity Too Large"}, 413)
        try:
            function, event = self.route(request)
        except NoRoute:
            return Response.of_json({"message": "Not Found"}, 404)
        if (capacity := self._capacity) and not capacity.acquire(blocking=False):
            self.throttled += 1
            return Response.of_json({"message": "Service Unavailable"}, 503)
        try:
            return response_of(function.invoke(event))
        except Exception as error:
            log_crash(error)
            return Response.of_json({"message": "Internal Server Error"}, 500)
        finally:
            if capacity:
                capacity.release()

    def route(self, request: Request) -> tuple[Function, dict[str, Any]]:
        """The function that a request goes to, and the event that it gets."""
        for route in self._routes:
            if (parameters := route.parameters(request.method, request.path)) is not None:
                return route.function, self._event(request, route.key, parameters)
        raise NoRoute(f"The template has no route for {request.method} {request.path}.")

    def _event(self, request: Request, route_key: str, parameters: dict[str, str]) -> dict[str, Any]:
        headers = {"host": self._domain} | {name.lower(): value for name, value in request.headers.items()}
        headers |= {
            "content-length": str(len(request.body)),
            "x-forwarded-for": HOST,
            "x-forwarded-port": self._domain.rpartition(":")[2],
            "x-forwarded-proto": "http",
        }
        cookies = [cookie.strip() for cookie in headers.pop("cookie", "").split(";") if cookie.strip()]
        query = parse_qs(request.query, keep_blank_values=True)
        body, is_base64 = _payload(request.body, headers.get("content-type", ""))
        now = datetime.fromtimestamp(clock.now(), UTC)
        left_out_when_empty = {
            "cookies": cookies,
            "queryStringParameters": {name: ",".join(values) for name, values in query.items()},
            "pathParameters": parameters,
            "body": body,
        }
        return {
            "version": "2.0",
            "routeKey": route_key,
            "rawPath": request.path,
            "rawQueryString": request.query,
            "headers": headers,
            "requestContext": {
                "accountId": ACCOUNT,
                "apiId": "local",
                "domainName": self._domain,
                "domainPrefix": self._domain.partition(".")[0],
                "http": {
                    "method": request.method,
                    "path": unquote(request.path),
                    "protocol": "HTTP/1.1",
                    "sourceIp": HOST,
                    "userAgent": headers.get("user-agent", ""),
                },
                "requestId": secrets.token_urlsafe(12),
                "routeKey": route_key,
                "stage": "$default",
                "time": now.strftime("%d/%b/%Y:%H:%M:%S %z"),
                "timeEpoch": int(now.timestamp() * 1000),
            },
            **{name: value for name, value in left_out_when_empty.items() if value},
            "isBase64Encoded": is_base64,
        }


def _pattern(segment: str) -> str:
    variable = _VARIABLE.fullmatch(segment)
    return f"(?P<{variable[1]}>{'.+' if variable[2] else '[^/]+'})" if variable else re.escape(segment)


def _payload(body: bytes, content_type: str) -> tuple[str, bool]:
    """The body as an event holds it, and whether that is base64."""
    try:
        if not body or _TEXT.match(content_type):
            return body.decode(), False
    except UnicodeDecodeError:
        pass
    return base64.b64encode(body).decode(), True


def response_of(reply: Any) -> Response:
    if not isinstance(reply, dict) or "statusCode" not in reply:
        return Response.of_json(reply)
    body = reply.get("body") or ""
    headers = [(name, str(value)) for name, value in (reply.get("headers") or {}).items()]
    headers += [("Set-Cookie", cookie) for cookie in reply.get("cookies") or ()]
    content = base64.b64decode(body) if reply.get("isBase64Encoded") else body.encode()
    return Response(int(reply["statusCode"]), content, tuple(headers))
