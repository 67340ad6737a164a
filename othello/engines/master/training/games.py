"""Sets up games of self-play for `kernels/self_play.py`: which moves are left to chance."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.engines.master import compiler
from othello.engines.master.shared_table import SharedTable
from othello.engines.master.threads import SearchThreads
from othello.engines.master.training.recipe import Round
from othello.engines.master.weights import LoadedWeights

ByMove = NDArray[np.int16]  # one row a game and one column a move; passes take no column

UNLABELLED = -32768
BEST_MOVE = 255
"""In a script, a lower number is the rank of the move to play, counting round and round."""

# Shares of the game that are played by chance first. Most games start with a few such
# moves; some with many, so that the evaluation also knows lopsided and odd positions.
_USUAL_OPENING, _WILD_OPENING = (0.04, 0.27), (0.23, 0.67)
_WILD_GAMES = 0.08
# Up to this share of the game there is much noise, so that no two games are alike.
_EARLY, _EARLY_NOISE = 0.27, 0.5
_LONGEST_USUAL_GAME = 60  # a longer game needs no more of such moves than one on 8x8
# In most games a random move is one of the better ones, as a person's is. In the others it is any.
_CAREFUL_GAMES, _NEXT_RANK = 0.7, 0.65


class LabelledGames(NamedTuple):
    """Games of self-play."""

    moves: ByMove
    labels: ByMove  # the value before the move, for the side that made it


def play(
    weights: LoadedWeights, seed: tuple[int, ...], size: int, plan: Round, count: int
) -> LabelledGames:
    """Play and label `count` games."""
    scripts, openings = _scripts(seed, size * size - 4, plan.noise, count)
    labels = np.full(scripts.shape, UNLABELLED, np.int16)
    threads = SearchThreads(size, weights, SharedTable(megabytes=0))  # it goes unused
    effort = plan.depth, plan.breadth, plan.exact, plan.own_percent
    kernel = compiler.kernels(size, "self_play").play_games
    kernel(threads.workers[0], scripts, openings, labels, *effort)
    return LabelledGames(scripts, labels)


def _scripts(seed: tuple[int, ...], plies: int, noise: float, count: int) -> tuple[ByMove, ByMove]:
    """Leave some of each game's moves to chance. Also return the lengths of the openings."""
    rng = np.random.RandomState(seed)  # the one generator that NumPy promises never to change
    by_game, by_move, ply = (count, 1), (count, plies), np.arange(plies)
    span = min(plies, _LONGEST_USUAL_GAME)
    usual, wild = rng.uniform(*_USUAL_OPENING, by_game), rng.uniform(*_WILD_OPENING, by_game)
    openings = np.where(rng.random_sample(by_game) < _WILD_GAMES, plies * wild, span * usual)
    is_noisy = rng.random_sample(by_move) < np.where(ply < _EARLY * span, _EARLY_NOISE, noise)
    careful = np.minimum(rng.geometric(1 - _NEXT_RANK, by_move), BEST_MOVE) - 1
    careless = rng.randint(0, BEST_MOVE, by_move, np.uint8)
    ranks = np.where(rng.random_sample(by_game) < _CAREFUL_GAMES, careful, careless)
    scripts = np.where((ply < openings.astype(int)) | is_noisy, ranks, BEST_MOVE)
    return scripts.astype(np.int16), openings.astype(np.int16)
