"""The children who wait for a classroom board, first in line first."""

from collections.abc import Collection
from typing import NamedTuple

KEPT_SECONDS = 30
IDLE_SECONDS = 300


class Waiter(NamedTuple):
    name: str
    kept_until: float = 0
    """0 until they are called."""


class Line(tuple[Waiter, ...]):
    @property
    def names(self) -> list[str]:
        return [waiter.name for waiter in self]

    @property
    def called(self) -> list[str]:
        return [waiter.name for waiter in self if waiter.kept_until]

    def ahead_of(self, name: str) -> int:
        return [*self.names, name].index(name)

    def without(self, names: Collection[str | None]) -> "Line":
        return Line(waiter for waiter in self if waiter.name not in names)

    def lapsed(self, clicker: str, now: float) -> set[str]:
        """Who loses their place at this click, because a kept seat was not taken."""
        late = {waiter.name: now - waiter.kept_until for waiter in self if waiter.kept_until}
        if any(seconds >= IDLE_SECONDS for seconds in late.values()):
            return set(self.names) - {clicker}
        return {name for name, seconds in late.items() if seconds >= 0 and name != clicker}
