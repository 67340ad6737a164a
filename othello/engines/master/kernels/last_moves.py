"""The last four empty squares, where most of a solver's nodes are.

Each function answers one question: is the final margin, in discs, above `alpha`? It
returns a lower bound above `alpha` if so, and an upper bound at or below it if not.
None is recursive, so that all four melt into one piece of straight code. A pass is
handled by swapping the sides and going round the loop again with `sign` negated.
"""

import numpy as np

from othello.engines.master.kernels.bitboard import (
    NO_SQUARES,
    RAYS_DOWN,
    RAYS_UP,
    final_margin,
    flips,
    legal_moves,
)
from othello.engines.master.kernels.jit import Bits, Int, bits, inline
from othello.engines.master.kernels.machine import bit, count, first, rest
from othello.engines.master.kernels.stability import score_ceiling
from othello.engines.master.kernels.worker import Worker

UNPLAYED = -65
"""Below every margin: no move has been found yet."""

_QUADRANTS = tuple(bits(0x0F0F0F0F << shift) for shift in (0, 4, 32, 36))
QUADRANT_OF = np.array([_QUADRANTS[2 * (s // 32) + s % 8 // 4] for s in range(64)], np.uint64)


def _turned_in_line(place: int, own: int) -> int:
    """Count the flips in a full line of eight, of which `own` are the mover's."""
    above, below = own >> (place + 1), own & ((1 << place) - 1)
    turned_above = (above & -above).bit_length() - 1 if above else 0
    return turned_above + (place - below.bit_length() if below else 0)


_TURNED = np.array([_turned_in_line(p, own) for p in range(8) for own in range(256)], np.uint8)
_LINES = RAYS_UP | RAYS_DOWN
# Multiplying by these gathers a column, or any line with one square a column, in the top byte.
_GATHER_COLUMN, _GATHER_LINE = bits(0x0102040810204080), bits(0x0101010101010101)
_EIGHT, _BYTE, _TOP_BYTE = bits(8), bits(256), bits(56)


@inline
def odd_quadrants(empty: Bits) -> Bits:
    """Return the quarters of the board in which the mover can hope for the last move."""
    odd = NO_SQUARES
    for quadrant in _QUADRANTS:
        odd |= quadrant if count(empty & quadrant) & 1 else NO_SQUARES
    return odd


@inline
def _count_last_flips(own: Bits, square: Int) -> Int:
    """Count the flips on a board that is otherwise full, with one look-up a line."""
    place = np.uint64(square)
    row, column = place // _EIGHT, place % _EIGHT
    in_column = ((own >> column) & _GATHER_LINE) * _GATHER_COLUMN >> _TOP_BYTE
    in_row = (own >> (row * _EIGHT)) % _BYTE
    in_diagonal = (own & _LINES[place, 2]) * _GATHER_LINE >> _TOP_BYTE
    in_other = (own & _LINES[place, 3]) * _GATHER_LINE >> _TOP_BYTE
    by_row, by_column = row * _BYTE, column * _BYTE
    turned = _TURNED[by_row + in_column] + _TURNED[by_column + in_row]
    return np.int64(turned + _TURNED[by_column + in_diagonal] + _TURNED[by_column + in_other])


@inline
def solve_1(worker: Worker, own: Bits, opponent: Bits, square: Int) -> Int:
    """Score the game with one square left."""
    worker.nodes += 1
    margin = count(own) - count(opponent)
    mine, theirs = _count_last_flips(own, square), _count_last_flips(opponent, square)
    if_nobody_moves = margin + 1 if margin > 0 else margin - 1
    if_i_pass = margin - 2 * theirs - 1 if theirs else if_nobody_moves
    return margin + 2 * mine + 1 if mine else if_i_pass


@inline
def solve_2(worker: Worker, own: Bits, opponent: Bits, alpha: Int, a: Int, b: Int) -> Int:
    """Test the score with the squares `a` and `b` left."""
    for sign in (1, -1):
        worker.nodes += 1
        best = UNPLAYED
        flipped = flips(own, opponent, a)
        if flipped:
            best = -solve_1(worker, opponent ^ flipped, own | flipped | bit(a), b)
            if best > alpha:
                return sign * best
        flipped = flips(own, opponent, b)
        if flipped:
            best = max(best, -solve_1(worker, opponent ^ flipped, own | flipped | bit(b), a))
        if best != UNPLAYED:
            return sign * best
        own, opponent, alpha = opponent, own, -alpha - 1
    return final_margin(own, opponent, 2)


@inline
def solve_3(worker: Worker, own: Bits, opponent: Bits, alpha: Int, empty: Bits, odd: Bits) -> Int:
    """Test the score with three squares left, trying first one alone in its quadrant."""
    a = first(empty & odd)
    b, c = first(empty ^ bit(a)), first(rest(empty ^ bit(a)))
    for sign in (1, -1):
        worker.nodes += 1
        best = UNPLAYED
        for _ in range(3):
            flipped = flips(own, opponent, a)
            if flipped:
                mover, replier = own | flipped | bit(a), opponent ^ flipped
                best = max(best, -solve_2(worker, replier, mover, -alpha - 1, b, c))
                if best > alpha:
                    break
            a, b, c = b, c, a
        if best != UNPLAYED:
            return sign * best
        own, opponent, alpha = opponent, own, -alpha - 1
    return final_margin(own, opponent, 3)


@inline
def solve_4(worker: Worker, own: Bits, opponent: Bits, alpha: Int, empty: Bits, odd: Bits) -> Int:
    """Test the score with four squares left, trying the odd quadrants first."""
    for sign in (1, -1):
        worker.nodes += 1
        ceiling = score_ceiling(own, opponent, worker.playable, alpha)
        if ceiling <= alpha:
            return sign * ceiling
        best = UNPLAYED
        moves = legal_moves(own, opponent, empty)
        while moves and best <= max(alpha, UNPLAYED):
            square = first(moves & odd if moves & odd else moves)
            moves ^= bit(square)
            flipped = flips(own, opponent, square)
            mover, replier = own | flipped | bit(square), opponent ^ flipped
            left, now_odd = empty ^ bit(square), odd ^ QUADRANT_OF[square]
            best = max(best, -solve_3(worker, replier, mover, -alpha - 1, left, now_odd))
        if best != UNPLAYED:
            return sign * best
        own, opponent, alpha = opponent, own, -alpha - 1
    return final_margin(own, opponent, 4)
