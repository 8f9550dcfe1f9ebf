"""Emptying a board, or a world's standings. Drawing needs a visitor's nonce, so this takes no lease."""

import json
from contextlib import suppress
from dataclasses import asdict, fields, replace
from decimal import Decimal

from parlor import clock
from parlor.admin.steps import deletion, edit, take_steps
from parlor.canvas.classroom import Roll, moved_up
from parlor.canvas.setup import DEFAULT_GAME, emptied, new_board
from parlor.games import GAMES
from parlor.match import Match, new_seed
from parlor.store.board_format import Board, BoardOptions, Ledger
from parlor.store.boards import BOARDS, LEDGER, StoredBoard, place_of, read_world
from parlor.store.formats import Damaged, UnknownGame, Unreadable
from parlor.store.records import BUSY, Change, Stored, WriteConflict, rewrite
from parlor.store.results import best_of, read_standings, standing_items
from parlor.store.table import ConditionFailed, Item, Table, as_read, key_of

_KEPT = ("pk", "sk", "version", "writes")


def cleared(board: Board) -> Board:
    """As an onlooker's reset leaves it. There is no result, and no analytic."""
    return moved_up(emptied(board, new_seed(), clock.now()), Roll(), clock.now())


def readable(item: Item) -> StoredBoard | None:
    """None for a board that can only be replaced. Raises NewerFormat."""
    with suppress(Damaged, UnknownGame):
        stored = StoredBoard.open(item)
        return stored if stored.ledger else None
    return None


def clear(table: Table, item: Item) -> None:
    if stored := readable(item):
        rewrite(table, BOARDS.format, stored, cleared)
        return
    try:
        _replace(table, item)
    except ConditionFailed:
        raise WriteConflict(BUSY) from None


def reset_standings(table: Table, world: str, deadline: clock.Deadline) -> int:
    """Returns how much is left at the deadline. Calling this again goes on from there."""
    steps = [deletion(key_of(item), "Delete a standing") for item in standing_items(table, world)]
    if left := take_steps(steps, table, deadline):
        return left
    # The boards are read only now, since a click may have copied the top five or ended a game meanwhile.
    items, new = list(read_world(table, world)), [each.record for each in read_standings(table, world).stored]

    def refilled(board: Board) -> Board:
        shown = (each for each in new if board.shows_standings and each.game_id == board.match.game_id)
        return replace(board, leaders=best_of(shown))

    steps = []
    for item in items:
        with suppress(Unreadable):
            steps += edit(StoredBoard.open(item), refilled, "Empty a top five")
    return take_steps(steps, table, deadline)


def replacement(item: Item) -> Board:
    """An empty board, with as much of an unreadable one's setup as can be made out."""
    # The next click finds the key asset by its name, if this id is not one.
    default = new_board({}, place_of(key_of(item))[1], new_seed(), clock.now())
    with suppress(AttributeError, LookupError, TypeError, Unreadable, ValueError):
        stored = json.loads(item["board"])
        game_id, options = stored["match"]["game_id"], stored["match"].get("options")
        if game_id not in GAMES:
            game_id, options = DEFAULT_GAME, {}
        names = ("key_id", "resets", *(each.name for each in fields(BoardOptions)))
        setup = {name: stored[name] for name in names if name in stored}
        setup["match"] = asdict(Match.new(game_id, options, seed=""))
        return cleared(BOARDS.format.codec.load(json.dumps(asdict(default) | setup)))
    return default


def _replace(table: Table, item: Item) -> None:
    """The ledger is kept if it can be. Without one, the next click takes over the assets that it finds."""
    key, ledger = key_of(item), Ledger(built=True)
    with suppress(Damaged):
        ledger = replace(LEDGER.load(item.get("ledger", "")), version=0)
    board = replace(replacement(item), epoch=ledger.epoch)  # A later epoch would wipe the scene.

    before: Item | None = item
    version = item.get("version")
    if not (isinstance(version, Decimal) and version >= 1 and isinstance(item.get("writes"), str)):
        # Without a version, the key counts as free.
        table.set(key, {"version": None}, expect=as_read(item, "pk", "version", "format"))
        before = None
    written = {*_KEPT, *BOARDS.format.attributes(board)}
    removed = [name for name in item if name not in written and not _is_sound_effect(board, name, item)]
    BOARDS.commit(table, key, before, Change(board, dict.fromkeys(removed) | {"ledger": LEDGER.dump(ledger)}))


def _is_sound_effect(board: Board, name: str, item: Item) -> bool:
    """One that can be read is still sent, so that no spreadsheet row is lost."""
    with suppress(Damaged):
        return bool(StoredBoard.of(Stored(board, {name: item[name]})).effects)
    return False
