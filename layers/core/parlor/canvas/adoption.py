"""Taking over a board that stands on the canvas and not in the table: the Node app's, or a saved scene's."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain, zip_longest
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from parlor import clock
from parlor.canvas.errors import NeedsReset
from parlor.canvas.render.snapshot import Snapshot
from parlor.canvas.requests import Caller
from parlor.canvas.setup import layout_of, new_board
from parlor.errors import Conflict
from parlor.games import GAMES, SEATS, Held, Part, Seat, Sprite, other
from parlor.games.options import variants
from parlor.match import Match, new_seed
from parlor.match.commands import Move, Sit, apply
from parlor.store.board_format import Board, Presence
from parlor.topia.client import Topia
from parlor.topia.errors import Rejected
from parlor.topia.models import Asset, Text

_ROWS, _COLUMNS = 6, 7
_NODE_FIELDS = ("columns", "player1", "player2")


def find_board(
    topia: Topia, snapshot: Snapshot, key: Asset, clicked_id: str, *, is_reset: bool
) -> Board | None:
    """The board that stands around this key asset already, if any."""
    data = (snapshot.fetch(topia, key.id) or key).data_object
    if isinstance(data, dict) and any(field in data for field in _NODE_FIELDS):
        empty = new_board({}, key.id, new_seed(), clock.now())
        try:
            return _read_node_game(data, empty)
        except (ValueError, Conflict):
            if not is_reset:
                raise NeedsReset from None
            return empty
    clicked = snapshot.assets.get(clicked_id)
    if clicked and snapshot.may_be_ours(clicked):
        options = options_in_webhook(topia, key.id)
        options = _options_by_its_looks(topia, snapshot) if options is None else options
        return new_board(options, key.id, new_seed(), clock.now())
    return None


def options_in_webhook(topia: Topia, key_id: str) -> dict[str, str] | None:
    """The query of the key asset's URL. None if Topia will not say."""
    with suppress(Rejected):
        for webhook in topia.click_webhooks():
            if webhook.asset_id == key_id and (url := urlsplit(webhook.url)).path.endswith("/reset"):
                return dict(parse_qsl(url.query, keep_blank_values=True))
    return None


def _options_by_its_looks(topia: Topia, snapshot: Snapshot) -> dict[str, str]:
    """The likeliest, by the board's picture and its count of buttons. What does not show is default."""
    counts = Counter(asset.unique_name for asset in snapshot.assets.values())
    board_ids = [asset.id for asset in snapshot.assets.values() if asset.unique_name == Part.BOARD]
    shown = snapshot.fetch(topia, board_ids[0]) if board_ids else None
    picture = (shown.top or shown.bottom or "").rpartition("/")[2] if shown else ""

    def likeness(options: dict[str, str]) -> tuple[bool, int]:
        match = Match.new(options["game"], options, seed="")
        layout = layout_of(match)
        sprites = [thing for thing in layout.draw(match.state, Held()) if isinstance(thing, Sprite)]
        return any(each.picture == picture for each in sprites), -abs(layout.buttons - counts[Part.BUTTON])

    extras = {
        "bot": "" if counts[Part.BOT_BUTTON] else "off",
        "standings": "on" if counts[Part.STANDINGS] else "",
    }
    candidates = ({"game": game.id, **each, **extras} for game in GAMES.values() for each in variants(game))
    return max(candidates, key=likeness)


class _Data(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class _Player(_Data):
    claimed_spaces: list[int] | None = None
    profile_id: Text = ""
    username: Text = ""
    visitor_id: int | None = None


class _Game(_Data):
    columns: dict[int, list[int]]
    player1: _Player
    player2: _Player
    last_player_turn: int | None = None
    last_interaction: datetime | None = None
    is_game_over: bool | None = False

    def player(self, seat: Seat) -> _Player:
        return self.player1 if seat == 1 else self.player2

    def spaces(self, seat: Seat) -> list[int]:
        return self.player(seat).claimed_spaces or []


def _read_node_game(data: object, empty: Board) -> Board:
    """Play the Node app's game onto an empty classic board. Raises if no game could lead there."""
    game = _Game.model_validate(data)
    board = _seat_players(game, replace(empty, clicked_at=_clicked_at(game)))
    return replace(board, match=_replay(game, board.match, board.clicked_at))


def _seat_players(game: _Game, board: Board) -> Board:
    for seat in SEATS:
        player = game.player(seat)
        if player.visitor_id is not None:
            presence = Presence(player.visitor_id, player.profile_id, identity_id="")
            match, _ = apply(
                board.match, Sit(seat), Caller(player.username, presence).player, board.clicked_at
            )
            board = replace(board, match=match, presences={**board.presences, seat: presence})
    return board


def _replay(game: _Game, match: Match, when: float) -> Match:
    opener = _opener(game)
    match = match.opened_by(opener)
    turns = [[(seat, space) for space in game.spaces(seat)] for seat in (opener, other(opener))]
    stacks: dict[int, list[int | None]] = {}
    for seat, space in filter(None, chain.from_iterable(zip_longest(*turns))):
        column, height = divmod(space, _ROWS)
        stack = stacks.setdefault(column, [])
        _require(height == len(stack))
        stack.append(game.player(seat).visitor_id)
        if not (mover := match.player(seat)):
            raise NeedsReset
        match, _ = apply(match, Move({"column": column}), mover, when)
    _require(stacks == {column: stack for column, stack in game.columns.items() if stack})
    # The Node app calls the 41st piece a draw. Such a game goes on to its last move.
    _require(match.is_over or not game.is_game_over or len(match.moves) == _ROWS * _COLUMNS - 1)
    return match


def _opener(game: _Game) -> Seat:
    lead = len(game.spaces(1)) - len(game.spaces(2))
    if lead or not game.spaces(1):
        return 2 if lead < 0 else 1
    _require(game.last_player_turn in (game.player1.visitor_id, game.player2.visitor_id))
    return 2 if game.last_player_turn == game.player1.visitor_id else 1


def _clicked_at(game: _Game) -> int:
    when = game.last_interaction
    return int(when.replace(tzinfo=when.tzinfo or UTC).timestamp()) if when else 0


def _require(condition: bool) -> None:
    if not condition:
        raise NeedsReset
