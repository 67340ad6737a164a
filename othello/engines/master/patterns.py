"""What the evaluation looks at, and where each of its weights lives.

A *shape* is a list of squares, and a *pattern* is one of its turned or mirrored copies.
The discs on a pattern spell a number in base 3, with the digits +1 for the mover, -1 for
the opponent and 0 for empty, so that changing sides just negates it. That number picks a
weight, and the evaluation is the sum of the weights.
"""

from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.geometry import SYMMETRIES

DISC = 64
"""Weights and search scores count in this fraction of a disc."""

_SHAPES = (
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",  # corner block
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",  # corner, two rows deep
    "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4",  # corner triangle
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",  # edge with both X squares
    "a1 c1 d1 e1 f1 h1 c2 d2 e2 f2",  # middle of the edge, with its corners
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",  # inner block
    "c1 d1 e1 f1 d2 e2 c3 d3 e3 f3",  # from the edge to the centre
    "a2 b2 c2 d2 e2 f2 g2 h2",  # rows
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",  # diagonals; shorter ones add nothing that can be measured
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
)
SHAPES = [
    [8 * (int(row) - 1) + "abcdefgh".index(column) for column, row in map(tuple, shape.split())]
    for shape in _SHAPES
]


def _copies(shape: list[int]) -> list[list[int]]:
    images = ([symmetry[square] for square in shape] for symmetry in SYMMETRIES)
    return list({frozenset(image): image for image in images}.values())


_STARTS = list(accumulate((3 ** len(shape) for shape in SHAPES), initial=0))

PATTERNS = [pattern for shape in SHAPES for pattern in _copies(shape)]
# Where the weight of each pattern's empty configuration is; the others lie on both sides.
CENTRES = [
    start + 3 ** len(shape) // 2
    for start, shape in zip(_STARTS, SHAPES, strict=False)
    for _ in _copies(shape)
]
LANES = 64
"""The patterns' numbers fill one vector of this many 16-bit lanes."""

# Two more tables follow the shapes'. One is for how many moves each side has. The other
# is for the number of empty squares, whose parity says who should get the last move.
MOST_MOVES = 23
MOBILITY_START = _STARTS[-1]
EMPTIES_START = MOBILITY_START + (MOST_MOVES + 1) ** 2
FEATURES = EMPTIES_START + 65


def place_values() -> NDArray[np.int16]:
    """Return, by square and pattern, what the mover's disc adds to the pattern's number."""
    values = np.zeros((64, LANES), np.int16)
    for lane, pattern in enumerate(PATTERNS):
        values[pattern, lane] = 3 ** np.arange(len(pattern))
    return values


@cache
def shared_weights() -> NDArray[np.int32]:
    """Map each feature to its weight. A configuration and its mirror image share one."""
    lowest_twin = np.arange(FEATURES, dtype=np.int32)
    for start, shape in zip(_STARTS, SHAPES, strict=False):
        features = lowest_twin[start : start + 3 ** len(shape)]
        by_digit = features.copy().reshape((3,) * len(shape))
        for symmetry in SYMMETRIES:
            image = [symmetry[square] for square in reversed(shape)]
            if set(image) == set(shape):
                axes = [shape[::-1].index(square) for square in image]
                np.minimum(features, by_digit.transpose(axes).ravel(), out=features)
    rank = np.cumsum(lowest_twin == np.arange(FEATURES), dtype=np.int32) - 1
    return rank[lowest_twin]
