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
    player = shown(Player(request.player_id, body.name))
    return queue.join(request, player, body.game, ACTIVATION_MS, bot=body.bot)


@api.get("/api/queue")
@raises(*READ_ERRORS)
def heartbeat(request: CurrentRequest) -> QueueStatus:
    return queue.heartbeat(request, ACTIVATION_MS)


@api.delete("/api/queue")
@raises(*READ_ERRORS)
def leave(request: CurrentRequest) -> QueueStatus:
    return queue.leave(request, ACTIVATION_MS)


@api.get("/api/match/<id>")
@raises(*LOOK_ERRORS)
def look(id: str, request: CurrentRequest) -> BoothView:
    return booth.look(request, id)


@api.post("/api/match/<id>/place")
@raises(*MOVE_ERRORS)
def place(id: str, body: BoothMove, request: CurrentRequest) -> BoothView:
    return booth.play(request, id, Move(body.model_extra), body.version)


@api.post("/api/match/<id>/reset")
@raises(*PLAY_ERRORS)
def reset(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    return booth.play(request, id, Restart(new_seed()), body.version)


@api.post("/api/match/<id>/resign")
@raises(*PLAY_ERRORS)
def resign(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    return booth.play(request, id, Resign(), body.version)


@api.post("/api/match/<id>/claim")
@raises(*PLAY_ERRORS, errors.TooSoon)
def claim(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    return booth.play(request, id, Claim(BoothView.claim_seconds), body.version)


@api.post("/api/match/<id>/here")
@raises(*PLAY_ERRORS, errors.NotAwaited, errors.NoMoreTime)
def here(id: str, body: Seen, request: CurrentRequest) -> BoothView:
    return booth.play(request, id, Here(), body.version)


@api.post("/api/match/<id>/leave")
@raises(*LOOK_ERRORS, errors.NotSeated)
def leave_match(id: str, request: CurrentRequest) -> BoothView:
    return booth.play(request, id, Leave())


@api.get("/api/wall")
@raises(Unavailable, NewerFormat)
def show_wall(request: CurrentRequest) -> Wall:
    return wall.read(request.table)


ACTIVATION_MS = milliseconds(time.perf_counter() - LOADING_SINCE)
"""This function's cold start, which goes on each match that it saves."""
