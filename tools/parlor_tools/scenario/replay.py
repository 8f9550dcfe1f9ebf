"""Writes the scenario that leads to a stored board. It holds nothing of the board's people, ids or seed."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any
from urllib.parse import urlencode

from parlor.canvas.render.text import status_line
from parlor.canvas.setup import layout_of
from parlor.games import GAMES, SEATS, Held, IllegalMove, Seat, first_seat, other
from parlor.games.options import FIRST_SEAT
from parlor.match import Match, Player
from parlor.store.board_format import Board
from parlor_tools.admin.grid import grid_of
from parlor_tools.cli import CommandError

_NAMES = {1: "Ada", 2: "Ben"}
_GAMES_TO_TRY = 20


@dataclass
class _Click:
    seat: Seat
    route: str
    bot: list[int] = field(default_factory=list)
    comment: str = ""

    def __str__(self) -> str:
        bot = f", bot: {self.bot}" if self.bot else ""
        comment = f"  # {self.comment.strip()}" if self.comment else ""
        return f"  - {{who: {_NAMES[self.seat]}, click: {self.route}{bot}}}{comment}"


def as_scenario(board: Board) -> list[str]:
    match = board.match
    if match.rules != GAMES[match.game_id].rules_version:
        raise CommandError("That game began under earlier rules, and a scenario plays by the latest.")
    people = [seat for seat in SEATS if (player := match.player(seat)) and not player.bot]
    for seat in people:
        match = match.with_player(seat, Player(_NAMES[seat], _NAMES[seat]))
    guests = [seat for seat, presence in board.presences.items() if not presence.profile_id]
    visitors = [f"{_NAMES[seat]}: {'{guest: true}' if seat in guests else '{}'}" for seat in SEATS]
    return [
        f"board: {_query(board, people)}",
        f"visitors: {{{', '.join(visitors)}, Cleo: {{}}, Dev: {{admin: true}}}}",
        "steps:",
        "  - {who: Dev, click: reset}",
        *map(str, _clicks(board, people)),
        "  - expect:",
        f"      text: {json.dumps(status_line(replace(board, match=match)))}",
        "      grid:",
        *(f'        - "{" ".join(row)}"' for row in grid_of(match).rows),
    ]


def _query(board: Board, people: list[Seat]) -> str:
    match = board.match
    options = {key: value for key, value in match.options.items() if key != FIRST_SEAT.key}
    options |= {"bot": board.bot or "off", "text": board.text}
    options |= {"standings": "on"} if board.shows_standings else {}
    options |= {"badges": "on"} if board.grants_badges else {}
    options |= {"rebuild": "board"} if board.rebuild == "board" else {}
    if board.most_rematches is not None:  # The replay has fewer games, and must reach the limit as soon.
        earlier = len(_earlier_openers(board, people)) if match.is_full else 0
        options["rematches"] = str(board.most_rematches - board.rematches + earlier)
    return urlencode({"game": match.game_id, **options})


def _clicks(board: Board, people: list[Seat]) -> list[_Click]:
    match = board.match
    clicks = [_Click(seat, f"select-player/{seat}") for seat in people]
    if not match.is_full:
        return clicks
    if len(people) == 1:
        clicks.append(_Click(people[0], "select-player/bot"))
    for opener in _earlier_openers(board, people):
        clicks[-1].comment += "A made-up game follows, which only leads to the rematch."
        _add_moves(clicks, _short_game(match, opener), people)
        clicks.append(_Click(people[0], f"select-player/{people[0]}", comment="A rematch. "))
    _add_moves(clicks, match, people)
    return clicks + [_Click(match.turn, f"click/{button}") for button in board.held if match.turn]


def _earlier_openers(board: Board, people: list[Seat]) -> list[Seat]:
    """Who opens the games that must come first. Only the last game is stored, and each rematch swaps."""
    match, either_may_open = board.match, layout_of(board.match).either_may_open
    opener, may_open_first = first_seat(match.options), people if either_may_open else [1]
    shows_rematch = match.is_rematch and either_may_open and not match.moves
    if opener in may_open_first and not shows_rematch:
        return []
    return [other(opener)] if other(opener) in may_open_first else [opener, other(opener)]


def _short_game(like: Match, opener: Seat) -> Match:
    def played(dice: Random) -> Match:
        match = Match.new(like.game_id, like.options, seed="").opened_by(opener)
        while seat := match.game.current_seat(match.state):
            match = match.play(seat, dice.choice(match.game.legal_moves(match.state, seat)))
        return match

    return min((played(Random(n)) for n in range(_GAMES_TO_TRY)), key=lambda match: len(match.moves))


def _add_moves(clicks: list[_Click], match: Match, people: list[Seat]) -> None:
    """A bot's moves are written out, since it chose them by the secret seed."""
    for seat, buttons in _presses(match):
        if seat in people:
            clicks += [_Click(seat, f"click/{button}") for button in buttons]
        else:
            clicks[-1].bot += buttons


def _presses(match: Match) -> Iterator[tuple[Seat, list[int]]]:
    game, state = match.game, replace(match, moves=()).state
    for seat, stored in match.moves:
        move = game.parse_move(stored)
        yield seat, _buttons_for(match, state, seat, move)
        state = game.apply_move(state, move, seat)


def _buttons_for(match: Match, state: Any, seat: Seat, move: object) -> list[int]:
    """The fewest presses that make a move, found by trying them: a layout only reads presses."""
    layout, seen = layout_of(match), {Held()}
    paths: deque[tuple[Held, list[int]]] = deque([(Held(), [])])
    while paths:
        held, path = paths.popleft()
        for button in range(layout.buttons):
            try:
                pressed = layout.press(state, seat, button, held)
            except IllegalMove:
                continue
            if pressed == move:
                return [*path, button]
            if isinstance(pressed, Held) and pressed not in seen:
                seen.add(pressed)
                paths.append((pressed, [*path, button]))
    raise CommandError("That game holds a move that no clicks make.")
