"""Boards, written out for a person or as JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from parlor.games import SEATS
from parlor_tools.admin.grid import SEAT_MARKS
from parlor_tools.admin.inventory import Entry
from parlor_tools.admin.terminal import clipped, columns

_NAME_CELLS = 20
_HEADINGS = ("WORLD", "SCENE", "GAME", "PLAYER 1", "PLAYER 2", "STATUS", "LAST ACTIVITY (UTC)")
_UNREADABLE = {
    "newer_format": "A newer release saved this board. Update this copy of Parlor to read it.",
    "unknown_game": "This copy of Parlor lacks that game. Run the command from the one that was deployed.",
    "damaged": "This board's item cannot be read. Add --clear to replace it with an empty board.",
}


def as_list(entries: Sequence[Entry]) -> list[str]:
    return columns([_HEADINGS, *map(_row, entries)]) if entries else ["There are no boards yet."]


def as_picture(entry: Entry) -> Iterator[str]:
    game = ", ".join([entry.game or "-", *(entry.options or {}).values()])
    facts = [("Board", entry.name), ("Game", game), ("Status", _status(entry))]
    if entry.grid is None:
        yield from [*columns(facts), "", _UNREADABLE[entry.status]]
        return
    facts += [("Moves", str(entry.moves)), ("Last activity", f"{_time(entry)} UTC")]
    facts += [("Line", ", ".join(clipped(name, _NAME_CELLS) for name in entry.line))] if entry.line else []
    rows = [f"  {' '.join(row)}".rstrip() for row in entry.grid.rows] or ["  Played in the drawer."]
    yield from [*columns(facts), "", *rows, ""]
    yield from columns([*zip(SEAT_MARKS, _names(entry), strict=True), *entry.grid.legend.items()])
    yield from ["", entry.text or ""]


def as_json(boards: Entry | Sequence[Entry]) -> list[str]:
    value = _fields(boards) if isinstance(boards, Entry) else [_fields(each) for each in boards]
    return json.dumps(value, indent=2).splitlines()


def _fields(entry: Entry) -> dict[str, object]:
    return asdict(entry) | {
        "last_activity": entry.last_activity and f"{entry.last_activity:%Y-%m-%dT%H:%M:%SZ}"
    }


def _row(entry: Entry) -> tuple[str, ...]:
    names = (clipped(name, _NAME_CELLS) for name in _names(entry))
    return entry.world, entry.scene, entry.game or "-", *names, _status(entry), _time(entry)


def _names(entry: Entry) -> list[str]:
    seated = {player.seat: player.name for player in entry.players}
    return [seated.get(seat, "-") for seat in SEATS]


def _status(entry: Entry) -> str:
    words = [f"won by {entry.winner}" if entry.winner else entry.status.replace("_", " ")]
    if entry.line:
        words.append(f"{len(entry.line)} in line")
    if entry.painted is False:
        words.append("NOT PAINTED")
    if entry.unsent_effects:
        words.append(f"{entry.unsent_effects} unsent")
    return ", ".join(words)


def _time(entry: Entry) -> str:
    return f"{entry.last_activity:%Y-%m-%d %H:%M:%S}" if entry.last_activity else "-"
