"""Self-play: the games that training learns from, with a label on each position.

The same weights and seed give the same games on any machine. The kernel uses only true minimax
values and its own order of moves, so a faster search or solver changes how long training
takes, but not one bit of the weights.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numba import types
from numpy.typing import NDArray

from othello.engines.master.kernels.bitboard import flips, legal_moves
from othello.engines.master.kernels.endgame import FEWEST_EMPTIES, solve
from othello.engines.master.kernels.jit import Bits, Int, Nothing, bits, inline, kernel
from othello.engines.master.kernels.machine import Ints, Shorts, bit, count, first, rest
from othello.engines.master.kernels.move_list import entry, new_move_list, take_best
from othello.engines.master.kernels.numbers import new_patterns, play_patterns, read_patterns
from othello.engines.master.kernels.shallow import shallow_search
from othello.engines.master.kernels.worker import INFINITY, NO_MOVE, Worker
from othello.engines.master.patterns import DISC
from othello.engines.master.shared_table import SharedTable
from othello.engines.master.threads import SearchThreads
from othello.engines.master.training.recipe import Round
from othello.engines.master.weights import LoadedWeights

# One row a game and one column a move; passes take no column.
Moves = Annotated[Any, types.uint8[:, ::1]]
Labels = Annotated[Any, types.int16[:, ::1]]

BLACK_START, WHITE_START = bits(0x0000000810000000), bits(0x0000001008000000)
UNLABELLED = -32768
BEST_MOVE = 255
"""In a script, a lower number is the rank of the move to play, counting round and round."""

# Shares of the game that are played by chance first. Most games start with a few such
# moves; some with many, so that the evaluation also knows lopsided and odd positions.
_USUAL_OPENING, _WILD_OPENING = (0.04, 0.27), (0.23, 0.67)
_WILD_GAMES = 0.08
# Up to this share of the game slips are common, so that no two games are alike.
_EARLY, _EARLY_SLIPS = 0.27, 0.5
# In most games a slip is one of the better moves, as a person's is. In the others it is any.
_CAREFUL_GAMES, _NEXT_RANK = 0.7, 0.65
_LATE_EMPTIES = 22  # from here moves are few and estimates at their worst: all are searched


class LabelledGames(NamedTuple):
    """Games of self-play: one row a game, and one column a move."""

    moves: NDArray[np.uint8]
    labels: NDArray[np.int16]  # the value before the move, for the side that made it


def play(
    weights: LoadedWeights, seed: tuple[int, ...], size: int, plan: Round, count: int
) -> LabelledGames:
    """Play and label `count` games."""
    scripts, openings = _scripts(seed, size * size - 4, plan.slips, count)
    labels = np.full(scripts.shape, UNLABELLED, np.int16)
    threads = SearchThreads(size, weights, SharedTable(megabytes=0))  # it goes unused
    effort = plan.depth, plan.breadth, plan.exact
    play_games(threads.workers[0], scripts, openings, labels, *effort, plan.own_tenths)
    return LabelledGames(scripts, labels)


def _scripts(seed: tuple[int, ...], plies: int, slips: float, count: int) -> tuple[Moves, Moves]:
    """Leave some of each game's moves to chance. Also return the lengths of the openings."""
    chance = np.random.RandomState(seed)  # the one generator that NumPy promises never to change
    by_game, by_move, ply = (count, 1), (count, plies), np.arange(plies)
    usual, wild = chance.uniform(*_USUAL_OPENING, by_game), chance.uniform(*_WILD_OPENING, by_game)
    openings = plies * np.where(chance.random_sample(by_game) < _WILD_GAMES, wild, usual)
    slipping = chance.random_sample(by_move) < np.where(ply < _EARLY * plies, _EARLY_SLIPS, slips)
    careful = np.minimum(chance.geometric(1 - _NEXT_RANK, by_move), BEST_MOVE) - 1
    careless = chance.randint(0, BEST_MOVE, by_move, np.uint8)
    ranks = np.where(chance.random_sample(by_game) < _CAREFUL_GAMES, careful, careless)
    scripts = np.where((ply < openings.astype(int)) | slipping, ranks, BEST_MOVE)
    return scripts.astype(np.uint8), openings.astype(np.uint8)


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
    breadth: Int,
    exact: Int,
    own_tenths: Int,
) -> Nothing:
    """Play one game for each script, and overwrite the script with the squares played.

    The first `openings[game, 0]` moves are neither searched nor labelled. From `exact`
    empty squares the values are exact. `NO_MOVE` ends a game that leaves squares empty.
    After the opening only the side that is ahead slips. That keeps games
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
            read_patterns(patterns, own, opponent)
            _sort_moves(worker, patterns, own, opponent, legal, moves)
            if ply >= openings[game, 0]:
                if FEWEST_EMPTIES < empties <= exact:
                    upper = value if is_known else 64 * DISC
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
            flipped = flips(own, opponent, square)
            own, opponent = opponent ^ flipped, own | flipped | bit(square)
            sign, value = -sign, -value

        # Working backward, let each label learn from how the game went on.
        for ply in range(plies - 2, -1, -1):
            if trusts_next[ply]:
                later = signs[ply] * signs[ply + 1] * np.int64(labels[game, ply + 1])
                mixed = own_tenths * labels[game, ply] + (10 - own_tenths) * later
                labels[game, ply] = (mixed + 5) // 10
