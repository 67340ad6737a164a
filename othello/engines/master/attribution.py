"""What the network makes of each part of a board, in shares that add up to its value.

Each pattern's row is set against the mean of that row and the one that it would pick with the
colours changed. A neuron's change of output is divided among its patterns in proportion to those
differences (DeepLIFT's rescale rule), and a pattern's share among the discs or moves on it.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from othello.engines.heuristics import Share
from othello.engines.master.geometry import grid_side, to_grid
from othello.engines.master.patterns import DISC, HEAD_BITS, INFINITY, VIEWS, Layout
from othello.engines.master.probcut import CERTAIN
from othello.engines.master.shared_table import SharedTable
from othello.engines.master.threads import SearchThreads
from othello.engines.master.weights import shipped
from othello.model import Color, Position
from othello.model.geometry import squares_of


def shares(position: Position, side: Color) -> list[Share]:
    """Return the shares of the value for `side`, each rounded to a tenth of a disc."""
    size, sign = position.size, 1 if side is position.turn else -1
    discs = to_grid(position.own, size), to_grid(position.opponent, size)
    by_square, mobility = _by_square(position)
    found = [
        Share(label, sign * float(by_square[squares_of(to_grid(squares, size))].sum()), squares)
        for label, squares in _regions(position)
    ]
    found.append(Share("the number of moves", sign * mobility))
    found = [share._replace(value=round(share.value, 1)) for share in found]
    threads = SearchThreads(size, shipped(size), SharedTable(megabytes=0))
    value = round(sign * threads.value(*discs, 0, -INFINITY, INFINITY, CERTAIN) / DISC, 1)
    return [
        *found,
        Share("what no square accounts for", round(value - sum(one.value for one in found), 1)),
    ]


def _by_square(position: Position) -> tuple[NDArray[np.float64], float]:
    """Return the mover's share for each square of the grid, and that of the mobility row."""
    size, layout = position.size, Layout(grid_side(position.size))
    rows, heads, _ = shipped(size).arrays
    legal = position.legal_squares(), position.with_turn(position.turn.other).legal_squares()
    own, opponent, moves, replies = (
        np.isin(np.arange(layout.side**2), squares_of(to_grid(squares, size))).astype(int)
        for squares in (position.own, position.opponent, *legal)
    )
    disc_places = layout.disc_places()
    move_places = layout.place_values(layout.shapes[1], base=4)

    def picked(
        discs: NDArray[np.int64], mine: NDArray[np.int64], theirs: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        """By shape, view and neuron. The mobility row comes last, as if it were a shape."""
        indices = np.r_[discs @ disc_places, (mine + 2 * theirs) @ move_places] + layout.zero_rows
        counts = np.minimum([mine.sum(), theirs.sum()], layout.most_moves)
        mobility = layout.mobility_start + counts @ [layout.most_moves + 1, 1]
        return np.asarray(rows[np.r_[indices, [mobility] * VIEWS]], float).reshape(
            -1, VIEWS, layout.neurons
        )

    real, changed = picked(own - opponent, moves, replies), picked(opponent - own, replies, moves)
    bias, slope, bend = heads[position.empties]
    now, neutral = bias + real.sum(0), bias + (real + changed).sum(0) / 2
    rise = np.maximum(now, 0) - np.maximum(neutral, 0)
    active = np.divide(rise, now - neutral, out=(now > 0) * 1.0, where=now != neutral)
    gains = (slope + bend * active) / (DISC << HEAD_BITS)
    by_pattern = ((real - changed) / 2 * gains).sum(2).ravel()
    carriers = np.c_[
        (disc_places > 0) * (own | opponent)[:, None],
        (move_places > 0) * (moves ^ replies)[:, None],
    ]
    by_square = carriers @ (by_pattern[:-VIEWS] / np.maximum(carriers.sum(0), 1))
    return by_square, float(by_pattern[-VIEWS:].sum())


def _regions(position: Position) -> list[tuple[str, int]]:
    """Return the four corners, the four edges between them and the centre, row by row."""
    size, name = position.size, position.move_name
    band = (size + 2) // 4
    bands = range(band), range(band, size - band), range(size - band, size)
    regions = []
    for (down, rows), (across, columns) in product(enumerate(bands), repeat=2):
        squares = [row * size + column for row in rows for column in columns]
        rim = [one for one in squares if {*divmod(one, size)} & {0, size - 1}]
        if down == across == 1:
            label = "the centre"
        elif 1 in (down, across):
            label = f"the edge from {name(rim[0])} to {name(rim[-1])}"
        else:
            label = f"the {name((size - 1) * (down // 2 * size + across // 2))} corner"
        regions.append((label, sum(1 << square for square in squares)))
    return regions
