"""The three routes that Topia posts clicks to. Each makes a request of the board, and answers with toasts."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import ON_LAMBDA, clock, http
from parlor.canvas import advice, errors, policy, service
from parlor.canvas.lease import Drawing
from parlor.canvas.render.scene import menu_ids
from parlor.canvas.requests import BoardRequest, PlayBot, Press, ResetBoard
from parlor.canvas.visit import VISIT_ERRORS, Credentials, Visit, connect, open_store, prove, warm_up
from parlor.errors import BadRequest, ParlorError, Refusal, TooLarge, Unavailable
from parlor.match import errors as match_errors
from parlor.match.commands import Sit
from parlor.request import Request, respond
from parlor.settings import CANVAS
from parlor.store.boards import StoredBoard
from parlor.store.formats import READ_ERRORS, Unreadable
from parlor.telemetry import measure
from parlor.topia import trips
from parlor.topia.client import Topia
from parlor.topia.errors import TopiaError

CLICK_AGAIN = "That click may not have been saved. Please click again."

_ERRORS = (BadRequest, TooLarge, *READ_ERRORS, *VISIT_ERRORS, errors.InProgress, errors.NoBoard)
_SEATS: dict[str, tuple[str, BoardRequest]] = {
    "1": ("player1", Sit(1)),
    "2": ("player2", Sit(2)),
    "bot": ("bot", PlayBot()),
}
# An event that is older than this is a saved one, which a tester is replaying.
_LONGEST_COLD_START = 5
_TOAST_SECONDS = 2.5


@http.raises(*_ERRORS, errors.BadSetup, errors.MayNotReset, errors.NotNamedReset)
@http.raises(errors.NothingToReset, errors.SecondKey, errors.UseMenu)
def reset(event: http.Event, context: LambdaContext) -> http.Response:
    """POST /api/reset: the key asset was clicked."""
    return _respond(event, context, _reset)


@http.raises(*_ERRORS, errors.BadSeat, errors.NotSeated, match_errors.AlreadySeated, errors.SeatTaken)
@http.raises(errors.NoBot, errors.NoRematch, errors.SeatedElsewhere, errors.SeatReserved)
def select_player(event: http.Event, context: LambdaContext) -> http.Response:
    """POST /api/select-player/{player}: a seat's button was clicked, or the bot's."""
    return _respond(event, context, _select_player)


@http.raises(*_ERRORS, errors.BadColumn, errors.Onlooker, errors.NeedsTwoPlayers, errors.GameOver)
@http.raises(errors.NotYourTurn, errors.CannotPlace)
def click(event: http.Event, context: LambdaContext) -> http.Response:
    """POST /api/click/{column}: one of the layout's buttons was clicked."""
    return _respond(event, context, _click)


def _reset(request: Request, credentials: Credentials) -> http.Response:
    options = request.event.get("queryStringParameters") or {}
    saved = _submit(request, credentials, "reset", ResetBoard(options))
    return http.json_response({"message": f"Game {'created' if saved.is_new else 'reset'} successfully"})


def _select_player(request: Request, credentials: Credentials) -> http.Response:
    if not (seat := _SEATS.get(_in_path(request, "player"))):
        raise errors.BadSeat
    _submit(request, credentials, *seat)
    return http.json_response({"success": True})


def _click(request: Request, credentials: Credentials) -> http.Response:
    if not re.fullmatch("[0-9]{1,15}", column := _in_path(request, "column")):
        raise errors.BadColumn
    _submit(request, credentials, int(column), Press(int(column), _arrival(request)))
    return http.json_response({"message": "Move successfully made."})


