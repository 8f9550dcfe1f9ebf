import io
import json
from functools import partial

import pytest
from botocore.exceptions import ReadTimeoutError

from parlor import aws, clock
from parlor.telemetry import logger
from parlor.topia import client, connections
from parlor_tools.simulator import Simulator
from tests.canvas.board import Board
from tests.canvas.clocks import JumpingClock, SimulatedClock


@pytest.fixture
def time(request, monkeypatch):
    if request.node.get_closest_marker("simulated_time"):
        time = SimulatedClock()
        monkeypatch.setattr(clock, "spawn", time.spawn)
        monkeypatch.setattr(clock, "wait", time.wait)
    else:
        time = JumpingClock()
    monkeypatch.setattr(clock, "now", time.now)
    monkeypatch.setattr(clock, "sleep", time.sleep)
    return time


@pytest.fixture
def profile():
    """The kind of Topia. `on_every_profile` runs a test on each."""
    return "standard"


@pytest.fixture
def log(monkeypatch):
    """`log("click")` is the lines with that message so far."""
    monkeypatch.setattr(logger.registered_handler, "stream", stream := io.StringIO())

    def lines(message=None):
        parsed = map(json.loads, stream.getvalue().splitlines())
        return [line for line in parsed if message in (None, line["message"])]

    return lines


@pytest.fixture
def topia(stack, time, profile, monkeypatch):
    settings = stack.environment
    topia = Simulator(
        settings["INTERACTIVE_KEY"], settings["INTERACTIVE_SECRET"], now=time.now, sleep=time.sleep, seed=1
    )
    topia.use(profile)
    topia.hang = 0
    monkeypatch.setattr(connections, "shared", connections.Connections(topia.transport()))
    monkeypatch.setattr(client, "particle_ids", {})
    return topia


@pytest.fixture
def place(stack, topia, time):
    """Places a key asset that nobody has clicked."""
    return partial(Board, stack, topia, time)


@pytest.fixture
def lobby(place):
    """A board that is built, with both seats free."""
    return place().built()


@pytest.fixture
def board(lobby):
    """A board at which Ann and Bob sit."""
    return lobby.seated()


@pytest.fixture
def dynamodb(stack):
    """`dynamodb("after", "UpdateItem", [1])` loses the reply to the next UpdateItem."""
    events = aws.dynamodb().meta.events

    def fail(when, operation, numbers, meanwhile=lambda: None):
        calls = []

        def strike(**_):
            calls.append(None)
            if len(calls) in numbers:
                meanwhile()
                raise ReadTimeoutError(endpoint_url="a secret place")

        events.register(f"{when}-call.dynamodb.{operation}", strike)

    return fail
