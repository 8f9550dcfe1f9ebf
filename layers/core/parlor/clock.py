"""Time and overlap. All waiting goes through here, so that a simulation can run the code on its own time."""

import random
import time
from collections.abc import Callable, Collection
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Self, TypeVar

T = TypeVar("T")

# Threads are kept between invocations. Tasks wait for tasks, so there must always be room for one more.
_threads = ThreadPoolExecutor(max_workers=10_000)


def now() -> float:
    return time.time()


def sleep(seconds: float) -> None:
    time.sleep(max(seconds, 0))


def milliseconds(seconds: float) -> float:
    """Never negative, though two functions' clocks can disagree."""
    return round(max(seconds, 0) * 1000, 1)


def spawn(work: Callable[[], T]) -> Future[T]:
    """Start this, and return at once."""
    return _threads.submit(work)


def wait(tasks: Collection[Future[Any]], seconds: float) -> None:
    """Return when all these tasks have ended, or after so long."""
    futures.wait(tasks, max(seconds, 0))


def backoff(failures: int) -> float:
    """Seconds to wait after so many failures in a row: doubling from 0.05 to 1, less up to half as jitter."""
    return min(0.05 * 2.0 ** (failures - 1), 1.0) * random.uniform(0.5, 1)


@dataclass(frozen=True)
class Deadline:
    at: float

    @classmethod
    def after(cls, seconds: float) -> Self:
        return cls(now() + seconds)

    @property
    def remaining(self) -> float:
        return self.at - now()


def retry(call: Callable[[], T], *, when: Callable[[Exception], bool], tries: int, deadline: Deadline) -> T:
    """Repeat a call that is safe to repeat, after each error that `when` accepts, while there is time."""
    for failures in range(1, tries):
        try:
            return call()
        except Exception as error:
            pause = backoff(failures)
            if not when(error) or pause >= deadline.remaining:
                raise
        sleep(pause)
    return call()
