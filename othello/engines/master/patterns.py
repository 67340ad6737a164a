"""What the evaluation looks at, and where each of its weights lives.

The evaluation is a small neural network that looks at the board from eight *views*: turned
and mirrored. A *shape* is a list of squares, and a *pattern* is a shape in one view. What
stands on a pattern spells a number, and that number picks a *row* of weights, one for each
neuron. A view's neurons add up the rows of its patterns.

Discs spell in base 3, with the digits +1 for the mover, -1 for the opponent and 0 for
empty, so that changing sides just negates the number. Legal moves spell in base 4: 1 where
the mover may play, plus 2 where the opponent may.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.geometry import SYMMETRIES

DISC = 64
"""Search scores count in this fraction of a disc."""
VIEWS = len(SYMMETRIES)
NEURONS = 64  # in each view; a row of them fills a cache line


def _shapes(*texts: str) -> list[list[int]]:
    return [
        [8 * (int(name[1]) - 1) + "abcdefgh".index(name[0]) for name in text.split()]
        for text in texts
    ]


# Shapes are small so that their rows stay in the processor's cache.
DISC_SHAPES = _shapes(
    "b2 d1 e1 c1 f1 b1 g1 a1 h1",  # edge, with an X square
    "d2 c2 b2 d1 c1 a2 b1 a1",  # corner, along the edge
    "c2 b3 b2 c1 a3 b1 a2 a1",  # corner, both ways
    "d2 e2 c2 f2 d1 e1 c1 f1",  # middle of the edge
    "d3 e3 c3 f3 d2 e2 c2 f2",  # the block inside that
    "d4 c4 d3 c3 d2 b3 c2 b2",  # from the X square to the centre
    "d2 e2 c2 f2 b2 g2 a2 h2",  # second rank
    "d4 e5 c3 f6 b2 g7 a1 h8",  # diagonals; shorter ones add nothing that can be measured
    "e4 d3 f5 c2 g6 b1 h7",
    "e3 f4 d2 g5 c1 h6",
)
# Who may play where depends on far-off discs, which no shape of discs can see.
MOVE_SHAPES = _shapes(
    "c2 b2 d1 c1 b1 a1",
    "d3 c3 b3 e2 d2 c2",
)

# The patterns' numbers are kept in vectors, shape by shape and within a shape view by view.
DISC_PATTERNS, MOVE_PATTERNS = VIEWS * len(DISC_SHAPES), VIEWS * len(MOVE_SHAPES)

_SIZES = [3 ** len(shape) for shape in DISC_SHAPES] + [4 ** len(shape) for shape in MOVE_SHAPES]
*_STARTS, MOBILITY_START = accumulate(_SIZES, initial=0)
ZERO_ROWS = [
    start + (size // 2 if shape < len(DISC_SHAPES) else 0)  # discs spell negative numbers too
    for shape, (start, size) in enumerate(zip(_STARTS, _SIZES, strict=True))
    for _ in range(VIEWS)
]
"""By pattern, those of discs first: the row that the number 0 picks. Views share their rows."""

# One more row goes to every view. It is picked by how many moves each side has.
MOST_MOVES = 23
ROWS = MOBILITY_START + (MOST_MOVES + 1) ** 2

# The rows serve the whole game. What they mean at each stage of it is up to the *head* for
# that number of empty squares: a neuron starts at its BIAS, counts SLOPE times its sum, and
# BEND times more where that is positive. The bend lets patterns matter in combination.
BIAS, SLOPE, BEND = HEAD_PARTS = range(3)
HEAD_BITS = 9
"""Slopes and bends are whole numbers, with this many binary places."""


def disc_places() -> NDArray[np.int16]:
    """Return, by square and pattern, what the mover's disc adds to the pattern's number."""
    return _place_values(DISC_SHAPES, base=3)


def move_places() -> NDArray[np.int16]:
    """Return the same for moves, a rank of the board at a time: by 256 * rank + its squares."""
    by_rank = _place_values(MOVE_SHAPES, base=4).reshape(8, 8, MOVE_PATTERNS)
    has_square = np.arange(256)[:, None] >> np.arange(8) & 1
    return np.asarray(has_square @ by_rank, np.int16).reshape(-1, MOVE_PATTERNS)


def _place_values(shapes: list[list[int]], base: int) -> NDArray[np.int16]:
    patterns = [[view[square] for square in shape] for shape in shapes for view in SYMMETRIES]
    values = np.zeros((64, len(patterns)), np.int16)
    for lane, pattern in enumerate(patterns):
        values[pattern, lane] = base ** np.arange(len(pattern))
    return values
