"""Minimax: look at every line to a fixed depth. MAX picks the highest value, MIN the lowest.

Russell and Norvig, Artificial Intelligence: A Modern Approach, 3rd edition, figure 5.3. Their
MAX-VALUE and MIN-VALUE are one function here.
"""

from operator import gt, lt

from othello.engines.events import Enter, Improve, Leave, Line, Search
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.model import Move
from othello.model.state import State


def search(position: State, limits: Limits) -> Search:
    return minimax(Problem(position, limits), position, limits.plies)


def minimax(problem: Problem, position: State, depth: int, via: Move | None = None) -> Search:
    """The best line from `position`, and its value for MAX."""
    yield Enter(via)
    if depth == 0 or not (moves := problem.moves(position)):
        leaf = problem.judge(position)
        yield leaf
        yield Leave(leaf.value)
        return Line(leaf.value)

    is_max = problem.is_max(position)
    is_better = gt if is_max else lt
    best = Line(-INFINITY if is_max else INFINITY)
    for move in moves:
        child = position.play(move)
        line = yield from minimax(problem, child, depth - 1, move)
        if is_better(line.value, best.value):
            best = line.after(move)
            yield Improve(move, best.value)
    yield Leave(best.value)
    return best
