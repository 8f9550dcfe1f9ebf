"""A match in the browser: a private room, or one of the booth's."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Self

from parlor.games import JsonObject, Seat
from parlor.match import Match, Outcome
from parlor.store.formats import Codec, Format, check_playable, timed_match
from parlor.store.records import Records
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
class Series:
    wins: tuple[int, int] = (0, 0)
    draws: int = 0

    def after(self, outcome: Outcome) -> Self:
        winner, (first, second) = outcome.winner, self.wins
        return replace(
            self, wins=(first + (winner == 1), second + (winner == 2)), draws=self.draws + (winner is None)
        )


@dataclass(frozen=True)
class FinishedGame:
    match: Match
    """Without its players, who are the room's."""
    round: int
    version: int

    @classmethod
    def of(cls, match: Match, round_number: int, version: int) -> Self:
        return cls(replace(match, players=(None, None), left=()), round_number, version)


@dataclass(frozen=True)
class Room:
    code: str
    """A private room's code, or a booth match's id."""
    match: Match
    round: int = 0
    fresh_from: tuple[int, int] = (1, 1)
    """For each seat, the oldest version from which it may still move."""
    timings: Timings | None = None
    """Only the booth's matches have them."""
    series: Series = Series()
    previous: FinishedGame | None = None
    """The last game that finished, which is `match` until another begins."""
    started_by: Seat | None = None
    """Who asked for this round."""
    guest_has_moved: bool = False
    """In any round."""
    is_hidden: bool = False
    """Whether an admin has taken it off the wall."""
    extended_in: int = 0
    """The version that last started a wait again."""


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
