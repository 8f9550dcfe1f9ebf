"""Calls that overlap, and the count of round trips that did not."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextvars import Context, ContextVar, copy_context
from typing import Any, Self, TypeVar

from parlor import clock
from parlor.errors import ParlorError
from parlor.telemetry import log_crash

T = TypeVar("T")

serial = ContextVar("serial round trips", default=0)
"""The longest chain of calls, each waiting for the last, that led to the code that reads it."""


class Parallel:
    """Tasks started inside `with Parallel()` run at once, and have all ended when the block has."""

    def __init__(self) -> None:
        self._tasks: list[Future[Any]] = []
        self._branches: list[Context] = []

    def start(self, task: Callable[..., T], *arguments: object) -> Future[T]:
        self._branches.append(branch := copy_context())
        self._tasks.append(started := clock.spawn(lambda: branch.run(task, *arguments)))
        return started

    def close(self, *, wait: bool) -> None:
        for task in self._tasks if wait else ():
            task.exception()
        serial.set(max([serial.get(), *(branch.get(serial, 0) for branch in self._branches)]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close(wait=True)


def faults_of(tasks: Iterable[Future[Any]]) -> list[Exception]:
    """What these ended tasks raised. A bug is logged, and counts as one more fault."""
    faults = []
    for task in tasks:
        try:
            task.result()
        except Exception as fault:
            if not isinstance(fault, ParlorError):
                log_crash(fault)
            faults.append(fault)
    return faults
