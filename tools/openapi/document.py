"""The OpenAPI document, from the template's routes and the models that the handlers validate with."""

import inspect
import json
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from openapi.examples import Example, run_samples
from parlor import __version__
from parlor.canvas import webhook
from parlor.canvas.setup import BOARD_OPTIONS
from parlor.canvas.visit import Credentials
from parlor.drawer import admin_routes as admin
from parlor.drawer import routes as drawer
from parlor.drawer.models import DrawerView
from parlor.errors import BadRequest, Misconfigured, ParlorError
from parlor.games import GAMES
from parlor.http import status_of
from parlor.web import rooms
from parlor.web.api import CrossOrigin
from parlor.web.booth import routes as booth
from parlor.web.models import BoothView, View
from parlor.web.players import COOKIE, MAX_NAME_LENGTH
from parlor_tools.local.template import Template
from parlor_tools.project import ROOT

PATH = ROOT / "docs/openapi.json"

Json = dict[str, Any]

_JSON = "application/json"
_ABOUT = (
    "The canvas routes take Topia's webhooks, the drawer's and the admin's serve a board's menu, and the"
    " others serve the games in the browser. docs/reference/routes.md has what they share."
    " The examples are the samples in events/, with the real answers: `parlor dev` fills in their"
    " placeholders, and first runs the samples that they need. Handlers accept"
    " more than the schemas say, such as a choice in another case. API Gateway has answers of its own, which"
    " hold only a message: 429 when it throttles, 413 above 10 MB, and 5xx when a function cannot run."
)


class Body(Credentials):
    pass


# Errors and these replies are written by hand, so models here describe them. A test holds them to it.
class Done(BaseModel, extra="forbid"):
    message: str


class Seated(BaseModel, extra="forbid"):
    success: Literal[True]


class Health(BaseModel, extra="forbid"):
    appVersion: str  # noqa: N815
    status: Literal["OK"]
    serverStartDate: str  # noqa: N815
    envs: dict[str, str | None]


class Failure(BaseModel):
    success: Literal[False] = False
    code: str
    message: str
    view: BoothView | DrawerView | View | None = None


@dataclass(frozen=True)
class _Operation:
    tag: str
    name: str
    body: type[BaseModel] | None
    reply: type[BaseModel] | None
    errors: tuple[type[ParlorError], ...] = ()
    description: str | None = None

    @classmethod
    def of(cls, tag: str, route: Any, body: Any, reply: Any, *more: type[ParlorError]) -> Self:
        """With the errors that the route declares, and those that any request can meet."""
        errors = (
            *getattr(route, "errors", ()),
            *more,
            *([BadRequest] if body else []),
            ParlorError,
            Misconfigured,
        )
        return cls(tag, route.__name__, body, reply, errors, inspect.getdoc(route))


_OPERATIONS = {
    "POST /api/reset": _Operation.of("canvas", webhook.reset, Body, Done),
    "POST /api/select-player/{player}": _Operation.of("canvas", webhook.select_player, Body, Seated),
    "POST /api/click/{column}": _Operation.of("canvas", webhook.click, Body, Done),
    "GET /api/system/health": _Operation("health", "read", None, Health),
    "HEAD /api/system/health": _Operation("health", "check", None, None),
    **{
        key: _Operation.of(
            tag,
            route,
            route.__annotations__.get("body"),
            route.__annotations__["return"],
            *([] if key.startswith("GET") else [CrossOrigin]),
        )
        for tag, module in {"rooms": rooms, "booth": booth, "drawer": drawer, "admin": admin}.items()
        for key, route in module.api.functions().items()
    },
}
_TOKEN = {
    "name": "Authorization",
    "in": "header",
    "schema": {"type": "string"},
    "example": "Bearer SAMPLE-TOKEN",
}
_PARAMETERS = {
    "column": {"type": "string", "pattern": "^[0-9]{1,3}$", "description": "The number of a game's button"},
    "player": {"type": "string", "enum": ["1", "2", "bot"]},
    "code": {"type": "string", "minLength": 1, "description": "A room's code"},
    "id": {"type": "string", "minLength": 1, "description": "A booth match's id"},
}


def api_routes() -> list[str]:
    """Those that speak JSON. The one that ends in a wildcard is the drawer's page and its files."""
    keys = [key for each in Template({"Web": "on"}).functions() for key in each.routes]
    return [key for key in keys if " /api/" in key and not key.endswith("{proxy+}")]


