"""The routes of the booth's queue, its matches and its wall."""

# ruff: noqa: A002 - Powertools passes `{id}` by its name.
import time

from parlor.clock import milliseconds
from parlor.errors import Unavailable
from parlor.http import raises
from parlor.match import Player, errors, new_seed
from parlor.match.commands import Claim, Here, Leave, Move, Resign, Restart
from parlor.names import shown
from parlor.store.formats import READ_ERRORS, NewerFormat
from parlor.web.api import Api, CurrentRequest
from parlor.web.booth import LOADING_SINCE, queue, wall
from parlor.web.booth.queue import booth
from parlor.web.models import BoothMove, BoothView, QueueEntry, QueueStatus, Seen, Wall
from parlor.web.play import LOOK_ERRORS, MOVE_ERRORS, PLAY_ERRORS
from parlor.web.players import BadName

api = Api()
handler = api.handler


@api.post("/api/queue")
@raises(*READ_ERRORS, BadName)
def join(body: QueueEntry, request: CurrentRequest) -> QueueStatus:
    """Wait for an opponent in `game`, by default Reversi, or play a `bot` at once.

    A caller who is still `matched` gets that match again, so this is safe to resend. Anyone else leaves
    their last match.
    """
    player = shown(Player(request.player_id, body.name))
    return queue.join(request, player, body.game, ACTIVATION_MS, bot=body.bot)


@api.get("/api/queue")
@raises(*READ_ERRORS)
def heartbeat(request: CurrentRequest) -> QueueStatus:
    """Read the caller's status. A waiting player calls this every second or two, to keep their place.

    After 12 to 15 seconds without it, the next visitor takes their place. If one of a new pair has not been
    answered `matched` after 15 seconds, and nobody has moved, the other goes back to the front of the queue.
    """
    return queue.heartbeat(request, ACTIVATION_MS)


@api.delete("/api/queue")
@raises(*READ_ERRORS)
def leave(request: CurrentRequest) -> QueueStatus:
    """Leave the queue, and the caller's last match, even one just made."""
    return queue.leave(request, ACTIVATION_MS)


@api.get("/api/match/<id>")
@raises(*LOOK_ERRORS)
def look(id: str, request: CurrentRequest) -> BoothView:
    return booth.look(request, id)


@api.post("/api/match/<id>/place")
@raises(*MOVE_ERRORS)
def place(id: str, body: BoothMove, request: CurrentRequest) -> BoothView:
    """Make a move. A player is in one live match.

    A move or a reset in their latest match gives up their place in the queue, and one in an earlier match
    gets `not_playing`.
    """
    return booth.play(request, id, Move(body.model_extra), body.version)


@api.post("/api/match/<id>/reset")
@raises(*PLAY_ERRORS)
def reset(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    """Start again in the same seats, at any time. If both players ask at once, there is one reset.

    The caller resigns an unfinished game in which both have moved, and its opener opens again. After a
    finished game, the opener is as for a room's rematch.
    """
    return booth.play(request, id, Restart(new_seed()), body.version)


@api.post("/api/match/<id>/resign")
@raises(*PLAY_ERRORS)
def resign(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    """Give the game to the opponent."""
    return booth.play(request, id, Resign(), body.version)


@api.post("/api/match/<id>/claim")
@raises(*PLAY_ERRORS, errors.TooSoon)
def claim(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    """Win a game that has waited on the opponent for one minute, or that the opponent has left."""
    return booth.play(request, id, Claim(BoothView.claim_seconds), body.version)


@api.post("/api/match/<id>/here")
@raises(*PLAY_ERRORS, errors.NotAwaited, errors.NoMoreTime)
def here(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    """Start the opponent's wait for a claim again, at most twice for one move."""
    return booth.play(request, id, Here(), body.version)


@api.post("/api/match/<id>/leave")
@raises(*LOOK_ERRORS, errors.NotSeated)
def leave_match(id: str, request: CurrentRequest) -> BoothView:
    """Let the opponent claim at once. The seat is kept, and a move or reset undoes this."""
    return booth.play(request, id, Leave())


@api.get("/api/wall")
@raises(Unavailable, NewerFormat)
def show_wall(request: CurrentRequest) -> Wall:
    """Read the booth's matches as a spectator sees them, but for those that an admin has hidden."""
    return wall.read(request.table)


ACTIVATION_MS = milliseconds(time.perf_counter() - LOADING_SINCE)
"""This function's cold start, which goes on each match that it saves."""
