"""The booth's queue, a ticket for each player who has been paired, and who has yet to be told so."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from parlor.games import GAMES, Seat
from parlor.match import Player
from parlor.store.formats import Damaged, Format, NewerFormat
from parlor.store.records import Change, Records, Stored, Writer
from parlor.store.rooms import BOOTH_PARTITION, IDLE_SECONDS, booth_match_key
from parlor.store.table import ConditionFailed, Key, Table, as_read

QUEUE_KEY = Key(BOOTH_PARTITION, "queue")


@dataclass(frozen=True)
class Waiter:
    player: Player
    since: float
    seen_at: float


@dataclass(frozen=True)
class Pairing:
    match_id: str
    game_id: str
    waiters: tuple[Waiter, Waiter]
    at: float


@dataclass(frozen=True)
class Queue:
    waiting: dict[str, Waiter] = field(default_factory=dict)
    """By game. A second player is paired at once, so no game has two."""
    unsettled: tuple[Pairing, ...] = ()
    """Pairings whose match and tickets may not all have been written yet."""
    total: int = 0


@dataclass(frozen=True)
class Ticket:
    """Where a player was last seated."""

    match_id: str
    seat: Seat
    waited_seconds: float


QUEUE = Records(Format(Queue))
TICKETS = Records(Format(Ticket), IDLE_SECONDS)


def ticket_key(player_id: str) -> Key:
    return Key(f"player#{player_id}", "ticket")


def update_queue(table: Table, decide: Callable[[Queue], Queue]) -> Queue:
    """Those who wait or were paired for a game that is not registered lose their place, and are idle."""

    def change(stored: Stored[Queue] | None) -> Change[Queue]:
        queue = stored.record if stored else Queue()
        waiting = {game_id: waiter for game_id, waiter in queue.waiting.items() if game_id in GAMES}
        unsettled = tuple(pairing for pairing in queue.unsettled if pairing.game_id in GAMES)
        return Change(decide(replace(queue, waiting=waiting, unsettled=unsettled)))

    return QUEUE.update(table, QUEUE_KEY, change).record


def read_ticket(table: Table, player_id: str) -> Ticket | None:
    """None for a damaged one too, which the player's next ticket replaces."""
    with suppress(Damaged):
        if stored := TICKETS.read(table, ticket_key(player_id)):
            return stored.record
    return None


def issue_ticket(table: Table, player_id: str, ticket: Ticket) -> None:
    """A ticket only moves on, so a slow function cannot send a player back to a match that they have left."""

    def later(stored: Stored[Ticket] | None) -> Change[Ticket]:
        return Change(max(stored.record if stored else ticket, ticket, key=lambda each: each.match_id))

    key = ticket_key(player_id)
    item = table.get(key)
    try:
        Writer(TICKETS, table, key, item, TICKETS.open(item)).update(later)
    except NewerFormat:
        return  # It stays, and must not keep the opponent from their own ticket.
    except Damaged:
        with suppress(ConditionFailed):  # Without a version, the key counts as free.
            table.set(key, {"version": None}, expect=as_read(item or {}, "pk", "format", "record"))
        TICKETS.create(table, key, Change(ticket))


def unanswered(seat: Seat) -> str:
    """A match's attribute until this seat is answered `matched`. Removing it changes no version."""
    return f"unanswered_{seat}"


def mark_answered(table: Table, ticket: Ticket) -> None:
    with suppress(ConditionFailed):
        key = booth_match_key(ticket.match_id)
        table.set(key, {unanswered(ticket.seat): None}, expect={"pk": key.pk})
