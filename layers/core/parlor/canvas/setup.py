"""Which game a board plays, as the admin wrote it in the key asset's webhook URL."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from parlor.canvas.errors import BadSetup
from parlor.games import GAMES, Game, Layout, Option, normalize_options
from parlor.games.drawer_layout import DrawerLayout
from parlor.games.options import FIRST_SEAT
from parlor.match import Match
from parlor.store.board_format import Board, BoardOptions
from parlor.store.results import digest

DEFAULT_GAME = "connect-4"
BOARD_OPTIONS: tuple[Option, ...] = tuple(each.metadata["option"] for each in fields(BoardOptions))
"""Those that every game has. One without choices takes a number."""
CLASSROOM_DEFAULTS = {"standings": "on", "badges": "on", "rebuild": "board"}


def new_board(typed: Mapping[str, str], key_id: str, seed: str, now: float) -> Board:
    """An empty board with these options. Raises BadSetup, which lists the choices, for anything mistyped."""
    given = {key.strip().casefold(): value.strip() for key, value in typed.items()}
    given.pop(FIRST_SEAT.key, None)
    game = _find_game(given.pop("game", "") or DEFAULT_GAME)
    declared = {option.key: option for option in (*game.options, *BOARD_OPTIONS)}
    for key, value in given.items():
        if not (option := declared.get(key)):
            raise _mistyped(f"{game.name} has no option", key, ["game", *declared])
        if value and not (option.match(value) if option.choices else re.fullmatch("[0-9]{1,3}", value)):
            raise _mistyped(f"{game.name} has no {key}", value, option.choices or ["0 to 999"])
    if declared["classroom"].match(given.get("classroom")) == "on":
        given = CLASSROOM_DEFAULTS | {key: value for key, value in given.items() if value}
    chosen: dict[str, Any] = {
        field.name: field.metadata["choices"][option.match(word)] if option.choices else int(word)
        for field, option in zip(fields(BoardOptions), BOARD_OPTIONS, strict=True)
        if (word := given.get(option.key))
    }
    board = Board(key_id, int(now), match=Match.new(game.id, given, seed), **chosen)
    if not (board.has_menu or plays_on_canvas(board.match)):
        raise BadSetup(f"This game of {game.name} is played in the menu, so it cannot have menu=off.")
    if board.is_classroom and not board.has_menu:
        raise BadSetup("With classroom=on, players give up in the menu, so it cannot have menu=off.")
    return board if game.has_bot else replace(board, bot=None)


def emptied(board: Board, seed: str, now: float, like: Board | None = None) -> Board:
    """The board as a reset leaves it, with its own game, options and key asset or else with another's."""
    like = like or board
    match = Match.new(like.match.game_id, like.match.options, seed)
    kept: dict[str, Any] = {"resets": board.resets + 1, "epoch": board.epoch, "leaders": board.leaders}
    kept |= {"line": board.line if like.is_classroom else (), "overridden_url": like.overridden_url}
    return Board(like.key_id, int(now), match=match, round=board.round + 1, **options_of(like), **kept)


def options_of(board: Board) -> dict[str, Any]:
    return {each.name: getattr(board, each.name) for each in fields(BoardOptions)}


def typed_options(board: Board) -> dict[str, str]:
    """Every option, as a URL would give it."""
    typed = {"game": board.match.game_id, **board.match.options}
    typed.pop(FIRST_SEAT.key, None)
    for each in fields(BoardOptions):
        value, words = getattr(board, each.name), {v: word for word, v in each.metadata["choices"].items()}
        typed[each.metadata["option"].key] = words[value] if words else "" if value is None else str(value)
    return typed


def is_set_up_alike(board: Board, other: Board) -> bool:
    return typed_options(board) == typed_options(other)


def url_digest(typed: Mapping[str, str]) -> str:
    """The same whatever the order, case and punctuation, which Topia's list of webhooks may not keep."""
    return digest(
        "".join(filter(str.isalnum, "".join(sorted(map(str.casefold, map("=".join, typed.items()))))))
    )


def layout_of(match: Match) -> Layout[Any, Any]:
    return match.game.layout(normalize_options(match.game, match.options)) or DrawerLayout(match.game)


def plays_on_canvas(match: Match) -> bool:
    """If not, its moves are made only in the drawer, and may be secret."""
    return not isinstance(layout_of(match), DrawerLayout)


def either_may_open(board: Board) -> bool:
    """Whether the game is still to be opened by whichever player clicks first."""
    return layout_of(board.match).either_may_open and not board.match.moves and not board.match.is_rematch


def _find_game(typed: str) -> Game[Any, Any]:
    game_id = Option("game", "Game", tuple(GAMES)).match(typed)
    if game_id is None:
        raise _mistyped("There is no game", typed, GAMES)
    return GAMES[game_id]


def _mistyped(complaint: str, typed: str, choices: Iterable[str]) -> BadSetup:
    shown = "".join(filter(str.isprintable, typed.strip()[:40]))
    return BadSetup(f'{complaint} "{shown}". Choose from: {", ".join(choices)}.')
