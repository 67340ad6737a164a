"""A job of self-play: the same weights and seed give the same games on any machine."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from othello.engines.master.crew import Crew
from othello.engines.master.memory import Memory
from othello.engines.master.training.recipe import Round
from othello.engines.master.training.selfplay import BEST_MOVE, UNLABELLED, play_games
from othello.engines.master.weights import Tables

# Shares of the game that are played at random first. Most games start with a few such
# moves; some with many, so that the evaluation also knows lopsided and odd positions.
_USUAL_OPENING, _WILD_OPENING = (0.04, 0.23), (0.23, 0.67)
_WILD_GAMES = 0.1


class Games(NamedTuple):
    """One row a game, and one column a move."""

    moves: NDArray[np.uint8]
    labels: NDArray[np.int16]  # the value before the move, for the side that made it


def play(tables: Tables, seed: tuple[int, ...], size: int, plan: Round, count: int) -> Games:
    """Play and label `count` games."""
    chance = np.random.RandomState(seed)  # the one generator that NumPy promises never to change
    plies = size * size - 4
    usual, wild = chance.uniform(*_USUAL_OPENING, count), chance.uniform(*_WILD_OPENING, count)
    shares = np.where(chance.random_sample(count) < _WILD_GAMES, wild, usual)
    openings = (plies * shares).astype(np.uint8).reshape(count, 1)
    at_random = (np.arange(plies) < openings) | (chance.random_sample((count, plies)) < plan.slips)
    picks = chance.randint(0, BEST_MOVE, (count, plies), np.uint8)
    scripts = np.where(at_random, picks, BEST_MOVE).astype(np.uint8)
    labels = np.full((count, plies), UNLABELLED, np.int16)
    crew = Crew(size, tables, Memory(megabytes=0))  # self-play does not use the shared table
    play_games(crew.workers[0], scripts, openings, labels, plan.depth, plan.exact, plan.own_tenths)
    return Games(scripts, labels)
