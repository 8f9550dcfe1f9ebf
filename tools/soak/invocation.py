"""One run of a function, which may be killed before or after any call that it makes."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from parlor_tools.simulator import Visitor

TIMEOUT_SECONDS = 25


class Killed(BaseException):
    """Nothing can catch it and go on, because every later call by the same invocation raises it too."""


@dataclass
class Invocation:
    """Also serves as the handler's context."""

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

    def get_remaining_time_in_millis(self) -> int:
        return int((self.began_at + TIMEOUT_SECONDS - self.now()) * 1000)

    def step(self) -> None:
        self.steps_to_live -= 1
        if self.steps_to_live < 0:
            raise Killed

    def __str__(self) -> str:
        return f"{self.visitor.name}'s {self.route} {self.said or ''}".strip()


current: ContextVar[Invocation] = ContextVar("invocation")
