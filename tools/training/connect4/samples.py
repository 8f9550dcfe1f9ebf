"""The training set: quiet positions from games of our own, each with its true outcome."""

import random
from collections.abc import Iterator

from parlor.games.connect4.bitboard import STANDARD, Position
from training.connect4 import positions

Sample = tuple[Position, int]

GAMES = 90_000
_STYLES = (positions.careful, positions.plausible, positions.plausible, positions.expert)
_PLIES = range(8, 37)
# Just past the solver's own book a label is slow to get, so only this share of those positions has one.
_SHARE = {13: 0.08, 14: 0.08, 15: 0.18, 16: 0.18, 17: 0.45, 18: 0.45}


def generate() -> Iterator[Sample]:
    rng, seen = random.Random("samples"), set()
    for number in range(GAMES):
        played = list(positions.game(rng, _STYLES[number % len(_STYLES)], _PLIES[-1]))
        for columns, position in reversed(played):  # The solver reuses what it found further on.
            if len(columns) not in _PLIES or rng.random() > _SHARE.get(len(columns), 1):
                continue
            if _is_quiet(position) and (identity := positions.identity(position)) not in seen:
                seen.add(identity)
                yield position, positions.outcome(columns)


def _is_quiet(position: Position) -> bool:
    """The search plays on through wins and forced blocks, so it never asks for their worth."""
    threats = STANDARD.threats(position.mine) | STANDARD.threats(position.theirs)
    return not threats & STANDARD.drops(position.filled)
