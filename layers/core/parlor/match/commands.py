"""The one way to change a match: `apply` a command, and get the next match and what happened.

Who may give a command beyond what the match itself requires, such as who may reset a board, is for the
canvas and the web to say.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, assert_never

from parlor.games import GAMES, Level, Seat, first_seat, other
from parlor.match import errors
from parlor.match.events import Cleared, Event, Finished, Moved, Restarted, Seated, Started, Unseated
from parlor.match.match import Forfeit, Match, Player

MOST_EXTENSIONS = 2
"""For one move."""


@dataclass(frozen=True)
class Sit:
    seat: Seat


@dataclass(frozen=True)
class SeatBot:
    """Opposite the actor."""

    level: Level


@dataclass(frozen=True)
class FreeSeat:
    """Seat 1 empties seat 2, whose guest has not moved. A finished game gives way to a new one."""

    seed: str


@dataclass(frozen=True)
class Leave:
    """Tell the opponent, who may then claim at once. The seat is kept."""


@dataclass(frozen=True)
class Rejoin:
    """Undo a Leave, as a move or another game does too."""


@dataclass(frozen=True)
class Rename:
    """Show the actor's present name on their seat."""


@dataclass(frozen=True)
class Move:
    data: object
    """Any JSON value, for the game's `parse_move`."""


@dataclass(frozen=True)
class Resign:
    """Give the game to the opponent."""


@dataclass(frozen=True)
class Claim:
    """Win a game that has waited this long on the opponent, or that they have left."""

    after_seconds: float


@dataclass(frozen=True)
class Here:
    """Start the wait for the actor's move again, so that the opponent cannot claim yet."""


@dataclass(frozen=True)
class Rematch:
    """The same players again. After a game that counted, the other opens. It may replace an unplayed one."""

    seed: str
    game_id: str | None = None
    options: object = None


@dataclass(frozen=True)
class Restart:
    """A rematch at any time. An unfinished game is quit, and keeps its opener."""

    seed: str


@dataclass(frozen=True)
class Reset:
    """Empty the seats, and set up this match in place of the last."""

    empty: Match
    claim_after_seconds: float | None = None
    """With this, a player's reset quits their game. Without it, the game leaves no trace."""


Command = (
    Sit
    | SeatBot
    | FreeSeat
    | Leave
    | Rejoin
    | Rename
    | Move
    | Resign
    | Claim
    | Here
    | Rematch
    | Restart
    | Reset
)


class Transition(NamedTuple):
    match: Match
    events: tuple[Event, ...] = ()


def apply(match: Match, command: Command, actor: Player, now: float) -> Transition:  # noqa: C901 - a case each
    """Raises a Conflict, which says why, if the command is refused."""
    match command:
        case Sit(seat):
            if taken := match.seat_of(actor.id):
                raise errors.AlreadySeated(taken)
            return _sit(match, seat, actor, now, Seated(seat))
        case SeatBot(level):
            return _sit(match, other(require_seat(match, actor)), Player.robot(level), now)
        case FreeSeat(seed):
            return _free_seat(match, require_seat(match, actor), seed)
        case Leave():
            return Transition(match.with_left(require_seat(match, actor)))
        case Rejoin():
            return Transition(match.with_present(require_seat(match, actor)))
        case Rename():
            return Transition(match.with_player(require_seat(match, actor), actor))
        case Move(data):
            seat, move = require_seat(match, actor), match.game.parse_move(data)
            require_turn(match, actor)
            return _with_moves(match, match.with_present(seat).play(seat, move), now)
        case Resign():
            seat = require_seat(match, actor)
            _require_playing(match)
            return _forfeit(match, seat, "resigned")
        case Claim(after_seconds):
            seat = require_seat(match, actor)
            _require_playing(match)
            if match.seconds_to_claim(seat, after_seconds, now) != 0:
                raise errors.TooSoon
            return _forfeit(match, other(seat), "abandoned")
        case Here():
            return _extend(match, require_seat(match, actor), now)
        case Rematch() | Restart():
            return _start_again(match, require_seat(match, actor), command, now)
        case Reset(empty, claim_after_seconds):
            quitter = match.seat_of(actor.id) if claim_after_seconds is not None else None
            ending = _quit(match, quitter, claim_after_seconds, now).events if quitter else ()
            return Transition(empty, (*ending, Cleared()))
        case _:
            assert_never(command)


