"""Giving a command to a match in the browser: load, apply, save, notify. Rooms and the booth share it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from parlor import clock
from parlor.errors import Conflict
from parlor.games import IllegalMove, MalformedMove, Seat
from parlor.match import Player, errors
from parlor.match.commands import Command, FreeSeat, Here, Rejoin, Rematch, Restart, Sit, Transition, apply
from parlor.match.events import Finished, Moved, Restarted, Unseated
from parlor.names import shown
from parlor.request import Request
from parlor.store import results
from parlor.store.formats import READ_ERRORS
from parlor.store.records import Change, Stored
from parlor.store.rooms import ROOMS, FinishedGame, Room, Series
from parlor.store.table import Key
from parlor.web.codes import MatchNotFound
from parlor.web.models import View
from parlor.web.websocket import notify

V = TypeVar("V", bound=View)


class StaleVersion(Conflict):
    code = "stale_version"
    message = "The game has moved on since you last saw it."


LOOK_ERRORS = (MatchNotFound, *READ_ERRORS)
PLAY_ERRORS = (*LOOK_ERRORS, errors.NotSeated, errors.GameOver, StaleVersion)
MOVE_ERRORS = (*PLAY_ERRORS, errors.NotYourTurn, MalformedMove, IllegalMove)


@dataclass(frozen=True)
class Venue(Generic[V]):
    """Where matches are played: all that private rooms and the booth do differently."""

    key: Callable[[str], Key]
    """Of the match with this code or id, as it stands in a path. Raises MatchNotFound."""
    view: type[V]
    keeps_results: bool = False
    before_return: Callable[[Request, Room], None] = lambda *_: None
    """Runs if a command brings back a player who had left, and may refuse it."""
    after_change: Callable[[Request, Stored[Room]], None] = lambda *_: None

    def look(self, request: Request, code: str) -> V:
        if stored := ROOMS.read(request.table, self.key(code)):
            return self.view.of(stored, request.player_id)
        raise MatchNotFound

    def play(
        self, request: Request, code: str, command: Command, seen: int | None = None, name: str = ""
    ) -> V:
        """`seen` is the version in which the command was chosen. `name` is for one who sits or renames."""
        actor, writer = shown(Player(request.player_id, name)), ROOMS.writer(request.table, self.key(code))
        while stored := writer.stored:
            try:
                change = self._decide(request, stored, command, actor, seen)
            except Conflict as refusal:
                refusal.details = {"view": self.view.of(stored, actor.id).model_dump(mode="json")}
                raise
            if saved := writer.commit(change):
                notify(request, saved)
                self.after_change(request, saved)
                return self.view.of(saved, actor.id)
        raise MatchNotFound

    def _decide(
        self, request: Request, stored: Stored[Room], command: Command, actor: Player, seen: int | None
    ) -> Change[Room]:
        match, now = stored.record.match, clock.now()
        seat = match.seat_of(actor.id)
        transition = apply(match, _admit(stored, command, seat, seen) if seat else command, actor, now)
        if seat in match.left and seat not in transition.match.left:
            self.before_return(request, stored.record)
        room = _next_room(stored, transition, seat, request)
        keep_days = request.settings.result_days if self.keeps_results else 0
        recording = results.record(
            request.table, transition.events, results.Place(None, room.code), now, keep_days
        )
        return Change(room, alongside=recording.writes)


def _admit(stored: Stored[Room], command: Command, seat: Seat, seen: int | None) -> Command:
    """What a seated player's command amounts to, by what the room knows and its match does not."""
    room = stored.record
    if _is_already_done(room, command, seat, seen):
        return Rejoin()
    if isinstance(command, Rematch) and _lost_to_a_rematch(stored, seat, seen):
        return command
    if seen is not None and not room.fresh_from[seat - 1] <= seen <= stored.version:
        raise StaleVersion
    if isinstance(command, FreeSeat) and seat == 1 and room.guest_has_moved:
        raise errors.SeatInUse
    return command


def _lost_to_a_rematch(stored: Stored[Room], seat: Seat, seen: int | None) -> bool:
    """Whether this was chosen after the last game, and only the other player's choice has come since."""
    room, last = stored.record, stored.record.previous
    is_next = last and last.round + 1 == room.round and last.version <= (seen or 0) <= stored.version
    return bool(is_next) and room.started_by != seat and room.match.is_unplayed


def _is_already_done(room: Room, command: Command, seat: Seat, seen: int | None) -> bool:
    """So that a resend, or both players asking at once, counts once."""
    match = room.match
    match command:
        case Sit():
            return True
        case Here():
            return seen is not None and seen < room.extended_in
        case Rematch(_, game_id, options):
            is_begun = room.round > 0 and match.is_full and not match.is_over
            return is_begun and seat not in match.movers and match.is_of(game_id, options)
        case Restart():
            return match.is_unplayed
    return False


def _next_room(stored: Stored[Room], transition: Transition, seat: Seat | None, request: Request) -> Room:
    """What the room keeps beside its match follows from the events."""
    room, version = replace(stored.record, match=transition.match), stored.version + 1
    if room.match.extensions > stored.record.match.extensions:
        room = replace(room, extended_in=version)
    if not transition.events:  # Such as a name or a leaving, which makes nobody's move stale.
        return room
    for event in transition.events:
        match event:
            case Moved(2):
                room = replace(room, guest_has_moved=True)
            case Finished(ended, outcome) if outcome.counts:
                previous = FinishedGame.of(ended, room.round, version)
                room = replace(room, series=room.series.after(outcome), previous=previous)
            case Restarted():
                room = replace(room, round=room.round + 1, started_by=seat)
            case Unseated():
                room = replace(room, series=Series(), previous=None)
    first, fresh_from = transition.events[0], (version, version)
    if isinstance(first, Moved) and stored.record.match.turn is None:
        # Both could move, so the opponent's move may be on its way, and must count too.
        fresh_from = (version, room.fresh_from[1]) if first.seat == 1 else (room.fresh_from[0], version)
    if timings := room.timings:
        turn_ms = timings.last_turn_ms if room.match.moves else None
        turn_ms = (
            request.elapsed_ms if any(isinstance(each, Moved) for each in transition.events) else turn_ms
        )
        timings = replace(timings, played_at=request.started_at, last_turn_ms=turn_ms)
    return replace(room, fresh_from=fresh_from, timings=timings)
