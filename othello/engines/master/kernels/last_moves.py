"""The last four empty squares, where most of a solver's nodes are.

Each function answers one question: is the final margin, in discs, above `alpha`? It
returns a lower bound above `alpha` if so, and an upper bound at or below it if not.
None is recursive, so that all four melt into one piece of straight code. A pass is
handled by swapping the sides and going round the loop again with `sign` negated.
"""

import numpy as np

from . import SIDE, SQUARES
from .bitboard import (
    CORNERS,
    NO_SQUARES,
    RAYS_DOWN,
    RAYS_UP,
    final_margin,
    flips,
    touching,
)
from .jit import Bits, Int, bits, inline
from .lanes import lanes_table
from .machine import Sets, bit, count, first, rest, sets_by_square, stack_array
from .stability import score_ceiling
from .worker import Worker, playable_of

UNPLAYED = -SQUARES - 1
"""Below every margin: no move has been found yet."""

new_sets_by_square = stack_array(Sets, SQUARES)

_QUADRANT_NUMBERS = [(2 * s // SQUARES, 2 * (s % SIDE) // SIDE) for s in range(SQUARES)]
_QUADRANT_OF = [
    sum(1 << square for square, other in enumerate(_QUADRANT_NUMBERS) if other == number)
    for number in _QUADRANT_NUMBERS
]
_QUADRANTS = tuple(map(bits, sorted(set(_QUADRANT_OF))))
quadrant_of = sets_by_square("quadrants", _QUADRANT_OF)


def _turned_in_line(place: int, own: int) -> int:
    """Count the flips in a full line of eight, of which `own` are the mover's."""
    above, below = own >> (place + 1), own & ((1 << place) - 1)
    turned_above = (above & -above).bit_length() - 1 if above else 0
    return turned_above + (place - below.bit_length() if below else 0)


_IS_WIDE = SIDE > 8
_TURNED = np.array([_turned_in_line(p, own) for p in range(8) for own in range(256)], np.uint8)
_LINES = lanes_table(RAYS_UP) | lanes_table(RAYS_DOWN)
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
def likeliest(moves: Bits, empty: Bits, odd: Bits) -> Int:
    """Pick a move without playing any: a lone square, else an odd quadrant; then a corner."""
    lone = moves & ~touching(empty)
    good = lone if lone else moves & odd if moves & odd else moves
    return first(good & CORNERS if good & CORNERS else good)


@inline
def _try_each(own: Bits, opponent: Bits, empty: Bits, number: Int, flips_of: Sets) -> Bits:
    """Return the legal moves among a `number` of empty squares, and note the flips of each.

    The processor works on all the squares at once, so this takes little longer than one.
    """
    moves = NO_SQUARES
    for _ in range(number):
        square, empty = first(empty), rest(empty)
        flips_of[square] = flips(own, opponent, square)
        moves |= bit(square) if flips_of[square] else NO_SQUARES
    return moves


@inline
def _count_last_flips(own: Bits, square: Int) -> Int:
    """Count the flips on a board that is otherwise full, with one look-up a line."""
    if _IS_WIDE:  # then a line does not fit a byte
        return count(flips(own, ~own, square))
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
    mine = _count_last_flips(own, square)
    if mine:
        return margin + 2 * mine + 1
    theirs = _count_last_flips(opponent, square)
    if_nobody_moves = margin + 1 if margin > 0 else margin - 1
    return margin - 2 * theirs - 1 if theirs else if_nobody_moves


@inline
def solve_2(worker: Worker, own: Bits, opponent: Bits, alpha: Int, a: Int, b: Int) -> Int:
    """Test the score with the squares `a` and `b` left."""
    for sign in (1, -1):
        worker.nodes += 1
        best = UNPLAYED
        by_a, by_b = flips(own, opponent, a), flips(own, opponent, b)
        if by_a:
            best = -solve_1(worker, opponent ^ by_a, own | by_a | bit(a), b)
            if best > alpha:
                return sign * best
        if by_b:
            best = max(best, -solve_1(worker, opponent ^ by_b, own | by_b | bit(b), a))
        if best != UNPLAYED:
            return sign * best
        own, opponent, alpha = opponent, own, -alpha - 1
    return final_margin(own, opponent, 2)


@inline
def solve_3(worker: Worker, own: Bits, opponent: Bits, alpha: Int, empty: Bits, odd: Bits) -> Int:
    """Test the score with three squares left, trying the odd quadrants first."""
    flips_of = new_sets_by_square()
    for sign in (1, -1):
        worker.nodes += 1
        best = UNPLAYED
        moves = _try_each(own, opponent, empty, 3, flips_of)
        while moves and best <= max(alpha, UNPLAYED):
            square = first(moves & odd if moves & odd else moves)
            moves ^= bit(square)
            flipped = flips_of[square]
            mover, replier = own | flipped | bit(square), opponent ^ flipped
            a, b = first(empty ^ bit(square)), first(rest(empty ^ bit(square)))
            best = max(best, -solve_2(worker, replier, mover, -alpha - 1, a, b))
        if best != UNPLAYED:
            return sign * best
        own, opponent, alpha = opponent, own, -alpha - 1
    return final_margin(own, opponent, 3)


@inline
def solve_4(worker: Worker, own: Bits, opponent: Bits, alpha: Int, empty: Bits, odd: Bits) -> Int:
    """Test the score with four squares left."""
    flips_of = new_sets_by_square()
    for sign in (1, -1):
        worker.nodes += 1
        ceiling = score_ceiling(own, opponent, playable_of(worker), alpha)
        if ceiling <= alpha:
            return sign * ceiling
        best = UNPLAYED
        moves = _try_each(own, opponent, empty, 4, flips_of)
        while moves and best <= max(alpha, UNPLAYED):
            square = likeliest(moves, empty, odd)
            moves ^= bit(square)
            flipped = flips_of[square]
            mover, replier = own | flipped | bit(square), opponent ^ flipped
            left, now_odd = empty ^ bit(square), odd ^ quadrant_of(square)
            best = max(best, -solve_3(worker, replier, mover, -alpha - 1, left, now_odd))
        if best != UNPLAYED:
            return sign * best
        own, opponent, alpha = opponent, own, -alpha - 1
    return final_margin(own, opponent, 4)
