"""Which page or file is at which path."""

import re
from typing import Any
from urllib.parse import unquote

from aws_lambda_powertools.event_handler import Request, Response
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import http
from parlor.games import GAMES, Option
from parlor.pages.assets import assets
from parlor.pages.rendering import Reply, file, no_such_route, page, render, reply
from parlor.settings import Settings
from parlor.web import BOOTH_GAME
from parlor.web.codes import normalize_code, normalize_match_id
from parlor.web.players import identify
from parlor.web.routing import Routes
from parlor.web.structured_data import describe

# Some link previews run a page's script. Such a visitor watches, with a button in case it is a person.
_PREVIEW = re.compile(r"bot\b|crawler|spider|preview|externalhit", re.IGNORECASE)


routes = Routes()


def handler(event: http.Event, context: LambdaContext) -> http.Response:
    return routes.resolve(APIGatewayProxyEventV2(dict(event)))


@routes.route(".*", ["GET", "HEAD"])  # One route, since paths match in any case and with stray slashes.
def _serve(request: Request) -> Response[Any]:
    event = APIGatewayProxyEventV2(request.resolved_event.raw_event)
    parts = [unquote(part) for part in event.raw_path.split("/") if part]
    if parts[:1] == ["static"] and (found := file(parts[1:])):
        return found  # With no cookie, since any cache may keep it.
    response = no_such_route() if parts[:1] == ["api"] else _page(parts, event)
    _, response.cookies = identify(event)
    return response


def _page(parts: list[str], event: APIGatewayProxyEventV2) -> Reply:
    asked = f"{event.headers.get('x-forwarded-proto') or 'https'}://{event.request_context.domain_name}"
    origin = Settings.load().site_url or asked
    # Phones capitalise what is typed, and no path here depends on case.
    match [part.lower() for part in parts]:
        case []:
            return page("lobby", origin, styles=("lobby",))
        case ["games", game_id] if game_id in GAMES:
            game = GAMES[game_id]
            data = describe(game, f"{origin}/games/{game_id}", origin + assets().card(game_id))
            return page("game", origin, styles=("lobby",), game=game, structured_data=data)
        case ["r"]:
            typed = event.query_string_parameters.get("code", "")
            code = normalize_code(_last_part(typed))
            return (
                reply(b"", "text/plain", 302, {"Location": f"/r/{code}"}) if code else _no_room(origin, typed)
            )
        case ["r", _]:
            return _room(origin, parts[1], event.headers.get("user-agent", ""))
        case ["booth"]:
            return page("booth", origin, styles=("booth",), default_game=BOOTH_GAME, **_asked_game(event))
        case ["match", typed] if match_id := normalize_match_id(typed):
            return page("match", origin, styles=("table", "play"), match_id=match_id)
        case ["wall"]:
            return page("wall", origin, styles=("table", "wall"), **_asked_game(event))
        case ["sitemap.xml"]:
            return reply(render("sitemap.xml", origin), "application/xml; charset=utf-8")
        case ["robots.txt"]:
            return reply(render("robots.txt", origin), "text/plain; charset=utf-8")
    return page("missing", origin, styles=(), status=404, typed=None)


def _asked_game(event: APIGatewayProxyEventV2) -> dict[str, Any]:
    """The game that `?game=` names, in any case and spacing, or else what was typed there."""
    typed = event.query_string_parameters.get("game", "").strip()
    game_id = Option("game", "Game", tuple(GAMES)).match(typed)
    return {"only_game": GAMES[game_id] if game_id else None, "mistyped": "" if game_id else typed[:40]}


def _room(origin: str, typed: str, user_agent: str) -> Reply:
    if not (code := normalize_code(typed)):
        return _no_room(origin, typed)
    return page(
        "room", origin, styles=("table", "play"), code=code, watching=bool(_PREVIEW.search(user_agent))
    )


def _no_room(origin: str, typed: str) -> Reply:
    return page("missing", origin, styles=(), status=404, typed=typed[:40])


def _last_part(typed: str) -> str:
    """People paste the whole link where the code is asked for."""
    return re.split("[?#]", typed)[0].strip().rstrip("/").rpartition("/")[2]
