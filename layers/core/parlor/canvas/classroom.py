"""The line at a board with `classroom=on`. Pure.

Whenever seats are free, or the game has finished, the first in line are called: one for each such seat.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from parlor.games import SEATS, Seat
from parlor.store.board_format import IDLE_SECONDS, Board, Presence, Waiter

KEPT_SECONDS = 30
MOST_IN_LINE = 40


@dataclass(frozen=True)
class Roll:
    """Where the class is. Each person is known by their `Presence.key`."""

    seated_elsewhere: frozenset[str] = frozenset()
    waiting: Mapping[str, int | None] = field(default_factory=dict)
    """The visitor id that each in line has now, or None if they have left or sit elsewhere.

    Whoever has joined the line since the roll was taken is not in it, and keeps their place.
    """

    @classmethod
    def of(cls, line: Sequence[Waiter], seated: set[str], visitor_ids: Mapping[str, int] | None) -> Self:
        """`visitor_ids` are of those who are in the world. None if Topia did not say."""

        def find(waiter: Waiter) -> int | None:
            if visitor_ids is None:
                return waiter.visitor_id
            # A refresh changes the id, and Topia's list may not name profiles.
            return visitor_ids.get(waiter.key, visitor_ids.get(str(waiter.visitor_id)))

        return cls(frozenset(seated), {each.key: None if each.key in seated else find(each) for each in line})


def free_seats(board: Board) -> list[Seat]:
    return [seat for seat in SEATS if board.match.is_over or not board.match.player(seat)]


def called(board: Board) -> tuple[Waiter, ...]:
    return board.line[: len(free_seats(board))]


def place_in_line(board: Board, who: Presence) -> int | None:
    """Counted from 1."""
    return next((place for place, each in enumerate(board.line, 1) if each.key == who.key), None)


def seats_for(board: Board, place: int | None) -> list[Seat]:
    """The seats that someone with this place in line, or with none, may take now."""
    free = free_seats(board)
    if place is None and board.match.is_over:  # Its players may want a rematch.
        return []
    return free if (place or len(board.line) + 1) <= len(free) else []


def joined(board: Board, name: str, who: Presence) -> Board:
    if place_in_line(board, who) or len(board.line) >= MOST_IN_LINE:
        return board
    return replace(board, line=(*board.line, Waiter(name, who.visitor_id, who.profile_id)))


def without(board: Board, who: Presence) -> Board:
    return replace(board, line=tuple(each for each in board.line if each.key != who.key))


def moved_up(board: Board, roll: Roll, now: float, caller: Presence | None = None) -> Board:
    """Drop those who have lost their place, and keep a seat for each who is now called."""
    if not board.line:
        return board
    has_class_left = any(0 < each.kept_until <= now - IDLE_SECONDS for each in board.line)
    line: list[Waiter] = []
    for each in board.line:
        visitor_id = roll.waiting.get(each.key, each.visitor_id)
        is_late = (has_class_left or 0 < each.kept_until <= now) and not (caller and caller.key == each.key)
        if visitor_id is not None and not is_late:
            is_called = len(line) < len(free_seats(board))
            kept_until = (each.kept_until or round(now + KEPT_SECONDS, 3)) if is_called else 0
            line.append(each._replace(visitor_id=visitor_id, kept_until=kept_until))
    return replace(board, line=tuple(line))
