"""Fits the weights to labelled games.

While they are being fitted the weights have one layer for each knot, and one more that is
added at every stage of the game. A rare configuration thus learns from all its sightings.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.geometry import playable
from othello.engines.master.patterns import DISC, shared_weights
from othello.engines.master.training import descent
from othello.engines.master.training.games import Games
from othello.engines.master.training.selfplay import BLACK_START, WHITE_START
from othello.engines.master.weights import KNOTS, knot_shares

Layers = NDArray[np.float32]
_Batch = tuple[NDArray[np.float32], NDArray[np.uint32], NDArray[np.float32]]

# A weight's steps shrink with the square root of its uses, counted as if from this many.
_HEAD_START = 25
_COUNTED_JOBS = 25  # a sample this large tells well enough how often each weight is used


def untrained() -> Layers:
    """Return weights that know nothing."""
    return np.zeros((len(KNOTS) + 1, int(shared_weights().max()) + 1), np.float32)


def at_knots(layers: Layers) -> NDArray[np.int16]:
    """Round the weights to what is stored."""
    return np.asarray(np.rint(layers[:-1] + layers[-1]), np.int16)


def fit(
    layers: Layers, size: int, jobs: Sequence[Callable[[], Games]], rate: float
) -> Iterator[None]:
    """Improve `layers` in one pass over the games, yielding after each job's worth."""
    uses = np.zeros_like(layers)
    counted = jobs[:: max(1, len(jobs) // _COUNTED_JOBS)]
    for load in counted:
        for shares, samples, _ in _batches(load(), size):
            descent.count_uses(samples, shares, uses)
    uses *= np.float32(len(jobs) / len(counted))
    steps = np.float32(rate) / np.sqrt(uses + np.float32(_HEAD_START))
    for done, load in enumerate(jobs):
        cooling = np.float32(1 - done / len(jobs))  # so that the last games leave no noise
        for shares, samples, targets in _batches(load(), size):
            descent.descend(samples, targets, shares, layers, steps, cooling * shares)
        yield


def mean_error(layers: Layers, size: int, games: Games) -> float:
    """Return how many discs the evaluation is from these games' labels, on average."""
    total, positions = 0.0, 0
    for shares, samples, errors in _batches(games, size):
        descent.descend(samples, errors, shares, layers, layers, 0 * shares)
        total, positions = total + float(np.abs(errors).sum()), positions + len(errors)
    return total / positions / DISC


def _batches(games: Games, size: int) -> Iterator[_Batch]:
    """Yield, for each ply, the layers' shares, the weights used and the labels."""
    count, plies = games.moves.shape
    boards = np.tile(np.array([BLACK_START, WHITE_START], np.uint64), (count, 1))
    samples = np.empty((count, descent.WEIGHTS_PER_POSITION), np.uint32)
    targets = np.empty(count, np.float32)
    squares, shared = playable(size), shared_weights()
    for ply in range(plies):
        found = descent.advance(*games, ply, squares, shared, boards, samples, targets)
        yield np.append(knot_shares(plies - ply), np.float32(1)), samples[:found], targets[:found]
