"""Writes the scenario that leads to a stored board. It holds nothing of the board's people or ids."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any
from urllib.parse import urlencode

from parlor.canvas.policy import CLAIM_SECONDS
from parlor.canvas.render.text import status_line
from parlor.canvas.setup import layout_of, plays_on_canvas, typed_options
from parlor.games import GAMES, SEATS, Held, IllegalMove, Seat, first_seat, other
from parlor.match import Match, Player
from parlor.store.board_format import Board
from parlor_tools.admin.grid import grid_of
from parlor_tools.cli import CommandError

_NAMES = {1: "Ada", 2: "Ben"}
_GAMES_TO_TRY = 20


@dataclass
class _Step:
    seat: Seat
    action: str
    bot: list[str] = field(default_factory=list)
    comment: str = ""

    def __str__(self) -> str:
        bot = f", bot: [{', '.join(self.bot)}]" if self.bot else ""
        comment = f"  # {self.comment.strip()}" if self.comment else ""
        return f"  - {{who: {_NAMES[self.seat]}, {self.action}{bot}}}{comment}"


def as_scenario(board: Board) -> list[str]:
    match = board.match
    if match.rules != GAMES[match.game_id].rules_version:
        raise CommandError("That game began under earlier rules, and a scenario plays by the latest.")
    if not (plays_on_canvas(match) or match.is_over):
        raise CommandError("A scenario would give away that game's secrets. Ask again when it is over.")
    people = [seat for seat in SEATS if (player := match.player(seat)) and not player.bot]
    for seat in people:
        match = match.with_player(seat, Player(_NAMES[seat], _NAMES[seat]))
    guests = [seat for seat, presence in board.presences.items() if not presence.profile_id]
    visitors = [f"{_NAMES[seat]}: {'{guest: true}' if seat in guests else '{}'}" for seat in SEATS]
    rows = grid_of(match).rows
    return [
        f"board: {_query(board, people)}",
        *([] if plays_on_canvas(match) else [f"deal: {json.dumps(match.seed)}"]),
        f"visitors: {{{', '.join(visitors)}, Cleo: {{}}, Dev: {{admin: true}}}}",
        "steps:",
        "  - {who: Dev, click: reset}",
        *map(str, _steps(board, people)),
        "  - expect:",
        f"      text: {json.dumps(status_line(replace(board, match=match)))}",
        *(["      grid:"] if rows else []),
        *(f'        - "{" ".join(row)}"' for row in rows),
    ]


def _query(board: Board, people: list[Seat]) -> str:
    match, options = board.match, typed_options(board)
    if board.most_rematches is not None:  # The replay has fewer games, and must reach the limit as soon.
        earlier = len(_earlier_openers(board, people)) if match.is_full else 0
        options["rematches"] = str(board.most_rematches - board.rematches + earlier)
    return urlencode({key: value for key, value in options.items() if value})


def _steps(board: Board, people: list[Seat]) -> list[_Step]:
    match = board.match
    steps = [_Step(seat, f"click: select-player/{seat}") for seat in people]
    if not match.is_full:
        return steps
    if len(people) == 1:
        steps.append(_Step(people[0], "click: select-player/bot"))
    for opener in _earlier_openers(board, people):
        steps[-1].comment += "A made-up game follows, which only leads to the rematch."
        if plays_on_canvas(match):
            _add_moves(steps, _short_game(match, opener), people)
        else:
            _add_moves(steps, _opening(match, opener, people), people)
            steps.append(_Step(people[0], "drawer: resign"))
        steps.append(_Step(people[0], f"click: select-player/{people[0]}", comment="A rematch. "))
    _add_moves(steps, match, people)
    if (forfeit := match.forfeit) and forfeit.how == "resigned":
        steps.append(_Step(forfeit.loser, "drawer: resign"))
    elif forfeit:
        steps.append(_Step(other(forfeit.loser), f"drawer: claim, after: {CLAIM_SECONDS + 1}"))
    return steps + [_Step(match.turn, f"click: click/{button}") for button in board.held if match.turn]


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


def _opening(like: Match, opener: Seat, people: list[Seat]) -> Match:
    """A game in which both have moved. Given up any sooner, it would not change who opens."""
    match, dice = like.again(like.seed, opener), Random(0)
    while not match.both_have_moved:
        seat = match.turn or min(set(people) - match.movers, default=people[0])
        legal = match.game.legal_moves(match.state, seat)
        move = dice.choice(legal) if legal else match.game.get_bot_move(match.state, seat, "easy")
        if move is None:
            raise CommandError("That game is a rematch, and no game can be made up to come before it.")
        match = match.play(seat, move)
    return match


def _add_moves(steps: list[_Step], match: Match, people: list[Seat]) -> None:
    """A bot's moves are written out, since it chose them by the secret seed."""
    action = "click: click/%s" if plays_on_canvas(match) else "drawer: move, with: {move: %s}"
    for seat, inputs in _inputs(match):
        if seat in people:
            steps += [_Step(seat, action % each) for each in inputs]
        else:
            steps[-1].bot += inputs


def _inputs(match: Match) -> Iterator[tuple[Seat, list[str]]]:
    """Each move as a scenario writes it: its buttons, or else its JSON, which is YAML too."""
    game, state = match.game, replace(match, moves=()).state
    for seat, stored in match.moves:
        move = game.parse_move(stored)
        if plays_on_canvas(match):
            yield seat, [*map(str, _buttons_for(match, state, seat, move))]
        else:
            yield seat, [json.dumps(stored)]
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
