"""The steps that take one player's name and ids out of every item that holds them."""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from parlor.admin.clearing import cleared
from parlor.admin.references import (
    Contents,
    PlayerReference,
    as_reference,
    format_of,
    is_called,
    plain,
    references_to,
)
from parlor.errors import Conflict
from parlor.games import SEATS
from parlor.match import Player
from parlor.store.board_format import Analytics, Badges, Board, Effect, Particle, SheetRow, Toast
from parlor.store.boards import BoardStore, LeaseLost, StoredBoard, place_of
from parlor.store.booth import Queue, Waiter, ticket_key
from parlor.store.grants import grants_key
from parlor.store.records import Stored, rewrite
from parlor.store.results import Entrant, Result, Standing, digest
from parlor.store.rooms import Room
from parlor.store.table import Item, Key, Table

FORMER_PLAYER = "Former player"

_ROUNDS = 4
_ROW_IDENTITY, _ROW_NAME = 2, 3


class Step(NamedTuple):
    description: str
    take: Callable[[Table], None]


@dataclass
class Subject:
    """Who is to be forgotten: a profile, whoever has this name and no profile, or both."""

    profile_id: str = ""
    name: str = ""
    references: set[PlayerReference] = field(default_factory=set)
    """Kept from one reading of the table to the next, since a step removes what led to the others."""
    identity_ids: set[str] = field(default_factory=set)

    def is_(self, reference: PlayerReference) -> bool:
        if reference.profile_id:
            return reference.profile_id == self.profile_id
        # A guest's id passes to strangers. A browser's does not, so it counts under any name.
        is_same_browser = reference.world is None and reference.player_id in self._browser_ids
        return is_same_browser or is_called(reference, self.name)

    def steps(self, contents: Contents) -> list[Step]:
        """Seats come first, so that the player ends no more games while the rest is done."""
        self.references |= set(filter(self.is_, contents.references()))
        ordered = sorted(contents.records, key=lambda each: isinstance(each.record, Result | Standing))
        steps = [step for stored in ordered for step in self._steps_for(stored)]
        own = [
            *map(ticket_key, self._browser_ids),
            *([grants_key(self.profile_id)] if self.profile_id else []),
        ]
        return steps + [
            _deletion(key, "Delete a booth ticket or a note of badges") for key in own if key in contents.keys
        ]

    def forget(self, table: Table, contents: Contents) -> Contents:
        """Read the table again until it is clean, since a game that ends meanwhile stores the name anew."""
        for _ in range(_ROUNDS):
            if not (steps := self.steps(contents)):
                return contents
            for step in steps:
                step.take(table)
            contents = Contents.of(table.scan())
        raise Conflict("They are still playing, which stores their name again. Run this once they have left.")

    def may_be_in(self, unreadable: Item) -> bool:
        words = {self.profile_id, self.name, *self._browser_ids, *(each.name for each in self.references)} - {
            ""
        }
        text = plain(" ".join(map(str, unreadable.values())))
        return any(plain(form) in text for word in words for form in (word, json.dumps(word)[1:-1]))

    @property
    def _browser_ids(self) -> set[str]:
        return {each.player_id for each in self.references if each.world is None and each.player_id}

    def _is_player(self, player: Player | None, world: str | None = None) -> bool:
        return any(map(self.is_, references_to([player], world)))

    def _steps_for(self, stored: Stored[Any]) -> Iterator[Step]:
        match stored.record:
            case Board() if isinstance(stored, StoredBoard):
                yield from self._board_steps(stored)
            case Room():
                yield from _edit(
                    stored, self._room_without, f'Rename a seat in the browser "{FORMER_PLAYER}"'
                )
            case Queue():
                yield from _edit(stored, self._queue_without, "Leave the booth's queue")
            case Result():
                yield from _edit(
                    stored, self._result_without, f'Rename the player in a result "{FORMER_PLAYER}"'
                )
            case Standing(world, game_id) as standing:
                is_their_key = stored.key.sk.endswith(tuple(map(digest, self._browser_ids)))
                if is_their_key or self.is_(as_reference(standing, world)):
                    yield _deletion(stored.key, f"Delete a standing at {game_id} in {world or 'the booth'}")

    def _board_steps(self, stored: StoredBoard) -> Iterator[Step]:
        board, (world, scene_id) = stored.board, place_of(stored.key)
        name = f"{world}/{scene_id}"
        seats = [seat for seat in SEATS if self._is_player(board.match.player(seat), world)]
        presences = [board.presences[seat] for seat in seats if seat in board.presences]
        self.identity_ids |= {each.identity_id for each in presences} - {""}
        visitor_ids = {each.visitor_id for each in presences}
        if unsent := [n for n, effect in stored.effects.items() if self._is_in(effect, world, visitor_ids)]:
            yield Step(f"Drop what {name} has yet to send about them", partial(_drop_effects, stored, unsent))
        what = f"Clear the board {name}, where they sit" if seats else f"Leave the top five on {name}"
        yield from _edit(stored, partial(self._board_without, world), what)

    def _is_in(self, effect: Effect, world: str, visitor_ids: set[int]) -> bool:
        match effect:
            case Analytics(entries):
                keys = {self.profile_id, *map(str, visitor_ids)} - {""}
                # A tie's key is both players' ids, with a dash between.
                return any(f"-{key}-" in f"-{each.unique_key}-" for each in entries for key in keys)
            case Particle(visitor_id=visitor_id) | Toast(visitor_id=visitor_id):
                return visitor_id in visitor_ids
            case Badges(profile_id=profile_id):
                return profile_id == self.profile_id
            case SheetRow(cells):
                names = {self.name, *(each.name for each in self.references if each.world == world)} - {""}
                return cells[_ROW_IDENTITY] in self.identity_ids or plain(cells[_ROW_NAME]) in map(
                    plain, names
                )
        return False

    def _board_without(self, world: str, board: Board) -> Board:
        leaders = tuple(each for each in board.leaders if not self.is_(as_reference(each, world)))
        is_seated = any(self._is_player(each, world) for each in board.match.players)
        return replace(cleared(board) if is_seated else board, leaders=leaders)

    def _room_without(self, room: Room) -> Room:
        """The opponent keeps the game and the series, and is told that the player has left."""
        match = room.match
        for seat in SEATS:
            if self._is_player(match.player(seat)):
                match = match.with_player(seat, _former_player()).with_left(seat)
        return replace(room, match=match)

    def _queue_without(self, queue: Queue) -> Queue:
        def without(waiter: Waiter) -> Waiter:
            return replace(waiter, player=_former_player()) if self._is_player(waiter.player) else waiter

        return replace(
            queue,
            waiting={game: each for game, each in queue.waiting.items() if not self._is_player(each.player)},
            unsettled=tuple(
                replace(each, waiters=(without(each.waiters[0]), without(each.waiters[1])))
                for each in queue.unsettled
            ),
        )

    def _result_without(self, result: Result) -> Result:
        players = (
            Entrant(FORMER_PLAYER)
            if not each.bot and self.is_(as_reference(each, result.place.world))
            else each
            for each in result.players
        )
        return replace(result, players=tuple(players))


def _former_player() -> Player:
    return Player(secrets.token_hex(8), FORMER_PLAYER)


def _edit(stored: Stored[Any], edit: Callable[[Any], Any], description: str) -> Iterator[Step]:
    if (kind := format_of(stored.key)) and edit(stored.record) != stored.record:
        yield Step(description, lambda table: rewrite(table, kind, stored, edit))


def _deletion(key: Key, description: str) -> Step:
    return Step(description, lambda table: table.delete(key))


def _drop_effects(stored: StoredBoard, attributes: list[str], table: Table) -> None:
    with suppress(LeaseLost):  # A click has upgraded the item. The next round finds the effects again.
        BoardStore(table, *place_of(stored.key)).remove(attributes, stored.item["format"])
