"""The JSON API on Powertools' event handler, which routes a request and checks its body and its reply."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NoReturn
from urllib.parse import quote

from aws_lambda_powertools import event_handler
from aws_lambda_powertools.event_handler import Depends
from aws_lambda_powertools.event_handler.exceptions import NotFoundError
from aws_lambda_powertools.event_handler.middlewares import openapi_validation  # noqa: F401 - at cold start
from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from aws_lambda_powertools.utilities.typing import LambdaContext

from parlor import http
from parlor.errors import BadRequest, Forbidden, NotFound, TooLarge
from parlor.request import Request, respond
from parlor.settings import WEB
from parlor.web.players import identify
from parlor.web.routing import Routes

_JSON = "application/json"


class CrossOrigin(Forbidden):
    code = "cross_origin_request"
    message = "Requests from other sites are refused."


def _current_request(resolving: event_handler.Request) -> Any:
    return resolving.context["request"]


CurrentRequest = Annotated[Request, Depends(_current_request)]


class Api(Routes):
    """One function's routes, each declared as `@api.post("/api/rooms/<code>/join")`."""

    def __init__(self, required: tuple[str, ...] = WEB, *, has_cookie: bool = True) -> None:
        """Without a cookie, a request from another site can do nothing in a player's name."""
        super().__init__(
            serializer=json.dumps, enable_validation=True, response_validation_error_http_code=500
        )
        self._required, self._has_cookie = required, has_cookie
        self.exception_handler([Exception, NotFoundError])(_raise_as_ours)

    def handler(self, raw_event: http.Event, context: LambdaContext) -> http.Response:
        event = _JsonEvent(dict(raw_event))
        player_id, new_cookies = identify(event) if self._has_cookie else ("", [])

        def run(request: Request) -> http.Response:
            if self._has_cookie and event.http_method != "GET" and _is_from_another_site(event.headers):
                raise CrossOrigin
            request.player_id = player_id
            response = self.resolve(event, request=request)
            body = json.loads(response["body"])
            request.line |= {"game": body.get("game"), "version": body.get("version")}
            return response

        response = respond(raw_event, context, run, required=self._required)
        return response | {"headers": dict(http.JSON_HEADERS), "cookies": list(map(str, new_cookies))}

    def functions(self) -> dict[str, Callable[..., object]]:
        """By API Gateway's name for their route, such as `GET /api/rooms/{code}`."""
        return {
            f"{methods[0]} {rule.replace('<', '{').replace('>', '}')}": function
            for (rule, methods, *_), function in self._routes.items()
        }


class _JsonEvent(APIGatewayProxyEventV2):
    """An event whose route is the one that API Gateway chose, and whose body is JSON whatever its label."""

    @property
    def http_method(self) -> str:
        return self.route_key.partition(" ")[0]

    @property
    def path(self) -> str:
        """With its parameters percent-encoded, since Powertools matches only some characters."""
        parameters = {
            name: quote(value, "", errors="replace") for name, value in self.path_parameters.items()
        }
        return self.route_key.partition(" ")[2].format_map(parameters)

    @property
    def headers(self) -> dict[str, str]:
        headers = super().headers
        headers["content-type"] = _JSON
        return headers

    @property
    def json_body(self) -> dict[str, Any]:
        try:
            return http.json_object(http.body_text(self) or "{}")
        except TooLarge as error:
            raise BadRequest(error.message) from None


def _raise_as_ours(raised: Exception) -> NoReturn:
    """Leave every failure to `respond`."""
    if isinstance(raised, RequestValidationError):  # Its own text quotes the body.
        raise BadRequest("The body holds a field that cannot be read.")
    raise NotFound("There is no such route.") if isinstance(raised, NotFoundError) else raised


def _is_from_another_site(headers: Mapping[str, str]) -> bool:
    """The browser's own verdict holds behind any domain or proxy. Older ones send only their origin."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    if not (origin := headers.get("origin")):
        return False
    ours = {headers.get(name, "").lower() for name in ("host", "x-forwarded-host")} - {""}
    return origin.lower().partition("://")[2] not in ours
