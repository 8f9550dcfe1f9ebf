"""The steps that take one player's name and ids out of every item that holds them."""

import json
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import Any

from parlor.admin.clearing import cleared
from parlor.admin.references import (
    Contents,
    PlayerReference,
    as_reference,
    is_called,
    plain,
    references_to,
    standing_reference,
)
from parlor.admin.steps import Step, deletion, edit, take_steps
from parlor.clock import Deadline
from parlor.errors import Conflict
from parlor.games import SEATS
from parlor.match import Player
from parlor.store.board_format import Analytics, Badges, Board, Effect, OpenDrawer, Particle, SheetRow, Toast
from parlor.store.boards import BoardStore, LeaseLost, StoredBoard, place_of
from parlor.store.booth import Queue, Waiter, ticket_key
from parlor.store.grants import grants_key
from parlor.store.records import Stored
from parlor.store.results import Entrant, Result, Standing
from parlor.store.rooms import Room
from parlor.store.table import Item, Table

FORMER_PLAYER = "Former player"

_ROUNDS = 4
_NEVER = Deadline(inf)
_ROW_IDENTITY, _ROW_NAME = 2, 3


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
        is_same_browser = reference.world is None and reference.who in self._browsers
        return is_same_browser or is_called(reference, self.name)

    def steps(self, contents: Contents) -> list[Step]:
        return [step for stage in self._stages(contents) for step in stage]

    def forget(
        self,
        table: Table,
        contents: Contents,
        deadline: Deadline = _NEVER,
        draw: Callable[[], int] = lambda: 0,
    ) -> int:
        """Returns how much is left at the deadline. Calling this again goes on from there.

        `draw` shows the changed boards on the canvas, and returns how many it had no time for. Results wait
        for it, since a player who is in none has left the report, and so cannot be asked for again.
        """
        for _ in range(_ROUNDS):
            before_drawing, results = self._stages(contents)
            if left := take_steps(before_drawing, table, deadline) or draw():
                return left + len(results)
            if left := take_steps(results, table, deadline):
                return left
            if not (before_drawing or results):
                return 0
            # A game that ended meanwhile has stored the name anew.
            contents = Contents.read(table, contents.world)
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

    @property
    def _browsers(self) -> set[str]:
        return {each.who for each in self.references if each.world is None and each.who}

    def _stages(self, contents: Contents) -> tuple[list[Step], list[Step]]:
        """The steps for all but results, and those for results.

        Seats come first, so that the player ends no more games while the rest is done. The newest result
        comes last, since it keeps them in the report when older ones have expired.
        """
        everyone = set(contents.references())
        for _ in range(2):  # A name leads to a browser, and a browser to its other names.
            self.references |= set(filter(self.is_, everyone))
        results = [each for each in contents.records if isinstance(each.record, Result)]
        results.sort(key=lambda each: each.item.get("expires_at", inf))
        others = [each for each in contents.records if not isinstance(each.record, Result)]
        others.sort(key=lambda each: isinstance(each.record, Standing))
        first, last = (
            [step for each in stage for step in self._steps_for(each)] for stage in (others, results)
        )
        own = [
            *map(ticket_key, self._browser_ids),
            *([grants_key(self.profile_id)] if self.profile_id else []),
        ]
        what = "Delete a booth ticket or a note of badges"
        return first, last + [deletion(key, what) for key in own if key in contents.keys]

    def _is_player(self, player: Player | None, world: str | None = None) -> bool:
        return any(map(self.is_, references_to([player], world)))

    def _steps_for(self, stored: Stored[Any]) -> Iterator[Step]:
        match stored.record:
            case Board() if isinstance(stored, StoredBoard):
                yield from self._board_steps(stored)
            case Room():
                yield from edit(stored, self._room_without, f'Rename a seat in the browser "{FORMER_PLAYER}"')
            case Queue():
                yield from edit(stored, self._queue_without, "Leave the booth's queue")
            case Result():
                yield from edit(
                    stored, self._result_without, f'Rename the player in a result "{FORMER_PLAYER}"'
                )
            case Standing(world, game_id) as standing:
                if self.is_(standing_reference(standing, stored.key)):
                    yield deletion(stored.key, f"Delete a standing at {game_id} in {world or 'the booth'}")

    def _board_steps(self, stored: StoredBoard) -> Iterator[Step]:
        board, (world, scene_id) = stored.board, place_of(stored.key)
        name = f"{world}/{scene_id}"
        seats = [seat for seat in SEATS if self._is_player(board.match.player(seat), world)]
        presences = [board.presences[seat] for seat in seats if seat in board.presences]
        self.identity_ids |= {each.identity_id for each in presences} - {""}
        waiting = [each for each in board.line if self._is_player(each.player, world)]
        visitor_ids = {each.visitor_id for each in presences} | {each.visitor_id for each in waiting}
        if unsent := [n for n, effect in stored.effects.items() if self._is_in(effect, stored, visitor_ids)]:
            yield Step(f"Drop what {name} has yet to send about them", partial(_drop_effects, stored, unsent))
        what = f"Leave the {'line' if waiting else 'top five'} on {name}"
        what = f"Clear the board {name}, where they sit" if seats else what
        yield from edit(stored, partial(self._board_without, world), what)

    def _is_in(self, effect: Effect, stored: StoredBoard, visitor_ids: set[int]) -> bool:
        world = place_of(stored.key)[0]
        names = {plain(each.name) for each in self.references if each.world == world} | {plain(self.name)}
        names.discard("")
        match effect:
            case Analytics(entries):
                keys = {self.profile_id, *map(str, visitor_ids)} - {""}
                # A tie's key is both players' ids, with a dash between.
                return any(f"-{key}-" in f"-{each.unique_key}-" for each in entries for key in keys)
            case Particle(visitor_id=visitor_id) | OpenDrawer(visitor_id):
                return visitor_id in visitor_ids
            case Toast(visitor_id, title, text):
                return visitor_id in visitor_ids or any(_mentions(f"{title} {text}", name) for name in names)
            case Badges(profile_id=profile_id):
                return profile_id == self.profile_id
            case SheetRow(cells):
                others = {each.identity_id for each in stored.board.presences.values()} - {""}
                is_named = plain(cells[_ROW_NAME]) in names and cells[_ROW_IDENTITY] not in others
                return is_named or cells[_ROW_IDENTITY] in self.identity_ids
        return False

    def _board_without(self, world: str, board: Board) -> Board:
        leaders = tuple(each for each in board.leaders if not self.is_(as_reference(each, world)))
        is_seated = any(self._is_player(each, world) for each in board.match.players)
        line = tuple(each for each in board.line if not self._is_player(each.player, world))
        board = replace(board, leaders=leaders, line=line)
        return cleared(board) if is_seated else board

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


def _mentions(sentence: str, name: str) -> bool:
    """As whole words, or cut short as a long name is."""
    forms = (name, *(f"{name[:length]}…" for length in range(1, len(name))))
    return any(re.search(rf"(?<!\w){re.escape(plain(form))}(?!\w)", plain(sentence)) for form in forms)


def _former_player() -> Player:
    return Player(secrets.token_hex(8), FORMER_PLAYER)


def _drop_effects(stored: StoredBoard, attributes: list[str], table: Table) -> None:
    with suppress(LeaseLost):  # A click has upgraded the item. The next round finds the effects again.
        BoardStore(table, *place_of(stored.key)).remove(attributes, stored.item["format"])
