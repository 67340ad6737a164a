"""Self-play: the games that training learns from, with a label on each position.

The same weights and seed give the same games on any machine. The kernel uses only true minimax
values and its own order of moves, so a faster search or solver changes how long training
takes, but not one bit of the weights.
"""

from typing import Annotated, Any

import numpy as np
from numba import types

from othello.engines.master.geometry import NO_MOVE
from othello.engines.master.patterns import DISC, INFINITY
from othello.engines.master.training.games import BEST_MOVE
from othello.model import Position

from . import SIDE, SQUARES
from .bitboard import legal_moves, play
from .endgame import FEWEST_EMPTIES, solve
from .indices import new_patterns, play_patterns, read_patterns
from .jit import Bits, Int, Nothing, bits, inline, kernel
from .machine import Ints, Shorts, count, first, rest
from .move_list import entry, new_move_list, take_best
from .shallow import shallow_search
from .worker import Worker, playable_of

ByMove = Annotated[Any, types.int16[:, ::1]]  # one row a game and one column a move

BLACK_START, WHITE_START = bits(Position.start(SIDE).own), bits(Position.start(SIDE).opponent)
_LATE_EMPTIES = 22  # from here moves are few and estimates at their worst: all are searched


@inline
def _reply_value(
    worker: Worker, patterns: Shorts, own: Bits, opponent: Bits, square: Int, depth: Int, floor: Int
) -> Int:
    """Return what a move is worth `depth` plies after it, or a bound at most `floor`."""
    mover, replier = play(own, opponent, square)
    child = new_patterns()
    play_patterns(child, patterns, square, opponent ^ replier)
    return -shallow_search(worker, child, replier, mover, depth, -INFINITY, -floor)


@inline
def _sort_moves(
    worker: Worker, patterns: Shorts, own: Bits, opponent: Bits, legal: Bits, moves: Ints
) -> Nothing:
    """List the squares, best first as the evaluation sees them."""
    length = count(legal)
    for index in range(length):
        square, legal = first(legal), rest(legal)
        priority = _reply_value(worker, patterns, own, opponent, square, 0, -INFINITY)
        moves[index] = entry(priority, square)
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
    lower, best_square = -SQUARES - 1, NO_MOVE
    margin, upper = guess // DISC, upper // DISC
    while lower < upper:
        alpha = max(lower, min(margin, upper) - 1)
        margin = -SQUARES - 1
        for index in range(length):
            square = moves[index]
            mover, replier = play(own, opponent, square)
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
    scripts: ByMove,
    openings: ByMove,
    labels: ByMove,
    depth: Int,
    breadth: Int,
    exact: Int,
    own_percent: Int,
) -> Nothing:
    """Play one game for each script, and overwrite the script with the squares played.

    The first `openings[game, 0]` moves are neither searched nor labelled. From `exact`
    empty squares the values are exact. `NO_MOVE` ends a game that leaves squares empty.
    After the opening only the side that is ahead leaves its move to chance.
    That keeps games close, as those that matter are.

    A label is `own_percent` of the position's own search value, which is steady but
    short-sighted, and for the rest the next position's label, which is truer but noisy.
    """
    playable, patterns = playable_of(worker), new_patterns()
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
            read_patterns(patterns, own, opponent)
            _sort_moves(worker, patterns, own, opponent, legal, moves)
            if ply >= openings[game, 0]:
                if FEWEST_EMPTIES < empties <= exact:
                    upper = value if is_known else SQUARES * DISC
                    value, square = _solve(worker, own, opponent, moves, length, value, upper)
                else:
                    tried, ahead = min(length, breadth), depth
                    if empties <= _LATE_EMPTIES:
                        tried, ahead = length, empties if empties <= exact else depth
                    value, square = _search(worker, patterns, own, opponent, moves, tried, ahead)
                labels[game, ply] = value
            is_behind = ply >= openings[game, 0] and value < 0
            is_best = scripts[game, ply] == BEST_MOVE or is_behind
            if not is_best:
                square = moves[scripts[game, ply] % length]
            is_known = is_best and empties <= exact
            signs[ply], trusts_next[ply], plies = sign, is_best and empties > exact, ply + 1
            scripts[game, ply] = square
            opponent, own = play(own, opponent, square)
            sign, value = -sign, -value

        # Working backward, let each label learn from how the game went on.
        for ply in range(plies - 2, -1, -1):
            if trusts_next[ply]:
                later = signs[ply] * signs[ply + 1] * np.int64(labels[game, ply + 1])
                mixed = own_percent * labels[game, ply] + (100 - own_percent) * later
                labels[game, ply] = (mixed + 50) // 100
