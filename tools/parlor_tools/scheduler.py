"""Many tasks on one thread and on simulated time, so that a seed decides every interleaving."""

import heapq
import itertools
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")


class Task(Future[T]):
    def __init__(self, scheduler: "Scheduler") -> None:
        super().__init__()
        self._scheduler = scheduler

    def join(self) -> None:
        if not self.done():
            waiter = getcurrent()
            self.add_done_callback(lambda _: self._scheduler.wake(waiter, after=0))
            self._scheduler.pause()

    def result(self, timeout: float | None = None) -> T:
        self.join()
        return super().result()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        self.join()
        return super().exception()


class Scheduler:
    def __init__(self, start: float) -> None:
        self._now = start
        self._loop = getcurrent()
        self._order = itertools.count()
        self._due: list[tuple[float, int, greenlet]] = []

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self.wake(getcurrent(), after=max(seconds, 0))
        self.pause()

    def spawn(self, work: Callable[[], T], after: float = 0) -> Task[T]:
        task: Task[T] = Task(self)

        def run() -> None:
            try:
                task.set_result(work())
            except BaseException as error:  # A kill is no Exception, and must reach whoever waits.
                task.set_exception(error)

        self.wake(greenlet(run, parent=self._loop), after)
        return task

    def run(self, work: Callable[[], T]) -> T:
        """Run this, and all that it starts, to the end."""
        task = self.spawn(work)
        while self._due:
            self._now, _, sleeper = heapq.heappop(self._due)
            sleeper.switch()
        if not task.done():
            raise RuntimeError("The tasks wait for each other.")
        return task.result()

    def wait(self, futures: Iterable[Future[Any]], seconds: float) -> None:
        """Return when all are done, or after so many seconds."""
        pending = {future for future in futures if not future.done()}
        woken: Task[None] = Task(self)

        def wake() -> None:
            if not woken.done():
                woken.set_result(None)

        def finished(future: Future[Any]) -> None:
            pending.remove(future)
            if not pending:
                wake()

        for future in pending:
            future.add_done_callback(finished)
        if pending:
            self.spawn(wake, after=max(seconds, 0))
            woken.join()

    def wake(self, sleeper: greenlet, after: float) -> None:
        heapq.heappush(self._due, (self._now + after, next(self._order), sleeper))

    def pause(self) -> None:
        self._loop.switch()
