"""Telling open pages the new version of a room or a board, and nothing else."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Any

from parlor import aws, clock
from parlor.errors import Unavailable
from parlor.request import Request
from parlor.store.listeners import listeners_of, remove_listeners
from parlor.store.records import Stored
from parlor.telemetry import logger

NOTIFY_SECONDS = 1

# API Gateway calls a connection gone until its handshake ends, which is after it has been listed.
HANDSHAKE_SECONDS = 3


@contextmanager
def notifying(request: Request, stored: Stored[Any]) -> Iterator[None]:
    """Tell the listeners meanwhile, if this request changed the item. A page that is not told polls."""
    url, listeners = request.settings.socket_api_url, listeners_of(stored.item)
    if not (stored.written and url and listeners):
        yield
        return
    # Made here, or on a cold start each thread would make a client of its own.
    post = partial(aws.websocket_api(url).post_to_connection, Data=json.dumps({"version": stored.version}))
    deadline = clock.Deadline.after(NOTIFY_SECONDS)
    sends = {
        clock.spawn(partial(copy_context().run, _send, post, each, deadline)): each for each in listeners
    }
    yield
    clock.wait(
        sends, deadline.remaining
    )  # A slow call is left behind. If it goes out later, it does no harm.
    gone = (each for send, each in sends.items() if send.done() and not send.result())
    if dead := {
        each for each in gone if deadline.at - NOTIFY_SECONDS - listeners[each].at > HANDSHAKE_SECONDS
    }:
        with suppress(Unavailable):  # One try: the next notification finds them again.
            remove_listeners(replace(request.table, tries=1), stored.item, dead)


def _send(post: Callable[..., object], connection_id: str, deadline: clock.Deadline) -> bool:
    """False if the socket is gone. The first try may be on a connection that Lambda purged while idle."""
    try:
        aws.retry(lambda: post(ConnectionId=connection_id), deadline)
    except Exception as error:
        if aws.error_code(error) == "GoneException":
            return False
        logger.warning("notification failed", error=aws.error_code(error))
    return True
