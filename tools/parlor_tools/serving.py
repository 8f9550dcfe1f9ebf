"""A threaded HTTP server, on loopback unless told otherwise, for the gateway and the other stand-ins."""

import json
import socket
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlsplit

import werkzeug
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.serving import WSGIRequestHandler, get_interface_ip, make_server

HOST = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
MAX_BODY_BYTES = 10 * 1024 * 1024  # API Gateway's limit.

_BACKLOG = 1024  # Thirty boards that are built at once open hundreds of connections.


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    """As it was sent: still percent-encoded."""
    query: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    """With names in lower case."""
    body: bytes = b""

    @classmethod
    def webhook(cls, url: str, body: object) -> Self:
        """A POST of this JSON. Only the URL's path and query count."""
        parts, headers = urlsplit(url), {"content-type": "application/json"}
        return cls("POST", parts.path, parts.query, headers, json.dumps(body).encode())


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes = b""
    headers: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of_json(cls, value: object, status: int = 200) -> Self:
        return cls(status, json.dumps(value).encode(), (("Content-Type", "application/json"),))

    def json(self) -> Any:
        return json.loads(self.body)


App = Callable[[Request], Response]
"""Raises ConnectionError to cut the connection without an answer."""


def address_of(host: str) -> str:
    """Where others find a server that listens on this host."""
    return get_interface_ip(socket.AF_INET) if host == EVERY_ADDRESS else host


class Server:
    """Has its port from the start, and serves for the length of a `with` block."""

    def __init__(self, app: App, port: int = 0, host: str = HOST) -> None:
        self._app = app
        # Bound here, because Werkzeug would end the process if the port were busy.
        with socket.create_server((host, port), backlog=_BACKLOG) as listener:
            wsgi = werkzeug.Request.application(self._answer)
            self._server = make_server(
                host, port, wsgi, threaded=True, request_handler=_Handler, fd=listener.fileno()
            )
        self.server_port = self._server.port
        self.url = f"http://{address_of(host)}:{self.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, incoming: werkzeug.Request) -> werkzeug.Response:
        try:
            response = self._app(_read(incoming))
        except HTTPException as error:
            response = Response.of_json({"message": error.name}, error.code or 400)
        return _Untyped([response.body], response.status, response.headers)


def _read(incoming: werkzeug.Request) -> Request:
    # Werkzeug cuts a chunked body at the limit without a word, so it is allowed the byte that tells.
    incoming.max_content_length = MAX_BODY_BYTES + 1
    if len(body := incoming.get_data()) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge
    path, _, query = incoming.environ["RAW_URI"].partition("?")
    headers = {name.lower(): value for name, value in incoming.headers if name != "Transfer-Encoding"}
    return Request(incoming.method, path, query, headers, body)


class _Untyped(werkzeug.Response):
    default_mimetype = None


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def connection_dropped(self, error: BaseException, environ: Any = None) -> None:
        self.close_connection = True

    def log(self, *_: Any, **__: Any) -> None:
        """Say nothing: a request line can hold a secret."""
