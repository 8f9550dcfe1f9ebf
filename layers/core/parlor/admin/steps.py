"""Long work as a list of small changes, so that it can be shown first, stopped at a deadline, and resumed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from parlor.admin.references import format_of
from parlor.clock import Deadline
from parlor.store.records import Stored, rewrite
from parlor.store.table import Key, Table


class Step(NamedTuple):
    description: str
    take: Callable[[Table], None]


def edit(stored: Stored[Any], change: Callable[[Any], Any], description: str) -> Iterator[Step]:
    """No step, if the record would stay as it is."""
    if (kind := format_of(stored.key)) and change(stored.record) != stored.record:
        yield Step(description, lambda table: rewrite(table, kind, stored, change))


def deletion(key: Key, description: str) -> Step:
    return Step(description, lambda table: table.delete(key))


def take_steps(steps: Sequence[Step], table: Table, deadline: Deadline) -> int:
    """Returns how many are left. The first is always taken, so that trying again always gets further."""
    for taken, step in enumerate(steps):
        if taken and deadline.remaining <= 0:
            return len(steps) - taken
        step.take(table)
    return 0
