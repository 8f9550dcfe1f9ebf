"""The Admin tab's routes. Topia says who is an admin at each request, of the one world that it may touch."""

import hmac
import json
import math
from contextlib import suppress
from datetime import UTC, datetime

from parlor import ON_LAMBDA, clock
from parlor.admin import clearing
from parlor.admin.references import Contents
from parlor.admin.report import PlayerRow, players_csv, read_players
from parlor.canvas import errors
from parlor.canvas.setup import new_board, typed_options
from parlor.canvas.visit import VISIT_ERRORS, Credentials, warm_up
from parlor.drawer import admin_placing as placing
from parlor.drawer.admin_models import (
    AdminClear,
    AdminOptions,
    AdminPeriod,
    AdminPlayer,
    AdminScene,
    AdminSetup,
    BoardList,
    BoardProgress,
    BoardRow,
    Progress,
    Report,
    ReportRow,
    SetupForm,
)
from parlor.drawer.admin_world import NoSuchBoard, NotAdmin, World, opened
from parlor.errors import BadRequest, Conflict, NotFound
from parlor.http import raises
from parlor.settings import CANVAS
from parlor.store.formats import READ_ERRORS
from parlor.store.table import Item
from parlor.web.api import Api, CurrentRequest

_ERRORS = (*READ_ERRORS, *VISIT_ERRORS, errors.NoBoard, NotAdmin)
# After its last step, forgetting reads the world once more.
_SECONDS_TO_READ = 5

api = Api(required=CANVAS, has_cookie=False)
handler = api.handler


class NoSuchPlayer(NotFound):
    code = "player_not_found"
    message = '"player" is the id of nobody in this world\'s report. They may be forgotten already.'


@api.post("/api/admin/boards")
@raises(*_ERRORS)
def boards(body: Credentials, request: CurrentRequest) -> BoardList:
    """List the world's boards from left to right, with the games and options that a board can have."""
    rows = _rows(World.of_admin(request, body))
    return BoardList(boards=rows, most_boards=placing.MOST_BOARDS, form=SetupForm.of_all_games())


@api.post("/api/admin/setup")
@raises(*_ERRORS, NoSuchBoard, errors.BadSetup, errors.InProgress)
def setup(body: AdminSetup, request: CurrentRequest) -> BoardProgress:
    """Clear the tab's board, or that of `scene`, and give it `options` until its key asset's URL changes."""
    world = World.of_admin(request, body)
    scene_id, item = world.find(body.scene_id if body.scene is None else body.scene)
    options = _read_options(body.options)
    if world.is_own(scene_id) and options.get("menu") == "off":
        raise errors.BadSetup("This tab is in the board's menu. Set menu=off from the tab of another board.")
    left = world.draw([world.set_up(scene_id, item, options)])
    return BoardProgress(success=True, scene=scene_id, remaining=left, boards=_rows(world))


@api.post("/api/admin/add")
@raises(*_ERRORS, errors.BadSetup, placing.AddInProgress, placing.TooManyBoards)
def add(body: AdminOptions, request: CurrentRequest) -> BoardProgress:
    """Place a board to the right of the others. If any is `remaining`, `clear` its `scene` to draw on."""
    world = World.of_admin(request, body)
    visit, _ = change = placing.add(world, _read_options({} if body.options is None else body.options))
    left = world.draw([change])
    return BoardProgress(success=True, scene=visit.store.scene_id, remaining=left, boards=_rows(world))


@api.post("/api/admin/remove")
@raises(*_ERRORS, NoSuchBoard, placing.OwnBoard)
def remove(body: AdminScene, request: CurrentRequest) -> Progress:
    """Delete the board of `scene`, with its key asset and no asset that is not Parlor's."""
    world = World.of_admin(request, body)
    return _progress(world, placing.remove(world, *world.find(body.scene)))


@api.post("/api/admin/clear")
@raises(*_ERRORS, NoSuchBoard, errors.InProgress)
def clear(body: AdminClear, request: CurrentRequest) -> Progress:
    """Free the seats, with no result, at the board of `scene` or at `all`."""
    world = World.of_admin(request, body)
    if (body.all is True) == (body.scene is not None):
        raise BadRequest('Give either "scene" or "all": true.')
    if body.all is True:
        return _progress(world, world.clear_all())
    return _progress(world, world.draw([world.clear(*world.find(body.scene))]))


