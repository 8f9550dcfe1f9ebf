"""Reading what any release has stored, and saying why when that cannot be done."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from parlor.errors import Refusal, Unavailable
from parlor.games import GAMES, JsonObject
from parlor.match import Match
from parlor.store.table import Item

T = TypeVar("T")

Upgrade = Callable[[JsonObject, Item], JsonObject]
"""A record in the next format, from the record and the rest of its item. Pure."""


class Unreadable(Unavailable):
    """One item cannot be used, however often it is tried. It is left as it is."""


class NewerFormat(Unreadable):
    code = "newer_format"
    message = "This game was saved by a newer release of Parlor. An admin must deploy that release again."


class UnknownGame(Unreadable):
    code = "unknown_game"
    message = "This game is no longer offered here."

    def __init__(self, game_id: str) -> None:
        super().__init__()
        self.game_id = game_id


class Damaged(Unreadable):
    code = "damaged"
    message = "This game's saved data is damaged, so it cannot be continued."


READ_ERRORS = (Unavailable, NewerFormat, UnknownGame, Damaged)
"""What reading any item can raise."""


class Codec(Generic[T]):
    """A dataclass as JSON. A field that it does not know is refused, since a rewrite would drop it."""

    def __init__(self, kind: Any) -> None:
        self._kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:  # On first use, so that a cold start pays only for its own kinds.
        return TypeAdapter(self._kind)

    def load(self, text: str) -> T:
        with _reading():
            return self._adapter.validate_json(text, extra="forbid")

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value, by_alias=True).decode()


class Format(Generic[T]):
    """One kind of record, and its upgrades from format 1. Each upgrade raises the format's number by one."""

    def __init__(self, kind: type[T], *upgrades: Upgrade, attribute: str = "record") -> None:
        self.number = len(upgrades) + 1
        self.codec: Codec[T] = Codec(kind)
        self._upgrades = upgrades
        self._attribute = attribute

    def read(self, item: Item) -> T:
        """The item's record, in today's format. Raises Unreadable."""
        with _reading():
            number = int(_number(item["format"]))
            if number > self.number:
                raise NewerFormat
            _number(item.get("expires_at", Decimal()))
            if number < 1 or _number(item["version"]) < 1 or not isinstance(item["writes"], str):
                raise Damaged
            text = item[self._attribute]
            for upgrade in self._upgrades[number - 1 :]:
                text = json.dumps(upgrade(json.loads(text), item))
            record = self.codec.load(text)
            if match := getattr(record, "match", None):
                check_playable(match)
            return record

    def attributes(self, record: T) -> Item:
        return {"format": self.number, self._attribute: self.codec.dump(record)}


def timed_match(match: JsonObject, active_at: float) -> JsonObject:
    """A match of format 1, which kept no times: the last sign of life is the best that is known of both."""
    began_at = active_at if all(match["players"]) else None
    return match | {"rules": 1, "began_at": began_at, "moved_at": active_at if match["moves"] else None}


def _number(value: object) -> Decimal:
    if not isinstance(value, Decimal):
        raise Damaged
    return value


def check_playable(match: Match) -> None:
    """Raises Unreadable."""
    if match.game_id not in GAMES:
        raise UnknownGame(match.game_id)
    if match.rules > GAMES[match.game_id].rules_version:
        raise NewerFormat
    with _reading():
        _ = match.status  # Replays the moves.


@contextmanager
def _reading() -> Iterator[None]:
    """Damage can show as almost any error, and its text could quote a seed."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, Refusal, TypeError, ValueError):
        raise Damaged from None
