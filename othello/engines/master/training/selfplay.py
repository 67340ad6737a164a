"""The kernel that plays training games and labels their positions.

It uses only true minimax values and its own order of moves, so a faster search or
solver changes how long training takes, but not one bit of the weights.
"""

from typing import Annotated, Any

import numpy as np
from numba import types

from othello.engines.master.kernels.bitboard import flips, legal_moves
from othello.engines.master.kernels.endgame import FEWEST_EMPTIES, solve
from othello.engines.master.kernels.jit import Bits, Int, Nothing, bits, inline, kernel
from othello.engines.master.kernels.machine import Ints, Shorts, bit, count, first, rest
from othello.engines.master.kernels.move_list import entry, new_move_list, take_best
from othello.engines.master.kernels.numbers import new_patterns, play_patterns, read_patterns
from othello.engines.master.kernels.shallow import shallow_search
from othello.engines.master.kernels.worker import INFINITY, NO_MOVE, Worker
from othello.engines.master.patterns import DISC

# One row a game and one column a move; passes take no column.
Moves = Annotated[Any, types.uint8[:, ::1]]
Labels = Annotated[Any, types.int16[:, ::1]]

BLACK_START, WHITE_START = bits(0x0000000810000000), bits(0x0000001008000000)
UNLABELLED = -32768
BEST_MOVE = 255
"""In a script, a number below `BEST_MOVE` picks that legal move, counting round and round."""


@inline
def _reply_value(
    worker: Worker, patterns: Shorts, own: Bits, opponent: Bits, square: Int, depth: Int, floor: Int
) -> Int:
    """Return what a move is worth `depth` plies after it, or a bound at most `floor`."""
    flipped = flips(own, opponent, square)
    mover, replier = own | flipped | bit(square), opponent ^ flipped
    child = new_patterns()
    play_patterns(child, patterns, square, flipped)
    return -shallow_search(worker, child, replier, mover, depth, -INFINITY, -floor)


@inline
def _sort_moves(
    worker: Worker, patterns: Shorts, own: Bits, opponent: Bits, legal: Bits, moves: Ints
) -> Nothing:
    """List the squares, best first as the evaluation sees them."""
    length = count(legal)
    for index in range(length):
        square, legal = first(legal), rest(legal)
        promise = _reply_value(worker, patterns, own, opponent, square, 0, -INFINITY)
        moves[index] = entry(promise, square)
    for index in range(length):
        moves[index] = take_best(moves, index, length)


@inline
def _search(
    worker: Worker,
    patterns: Shorts,
    own: Bits,
    opponent: Bits,
    moves: Ints,
    length: Int,
    depth: Int,
) -> tuple[int, int]:
    """Return the value at `depth`, and the first move that reaches it."""
    best, best_square = -INFINITY, NO_MOVE
    for index in range(length):
        value = _reply_value(worker, patterns, own, opponent, moves[index], depth - 1, best)
        if value > best:
            best, best_square = value, moves[index]
    return best, best_square


@inline
def _solve(
    worker: Worker, own: Bits, opponent: Bits, moves: Ints, length: Int, guess: Int, upper: Int
) -> tuple[int, int]:
    """Return the exact value, known to be at most `upper`, and the first move that reaches it."""
    lower, best_square = -65, NO_MOVE
    margin, upper = guess // DISC, upper // DISC
    while lower < upper:
        alpha = max(lower, min(margin, upper) - 1)
        margin = -65
        for index in range(length):
            square = moves[index]
            flipped = flips(own, opponent, square)
            mover, replier = own | flipped | bit(square), opponent ^ flipped
            margin = max(margin, -solve(worker, replier, mover, -alpha - 1))
            if margin > alpha:
                lower, best_square = margin, square
                break
        if margin <= alpha:
            upper = margin
    return DISC * lower, best_square


@kernel
def play_games(
    worker: Worker,
    scripts: Moves,
    openings: Moves,
    labels: Labels,
    depth: Int,
    exact: Int,
    own_tenths: Int,
) -> Nothing:
    """Play one game for each script, and overwrite the script with the squares played.

    The first `openings[game, 0]` moves are neither searched nor labelled. From `exact`
    empty squares the values are exact. `NO_MOVE` ends a game that leaves squares empty.
    After the opening only the side that is ahead plays its random moves. That keeps games
    close, as those that matter are.

    A label is `own_tenths` the position's own search value, which is steady but
    short-sighted, and for the rest the next position's label, which is truer but noisy.
    """
    playable, patterns = worker.playable, new_patterns()
    moves, signs, trusts_next = new_move_list(), new_move_list(), new_move_list()
    for game in range(len(scripts)):
        own, opponent, sign = BLACK_START, WHITE_START, 1
        value, is_known, plies = 0, False, 0
        for ply in range(count(playable) - 4):
            if not legal_moves(own, opponent, playable):
                own, opponent, sign, value = opponent, own, -sign, -value
            legal = legal_moves(own, opponent, playable)
            if not legal:
                scripts[game, ply] = NO_MOVE
                break
            empties, length = count(playable & ~(own | opponent)), count(legal)
            square = NO_MOVE
            if ply >= openings[game, 0]:
                read_patterns(patterns, own, opponent)
                _sort_moves(worker, patterns, own, opponent, legal, moves)
                if FEWEST_EMPTIES < empties <= exact:
                    upper = value if is_known else 64 * DISC
                    value, square = _solve(worker, own, opponent, moves, length, value, upper)
                else:
                    ahead = empties if empties <= exact else depth
                    value, square = _search(worker, patterns, own, opponent, moves, length, ahead)
                labels[game, ply] = value
            is_behind = ply >= openings[game, 0] and value < 0
            is_best = scripts[game, ply] == BEST_MOVE or is_behind
            if not is_best:
                for _ in range(scripts[game, ply] % length):
                    legal = rest(legal)
                square = first(legal)
            is_known = is_best and empties <= exact
            signs[ply], trusts_next[ply], plies = sign, is_best and empties > exact, ply + 1
            scripts[game, ply] = square
            flipped = flips(own, opponent, square)
            own, opponent = opponent ^ flipped, own | flipped | bit(square)
            sign, value = -sign, -value

        # Working backward, let each label learn from how the game went on.
        for ply in range(plies - 2, -1, -1):
            if trusts_next[ply]:
                later = signs[ply] * signs[ply + 1] * np.int64(labels[game, ply + 1])
                mixed = own_tenths * labels[game, ply] + (10 - own_tenths) * later
                labels[game, ply] = (mixed + 5) // 10
