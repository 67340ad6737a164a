"""The classic engines' speed, against the same search on the naive board."""

import random
from collections.abc import Iterator
from time import process_time

from othello.engines import ENGINES, Limits, run
from othello.model import Position
from othello.tools.bench import naive
from othello.tools.bench.figure import Figure

DEPTH = 3
PLIES = range(0, 56, 4)  # positions from every stage of a game
ROUNDS = 3


def measure() -> Iterator[Figure]:
    """The two take turns on each position, in processor time, and each keeps its best round."""
    nodes, ours, theirs = 0, 0.0, 0.0
    for position in map(_position_after, PLIES):
        rounds = [_time_both(position) for _ in range(ROUNDS)]
        nodes += rounds[0][0]
        ours += min(each[1] for each in rounds)
        theirs += min(each[2] for each in rounds)
    yield Figure("minimax", nodes / ours, "nodes/s")
    yield Figure("minimax on the naive board", nodes / theirs, "nodes/s")
    yield Figure("minimax against the naive board", theirs / ours, "x", at_least=8)


def _time_both(position: Position) -> tuple[int, float, float]:
    size = position.size
    squares = [int(position.at(square) or 0) for square in range(size * size)]
    grid = [squares[row * size : (row + 1) * size] for row in range(size)]
    started = process_time()
    result = run(ENGINES["minimax"], position, Limits(depth=DEPTH))
    between = process_time()
    _, nodes = naive.minimax(grid, int(position.turn), DEPTH)
    ended = process_time()
    if nodes != result.nodes:
        raise RuntimeError(f"the two searches differ: {result.nodes} nodes against {nodes}")
    return nodes, between - started, ended - between


def _position_after(plies: int) -> Position:
    rng = random.Random(plies)
    position = Position.start()
    for _ in range(plies):
        position = position.play(rng.choice(position.legal_moves()))
    return position
