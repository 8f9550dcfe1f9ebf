"""The folder in which `parlor dev --data` keeps the table and the simulated world."""

import json
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from parlor import aws
from parlor_tools.cli import CommandError
from parlor_tools.local.cloud import call_dynamodb, take_written_keys
from parlor_tools.local.stack import LocalStack
from parlor_tools.simulator import Asset
from parlor_tools.simulator.playground.demo import Board, Demo

FILE_NAME = "parlor.sqlite"


class _World(BaseModel):
    url: str
    """Of the server that the assets' webhooks and pictures point to."""
    assets: list[Asset]
    boards: dict[str, Board]
    names: dict[str, str]
    owned: dict[str, dict[str, int]] = {}
    """Each profile's badges, by their id in the catalogue."""


class _Saved(BaseModel):
    format: Literal[1, 2] = 2
    items: list[dict[str, Any]] = Field(default=[], exclude=True)
    """Format 1 kept them here. Now each has a row of its own."""
    world: _World | None = None


class DataFolder:
    """An SQLite file: its lock ends with the process, and a kill cannot tear its writes."""

    def __init__(self, path: Path, database: sqlite3.Connection, saved: _Saved) -> None:
        self._path, self._database, self._saved = path, database, saved
        self._saving = threading.Lock()
        self._has_ended = False
        self._unsaved: list[dict[str, Any]] = []

    def restore(self, stack: LocalStack, demo: Demo | None) -> None:
        try:
            stack.restore(self._saved.items)
        except aws.AWS_ERRORS:
            raise _unreadable(self._path) from None
        if self._saved.format == 2:  # Those of format 1 have yet to be given their rows.
            take_written_keys(stack.table_name)
        self._saved.format = 2
        if demo and (world := self._saved.world):
            assets = {each.id: _moved(each, world.url, stack.url, demo.world.key) for each in world.assets}
            demo.world.restore(list(assets.values()))
            demo.simulator.inventory.restore(world.owned)
            demo.boards = {
                scene: replace(board, key=assets.get(board.key.id, board.key))
                for scene, board in world.boards.items()
            }
            for visitor_id, (role, name) in enumerate(world.names.items(), 1):
                demo.enter(role, name, visitor_id)

    def save(self, stack: LocalStack, demo: Demo | None, *, is_last: bool = False) -> None:
        """After the last, a request that is still running cannot save a table that is being emptied."""
        with self._saving:
            if self._has_ended:
                return
            self._has_ended = is_last
            # The table first: a canvas that is ahead of its ledger is what a killed click leaves.
            self._unsaved += take_written_keys(stack.table_name)
            items = {
                json.dumps(key): call_dynamodb("GetItem", {"TableName": stack.table_name, "Key": key}).get(
                    "Item"
                )
                for key in self._unsaved
            }
            if demo:
                with demo.world.lock:
                    self._saved.world = _World(
                        url=stack.url,
                        assets=[replace(asset) for asset in demo.world.assets],
                        boards=demo.boards,
                        names={role: person.name for role, person in demo.people.items()},
                        owned=demo.simulator.inventory.owned,
                    )
            try:
                self._write(items)
                self._unsaved.clear()
            except sqlite3.Error as error:
                print(f"parlor: The last change is not kept in {self._path}: {error}.", file=sys.stderr)

    def _write(self, items: dict[str, Any]) -> None:
        with self._database as database:
            database.execute("REPLACE INTO saved VALUES (1, ?)", [self._saved.model_dump_json()])
            for key, item in items.items():
                if item:
                    database.execute("REPLACE INTO items VALUES (?, ?)", [key, json.dumps(item)])
                else:
                    database.execute("DELETE FROM items WHERE key = ?", [key])


@contextmanager
def open_data(folder: Path) -> Iterator[DataFolder]:
    path = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(path, timeout=0, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        reason = "it is not a folder" if folder.is_file() else getattr(error, "strerror", error)
        raise CommandError(f"Cannot keep games in {folder}: {reason}. Give --data another.") from None
    with closing(database):
        yield DataFolder(path, database, _lock_and_read(database, path))


def _lock_and_read(database: sqlite3.Connection, path: Path) -> _Saved:
    try:
        database.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE;"
            " CREATE TABLE IF NOT EXISTS saved (id INTEGER PRIMARY KEY, json TEXT); COMMIT;"
        )
        row = database.execute("SELECT json FROM saved").fetchone()
        saved = _Saved.model_validate_json(row[0]) if row else _Saved()
        database.execute("CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, json TEXT)")
        saved.items += [json.loads(text) for (text,) in database.execute("SELECT json FROM items")]
        return saved
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CommandError(
                f"{path.parent} is in use by another `parlor dev`. Stop that, or give --data another folder."
            ) from None
        raise CommandError(f"Cannot keep games in {path.parent}: {error}. Give --data another.") from None
    except (sqlite3.Error, TypeError, ValueError):
        raise _unreadable(path) from None


def _unreadable(path: Path) -> CommandError:
    return CommandError(
        f"{path} is damaged, or from a later release, and is left as it is. Move it away to start afresh."
    )


def _moved(asset: Asset, old_url: str, new_url: str, key: str) -> Asset:
    """The port, the address and the app's key can all differ from the last run's."""
    return replace(
        asset,
        public_key=asset.public_key and key,
        top=asset.top.replace(old_url, new_url),
        bottom=asset.bottom.replace(old_url, new_url),
        link=asset.link.replace(old_url, new_url),
        hooks=tuple(replace(hook, url=hook.url.replace(old_url, new_url)) for hook in asset.hooks),
    )