def generate() -> str:
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(Failure, "serialization")]
    models += [(each.body, "validation") for each in _OPERATIONS.values() if each.body]
    models += [(each.reply, "serialization") for each in _OPERATIONS.values() if each.reply]
    found, definitions = models_json_schema(models, ref_template="#/components/schemas/{model}")
    references, examples = {model: reference for (model, _), reference in found.items()}, run_samples()
    paths: dict[str, Json] = {}
    for key in api_routes():
        method, path = key.split()
        paths.setdefault(path, {})[method.lower()] = _operation(key, references, examples[key])
    document = {
        "openapi": "3.1.0",
        "info": {"title": "Parlor", "version": __version__, "description": _ABOUT},
        "servers": [{"url": "http://127.0.0.1:3000", "description": "parlor dev"}],
        "paths": paths,
        "components": {
            "schemas": _with_limits(definitions["$defs"]),
            "securitySchemes": {
                "player": {"type": "apiKey", "in": "cookie", "name": COOKIE},
                "drawer": {"type": "http", "scheme": "bearer", "description": "From `open`, or SAMPLE-TOKEN"},
            },
        },
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _operation(key: str, references: dict[Any, Json], example: Example) -> Json:
    operation = _OPERATIONS[key]
    described: Json = {"tags": [operation.tag], "operationId": f"{operation.tag}_{operation.name}"}
    if operation.description:
        described["description"] = operation.description
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": _PARAMETERS[name], "example": value}
        for name, value in example.parameters.items()
    ]
    if parameters := parameters + (_board_options() if key == "POST /api/reset" else []):
        described["parameters"] = parameters
    if operation.tag in ("rooms", "booth"):
        described["security"] = [{}, {"player": []}]  # A caller with no cookie is given one.
    if key.startswith("GET /api/drawer/"):
        described["security"] = [{"drawer": []}]
        described["parameters"] = [_TOKEN]  # A security scheme cannot have an example.
    if operation.body:
        content = {_JSON: {"schema": references[operation.body], "example": example.body or {}}}
        is_required = any(field.is_required() for field in operation.body.model_fields.values())
        described["requestBody"] = {"required": is_required, "content": content}
    responses: Json = {"200": {"description": "Done"}}
    if operation.reply:
        responses["200"]["content"] = {
            _JSON: {"schema": references[operation.reply], "example": example.reply}
        }
    for status in sorted(set(map(status_of, operation.errors))):
        codes = sorted({kind.code for kind in operation.errors if status_of(kind) == status})
        schema = {"allOf": [references[Failure], {"properties": {"code": {"enum": codes}}}]}
        responses[str(status)] = {
            "description": ", ".join(codes),
            "content": {_JSON: {"schema": schema}},
        }
    return described | {"responses": responses}


def _board_options() -> list[Json]:
    """The query of a key asset's webhook. Each game takes only its own options."""
    choices = {"game": list(GAMES)}
    for option in (*(option for game in GAMES.values() for option in game.options), *BOARD_OPTIONS):
        choices[option.key] = list(dict.fromkeys([*choices.get(option.key, ()), *option.choices]))
    number = {"type": "integer", "minimum": 0, "maximum": 999}
    schemas = {
        name: {"type": "string", "enum": values} if values else number for name, values in choices.items()
    }
    return [{"name": name, "in": "query", "schema": schema} for name, schema in schemas.items()]


def _with_limits(schemas: dict[str, Json]) -> dict[str, Json]:
    """Add what the bodies' validators check in code, which pydantic cannot see."""
    limits: dict[str, Json] = {
        "game": {"enum": list(GAMES)},
        "name": {"minLength": 1, "maxLength": MAX_NAME_LENGTH},
        "visitorId": {"minimum": 0, "maximum": 10**15 - 1},
        **{
            name: {"minLength": 1}
            for name in ("interactiveNonce", "interactivePublicKey", "urlSlug", "assetId")
        },
    }
    for body in {each.body.__name__ for each in _OPERATIONS.values() if each.body}:
        for name, field in schemas[body]["properties"].items():
            field.get("anyOf", [field])[0].update(limits.get(name, {}))  # The other kind is null.
    return schemas
