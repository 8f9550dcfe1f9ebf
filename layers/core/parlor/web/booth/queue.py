"""The booth's queue.

One conditional write on the queue's item pairs two players and counts their match, so nobody is paired twice.
The pairing stays on that item until it is settled: until its match and both tickets are written. Settling
can be repeated, and by anyone, so a function that dies halfway leaves nobody stuck.
"""

from contextlib import suppress
from urllib.parse import unquote

from parlor import clock
from parlor.clock import milliseconds
from parlor.errors import Conflict, Unavailable
from parlor.games import SEATS, Level, Seat, other
from parlor.match import Match, Player, new_seed
from parlor.match.commands import Leave, Sit, apply
from parlor.request import Request
from parlor.store.booth import (
    Pairing,
    Queue,
    Ticket,
    Waiter,
    issue_ticket,
    mark_answered,
    read_ticket,
    unanswered,
    update_queue,
)
from parlor.store.formats import Unreadable
from parlor.store.records import Change, Stored
from parlor.store.rooms import ROOMS, Room, Timings, booth_match_key
from parlor.store.table import Key
from parlor.store.wall import read_match
from parlor.web.booth import pairing as rules
from parlor.web.booth import wall
from parlor.web.codes import MatchNotFound, match_number, normalize_match_id
from parlor.web.models import BoothView, QueueStatus
from parlor.web.play import Venue

# A pairing that is still unsettled after this long has lost the function that made it.
OVERDUE_SECONDS = 15

_IDLE = QueueStatus(status="idle", elapsed_ms=0)


class MovedOn(Conflict):
    code = "not_playing"
    message = "You left this match, and have been in another since."


def join(
    request: Request,
    player: Player,
    game_id: str,
    activation_ms: float,
    *,
    bot: Level | None = None,
    since: float | None = None,
) -> QueueStatus:
    """`since` is for a player who goes back to the place that they had."""

    def enter(queue: Queue) -> Queue:
        if rules.pairing_of(queue, player.id, clock.now()):
            return queue
        # The ticket is read after the queue, so a pairing that has left the one is on the other.
        if ticket := read_ticket(request.table, player.id):
            stored = read_match(request.table, ticket.match_id)
            if stored and wall.is_in_play(stored.record) and not _opponent_never_came(stored, ticket.seat):
                return queue
            _leave_match(request, ticket)
        now = clock.now()
        return rules.enter(queue, Waiter(player, since or now, now), game_id, bot)

    queue = update_queue(request.table, enter)
    status = _status(request, queue, activation_ms)
    if orphan := next(filter(_is_overdue, queue.unsettled), None):
        with suppress(Unavailable):
            _settle(request, orphan, activation_ms)
    return status


def heartbeat(request: Request, activation_ms: float) -> QueueStatus:
    queue = update_queue(request.table, lambda queue: rules.beat(queue, request.player_id, clock.now()))
    status = _status(request, queue, activation_ms)
    if status.status == "idle" and (games := rules.games_with_waiters(queue, clock.now())):
        return status.model_copy(update={"others_waiting": games})
    return status


def leave(request: Request, activation_ms: float) -> QueueStatus:
    queue = update_queue(request.table, lambda queue: rules.leave(queue, request.player_id))
    if pairing := rules.pairing_of(queue, request.player_id, clock.now()):
        _settle(request, pairing, activation_ms)
    if ticket := read_ticket(request.table, request.player_id):
        _leave_match(request, ticket)
    return _IDLE


def _come_back(request: Request, room: Room) -> None:
    """A player is in one live match: only their latest takes them back, and they stop waiting for another."""

    def stop_waiting(queue: Queue) -> Queue:
        ticket = read_ticket(request.table, request.player_id)
        pairing = rules.pairing_of(queue, request.player_id, clock.now())
        if any(each and each.match_id > room.code for each in (ticket, pairing)):
            raise MovedOn
        return rules.leave(queue, request.player_id)

    update_queue(request.table, stop_waiting)


