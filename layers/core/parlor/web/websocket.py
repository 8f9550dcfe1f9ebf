"""The WebSocket, which tells a room's listeners its version and nothing else."""

import json
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from functools import partial

from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import aws, clock, http
from parlor.errors import Conflict, Unavailable
from parlor.request import Request, respond
from parlor.store.formats import Damaged
from parlor.store.listeners import (
    SUBSCRIPTIONS,
    Listeners,
    Subscription,
    listeners_of,
    remove_listeners,
    subscription_key,
    update_listeners,
)
from parlor.store.records import Change, Stored
from parlor.store.rooms import ROOMS, Room, booth_match_key, room_key
from parlor.store.table import Key, Table
from parlor.telemetry import logger
from parlor.web import codes

MOST_LISTENERS = 20
NOTIFY_SECONDS = 1

# API Gateway calls a connection gone until its handshake ends, which is after it has been listed.
HANDSHAKE_SECONDS = 3


class TooManyListeners(Conflict):
    code = "too_many_listeners"
    message = f"A room takes {MOST_LISTENERS} sockets. Poll instead."


def handler(event: http.Event, context: LambdaContext) -> http.Response:
    route_key, connection_id = event["requestContext"]["routeKey"], event["requestContext"]["connectionId"]
    if route_key == "$disconnect":
        return respond(event, context, lambda request: _disconnect(request.table, connection_id))
    room = (event.get("queryStringParameters") or {}).get("room", "")
    return respond(event, context, lambda request: _connect(request.table, connection_id, _key(room)))


def _connect(table: Table, connection_id: str, key: Key) -> http.Response:
    if not (room := ROOMS.read(table, key)):
        raise codes.MatchNotFound

    def admit(listeners: Listeners) -> Listeners:
        if connection_id not in listeners and len(listeners) >= MOST_LISTENERS:
            raise TooManyListeners
        return {connection_id: int(clock.now())} | listeners

    update_listeners(table, room.item, admit)
    SUBSCRIPTIONS.create(table, subscription_key(connection_id), Change(Subscription(key)))
    return http.json_response({})


def _disconnect(table: Table, connection_id: str) -> http.Response:
    key = subscription_key(connection_id)
    if item := table.get(key):
        with suppress(Damaged):  # Then the room's next notification finds the socket gone.
            if subscription := SUBSCRIPTIONS.open(item):
                remove_listeners(table, table.get(subscription.record.room), {connection_id})
        table.delete(key)
    return http.json_response({})


def notify(request: Request, room: Stored[Room]) -> None:
    """Tell the listeners, if this request changed the room. Never fails: a page that is not told polls."""
    url, listeners = request.settings.socket_api_url, listeners_of(room.item)
    if not (room.written and url and listeners):
        return
    # Made here, or on a cold start each thread would make a client of its own.
    post = partial(aws.websocket_api(url).post_to_connection, Data=json.dumps({"version": room.version}))
    deadline = clock.Deadline.after(NOTIFY_SECONDS)
    sends = {
        clock.spawn(partial(copy_context().run, _send, post, each, deadline)): each for each in listeners
    }
    clock.wait(sends, NOTIFY_SECONDS)  # A slow call is left behind. If it goes out later, it does no harm.
    gone = (each for send, each in sends.items() if send.done() and not send.result())
    if dead := {each for each in gone if clock.now() - listeners[each] > HANDSHAKE_SECONDS}:
        with suppress(Unavailable):  # One try: the next notification finds them again.
            remove_listeners(replace(request.table, tries=1), room.item, dead)


def _send(post: Callable[..., object], connection_id: str, deadline: clock.Deadline) -> bool:
    """False if the socket is gone. The first try may be on a connection that Lambda purged while idle."""
    try:
        aws.retry(lambda: post(ConnectionId=connection_id), deadline)
    except Exception as error:
        if aws.error_code(error) == "GoneException":
            return False
        logger.warning("notification failed", error=aws.error_code(error))
    return True


def _key(typed: str) -> Key:
    if code := codes.normalize_code(typed):
        return room_key(code)
    if match_id := codes.normalize_match_id(typed):
        return booth_match_key(match_id)
    raise codes.MatchNotFound
