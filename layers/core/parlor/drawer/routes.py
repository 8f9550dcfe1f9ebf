"""The drawer's door to a board. Topia proves each POST, as it does a click. A GET needs only the token."""

from dataclasses import replace

from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import ON_LAMBDA, http
from parlor.canvas import errors, service
from parlor.canvas.policy import CLAIM_SECONDS
from parlor.canvas.requests import BoardRequest, Chosen, PlayBot
from parlor.canvas.visit import VISIT_ERRORS, Credentials, Visit, connect, open_store, prove, warm_up
from parlor.drawer.models import DrawerCommand, DrawerMove, DrawerSeat, DrawerView, Opened, Standings
from parlor.games import IllegalMove, MalformedMove
from parlor.http import raises
from parlor.match import errors as refusals
from parlor.match import new_seed
from parlor.match.commands import Claim, Here, Move, Rematch, Resign, Sit, Stand
from parlor.request import Request
from parlor.settings import CANVAS
from parlor.store import results
from parlor.store.boards import BoardStore, StoredBoard
from parlor.store.formats import READ_ERRORS
from parlor.tokens import BadToken, Token
from parlor.topia import trips
from parlor.web.api import Api, CurrentRequest

MOST_ROWS = 25

_LOOK_ERRORS = (*READ_ERRORS, BadToken, errors.NoBoard)
_OPEN_ERRORS = (*READ_ERRORS, *VISIT_ERRORS, errors.NoBoard)
_COMMAND_ERRORS = (*_OPEN_ERRORS, errors.InProgress, refusals.NotSeated)
_PLAY_ERRORS = (*_COMMAND_ERRORS, refusals.GameOver, refusals.StaleVersion)

api = Api(required=CANVAS, has_cookie=False)


def handler(event: http.Event, context: LambdaContext) -> http.Response:
    if str(event.get("routeKey")).endswith("{proxy+}"):
        from parlor.drawer import page  # Here, so that a move waits for no templates to load.

        return page.handler(event, context)
    return api.handler(event, context)


@api.post("/api/drawer/open")
@raises(*_OPEN_ERRORS)
def open_drawer(body: Credentials, request: CurrentRequest) -> Opened:
    """Prove the visitor, and answer with the view and a token that reads it."""
    visit = _prove(request, body, None)
    if not (stored := visit.stored):
        raise errors.NoBoard
    token = Token(_who(visit), body.url_slug, body.scene_id)
    view = DrawerView.of_board(stored, token.who)
    return Opened(token=token.sign(request), is_admin=visit.caller.is_admin, view=view)


@api.get("/api/drawer/view")
@raises(*_LOOK_ERRORS)
def view(request: CurrentRequest) -> DrawerView:
    """The board, as the token's player may see it."""
    token, stored = _look(request)
    return DrawerView.of_board(stored, token.who)


@api.get("/api/drawer/standings")
@raises(*_LOOK_ERRORS)
def standings(request: CurrentRequest) -> Standings:
    """The world's top 25 at this board's game, the player's own score, and what earns each badge."""
    token, stored = _look(request)
    board, best, own = stored.board, [], None
    if board.shows_standings:
        league = request.table, token.world, board.match.game_id
        best, own = results.read_leaders(*league, MOST_ROWS), results.read_standing(*league, token.who[0])
    # The index may lag behind a game that has just ended, and the player's own score does not.
    best = [*results.best_of([*best, own] if own else best, MOST_ROWS)]
    return Standings.of(best, own, with_badges=board.grants_badges)


@api.post("/api/drawer/sit")
@raises(*_COMMAND_ERRORS, refusals.SeatTaken, refusals.AlreadySeated, errors.NoBot)
@raises(errors.SeatedElsewhere, errors.SeatReserved)
def sit(body: DrawerSeat, request: CurrentRequest) -> DrawerView:
    """Take a seat, or seat the bot opposite. At a classroom board, a refusal can put the caller in line."""
    return _submit(request, body, Chosen(Sit(body.seat) if body.seat else PlayBot()))


@api.post("/api/drawer/move")
@raises(*_PLAY_ERRORS, refusals.NotYourTurn, MalformedMove, IllegalMove)
def move(body: DrawerMove, request: CurrentRequest) -> DrawerView:
    """Make a move. Sent again with the same `version`, it counts once."""
    return _submit(request, body, Chosen(Move(body.move), body.version))


@api.post("/api/drawer/resign")
@raises(*_PLAY_ERRORS)
def resign(body: DrawerCommand, request: CurrentRequest) -> DrawerView:
    """Give up. Until both have moved, the game counts for nothing."""
    return _submit(request, body, Chosen(Resign(counts_unplayed=False), body.version))


@api.post("/api/drawer/claim")
@raises(*_PLAY_ERRORS, refusals.TooSoon)
def claim(body: DrawerCommand, request: CurrentRequest) -> DrawerView:
    """Win a game that has waited two minutes for the other person's move."""
    return _submit(request, body, Chosen(Claim(CLAIM_SECONDS, counts_unplayed=False), body.version))


@api.post("/api/drawer/here")
@raises(*_PLAY_ERRORS, refusals.NotAwaited, refusals.NoMoreTime)
def here(body: DrawerCommand, request: CurrentRequest) -> DrawerView:
    """Start the wait for one's own move again, at most twice for one move."""
    return _submit(request, body, Chosen(Here(), body.version))


@api.post("/api/drawer/rematch")
@raises(*_PLAY_ERRORS, refusals.StillPlaying, errors.NoRematch, errors.SeatedElsewhere)
def rematch(body: DrawerCommand, request: CurrentRequest) -> DrawerView:
    """Play again with the same players, once the game is over."""
    return _submit(request, body, Chosen(Rematch(new_seed()), body.version))


@api.post("/api/drawer/stand")
@raises(*_COMMAND_ERRORS, refusals.StaleVersion, refusals.CannotStand)
def stand(body: DrawerCommand, request: CurrentRequest) -> DrawerView:
    """Free one's seat, before a game or after it."""
    return _submit(request, body, Chosen(Stand(new_seed()), body.version))


def _submit(request: Request, credentials: Credentials, asked: Chosen) -> DrawerView:
    """A command from top to bottom. Returns once it is stored and drawn, or raises why it was refused."""
    visit = _prove(request, credentials, asked)
    if isinstance(asked.command, Move) and asked.seen is None and visit.stored:
        asked = replace(asked, seen=visit.stored.version)  # As with a click, it is for the position it found.
    saved = service.save(visit, asked)
    service.draw(visit, saved)
    request.line["round_trips"] = trips.serial.get()
    seen = DrawerView.of_board(saved.stored, _who(visit))
    if saved.refusal:
        saved.refusal.details = {"view": seen.model_dump(mode="json")}
        raise saved.refusal
    return seen


def _prove(request: Request, credentials: Credentials, asked: BoardRequest | None) -> Visit:
    trips.serial.set(0)
    request.line |= {"world": credentials.url_slug, "scene": credentials.scene_id}
    store = open_store(request, credentials)
    visit = prove(request, credentials, connect(request, credentials), store, store.read(), asked)
    request.line["round_trips"] = trips.serial.get()
    return visit


def _who(visit: Visit) -> list[str]:
    return [*map(results.digest, visit.caller.ids)]


def _look(request: Request) -> tuple[Token, StoredBoard]:
    scheme, _, text = (request.event.get("headers") or {}).get("authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer":
        raise BadToken
    token = Token.read(request, text.strip())
    if stored := BoardStore(request.table, token.world, token.scene_id).read():
        return token, stored
    raise errors.NoBoard


if ON_LAMBDA:
    warm_up()