def _key(typed: str) -> Key:
    if match_id := normalize_match_id(unquote(typed)):
        return booth_match_key(match_id)
    raise MatchNotFound


booth = Venue(
    _key,
    BoothView,
    keeps_results=True,
    before_return=_come_back,
    after_change=lambda request, stored: wall.index(request.table, stored),
)


def _status(request: Request, queue: Queue, activation_ms: float) -> QueueStatus:
    if waiter := rules.waiter_of(queue, request.player_id):
        return QueueStatus(status="waiting", elapsed_ms=round(milliseconds(clock.now() - waiter.since)))
    if pairing := rules.pairing_of(queue, request.player_id, clock.now()):
        matched = _matched(rules.tickets(pairing)[request.player_id])
        try:
            _settle(request, pairing, activation_ms, answering=True)
        except Unavailable:
            return QueueStatus(
                status="error" if _is_overdue(pairing) else "spawning", elapsed_ms=matched.elapsed_ms
            )
        return matched
    ticket = read_ticket(request.table, request.player_id)
    return _ticket_status(request, ticket, activation_ms) if ticket else _IDLE


def _ticket_status(request: Request, ticket: Ticket, activation_ms: float) -> QueueStatus:
    if not (stored := read_match(request.table, ticket.match_id)):
        return _IDLE
    match = stored.record.match
    if _opponent_never_came(stored, ticket.seat) and (player := match.player(ticket.seat)) and match.began_at:
        since = match.began_at - ticket.waited_seconds
        return join(request, player, match.game_id, activation_ms, since=since)
    if not wall.is_in_play(stored.record):
        return _IDLE
    if unanswered(ticket.seat) in stored.item:
        mark_answered(request.table, ticket)
    return _matched(ticket)


def _opponent_never_came(stored: Stored[Room], seat: Seat) -> bool:
    match = stored.record.match
    if stored.record.round or match.moves or match.is_over or seat in match.left:
        return False
    is_due = clock.now() - (match.began_at or 0) >= rules.WALKED_AWAY_SECONDS
    return is_due and wall.is_recent(stored.record) and unanswered(other(seat)) in stored.item


def _settle(request: Request, pairing: Pairing, activation_ms: float, *, answering: bool = False) -> None:
    """`answering` says that the caller is one of the pair, and is about to be told so."""
    table, tickets = request.table, rules.tickets(pairing)
    own = tickets[request.player_id] if answering else None
    match = Match.new(pairing.game_id, None, new_seed())
    for seat, waiter in zip(SEATS, pairing.waiters, strict=True):
        match = apply(match, Sit(seat), waiter.player, clock.now()).match
    room = Room(
        pairing.match_id,
        match=match,
        timings=Timings(pairing.at, pairing.at, request.elapsed_ms, activation_ms),
    )
    unanswered_seats = {unanswered(ticket.seat): True for ticket in tickets.values() if ticket != own}
    if not ROOMS.create(table, booth_match_key(pairing.match_id), Change(room, unanswered_seats)) and own:
        mark_answered(table, own)
    for player_id, ticket in tickets.items():
        issue_ticket(table, player_id, ticket)
    number = match_number(pairing.match_id)
    wall.age(table, number - wall.OLDER_AFTER)
    queue = update_queue(table, lambda queue: rules.settled(queue, pairing))
    if queue.total >= number + wall.OLDER_AFTER:  # The pairing that was to do this may have found no match.
        wall.age(table, number)


def _is_overdue(pairing: Pairing) -> bool:
    return clock.now() - pairing.at > OVERDUE_SECONDS


def _leave_match(request: Request, ticket: Ticket) -> None:
    with suppress(MatchNotFound, Unreadable):
        booth.play(request, ticket.match_id, Leave())


def _matched(ticket: Ticket) -> QueueStatus:
    waited_ms = round(milliseconds(ticket.waited_seconds))
    return QueueStatus(status="matched", elapsed_ms=waited_ms, match_id=ticket.match_id, seat=ticket.seat)
