"""The routes of private rooms, which two friends reach by a link or a code."""

from urllib.parse import unquote

from parlor.errors import Unavailable
from parlor.games import GAMES, LEVELS
from parlor.http import raises
from parlor.match import Match, Player, errors, new_seed
from parlor.match.commands import (
    Claim,
    FreeSeat,
    Here,
    Leave,
    Move,
    Rematch,
    Rename,
    Resign,
    SeatBot,
    Sit,
    apply,
)
from parlor.names import shown
from parlor.store.records import Change
from parlor.store.rooms import ROOMS, Room, room_key
from parlor.store.table import Key
from parlor.web import codes
from parlor.web.api import Api, CurrentRequest
from parlor.web.models import Games, GameSummary, Guest, NewName, NewRoom, NextGame, RoomMove, Seen, View
from parlor.web.play import LOOK_ERRORS, MOVE_ERRORS, PLAY_ERRORS, Venue
from parlor.web.players import BadName

_CODES_TO_TRY = 5


def _key(typed: str) -> Key:
    if code := codes.normalize_code(unquote(typed)):
        return room_key(code)
    raise codes.MatchNotFound


room = Venue(_key, View)
api = Api()
handler = api.handler


@api.get("/api/games")
def list_games() -> Games:
    games = [GameSummary.model_validate(game) for game in GAMES.values()]
    for game in games:
        game.bots = list(LEVELS) if GAMES[game.id].has_bot else []
    return Games(games=games)


@api.post("/api/rooms")
@raises(BadName, Unavailable)
def create(body: NewRoom, request: CurrentRequest) -> View:
    """Make a room, with the caller in seat 1. A `bot` takes seat 2. An unknown option gets its default."""
    host = shown(Player(request.player_id, body.name or "Player 1"))
    match = apply(Match.new(body.game, body.options, new_seed()), Sit(1), host, request.started_at).match
    if body.bot:
        match = apply(match, SeatBot(body.bot), host, request.started_at).match
    for _ in range(_CODES_TO_TRY):
        code = codes.new_code()
        if stored := ROOMS.create(request.table, room_key(code), Change(Room(code, match=match))):
            return View.of(stored, host.id)
    raise Unavailable


@api.get("/api/rooms/<code>")
@raises(*LOOK_ERRORS)
def look(code: str, request: CurrentRequest) -> View:
    """Read the room, and take no seat."""
    return room.look(request, code)


@api.post("/api/rooms/<code>/join")
@raises(*LOOK_ERRORS, BadName, errors.SeatTaken)
def join(code: str, body: Guest, request: CurrentRequest) -> View:
    """Take seat 2. Joining again returns the same seat, under the same name."""
    return room.play(request, code, Sit(2), name=body.name or "Player 2")


@api.post("/api/rooms/<code>/moves")
@raises(*MOVE_ERRORS)
def move(code: str, body: RoomMove, request: CurrentRequest) -> View:
    """Make a move. A bot's reply is in the same answer."""
    return room.play(request, code, Move(body.move), body.version)


@api.post("/api/rooms/<code>/rematch")
@raises(*PLAY_ERRORS, errors.StillPlaying)
def rematch(code: str, body: NextGame, request: CurrentRequest) -> View:
    """Start the next game in the same seats. The other player opens, or the winner of an uncounted game.

    Without `options`, the same game keeps its own. If both players ask at once, there is one rematch.
    Until a person has moved in it, a request for another `game` or `options` replaces it.
    """
    return room.play(request, code, Rematch(new_seed(), body.game, body.options), body.version)


@api.post("/api/rooms/<code>/resign")
@raises(*PLAY_ERRORS)
def resign(code: str, body: Seen, request: CurrentRequest) -> View:
    """Give the game to the opponent."""
    return room.play(request, code, Resign(), body.version)


@api.post("/api/rooms/<code>/claim")
@raises(*PLAY_ERRORS, errors.TooSoon)
def claim(code: str, body: Seen, request: CurrentRequest) -> View:
    """Win a game that has waited on the opponent for two minutes, or that the opponent has left."""
    return room.play(request, code, Claim(View.claim_seconds), body.version)


@api.post("/api/rooms/<code>/here")
@raises(*PLAY_ERRORS, errors.NotAwaited, errors.NoMoreTime)
def here(code: str, body: Seen, request: CurrentRequest) -> View:
    """Start the opponent's wait for a claim again, at most twice for one move."""
    return room.play(request, code, Here(), body.version)


@api.post("/api/rooms/<code>/leave")
@raises(*LOOK_ERRORS, errors.NotSeated)
def leave(code: str, request: CurrentRequest) -> View:
    """Let the opponent claim at once. The seat is kept, and a move, join or rematch undoes this."""
    return room.play(request, code, Leave())


@api.post("/api/rooms/<code>/name")
@raises(*LOOK_ERRORS, errors.NotSeated, BadName)
def rename(code: str, body: NewName, request: CurrentRequest) -> View:
    """Change the caller's name, at any time."""
    return room.play(request, code, Rename(), name=body.name)


@api.post("/api/rooms/<code>/free-seat")
@raises(*PLAY_ERRORS, errors.SeatInUse)
def free_seat(code: str, body: Seen, request: CurrentRequest) -> View:
    """As the host, empty seat 2 if that guest has never moved.

    The host's moves stay, a finished game gives way to a new one, and `series` and `previous` start afresh.
    """
    return room.play(request, code, FreeSeat(new_seed()), body.version)
