"""What a scenario holds. Every value arrives as text, and gets its type here: so `No` can be a name."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, Any, Self
from urllib.parse import urlencode

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    model_validator,
)

from parlor.games import JsonObject, Part
from parlor_tools.admin.terminal import clipped
from parlor_tools.simulator import FAULT_KINDS, PROFILES
from parlor_tools.simulator.routes import ROUTES

KEY_ASSET = "reset"
ANY_CALL = "any"
ACTIONS = ("click", "drawer", "wait", "leave", "refresh", "delete", "fail")

_YEAR = 365 * 24 * 3600
_ROUTE = re.compile(r"reset|(select-player|click)/[\w.-]+", re.ASCII)
_ROUTES = ("reset", "select-player/1", "select-player/2", "select-player/bot", "click/N")
_DRAWER_COMMANDS = ("move", "resign", "claim", "here", "rematch", "stand")
_REQUESTS = ("click", "drawer")
_ONLY_WITH = {
    **dict.fromkeys(("who", "bot"), _REQUESTS),
    "move": ("drawer",),
    **dict.fromkeys(("with", "times", "applied"), ("fail",)),
}


def quoted(typed: str) -> str:
    return f'"{clipped(typed, 40)}"'


def not_among(typed: str, choices: Collection[str]) -> str:
    return f"cannot be {quoted(typed)}. Choose from: {', '.join(choices)}"


def _one_of(*choices: str) -> AfterValidator:
    def choose(typed: str) -> str:
        for choice in choices:
            if choice.casefold() == typed.strip().casefold():
                return choice
        raise ValueError(not_among(typed, choices))

    return AfterValidator(choose)


def _route(typed: str) -> str:
    if _ROUTE.fullmatch(route := typed.strip().lower().removeprefix("/").removeprefix("api/")):
        return route
    raise ValueError(not_among(typed, _ROUTES))


def _asset(typed: str) -> str:
    if "/" in typed:
        return _route(typed)
    if typed not in (KEY_ASSET, *Part):
        raise ValueError(not_among(typed, [*_ROUTES, *Part]))
    return typed


def _fault(typed: str) -> str:
    if (kind := typed.strip().lower()) in FAULT_KINDS or re.fullmatch(r"[45][0-9][0-9]", kind):
        return kind
    raise ValueError(not_among(typed, [*FAULT_KINDS, "a status from 400 to 599"]))


def _query(given: Any) -> Any:
    """A query, a whole webhook URL, or the same as keys and values."""
    if isinstance(given, dict):
        return urlencode(given)
    return given.rpartition("?")[2].strip() if isinstance(given, str) else given


def _move(typed: Any) -> Any:
    """As JSON in quotes, because a scenario's own values are all text."""
    with suppress(TypeError, ValueError, RecursionError):
        if isinstance(move := json.loads(typed), dict):
            return move
    raise ValueError("""must be a JSON object in single quotes, such as '{"column": 3}'""")


def _button_or_move(typed: Any) -> Any:
    return _move(typed) if str(typed).lstrip().startswith("{") else TypeAdapter(Count).validate_python(typed)


def _listed(given: Any) -> Any:
    """One value, or a block of lines, in place of a list."""
    return given.strip("\n").splitlines() if isinstance(given, str) else given


def _named(given: Any) -> Any:
    """A list of names, or names with nothing after them, in place of `Ada: {}`."""
    if isinstance(given, list) and all(isinstance(name, str) for name in given):
        return {name: {} for name in given}
    return {name: each or {} for name, each in given.items()} if isinstance(given, dict) else given


Seconds = Annotated[float, Field(ge=0, le=_YEAR)]
Count = Annotated[int, Field(ge=0)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]


class Visitor(_Strict):
    admin: bool = False
    guest: bool = False
    name: str | None = None
    """What Topia calls them, if not what the steps do."""


class Expect(_Strict):
    status: Annotated[int, Field(ge=100, le=599)] | None = None
    code: str | None = None
    toast: str | None = None
    text: str | None = None
    grid: Annotated[list[str], BeforeValidator(_listed)] | None = None
    assets: dict[Annotated[str, _one_of(KEY_ASSET, *map(str, Part))], Count] | None = None
    analytics: Annotated[list[str], BeforeValidator(_listed)] | None = None


class Step(_Strict):
    who: str | None = None
    click: Annotated[str, AfterValidator(_route)] | None = None
    drawer: Annotated[str, _one_of(*_DRAWER_COMMANDS)] | None = None
    move: Annotated[JsonObject, BeforeValidator(_move)] | None = None
    bot: Annotated[list[Annotated[Any, BeforeValidator(_button_or_move)]], BeforeValidator(_listed)] = []
    """The moves that the bot must answer with, each as its buttons or as JSON."""
    wait: Seconds | None = None
    leave: str | None = None
    refresh: str | None = None
    delete: Annotated[str, AfterValidator(_asset)] | None = None
    fail: Annotated[str, _one_of(ANY_CALL, *ROUTES)] | None = None
    fault: Annotated[str, AfterValidator(_fault)] = Field("5xx", alias="with")
    times: Annotated[int, Field(ge=1)] | None = None
    applied: bool = False
    """Whether a call takes effect before it fails."""
    after: Seconds = 1
    expect: Expect = Expect()

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        given = self.model_dump(by_alias=True, exclude_unset=True)
        actions = [name for name in ACTIONS if name in given]
        for key, partners in _ONLY_WITH.items():
            if key in given and not given.keys() & partners:
                raise ValueError(f'has "{key}", which goes with {" or ".join(map(quoted, partners))}')
        if len(actions) > 1:
            raise ValueError(f"does one thing, and this has {' and '.join(actions)}")
        if not (actions or given.get("expect")):
            raise ValueError(f"needs one of: {', '.join(ACTIONS)}, expect")
        is_request = bool(self.click or self.drawer)
        if is_request and self.who is None:
            raise ValueError(f'with "{actions[0]}" needs "who"')
        if (self.drawer == "move") != (self.move is not None):
            raise ValueError('needs "drawer: move" and "move" together')
        if not is_request and {"status", "code", "toast"} & self.expect.model_fields_set:
            raise ValueError('can expect a status, code or toast only of a "click" or "drawer"')
        if self.applied and self.fault == "429":
            raise ValueError('cannot have "applied" with 429: a call that is throttled has no effect')
        return self


class Scenario(_Strict):
    board: Annotated[str, BeforeValidator(_query)] = ""
    visitors: Annotated[dict[str, Visitor], BeforeValidator(_named)] = {
        "Ada": Visitor(),
        "Ben": Visitor(),
        "Cleo": Visitor(),
        "Dev": Visitor(admin=True),
    }
    profile: Annotated[str, _one_of(*PROFILES)] = "standard"
    seed: str = ""
    deal: str = ""
    """The seed of every game, from which its dice and its hidden word come. By default each has its own."""
    steps: list[Step] = Field(min_length=1)
