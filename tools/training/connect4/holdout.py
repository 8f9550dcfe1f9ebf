"""Early positions that the bot has never seen, in which the choice of column changes the outcome."""

import random
from itertools import product
from pathlib import Path

from parlor.games.connect4 import book
from parlor.games.connect4.bitboard import STANDARD
from training.connect4 import positions
from training.connect4.samples import Sample

_STYLES = (positions.at_random, positions.plausible, positions.expert)
_PLIES = range(4, 15)
_OF_EACH = 30


def write(path: Path, samples: list[Sample], seed: str = "exam") -> None:
    rng = random.Random(seed)
    seen = {positions.identity(position) for position, _ in samples}
    with path.open("w") as file:
        for style, plies in product(_STYLES, _PLIES):
            wanted = _OF_EACH
            while wanted:
                *_, (columns, position) = positions.game(rng, style, plies)
                if (
                    len(columns) < plies
                    or positions.identity(position) in seen
                    or book.best_columns(position)
                ):
                    continue
                seen.add(positions.identity(position))
                if STANDARD.drops(position.filled) & STANDARD.threats(position.mine):
                    continue  # A win in one tests nothing.
                scores = positions.scores(columns)
                if len({positions.sign(score) for score in scores.values()}) > 1:
                    moves = "".join(str(column + 1) for column in columns)
                    cells = [scores.get(column, "-") for column in range(len(STANDARD.columns))]
                    print(style.__name__, moves, *cells, sep="\t", file=file)
                    wanted -= 1