@api.post("/api/admin/report")
@raises(*_ERRORS)
def report(body: AdminPeriod, request: CurrentRequest) -> Report:
    """Count each player's games in this world, from the ISO instant `since` to just before `until`."""
    world = World.of_admin(request, body)
    since, until = _read_instant("since", body.since, 0), _read_instant("until", body.until, math.inf)
    if since > until:
        raise BadRequest('"since" must not be later than "until".')
    rows, unreadable = read_players(world.table, world.slug, since, until)
    players = [ReportRow.model_validate({"id": _id_of(world, row), **row.as_dict()}) for row in rows]
    return Report(players=players, csv=players_csv(rows), unreadable=unreadable)


@api.post("/api/admin/reset-standings")
@raises(*_ERRORS)
def reset_standings(body: Credentials, request: CurrentRequest) -> Progress:
    """Delete the world's standings, on the canvas too. Results and badges stay."""
    world = World.of_admin(request, body)
    left = clearing.reset_standings(world.table, world.slug, world.deadline)
    return _progress(world, left or world.draw_changed())


@api.post("/api/admin/forget")
@raises(*_ERRORS, NoSuchPlayer, Conflict)
def forget(body: AdminPlayer, request: CurrentRequest) -> Progress:
    """Take `player`, an `id` from the report, out of the world's boards, lines, results and standings."""
    world = World.of_admin(request, body)
    if not isinstance(body.player, str):
        raise BadRequest('"player" must be an id from the report.')
    rows = read_players(world.table, world.slug).rows
    if not (row := next((each for each in rows if _id_of(world, each) == body.player), None)):
        world.draw_changed()  # Topia may have failed to take their name off a board when they were forgotten.
        raise NoSuchPlayer
    contents, deadline = Contents.read(world.table, world.slug), world.deadline.at - _SECONDS_TO_READ
    left = row.subject.forget(world.table, contents, clock.Deadline(deadline), world.draw_changed)
    return _progress(world, left)


def _progress(world: World, left: int) -> Progress:
    return Progress(success=True, remaining=left, boards=_rows(world))


def _rows(world: World) -> list[BoardRow]:
    def origin(item: Item) -> tuple[float, float]:
        stored = opened(item)
        return (stored and stored.ledger.origin) or (math.inf, 0)

    items = sorted(world.items().items(), key=lambda each: origin(each[1]))
    return [BoardRow.of(scene_id, item, is_own=world.is_own(scene_id)) for scene_id, item in items]


def _id_of(world: World, row: PlayerRow) -> str:
    """Keyed, so that it tells nobody the profile, nor that a child in another world is the same."""
    key = world.own.request.derived_key("report id")
    return hmac.digest(key, json.dumps([world.slug, row.key]).encode(), "sha256")[:12].hex()


def _read_options(given: object) -> dict[str, str]:
    """The game and those options that are given, as a URL has them. Raises BadSetup."""
    if not isinstance(given, dict):
        raise errors.BadSetup('"options" must be an object, such as {"game": "reversi"}.')
    typed = {key.strip().casefold(): _as_typed(value) for key, value in given.items()}
    every = typed_options(new_board(typed, key_id="", seed="", now=0))
    return {key: word for key, word in every.items() if key == "game" or typed.get(key)}


def _as_typed(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "on" if value else "off"
        case float() if value.is_integer():
            return str(int(value))
        case str() | int() | float():
            return str(value).strip()
    raise errors.BadSetup("An option must be a word, a number, true or false.")


def _read_instant(name: str, given: object, default: float) -> float:
    if given is None:
        return default
    with suppress(TypeError, ValueError):
        when = datetime.fromisoformat(given)  # type: ignore[arg-type]
        return when.replace(tzinfo=when.tzinfo or UTC).timestamp()
    raise BadRequest(f'"{name}" must be an ISO instant, such as 2026-09-01T00:00:00-04:00.')


if ON_LAMBDA:
    warm_up()
