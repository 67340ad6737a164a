"""A node's moves, each packed with its priority into one integer, taken best first."""

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.patterns import DISC

from . import SIDE, SQUARES
from .bitboard import (
    CORNERS,
    around,
    legal_moves,
    neighbours,
    touching,
)
from .jit import Bits, Int, inline
from .machine import Ints, count, stack_array

new_move_list = stack_array(Ints, SQUARES)

FIRST, LAST = 1 << 24, -(1 << 24)
"""Priorities above and below all others."""


def _by_square(corner: list[list[int]]) -> NDArray[np.int64]:
    """Stretch the values of the 16 squares at a corner to a quarter of the grid, and mirror it."""
    quarter = np.pad(np.array(corner, np.int64), (0, SIDE // 2 - 4), "edge")
    return np.pad(quarter, (0, SIDE // 2), "symmetric").ravel()


# How good a square tends to be.
_SQUARE_PRIORITY = _by_square([[9, 2, 7, 6], [2, 0, 3, 4], [7, 3, 6, 5], [6, 4, 5, 5]]) * DISC // 8
_REPLY_COST = 2 * DISC
_CORNER_COST = 3 * DISC // 2  # on top of that, for a reply in a corner
_FRONTIER_COST = DISC // 4

# The same for a solve, in the same units, fitted to the sizes of the trees that moves led to.
_LATE_CORNER = [[76, 18, 12, 1], [18, -4, -13, -18], [12, -13, 11, -21], [1, -18, -21, 0]]
_LATE_SQUARE_PRIORITY = _by_square(_LATE_CORNER)
# By the number of replies. The first few matter most, and leaving none is best of all.
_LATE_REPLIES_COST = np.array([-270, *(round(70 * n + 92 * n**0.5) for n in range(1, SQUARES))])
_LATE_CORNER_COST = 78
_LONE_REPLY_COST = 38  # for a reply on a square with no empty neighbour
_OPEN_SQUARE_COST = 17  # for each empty square next to the move


@inline
def entry(priority: Int, square: Int) -> Int:
    """Pack a move so that entries compare by priority."""
    return (priority << 8) | square


@inline
def square_of(move: Int) -> Int:
    """Unpack the square of an `entry`."""
    return move & 255


@inline
def priority_of(move: Int) -> Int:
    """Unpack the priority of an `entry`."""
    return move >> 8


@inline
def take_best(moves: Ints, start: Int, length: Int) -> Int:
    """Swap the best move from `start` on into that place, and return its square.

    Most nodes are cut off by their first move, so sorting the rest would be wasted.
    """
    best = moves[start]
    for index in range(start + 1, length):
        other = moves[index]
        moves[index] = min(best, other)
        best = max(best, other)
    moves[start] = best
    return square_of(best)


@inline
def quick_priority(mover: Bits, replier: Bits, playable: Bits, square: Int) -> Int:
    """Rank a move just made by how little it leaves the other side, now and later."""
    replies = legal_moves(replier, mover, playable)
    frontier = neighbours(mover) & playable & ~(mover | replier)
    cost = _REPLY_COST * count(replies) + _CORNER_COST * count(replies & CORNERS)
    return _SQUARE_PRIORITY[square] - cost - _FRONTIER_COST * count(frontier)


@inline
def endgame_priority(empty: Bits, replies: Bits, square: Int) -> Int:
    """Rank a move just made by how small a tree it is likely to leave the solver."""
    cost = _LATE_REPLIES_COST[count(replies)] + _LATE_CORNER_COST * count(replies & CORNERS)
    cost += _LONE_REPLY_COST * count(replies & ~touching(empty))
    cost += _OPEN_SQUARE_COST * count(around(square) & empty)
    return _LATE_SQUARE_PRIORITY[square] - cost
