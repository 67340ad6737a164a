"""Beam search: minimax that follows only the three moves that look best at a glance.

othello match examples/beam.py:depth=5 hard
othello lab --engine examples/beam.py
"""

from othello.engines import INFINITY, Enter, Improve, Leave, Limits, Line, Problem, Search
from othello.model import Move, Position

WIDTH = 3


def search(position: Position, limits: Limits) -> Search:
    return beam(Problem(position, limits), position, limits.plies)


def beam(problem: Problem, position: Position, depth: int, via: Move | None = None) -> Search:
    yield Enter(via)  # every node starts with an Enter and ends with a Leave
    if depth == 0 or not (moves := problem.moves(position)):
        leaf = problem.judge(position)
        yield leaf
        yield Leave(leaf.value)
        return Line(leaf.value)

    # Values are always for the side to move at the root, so the other side wants them low.
    sign = 1 if problem.is_max(position) else -1
    moves.sort(key=lambda move: -sign * problem.judge(position.play(move)).value)
    best = Line(-sign * INFINITY)
    for move in moves[:WIDTH]:
        line = yield from beam(problem, position.play(move), depth - 1, move)
        if sign * line.value > sign * best.value:
            best = line.after(move)
            yield Improve(move, best.value)
    yield Leave(best.value)
    return best
