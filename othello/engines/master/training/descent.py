"""The kernels that fit the weights to labelled positions, by stochastic gradient descent."""

from typing import Annotated, Any

import numpy as np
from numba import types

from othello.engines.master.kernels.bitboard import flips, legal_moves
from othello.engines.master.kernels.evaluation import mobility_feature, new_patterns, read_patterns
from othello.engines.master.kernels.jit import Bits, Int, Nothing, kernel
from othello.engines.master.kernels.machine import bit, count
from othello.engines.master.patterns import CENTRES, EMPTIES_START
from othello.engines.master.training.selfplay import UNLABELLED, Labels, Moves

Boards = Annotated[Any, types.uint64[:, ::1]]  # by game: the mover's discs and the opponent's
Samples = Annotated[Any, types.uint32[:, ::1]]  # by position: the weights that it uses
Floats = Annotated[Any, types.float32[::1]]
Layers = Annotated[Any, types.float32[:, ::1]]
Shared = Annotated[Any, types.int32[::1]]

_CENTRES = np.array(CENTRES)
_PATTERNS = len(CENTRES)
WEIGHTS_PER_POSITION = _PATTERNS + 2


@kernel
def advance(
    games: Moves,
    labels: Labels,
    ply: Int,
    playable: Bits,
    shared: Shared,
    boards: Boards,
    samples: Samples,
    targets: Floats,
) -> Int:
    """Write out each game's position at `ply` if it has a label, then play that move.

    Taking the games side by side keeps the positions of one game far apart, as descent
    needs, and works on one phase's weights at a time, as the cache likes.
    Returns the number of samples.
    """
    patterns = new_patterns()
    written = 0
    for game in range(len(games)):
        own, opponent = boards[game, 0], boards[game, 1]
        if not legal_moves(own, opponent, playable):
            own, opponent = opponent, own
        moves = legal_moves(own, opponent, playable)
        if not moves:
            continue
        if labels[game, ply] != UNLABELLED:
            read_patterns(patterns, own, opponent)
            for lane in range(_PATTERNS):
                samples[written, lane] = shared[_CENTRES[lane] + patterns[lane]]
            replies = legal_moves(opponent, own, playable)
            empties = count(playable & ~(own | opponent))
            samples[written, _PATTERNS] = shared[mobility_feature(moves, replies)]
            samples[written, _PATTERNS + 1] = shared[EMPTIES_START + empties]
            targets[written] = labels[game, ply]
            written += 1
        square = np.int64(games[game, ply])
        flipped = flips(own, opponent, square)
        boards[game, 0], boards[game, 1] = opponent ^ flipped, own | flipped | bit(square)
    return written


@kernel
def count_uses(samples: Samples, shares: Floats, uses: Layers) -> Nothing:
    """Add to each weight how much these samples lean on it."""
    for layer in range(len(shares)):
        if shares[layer]:
            row, share = uses[layer], abs(shares[layer])
            for sample in range(len(samples)):
                for column in range(samples.shape[1]):
                    row[samples[sample, column]] += share


@kernel
def descend(
    samples: Samples, targets: Floats, shares: Floats, layers: Layers, steps: Layers, rates: Floats
) -> Nothing:
    """Move the weights a little towards each target, and leave the error in its place.

    A position's weights are a blend of the `layers`, in these `shares`.
    """
    for sample in range(len(samples)):
        used, error = samples[sample], targets[sample]
        for layer in range(len(shares)):
            if shares[layer]:
                weights, total = layers[layer], np.float32(0)
                for column in range(len(used)):
                    total += weights[used[column]]
                error -= shares[layer] * total
        for layer in range(len(shares)):
            if rates[layer]:
                weights, step, push = layers[layer], steps[layer], rates[layer] * error
                for column in range(len(used)):
                    weights[used[column]] += push * step[used[column]]
        targets[sample] = error
