"""Memoised minimax: minimax that never solves the same subproblem twice, and prunes nothing.

This is dynamic programming by itself. With no window, every stored answer is a true value.

Cormen, Leiserson, Rivest and Stein, Introduction to Algorithms, under "memoization".
"""

from operator import gt, lt

from othello.engines.events import Enter, Hit, Improve, Leave, Line, Search, Store
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.engines.table import Table
from othello.model import Move
from othello.model.state import State


def search(position: State, limits: Limits) -> Search:
    return memo(Problem(position, limits), Table(), position, limits.plies)


def memo(
    problem: Problem, table: Table, position: State, depth: int, via: Move | None = None
) -> Search:
    """The best line from `position`, and its value for MAX."""
    yield Enter(via)
    if known := table.look_up(position, depth):
        yield Hit(known)
        yield Leave(known.line.value)
        return known.line

    if depth == 0 or not (moves := problem.moves(position)):
        leaf = problem.judge(position)
        yield leaf
        yield Store(table.store(position, depth, Line(leaf.value)))
        yield Leave(leaf.value)
        return Line(leaf.value)

    is_max = problem.is_max(position)
    is_better = gt if is_max else lt
    best = Line(-INFINITY if is_max else INFINITY)
    for move in moves:
        child = position.play(move)
        line = yield from memo(problem, table, child, depth - 1, move)
        if is_better(line.value, best.value):
            best = line.after(move)
            yield Improve(move, best.value)
    yield Store(table.store(position, depth, best))
    yield Leave(best.value)
    return best
