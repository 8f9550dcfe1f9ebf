"""What a scenario holds. Every value arrives as text, and gets its type here: so `No` can be a name."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Self, get_args
from urllib.parse import urlencode

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from parlor.canvas.effects import BADGES
from parlor.games import Part
from parlor.match import Ending
from parlor_tools.admin.terminal import clipped
from parlor_tools.scenario.values import Quoted, typed
from parlor_tools.simulator import FAULT_KINDS, PROFILES
from parlor_tools.simulator.routes import ROUTES

KEY_ASSET = "reset"
ANY_CALL = "any"
BOT = "bot"
ACTIONS = ("click", "drawer", "admin", "together", "wait", "leave", "refresh", "delete", "fail")
DRAWER_READS = ("view", "standings")
DRAWER_ROUTES = ("open", *DRAWER_READS, "sit", "move", "resign", "claim", "here", "rematch", "stand")
ADMIN_ROUTES = ("boards", "setup", "add", "remove", "clear", "report", "reset-standings", "forget")
MOST_BOARDS = 16
MOST_RACERS = 40

_YEAR = 365 * 24 * 3600
_ROUTE = re.compile(r"reset|(select-player|click)/[\w.-]+", re.ASCII)
_ROUTES = ("reset", "select-player/1", "select-player/2", "select-player/bot", "click/N")
_REQUESTS = ("click", "drawer", "admin")
_ONLY_WITH = {
    **dict.fromkeys(("who", "bot", "status", "code", "reply"), _REQUESTS),
    **dict.fromkeys(("times", "applied"), ("fail",)),
    "with": ("drawer", "admin", "fail"),
    "toast": (*_REQUESTS, "together"),
    "codes": ("together",),
}


class Misplaced(ValueError):
    """A mistake that is found in a whole step, but lies at one of its keys, whose line is then named."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


def quoted(text: str) -> str:
    return f'"{clipped(text, 40)}"'


def not_among(text: str, choices: Collection[str]) -> str:
    return f"cannot be {quoted(text)}. Choose from: {', '.join(choices)}"


def _one_of(*choices: str) -> AfterValidator:
    def choose(text: str) -> str:
        for choice in choices:
            if choice.casefold() == text.strip().casefold():
                return choice
        raise ValueError(not_among(text, choices))

    return AfterValidator(choose)


def _route(text: str) -> str:
    if _ROUTE.fullmatch(route := text.strip().lower().removeprefix("/").removeprefix("api/")):
        return route
    raise ValueError(not_among(text, _ROUTES))


def _asset(text: str) -> str:
    if "/" in text:
        return _route(text)
    if text not in (KEY_ASSET, *Part):
        raise ValueError(not_among(text, [*_ROUTES, *Part]))
    return text


def _fault(text: str) -> str:
    if (kind := text.strip().lower()) in FAULT_KINDS or re.fullmatch(r"[45][0-9][0-9]", kind):
        return kind
    raise ValueError(not_among(text, [*FAULT_KINDS, "a status from 400 to 599"]))


def _query(given: Any) -> Any:
    """A query, a whole webhook URL, or the same as keys and values."""
    if isinstance(given, dict):
        return urlencode(given)
    return given.rpartition("?")[2].strip() if isinstance(given, str) else given


def _button_or_move(given: Any) -> Any:
    return typed(given) if isinstance(given, dict) else TypeAdapter(Count).validate_python(given)


def _or_none(given: Any) -> Any:
    is_word = isinstance(given, str) and not isinstance(given, Quoted)
    return None if given == "" or (is_word and given.lower() in ("none", "null", "~")) else given


def _toasts(given: Any) -> Any:
    """One in place of a list, and a text in place of `{text: …}`."""
    toasts = (given or [""]) if isinstance(given, list) else [given]
    return [{"text": each} if isinstance(each, str) else each for each in toasts]


def _label(given: Any) -> Any:
    """A block of lines ends with a line break, and a label does not."""
    return given.rstrip("\n") if isinstance(given, str) else given


def _has_a_name(given: dict[str, Any]) -> dict[str, Any]:
    if not given:
        raise ValueError("needs at least one name")
    return given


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
Query = Annotated[str, BeforeValidator(_query)]
AssetName = Annotated[str, _one_of(KEY_ASSET, *map(str, Part))]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    def given_keys(self) -> set[str]:
        return {type(self).model_fields[name].alias or name for name in self.model_fields_set}


class Visitor(_Strict):
    admin: bool = False
    guest: bool = False
    name: str | None = None
    """What Topia calls them, if not what the steps do."""


class _Part(_Strict):
    """Some of a thing's fields. With none, the expectation could not be missed."""

    @model_validator(mode="after")
    def _is_not_empty(self) -> Self:
        if not self.model_fields_set:
            raise ValueError(f"needs one of: {', '.join(self.keys())}")
        return self


class Toast(_Part):
    to: str | None = None
    title: str | None = None
    text: str | None = None


class Result(_Part):
    winner: Annotated[str | None, BeforeValidator(_or_none)] = None
    ending: Annotated[str, _one_of(*get_args(Ending))] | None = None


class Standing(_Part):
    wins: Count | None = None
    losses: Count | None = None
    draws: Count | None = None


