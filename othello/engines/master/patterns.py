"""What the evaluation looks at, and where each of its weights lives.

The evaluation is a small neural network that looks at the board from eight *views*: turned
and mirrored. A *shape* is a list of squares, and a *pattern* is a shape in one view. What
stands on a pattern gives its *index*, which picks a *row* of weights, one for each neuron.
A view's neurons add up the rows of its patterns.

The index of discs is a base-3 number, with the digits +1 for the mover, -1 for the opponent
and 0 for empty, so that changing sides just negates it. That of legal moves is a base-4
number: 1 where the mover may play, plus 2 where the opponent may.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.geometry import NO_MOVE, symmetries
from othello.model.notation import parse_move

DISC = 64
"""Search scores count in this fraction of a disc."""
INFINITY = (NO_MOVE + 1) * DISC
"""Beyond every score, on any board."""
VIEWS = 8

# Shapes are small so that their rows stay in the processor's cache.
_DISC_SHAPES = (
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
_MOVE_SHAPES = ("c2 b2 d1 c1 b1 a1", "d3 c3 b3 e2 d2 c2")

# Above 8x8 one list serves every size, so that each can start from what a smaller one learned.
# In their eight views these shapes cover all of 16x16.
_WIDE_DISC_SHAPES = (
    *_DISC_SHAPES[:3],
    "f1 g1 e1 h1 d1 i1 c1 j1",  # further along the edge
    "f2 g2 e2 h2 f1 g1 e1 h1",  # the same, two ranks deep
    "f4 g4 e4 h4 f3 g3 e3 h3",  # the block inside that
    *_DISC_SHAPES[5:8],
    "g6 f6 h6 g5 f5 h5 g7 h7",  # towards the centre of the largest board
)
_WIDE_MOVE_SHAPES = (_MOVE_SHAPES[0], "f2 e2 g2 f1 e1 g1")

# The rows serve the whole game. What they mean at each stage of it is up to the *head* for
# that number of empty squares: a neuron starts at its BIAS, counts SLOPE times its sum, and
# BEND times more where that is positive. The bend lets patterns matter in combination.
BIAS, SLOPE, BEND = HEAD_PARTS = range(3)
HEAD_BITS = 9
"""Slopes and bends are whole numbers, with this many binary places."""


class Layout:
    """The shapes and sizes of the network for one grid.

    Indices are kept in vectors, shape by shape and within a shape view by view.
    """

    def __init__(self, side: int) -> None:
        self.side = side
        texts = (
            (_DISC_SHAPES, _MOVE_SHAPES) if side == 8 else (_WIDE_DISC_SHAPES, _WIDE_MOVE_SHAPES)
        )
        self.shapes = discs, moves = [
            [[parse_move(name, side) for name in text.split()] for text in kind] for kind in texts
        ]
        self.neurons = 64 if side == 8 else 32  # in each view; 64 fill a cache line
        self.disc_patterns, self.move_patterns = VIEWS * len(discs), VIEWS * len(moves)
        sizes = [3 ** len(shape) for shape in discs] + [4 ** len(shape) for shape in moves]
        *starts, self.mobility_start = accumulate(sizes, initial=0)
        self.zero_rows = [
            start + (size // 2 if shape < len(discs) else 0)  # discs have negative indices too
            for shape, (start, size) in enumerate(zip(starts, sizes, strict=True))
            for _ in range(VIEWS)
        ]
        """By pattern, those of discs first: the row of index 0. Views share their rows."""
        # One more row goes to every view. It is picked by how many moves each side has.
        self.most_moves = 23 if side == 8 else 55
        self.rows_shape = self.mobility_start + (self.most_moves + 1) ** 2, self.neurons
        self.heads_shape = side**2 + 1, len(HEAD_PARTS), self.neurons
        self.output_unit = side**2 // 4 * DISC
        """What an output of 1 stands for in training. Descent works best on weights near 1."""

    def disc_places(self) -> NDArray[np.int16]:
        """Return, by square and pattern, what the mover's disc adds to the pattern's index."""
        return self.place_values(self.shapes[0], base=3)

    def move_places(self) -> NDArray[np.int16]:
        """Return the same for moves, a byte of the set at a time: by byte, its value, pattern."""
        by_square = np.pad(self.place_values(self.shapes[1], 4), ((0, -(self.side**2) % 8), (0, 0)))
        has_square = np.arange(256)[:, None] >> np.arange(8) & 1
        return np.asarray(has_square @ by_square.reshape(-1, 8, self.move_patterns), np.int16)

    def place_values(self, shapes: list[list[int]], base: int) -> NDArray[np.int16]:
        """Return, by square and pattern, what a digit of 1 adds to the pattern's index."""
        patterns = [[view[s] for s in shape] for shape in shapes for view in symmetries(self.side)]
        values = np.zeros((self.side**2, len(patterns)), np.int16)
        for lane, pattern in enumerate(patterns):
            values[pattern, lane] = base ** np.arange(len(pattern))
        return values
