"""The drawer's page, its files and a game's rules. Nothing here reads the credentials in the page's URL."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from aws_lambda_powertools.event_handler import Request
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import http
from parlor.canvas.classroom import KEPT_SECONDS
from parlor.canvas.policy import CLAIM_SECONDS
from parlor.canvas.setup import CLASSROOM_DEFAULTS, layout_of
from parlor.games import GAMES, normalize_options
from parlor.match import Match
from parlor.match.commands import MOST_EXTENSIONS
from parlor.pages.assets import assets
from parlor.pages.rendering import Reply, choice_label, file, no_such_route, page, reply
from parlor.store.board_format import IDLE_SECONDS
from parlor.store.pairs import MOST_GAMES
from parlor.web.routing import Routes

routes = Routes()


def handler(event: http.Event, context: LambdaContext) -> http.Response:
    return routes.resolve(APIGatewayProxyEventV2(dict(event)))


@routes.route(".*", ["GET"])  # The path may begin with a base path, so only its end is read.
def _serve(request: Request) -> Reply:
    event = APIGatewayProxyEventV2(request.resolved_event.raw_event)
    match event.path_parameters.get("proxy", "").split("/"):
        case ["page"] if not event.raw_path.endswith("/"):  # Its relative URLs would miss.
            return _page()
        case ["static", *parts] if found := file(parts):
            return found
        case ["rules"] if event.query_string_parameters.get("game") in GAMES:
            return reply(json.dumps(_rules(event.query_string_parameters)).encode(), "application/json")
    return no_such_route()


def _page() -> Reply:
    drawer = page(
        "drawer",
        origin="",
        styles=("table", "play", "drawer"),
        files=replace(assets(), root="static/"),
        may_be_framed=True,
        claim_minutes=CLAIM_SECONDS // 60,
        idle_minutes=IDLE_SECONDS // 60,
        extensions=MOST_EXTENSIONS,
        kept_seconds=KEPT_SECONDS,
        pair_games=MOST_GAMES,
        classroom_options=CLASSROOM_DEFAULTS,
    )
    drawer.headers.update({"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"})
    return drawer


def _rules(query: Mapping[str, str]) -> dict[str, Any]:
    game = GAMES[query["game"]]
    options = normalize_options(game, query)
    layout = layout_of(Match.new(game.id, options, seed=""))
    # A variant's own rule begins with its name, as "In Pop Out" and "In hard mode" do.
    other_variants = tuple(
        f"in {each.key if choice == 'on' else choice.replace('-', ' ')} "
        for each in game.options
        for choice in each.choices
        if choice != options[each.key]
    )
    rules = [rule for rule in game.seo.rules if not rule.lower().startswith(other_variants)]
    return {
        "rules": rules or [game.seo.description],
        "options": [f"{each.label}: {choice_label(options[each.key])}" for each in game.options],
        "clicks": [layout.how_to_click],
    }