class Expect(_Strict):
    status: Annotated[int, Field(ge=100, le=599)] | None = None
    code: str | None = None
    codes: Annotated[list[str], BeforeValidator(_listed)] | None = None
    reply: dict[str, Any] | None = None
    toast: Annotated[list[Toast], BeforeValidator(_toasts)] | None = None
    text: str | None = None
    labels: (
        Annotated[dict[AssetName, Annotated[Any, AfterValidator(_label)]], AfterValidator(_has_a_name)] | None
    ) = None
    grid: Annotated[list[str], BeforeValidator(_listed)] | None = None
    assets: dict[AssetName, Count] | None = None
    analytics: Annotated[list[str], BeforeValidator(_listed)] | None = None
    result: Annotated[Result | None, BeforeValidator(_or_none)] = None
    standings: dict[str, Standing] | None = None
    badges: dict[str, Annotated[list[Annotated[str, _one_of(*BADGES)]], BeforeValidator(_listed)]] | None = (
        None
    )


class Step(_Strict):
    who: str | None = None
    click: Annotated[str, AfterValidator(_route)] | None = None
    drawer: Annotated[str, _one_of(*DRAWER_ROUTES)] | None = None
    admin: Annotated[str, _one_of(*ADMIN_ROUTES)] | None = None
    together: list["Step"] = []
    bot: Annotated[list[Annotated[Any, BeforeValidator(_button_or_move)]], BeforeValidator(_listed)] = []
    """The moves that the bot must answer with, each as its buttons or as its fields."""
    wait: Seconds | None = None
    leave: str | None = None
    refresh: str | None = None
    delete: Annotated[str, AfterValidator(_asset)] | None = None
    fail: Annotated[str, _one_of(ANY_CALL, *ROUTES)] | None = None
    given: Any = Field(None, alias="with")
    """The fields of a request, or the kind of a fault."""
    times: Annotated[int, Field(ge=1)] | None = None
    applied: bool = False
    """Whether a call takes effect before it fails."""
    at: str | None = None
    new_board: str | None = Field(None, alias="as")
    after: Seconds = 1
    expect: Expect = Expect()

    @property
    def requests(self) -> list["Step"]:
        return self.together or ([] if self.who is None else [self])

    @field_validator("given")
    @classmethod
    def _fields_or_fault(cls, given: Any, others: ValidationInfo) -> Any:
        if others.data.get("fail"):
            return _fault(str(given))
        if others.data.get("drawer") in DRAWER_READS:
            raise ValueError("cannot go with that route, which takes no fields")
        if not isinstance(given, dict):
            raise ValueError("must be the request's fields, such as {seat: 1}")
        # These two hold names, which stay as they were typed.
        return {key: each if key in ("scene", "player") else typed(each) for key, each in given.items()}

    @field_validator("together")
    @classmethod
    def _is_a_race(cls, steps: list["Step"]) -> list["Step"]:
        if not 2 <= len(steps) <= MOST_RACERS:
            raise ValueError(f"needs from 2 to {MOST_RACERS} steps")
        for number, step in enumerate(steps):
            for key in sorted(step.given_keys() - {"who", *_REQUESTS, "with", "at"}):
                hint = '. Give the race "expect: {codes: […]}"' if key == "expect" else ""
                raise Misplaced(f'has a step with "{key}", but only requests can race{hint}', number, key)
        return steps

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        given, expected = self.given_keys(), self.expect.given_keys()
        actions = [name for name in ACTIONS if name in given]
        for key, partners in _ONLY_WITH.items():
            if key in given | expected and given.isdisjoint(partners):
                place = (key,) if key in given else ("expect", key)
                raise Misplaced(f'has "{key}", which goes with {" or ".join(map(quoted, partners))}', *place)
        if len(actions) > 1:
            raise ValueError(f"does one thing, and this has {' and '.join(actions)}")
        if not (actions or expected):
            raise ValueError(f"needs one of: {', '.join(ACTIONS)}, expect")
        if self.who is None and given.intersection(_REQUESTS):
            raise ValueError(f'with "{actions[0]}" needs "who"')
        if "as" in given and self.admin != "add":
            raise Misplaced('has "as", which goes with "admin: add"', "as")
        if "codes" in expected and len(self.expect.codes or ()) != len(self.together):
            raise Misplaced(f'needs one of "codes" for each of its {len(self.together)} steps', "expect")
        if self.applied and self.given == "429":
            raise ValueError('cannot have "applied" with 429: a call that is throttled has no effect')
        return self


class Scenario(_Strict):
    board: Query = ""
    boards: Annotated[dict[str, Query], BeforeValidator(_named), AfterValidator(_has_a_name)] = {}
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

    @property
    def queries(self) -> dict[str, str]:
        """Of each key asset's webhook, by the board's name."""
        return self.boards or {"board": self.board}

    @field_validator("boards")
    @classmethod
    def _fit_in_a_world(cls, boards: dict[str, str], others: ValidationInfo) -> dict[str, str]:
        if others.data.get("board"):
            raise ValueError('takes the place of "board". Give only one of them')
        if len(boards) > MOST_BOARDS:
            raise ValueError(f"can name at most {MOST_BOARDS}")
        return boards
