"""The positions and depths that a file is tried on."""

import random
from collections.abc import Iterator
from enum import IntEnum
from itertools import cycle, islice
from typing import NamedTuple

from othello.model import Position

DEEPEST = 4
MOST_NODES = 1_000  # in one trial's whole tree: many small trees find more bugs than a few large
ROUNDS = 3
POSITIONS_A_ROUND = 48
CLOSE_GAME = 10  # discs


class Horizon(IntEnum):
    """The most unusual thing that a search of a position meets."""

    QUIET = 0
    PASS = 1
    GAME_END = 2


class Trial(NamedTuple):
    """A search to be made. Trials sort with the plainest and smallest first."""

    horizon: Horizon
    depth: int
    nodes: int
    position: Position


def trials(seed: int) -> list[Trial]:
    """Rounds that each have every kind of trial, so that a slow file still meets them all."""
    positions = _positions(random.Random(seed))
    rounds = (islice(positions, POSITIONS_A_ROUND) for _ in range(ROUNDS))
    return [each for batch in rounds for each in sorted(t for p in batch for t in _trials_of(p))]


def pruning_trials() -> list[Trial]:
    """Searches in which alpha-beta must prune, whatever the order of its moves."""
    rng = random.Random(0)
    return [Trial(Horizon.QUIET, DEEPEST, 0, _random_game(rng)[ply]) for ply in (2, 3, 4)]


def _positions(rng: random.Random) -> Iterator[Position]:
    """Each from a game of its own, so that a file's table never carries from one to another."""
    for pick in cycle((_early, _before_pass, _before_end, _middle, _before_end, _late)):
        while True:
            game = _random_game(rng)
            ply = pick(game, rng)
            if 0 < ply < len(game) and len(game[ply].legal_moves()) > 1:
                yield game[ply]
                break


def _early(game: list[Position], rng: random.Random) -> int:
    return rng.randrange(6, 10)


def _middle(game: list[Position], rng: random.Random) -> int:
    return rng.randrange(10, 50)


def _late(game: list[Position], rng: random.Random) -> int:
    return rng.randrange(50, 55)


def _before_pass(game: list[Position], rng: random.Random) -> int:
    passes = (ply for ply, each in enumerate(game) if each.empties > 1 and each.must_pass)
    return next(passes, 0) - rng.randrange(1, 3)


def _before_end(game: list[Position], rng: random.Random) -> int:
    """Of a close game, since only there does the result hang on the last moves."""
    return len(game) - rng.randrange(3, 6) if abs(game[-1].margin) <= CLOSE_GAME else 0


def _random_game(rng: random.Random) -> list[Position]:
    game = [Position.start()]
    while moves := game[-1].legal_moves():
        game.append(game[-1].play(rng.choice(moves)))
    return game


def _trials_of(position: Position) -> Iterator[Trial]:
    row, nodes, horizon = [position], 1, Horizon.QUIET
    for depth in range(1, DEEPEST + 1):
        moves = [(above, move) for above in row for move in above.legal_moves()]
        nodes += len(moves)
        if nodes > MOST_NODES:
            return
        row = [above.play(move) for above, move in moves]
        for stuck in (each for each in row if not each.legal_squares()):
            horizon = max(horizon, Horizon.GAME_END if stuck.is_over else Horizon.PASS)
        yield Trial(horizon, depth, nodes, position)
