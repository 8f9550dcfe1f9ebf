import json
import threading
from contextlib import ExitStack
from functools import partial

import boto3
import pytest
from botocore.exceptions import ConnectionClosedError
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from parlor import aws, notify
from parlor.web import websocket
from tests.web.faults import at_call, outage, raising
from tests.web.people import at_once, win

WAIT = 60


@pytest.fixture
def listen(stack, monkeypatch):
    """Opens a socket to a room or a match, given by its path."""
    monkeypatch.setattr(notify, "NOTIFY_SECONDS", WAIT)
    with ExitStack() as sockets:

        def listen(path):
            url = f"{stack.sockets.url}?room={path.rpartition('/')[2]}"
            return sockets.enter_context(connect(url, proxy=None, open_timeout=WAIT))

        yield listen
        stack.sockets.drop(disconnect=False)


@pytest.fixture
def sockets_api(stack):
    return aws.websocket_api(stack.sockets.management_url)


def heard(socket):
    return json.loads(socket.recv(WAIT))


def listeners(dynamo):
    return json.loads(dynamo.item("room")["listeners"]["S"])


def open_socket(stack, room, connection_id):
    """The status of a `$connect`."""
    context = {"routeKey": "$connect", "connectionId": connection_id}
    event = {"requestContext": context, "queryStringParameters": {"room": room[-6:]}}
    return stack.invoke("doorbell", event)["statusCode"]


def test_a_socket_hears_the_version_of_each_change_in_its_room_and_nothing_else(ann, ben, listen):
    room, elsewhere = ann.host("connect-4"), ann.host("connect-4")
    sockets = [listen(room), listen(room.lower())]
    ben.join(elsewhere)
    ben.join(room)
    ben.join(room)
    ben.move(room, column=0)
    win(room, ann, ben)
    ann.post(f"{room}/rematch")
    for socket in sockets:
        assert [heard(socket) for _ in range(9)] == [{"version": version} for version in range(2, 11)]


def test_a_booth_match_notifies_too(ann, ben, listen):
    match = ann.meet(ben)
    socket = listen(match)
    ann.move(match, column=0)
    ben.post(f"{match}/reset")
    assert [heard(socket), heard(socket)] == [{"version": 2}, {"version": 3}]


def test_leaving_notifies_once(ann, ben, listen):
    match = ann.meet(ben)
    socket = listen(match)
    ben.leave()
    ben.leave()
    assert heard(socket) == {"version": 2}
    assert ann.move(match, column=0)["version"] == heard(socket)["version"] == 3


def test_listening_makes_no_move_stale_and_no_move_dearer(room, ann, listen, dynamo):
    listen(room)
    assert dynamo.calls_of(lambda: ann.move(room, 2, column=0)) == ["GetItem", "UpdateItem"]


def test_a_socket_that_opens_in_mid_move_hears_it(room, ann, listen, dynamo):
    sockets = []
    with dynamo.hooked(after=at_call(1, lambda: sockets.append(listen(room)))):
        ann.move(room, column=0)
    assert heard(sockets[0]) == {"version": 3}


def test_a_room_that_is_not_there_takes_no_socket(room, listen, dynamo, time):
    time.skip(24 * 3600)
    for name in (room, "AAAAAA", "", "queue"):
        with pytest.raises(InvalidStatus, match="404"):
            listen(name)
    assert len(dynamo.items()) == 1


def test_a_closed_socket_leaves_nothing_behind(stack, room, listen, dynamo):
    listen(room)
    (connection_id,) = listeners(dynamo)
    stack.sockets.drop()
    assert connection_id not in str(dynamo.items())


def test_a_socket_that_died_unannounced_is_removed_by_the_next_notification(
    stack, room, ann, listen, dynamo, time
):
    listen(room)
    stack.sockets.drop(disconnect=False)
    alive = listen(room)
    time.skip(60)
    ann.move(room, column=0)
    assert (heard(alive), list(listeners(dynamo))) == ({"version": 3}, stack.sockets.connection_ids)


def test_a_socket_still_shaking_hands_is_not_taken_for_dead(stack, room, ann, dynamo):
    open_socket(stack, room, "opening=")
    ann.move(room, column=0)
    assert list(listeners(dynamo)) == ["opening="]


def test_a_room_takes_twenty_sockets_however_they_race(stack, room, ann, dynamo, time, listen):
    assert {open_socket(stack, room, f"early-{number}") for number in range(17)} == {200}
    statuses = at_once(dynamo, *(partial(open_socket, stack, room, f"late-{number}") for number in range(5)))
    assert (sorted(statuses), len(listeners(dynamo))) == ([200, 200, 200, 409, 409], 20)
    time.skip(60)
    ann.move(room, column=0)
    listen(room)
    assert len(listeners(dynamo)) == 1


def test_a_failed_notification_fails_no_move_and_drops_no_socket(
    room, ann, listen, sockets_api, dynamo, monkeypatch
):
    listen(room)
    monkeypatch.setattr(notify, "HANDSHAKE_SECONDS", -1)
    monkeypatch.setattr(sockets_api, "_make_api_call", raising(outage))
    assert ann.move(room, column=0)["version"] == 3
    assert len(listeners(dynamo)) == 1


@pytest.mark.parametrize("fault", [outage, lambda: ConnectionClosedError(endpoint_url="loopback")])
def test_a_notification_whose_first_try_fails_is_still_heard(
    room, ann, listen, sockets_api, monkeypatch, fault
):
    socket, send, fail_once = listen(room), sockets_api._make_api_call, at_call(1, raising(fault))
    monkeypatch.setattr(sockets_api, "_make_api_call", lambda *call: fail_once(call) or send(*call))
    ann.move(room, column=0)
    assert json.loads(socket.recv(5)) == {"version": 3}


def test_a_cold_function_notifies_a_full_room_from_one_client(stack, room, ann, monkeypatch):
    for number in range(websocket.MOST_LISTENERS):
        open_socket(stack, room, f"socket-{number}")
    made, make = [], boto3.Session.client
    monkeypatch.setattr(
        boto3.Session, "client", lambda *given, **more: made.append(1) or make(*given, **more)
    )
    aws.websocket_api.cache_clear()
    ann.move(room, column=0)
    assert len(made) == 1


def test_a_move_does_not_wait_for_a_notification_that_hangs(stack, room, ann, sockets_api, monkeypatch):
    open_socket(stack, room, "slow=")
    answered, ended = threading.Event(), threading.Event()
    monkeypatch.setattr(sockets_api, "_make_api_call", lambda *_: (answered.wait(WAIT), ended.set()))
    assert (ann.move(room, column=0).status, ended.is_set()) == (200, False)
    answered.set()


def test_a_move_stands_when_a_dead_socket_cannot_be_removed(stack, room, ann, dynamo, time):
    open_socket(stack, room, "dead=")
    time.skip(60)
    with dynamo.down(from_call=3):
        assert ann.move(room, column=0)["version"] == 3
