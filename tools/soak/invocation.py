"""One run of a function, which may be killed before or after any call that it makes."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from parlor_tools.simulator import Visitor

TIMEOUT_SECONDS = 25
CLOCK_TICK = 0.002
"""An event gives its time in whole milliseconds, as does a call to a seat."""
NEXT_DOOR = "next-door"
"""The scene of a second classroom board, at which children sit and stand, but never move."""


class Killed(BaseException):
    """Nothing can catch it and go on, because every later call by the same invocation raises it too."""


@dataclass
class Invocation:
    """Also serves as the handler's context."""

    scene: str
    visitor: Visitor
    route: str
    said: dict[str, Any]
    """What a drawer's command sends besides the credentials."""
    now: Callable[[], float]
    arrived_at: float
    """At the gateway. The function may begin later, as after a cold start."""
    began_at: float
    first_version: int
    """The board's, when the click came in."""
    first_drawn: int
    aws_request_id: str
    steps_to_live: float = math.inf
    commits: int = 0
    """Those that changed more than the line."""
    has_met_dynamodb_fault: bool = False

    def get_remaining_time_in_millis(self) -> int:
        return int((self.began_at + TIMEOUT_SECONDS - self.now()) * 1000)

    def step(self) -> None:
        self.steps_to_live -= 1
        if self.steps_to_live < 0:
            raise Killed

    @property
    def asks_for_seat(self) -> bool:
        return self.route in ("select-player/1", "select-player/2") or "seat" in self.said

    def __str__(self) -> str:
        where = "next door" if self.scene == NEXT_DOOR else ""
        return " ".join(map(str, filter(None, (f"{self.visitor.name}'s", self.route, self.said, where))))


current: ContextVar[Invocation] = ContextVar("invocation")
