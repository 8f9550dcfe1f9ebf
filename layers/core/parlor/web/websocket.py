"""The WebSocket's door: who may listen to a room or to a board."""

from contextlib import suppress

from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import clock, http
from parlor.errors import Conflict
from parlor.request import Request, respond
from parlor.store.boards import BOARDS, board_key
from parlor.store.formats import Damaged
from parlor.store.listeners import (
    SUBSCRIPTIONS,
    Listener,
    Listeners,
    Subscription,
    remove_listeners,
    subscription_key,
    update_listeners,
)
from parlor.store.records import Change
from parlor.store.results import seat_by_digest
from parlor.store.rooms import ROOMS, booth_match_key, room_key
from parlor.store.table import Item, Key, key_of
from parlor.tokens import Token
from parlor.web import codes

MOST_LISTENERS = 20
MOST_FOR_ONE = 3
"""At a board. Another takes the place of that person's oldest."""


class TooManyListeners(Conflict):
    code = "too_many_listeners"
    message = f"A room takes {MOST_LISTENERS} sockets. Poll instead."


def handler(event: http.Event, context: LambdaContext) -> http.Response:
    is_closing = event["requestContext"]["routeKey"] == "$disconnect"
    return respond(event, context, _disconnect if is_closing else _connect)


def _connect(request: Request) -> http.Response:
    query, table = request.event.get("queryStringParameters") or {}, request.table
    if "token" in query:
        token = Token.read(request, query["token"])
        if board := BOARDS.read(table, board_key(token.world, token.scene_id)):
            is_seated = bool(seat_by_digest(board.record.match, token.who))
            return _listen(request, board.item, token.who[0], is_seated=is_seated)
    elif room := ROOMS.read(table, _key(query.get("room", ""))):
        return _listen(request, room.item)
    raise codes.MatchNotFound


def _listen(request: Request, item: Item, who: str = "", *, is_seated: bool = False) -> http.Response:
    connection_id = request.event["requestContext"]["connectionId"]

    def admit(listeners: Listeners) -> Listeners:
        if connection_id in listeners:
            return listeners
        own = [name for name, each in listeners.items() if who and each.who == who]
        kept = {name: each for name, each in listeners.items() if name not in own[: 1 - MOST_FOR_ONE]}
        if len(kept) >= MOST_LISTENERS and not is_seated:
            raise TooManyListeners
        return kept | {connection_id: Listener(int(clock.now()), who)}

    update_listeners(request.table, item, admit)
    SUBSCRIPTIONS.create(request.table, subscription_key(connection_id), Change(Subscription(key_of(item))))
    return http.json_response({})


def _disconnect(request: Request) -> http.Response:
    table = request.table
    connection_id = request.event["requestContext"]["connectionId"]
    key = subscription_key(connection_id)
    if item := table.get(key):
        with suppress(Damaged):  # Then the next notification finds the socket gone.
            if subscription := SUBSCRIPTIONS.open(item):
                remove_listeners(table, table.get(subscription.record.room), {connection_id})
        table.delete(key)
    return http.json_response({})


def _key(typed: str) -> Key:
    if code := codes.normalize_code(typed):
        return room_key(code)
    if match_id := codes.normalize_match_id(typed):
        return booth_match_key(match_id)
    raise codes.MatchNotFound
