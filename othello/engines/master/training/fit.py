"""Fits the network to labelled games, and rounds it to the whole numbers that the search uses."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.engines.master import compiler, probcut
from othello.engines.master.alignment import aligned_copy
from othello.engines.master.geometry import grid_side, playable
from othello.engines.master.patterns import BEND, BIAS, HEAD_BITS, SLOPE, Layout
from othello.engines.master.training.games import LabelledGames
from othello.engines.master.weights import Weights

_ROW_UNIT = 128  # rows stay within about 1 of 0, so this fills a byte
_LEAST_HISTORY = 40  # or a row's first sighting would decide it
_HISTORY_KEPT = 0.5  # from one fit to the next, so that rows can follow the improving labels
_HEAD_RATE = 0.01  # as a share of the rows' rate: every position moves its head
_KEPT_HEADS = 20
_JOBS_SHUFFLED = 8  # descent needs the positions of one game far apart


class Network(NamedTuple):
    """The weights while they are being fitted."""

    rows: NDArray[np.float32]
    heads: NDArray[np.float32]
    history: NDArray[np.float32]  # by row: see `descent.descend`


def untrained(seed: int, size: int) -> Network:
    """Return a network that knows nothing. Chance makes its neurons grow up different."""
    rng, layout = np.random.RandomState(seed), Layout(grid_side(size))
    rows = rng.uniform(-0.49, 0.49, layout.rows_shape) / _ROW_UNIT  # they round to 0
    heads = np.zeros(layout.heads_shape, np.float32)
    heads[:, BEND] = np.resize([-0.15, 0.15], layout.neurons)
    heads[:, SLOPE] = rng.uniform(-0.075, 0.075, layout.neurons) - heads[:, BEND] / 2
    return Network(rows.astype(np.float32), heads, np.zeros(len(rows), np.float32))


def widened(network: Network, size: int) -> Network:
    """Return a wide board's network as the start for a larger one.

    The heads for the last empty squares stay, and the others are spread over the longer game.
    """
    old, empties = len(network.heads) - 5, np.arange(size * size + 1)  # four discs start a game
    pairs = np.interp(empties, (0, _KEPT_HEADS, size * size - 4), (0, _KEPT_HEADS, old - 8)) // 2
    return network._replace(heads=network.heads[2 * pairs.astype(int) + empties % 2])


def rounded(network: Network, size: int) -> Weights:
    """Return what the search plays with. ProbCut's errors are not measured yet."""
    units = np.full(
        network.heads.shape, Layout(grid_side(size)).output_unit * 2**HEAD_BITS / _ROW_UNIT
    )
    units[:, BIAS] = _ROW_UNIT
    rows, heads = np.rint(network.rows * _ROW_UNIT).clip(-127, 127), np.rint(network.heads * units)
    heads[:, BIAS] = heads[:, BIAS].clip(-127, 127)
    return Weights(rows.astype(np.int8), heads.astype(np.int16), np.zeros(probcut.TERMS))


def ready_to_fit(network: Network) -> Network:
    """Return a copy for `fit` to change."""
    history = np.maximum(network.history * np.float32(_HISTORY_KEPT), np.float32(_LEAST_HISTORY))
    return Network(aligned_copy(network.rows), aligned_copy(network.heads), history)


def fit(
    network: Network, size: int, jobs: Sequence[Callable[[], LabelledGames]], rate: float
) -> Iterator[None]:
    """Improve `network` in one pass over the games, yielding after each job's worth."""
    rng, done = np.random.RandomState(len(jobs)), 0
    order = rng.permutation(len(jobs))
    for group in np.array_split(order, max(1, len(jobs) // _JOBS_SHUFFLED)):
        samples = np.concatenate([_samples(jobs[job](), size) for job in group])
        for part in np.array_split(samples[rng.permutation(len(samples))], len(group)):
            cooled = rate * (1 - done / len(jobs))  # so that the last games leave no noise
            descend(network, size, part, cooled)
            done += 1
            yield


def mean_error(network: Network, size: int, games: LabelledGames) -> float:
    """Return how many discs the evaluation is from these games' labels, on average."""
    return descend(network, size, _samples(games, size), rate=0)


def descend(network: Network, size: int, samples: NDArray[np.int64], rate: float) -> float:
    """Take one step for each sample, and return their mean error in discs."""
    kernel = compiler.kernels(size, "descent").descend
    return float(kernel(samples, _playable(size), *network, rate, rate * _HEAD_RATE))


def _samples(games: LabelledGames, size: int) -> NDArray[np.int64]:
    descent = compiler.kernels(size, "descent")
    samples = np.empty((games.moves.size, descent.SAMPLE_WORDS), np.int64)
    return samples[: descent.replay(*games, _playable(size), samples)]


def _playable(size: int) -> object:
    return compiler.kernels(size, "jit").bits(playable(size))
