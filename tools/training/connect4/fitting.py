"""Fitting the evaluation's weights to the training set, by gradient descent on the log loss."""

import math
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]

from parlor.games.bits import each
from parlor.games.connect4.bitboard import STANDARD, Position
from parlor.games.connect4.evaluation import FINENESS, LANE_ZERO, UNITS, WEIGHTS
from training.connect4.samples import Sample

EPOCHS = 30
_BATCH = 1024
_LEARNING_RATE = 0.006
_DECAY = 0.02
_BITS = [cell.bit_length() - 1 for cell in each(STANDARD.cells)]
# Which input each one becomes in a mirror. The first is always on.
_MIRRORED = [0, *(1 + np.arange(4 * len(_BITS)).reshape(4, -1, STANDARD.rows)[:, ::-1].ravel())]
_SIGNS = np.repeat([1, -1], UNITS // 2).astype(np.float32)


def fit(samples: list[Sample]) -> None:
    inputs, targets = _encode(samples)
    rng = np.random.default_rng(0)
    weights = rng.normal(0, 0.05, (inputs.shape[1], UNITS)).astype(np.float32)
    mean, variance = np.zeros_like(weights), np.ones_like(weights) * 1e-4
    for epoch in range(EPOCHS):
        batches = np.array_split(rng.permutation(len(inputs)), len(inputs) // _BATCH)
        for step, batch in enumerate(batches):
            view = _MIRRORED if step % 2 else slice(None)
            gradient = _gradient(weights[view], inputs[batch].astype(np.float32), targets[batch])[view]
            # Adam, with weight decay and a rate that falls to nothing.
            rate = _LEARNING_RATE * (1 + math.cos(math.pi * (epoch + step / len(batches)) / EPOCHS)) / 2
            mean += 0.1 * (gradient - mean)
            variance += 0.005 * (gradient**2 - variance)
            weights -= rate * (mean / (np.sqrt(variance) + 1e-8) + _DECAY * weights)
    WEIGHTS.write_bytes((np.rint(weights * 100 * FINENESS) + LANE_ZERO).astype("<u2").tobytes())


def _gradient(weights: Any, inputs: Any, targets: Any) -> Any:
    units = np.maximum(inputs @ weights, 0)
    errors = (1 + np.tanh(units @ _SIGNS / 2)) / 2 - targets
    return (inputs * errors[:, None]).T @ (units > 0).astype(np.float32) * _SIGNS / len(inputs)


def _encode(samples: list[Sample]) -> tuple[Any, Any]:
    """Each position's inputs, in the order of `Evaluation`, and the opener's share of the point."""
    planes, targets = [], []
    for position, outcome in samples:
        is_openers_turn = position.filled.bit_count() % 2 == 0
        planes.append(_planes(position if is_openers_turn else Position(position.theirs, position.filled)))
        targets.append((1 + (outcome if is_openers_turn else -outcome)) / 2)
    bits = np.unpackbits(np.array(planes, "<u8").view(np.uint8), bitorder="little").reshape(-1, 4, 64)
    inputs = np.insert(bits[:, :, _BITS].reshape(len(bits), -1), 0, 1, axis=1)
    return np.ascontiguousarray(inputs), np.array(targets, np.float32)


def _planes(openers: Position) -> list[int]:
    discs = [openers.mine, openers.theirs]
    return discs + [STANDARD.threats(side) & ~openers.filled for side in discs]