def require_seat(match: Match, actor: Player) -> Seat:
    if seat := match.seat_of(actor.id):
        return seat
    raise errors.NotSeated


def require_turn(match: Match, actor: Player) -> Seat:
    """The actor's seat, if they may move now."""
    _require_playing(match)
    seat = require_seat(match, actor)
    if match.turn not in (seat, None):
        raise errors.NotYourTurn
    return seat


def _require_playing(match: Match) -> None:
    if not match.is_full:
        raise errors.NeedsTwoPlayers
    if match.is_over:
        raise errors.GameOver


def _sit(match: Match, seat: Seat, player: Player, now: float, *events: Event) -> Transition:
    if match.player(seat):
        raise errors.SeatTaken(seat)
    seated = match.sit(seat, player)
    if not seated.is_full:
        return Transition(seated, events)
    return _with_moves(match, replace(seated, began_at=now), now, *events, Started())


def _free_seat(match: Match, seat: Seat, seed: str) -> Transition:
    if seat != 1:
        raise errors.NotHost
    if not (guest := match.player(2)):
        return Transition(match)
    if guest.bot or 2 in match.movers:
        raise errors.SeatInUse
    freed = match.with_player(2, None).with_present(2)
    freed = replace(freed, began_at=None, waiting_since=None, extensions=0, is_rematch=False)
    if match.is_over:
        return Transition(freed.again(seed, opener=1), (Unseated(2), Restarted()))
    return Transition(freed, (Unseated(2),))


def _extend(match: Match, seat: Seat, now: float) -> Transition:
    _require_playing(match)
    if match.awaited != seat:
        raise errors.NotAwaited
    if match.extensions >= MOST_EXTENSIONS:
        raise errors.NoMoreTime
    return Transition(replace(match.with_present(seat), waiting_since=now, extensions=match.extensions + 1))


def _start_again(match: Match, seat: Seat, command: Rematch | Restart, now: float) -> Transition:
    if not match.is_full:
        raise errors.NeedsTwoPlayers
    game_id, options, seed = None, None, command.seed
    if isinstance(command, Rematch):
        game_id, options = command.game_id, command.options
        if not (match.is_over or (match.is_rematch and match.is_unplayed)):
            raise errors.StillPlaying
        seed = seed if match.is_over else match.seed  # Or changing games would roll the first dice again.
        if game_id and not GAMES[game_id].has_bot and match.has_bot:
            raise errors.NoBot
    opener = first_seat(match.options)
    if match.outcome and match.outcome.counts:
        opener = other(opener)
    match, ending = _quit(match, seat, None, now)
    again = match.with_present(seat).again(seed, opener, game_id, options)
    return _with_moves(replace(again, moves=()), replace(again, began_at=now), now, *ending, Restarted())


def _with_moves(before: Match, match: Match, now: float, *events: Event) -> Transition:
    """Add to these events the moves that were just made, a bot's too, and the end if they reached it."""
    if moved := [Moved(seat) for seat, _ in match.moves[len(before.moves) :]]:
        match = match.moved(now, before)
    return Transition(match, (*events, *moved, *_finish(match)))


def _quit(match: Match, seat: Seat, claim_after_seconds: float | None, now: float) -> Transition:
    """End a game now, by a claim if one is due or else by resigning. It counts only if both have moved."""
    if not match.is_full or match.is_over:
        return Transition(match)
    if claim_after_seconds is not None and match.seconds_to_claim(seat, claim_after_seconds, now) == 0:
        return _forfeit(match, other(seat), "abandoned", counts_unplayed=False)
    return _forfeit(match, seat, "resigned", counts_unplayed=False)


def _forfeit(
    match: Match, loser: Seat, how: Literal["resigned", "abandoned"], *, counts_unplayed: bool = True
) -> Transition:
    """A rematch counts only once both have moved, so that nobody gains a win by asking for one."""
    counts = match.both_have_moved or (counts_unplayed and not match.is_rematch)
    ended = replace(match, forfeit=Forfeit(loser, how, counts))
    return Transition(ended, _finish(ended))


def _finish(match: Match) -> tuple[Event, ...]:
    return (Finished(match, match.outcome),) if match.outcome else ()
