"""The boards in a table, with only what an admin may be shown."""

from dataclasses import dataclass
from datetime import UTC, datetime

from parlor.canvas.render.text import status_line
from parlor.games import SEATS, Level, Seat
from parlor.games.options import FIRST_SEAT
from parlor.match import Match
from parlor.store.boards import WORLD_PREFIX, StoredBoard, is_board, place_of
from parlor.store.formats import NewerFormat, UnknownGame
from parlor.store.table import Item, Table, key_of
from parlor_tools.admin.grid import Grid, grid_of
from parlor_tools.admin.terminal import clipped
from parlor_tools.cli import CommandError

_MOST_NAMED = 10


@dataclass(frozen=True)
class Seated:
    seat: Seat
    name: str
    bot: Level | None


@dataclass(frozen=True)
class Entry:
    """One board. If its item cannot be read, `status` says why and the rest is blank."""

    world: str
    scene: str
    status: str
    game: str | None = None
    options: dict[str, str] | None = None
    players: tuple[Seated, ...] = ()
    line: tuple[str, ...] = ()
    """The names of those who wait, first to last."""
    turn: Seat | None = None
    winner: Seat | None = None
    text: str | None = None
    moves: int | None = None
    last_activity: datetime | None = None
    version: int | None = None
    painted: bool | None = None
    unsent_effects: int | None = None
    grid: Grid | None = None

    @property
    def name(self) -> str:
        return f"{self.world}/{self.scene}"


def read_boards(table: Table) -> tuple[list[Entry], dict[str, Item]]:
    """Newest activity first, and last those that cannot be read. With them their items, by name."""
    items = [item for item in table.scan(WORLD_PREFIX) if is_board(key_of(item))]
    entries = [*map(_entry, items)]
    by_name = {entry.name: item for entry, item in zip(entries, items, strict=True)}
    entries.sort(key=lambda each: (-each.last_activity.timestamp() if each.last_activity else 1, each.name))
    return entries, by_name


def choose(entries: list[Entry], typed: str) -> Entry:
    """The one board that WORLD or WORLD/SCENE names. The start of a scene will do, and so will any case."""
    wanted = typed.casefold()
    found = [each for each in entries if each.name == typed] or [
        each
        for each in entries
        if f"{wanted}/".startswith(f"{each.world.casefold()}/") and each.name.casefold().startswith(wanted)
    ]
    if len(found) == 1:
        return found[0]
    if not found:
        raise CommandError(f'No board is at "{clipped(typed, 80)}". Leave that out to list them all.')
    names = [clipped(each.name, 120) for each in found[:_MOST_NAMED]] + ["…"] * (len(found) > _MOST_NAMED)
    raise CommandError(f'"{clipped(typed, 80)}" fits {len(found)} boards. Name one: {", ".join(names)}')


def choose_all(entries: list[Entry], world: str) -> list[Entry]:
    """Every board of the one world that has this name, in any case."""
    worlds = {each.world for each in entries if each.world.casefold() == world.casefold()}
    if world not in worlds and len(worlds) > 1:
        raise CommandError(f"Name one world, in its own case: {clipped(', '.join(sorted(worlds)), 200)}")
    if not worlds:
        raise CommandError(
            f'No world called "{clipped(world, 80)}" has a board. --all takes a world, with no scene.'
        )
    chosen = world if world in worlds else worlds.pop()
    return [each for each in entries if each.world == chosen]


def _entry(item: Item) -> Entry:
    world, scene = place_of(key_of(item))
    try:
        return _read(world, scene, StoredBoard.open(item))
    except NewerFormat:
        return Entry(world, scene, "newer_format")
    except UnknownGame as unknown:
        return Entry(world, scene, "unknown_game", unknown.game_id)
    except Exception:  # Damage can fail anywhere in a replay, and the error's text could quote the seed.
        return Entry(world, scene, "damaged")


def _read(world: str, scene: str, stored: StoredBoard) -> Entry:
    board, match = stored.board, stored.board.match
    return Entry(
        world,
        scene,
        status=_status(match),
        game=match.game_id,
        options={key: value for key, value in match.options.items() if key != FIRST_SEAT.key},
        players=tuple(Seated(seat, p.name, p.bot) for seat in SEATS if (p := match.player(seat))),
        line=tuple(each.name for each in board.line),
        turn=match.turn,
        winner=match.status.winner,
        text=status_line(board),
        moves=len(match.moves),
        last_activity=datetime.fromtimestamp(board.clicked_at, UTC),
        version=stored.version,
        painted=stored.is_drawn,
        unsent_effects=len(stored.effects),
        grid=grid_of(match),
    )


def _status(match: Match) -> str:
    if match.is_full:
        return match.status.kind
    return "waiting" if any(match.players) else "empty"
