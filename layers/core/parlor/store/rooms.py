"""A match in the browser: a private room, or one of the booth's."""

import json
from dataclasses import asdict, dataclass

from parlor.games import JsonObject
from parlor.match import Match
from parlor.store.formats import Codec, Format, check_playable, timed_match
from parlor.store.records import Records
from parlor.store.sitting import FinishedGame, Series, Sitting
from parlor.store.table import Item, Key

IDLE_SECONDS = 24 * 3600

# The booth's matches share a partition with its queue, so that one query reads the whole wall.
BOOTH_PARTITION = "booth"


@dataclass(frozen=True)
class Timings:
    created_at: float
    played_at: float
    creation_ms: float
    activation_ms: float
    last_turn_ms: float | None = None


@dataclass(frozen=True)
class Room(Sitting):
    code: str
    """A private room's code, or a booth match's id."""
    timings: Timings | None = None
    """Only the booth's matches have them."""
    guest_has_moved: bool = False
    """In any round."""
    is_hidden: bool = False
    """Whether an admin has taken it off the wall."""


def _to_format_2(room: JsonObject, item: Item) -> JsonObject:
    """Format 1 kept no times, and nothing of earlier rounds. So its series starts with the present one."""
    timings, round_number = room.get("timings"), room.get("round", 0)
    active_at = timings["played_at"] if timings else float(item["expires_at"]) - IDLE_SECONDS
    timed = timed_match(room["match"], active_at) | {"left": room.get("left", [])}
    check_playable(match := _MATCH.load(json.dumps(timed)))
    added = {"match": timed, "guest_has_moved": round_number > 0 or 2 in match.movers}
    if match.outcome:
        previous = FinishedGame.of(match, round_number, int(item["version"]))
        added |= {"series": asdict(Series().after(match.outcome)), "previous": asdict(previous)}
    return {name: value for name, value in room.items() if name != "left"} | added


def _to_format_3(room: JsonObject, _: Item) -> JsonObject:
    previous = room.get("previous")
    is_rematch = previous is not None and previous["round"] < room.get("round", 0)
    return room | {"match": room["match"] | {"is_rematch": is_rematch}}


_MATCH: Codec[Match] = Codec(Match)
ROOMS = Records(Format(Room, _to_format_2, _to_format_3), IDLE_SECONDS)


def room_key(code: str) -> Key:
    return Key(f"room#{code}", "room")


def booth_match_key(match_id: str) -> Key:
    return Key(BOOTH_PARTITION, f"match#{match_id}")
