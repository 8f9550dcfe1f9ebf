"""Connections to Topia, kept between invocations."""

import ssl
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import httpx

_KEEP_ALIVE = httpx.Limits(keepalive_expiry=50)


class Connections:
    """Lends each call a transport of its own, the most recently used first, since that one is still open.

    One shared pool would poll every idle connection on every call, and a rebuild leaves dozens. httpx's
    client would add only what is not wanted here, such as keeping one visitor's cookies for the next.
    """

    def __init__(self, transport: httpx.BaseTransport | None = None) -> None:
        self._transport = transport
        self._idle: deque[httpx.BaseTransport] = deque()

    @cached_property
    def tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    @contextmanager
    def lend(self) -> Iterator[httpx.BaseTransport]:
        try:
            transport = self._idle.pop()
        except IndexError:
            transport = self._transport or httpx.HTTPTransport(verify=self.tls, limits=_KEEP_ALIVE)
        try:
            yield transport
        finally:
            self._idle.append(transport)


shared = Connections()