def _submit(
    request: Request, credentials: Credentials, button: int | str, asked: BoardRequest
) -> service.Saved:
    """A click from top to bottom. Returns once it is stored and drawn, or raises why it was refused."""
    request.line |= {"world": credentials.url_slug, "scene": credentials.scene_id, "button": button}
    store = open_store(request, credentials)
    try:
        stored = store.read()
    except Unavailable as error:  # Topia takes a toast only with a live nonce, so this needs no proof first.
        _toast_error(request, connect(request, credentials), None, error)
        raise
    _note(request, stored)
    policy.check_early(asked, stored)

    topia = connect(request, credentials)
    try:
        visit = prove(request, credentials, topia, store, stored, asked)
        request.line["absent"] = visit.snapshot.absent_fields
        _note(request, visit.stored, visit)
        saved = service.save(visit, asked)
    except (Refusal, Unavailable) as error:
        if not isinstance(error, errors.Unauthenticated):
            _toast_error(request, topia, stored, error)
        raise
    _note(request, saved.stored, visit)
    with trips.Parallel() as calls:
        if refusal := saved.refusal and advice.reworded(saved.refusal, saved.stored.board.match):
            calls.start(_refuse, visit, saved.stored, refusal)
        drawing = service.draw(visit, saved)

    if drawing is Drawing.UNFINISHED:
        news = f"{'The game' if refusal else 'Your click'} is saved, but the board is not fully drawn."
        text = f"{news} Click {advice.harmless_click(saved.stored, visit.caller)} to finish drawing it."
        _toast(request, visit.topia, "parlor-canvas", _title(saved.stored), text)
    if refusal:
        raise refusal
    return saved


def _refuse(visit: Visit, stored: StoredBoard, refusal: Refusal) -> None:
    title = advice.what_would_work(refusal, stored.board, visit.caller, clock.now()) or _title(stored)
    with trips.Parallel() as calls:
        for menu_id in menu_ids(stored.ledger) if isinstance(refusal, errors.UseMenu) else ():
            link = visit.addresses.menu(visit.store.scene_id)
            calls.start(visit.topia.open_drawer, visit.caller.presence.visitor_id, menu_id, link)
        _toast(visit.request, visit.topia, "parlor", title, refusal.message)


def _toast_error(request: Request, topia: Topia, stored: StoredBoard | None, error: ParlorError) -> None:
    is_outage = isinstance(error, Unavailable) and not isinstance(error, Unreadable)
    _toast(request, topia, "parlor", _title(stored), CLICK_AGAIN if is_outage else error.message)


def _toast(request: Request, topia: Topia, group: str, title: str, text: str) -> None:
    first_chance = max(clock.now(), topia.session.pacer.next_turn)
    deadline = clock.Deadline(min(first_chance + _TOAST_SECONDS, request.reply_by))
    with suppress(TopiaError):
        topia.until(deadline).toast(group, title, text)


def _title(stored: StoredBoard | None) -> str:
    return stored.board.match.game.name if stored else "Parlor"


def _note(request: Request, stored: StoredBoard | None, visit: Visit | None = None) -> None:
    """Put the board as it now stands in the log's line."""
    if stored:
        seat = visit and visit.caller.seat_at(stored.board)
        request.line |= {"game": stored.board.match.game_id, "version": stored.version}
        request.line["seat"] = seat or request.line.get("seat")


def _respond(
    event: http.Event, context: LambdaContext, route: Callable[[Request, Credentials], http.Response]
) -> http.Response:
    def run(request: Request) -> http.Response:
        trips.serial.set(0)
        try:
            return route(request, Credentials.model_validate(_fields(event)))
        finally:
            request.line["round_trips"] = trips.serial.get()

    return respond(event, context, run, required=CANVAS, logged_as="click", metrics=_measure)


def _measure(line: Mapping[str, Any]) -> None:
    counts = {
        "Clicks": 1,
        "Refusals": int(400 <= line["status"] < 500),
        "Errors": int(line["status"] >= 500),
        "UnfinishedPaints": int(line.get("painted") is False),
        "RoundTrips": line.get("round_trips", 0),
    }
    measure(counts, {"ClickTime": line["ms"]})


def _fields(event: http.Event) -> dict[str, Any]:
    if not (text := http.body_text(event)):
        raise BadRequest("The body is empty.")
    # The text says which it is more surely than Content-Type does: `curl -d` calls JSON a form.
    is_form = "=" in text and not text.startswith(("{", "[", '"'))
    return dict(parse_qsl(text)) if is_form else http.json_object(text)


def _in_path(request: Request, name: str) -> str:
    return str((request.event.get("pathParameters") or {}).get(name, ""))


def _arrival(request: Request) -> float:
    """The gateway's time, since the second of two quick clicks often waits for a cold start."""
    received_at = float((request.event.get("requestContext") or {}).get("timeEpoch", 0)) / 1000
    is_fresh = 0 <= request.started_at - received_at < _LONGEST_COLD_START
    return received_at if is_fresh else round(request.started_at, 3)


if ON_LAMBDA:
    warm_up()
