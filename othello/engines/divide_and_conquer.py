"""Divide and conquer: minimax in the three steps that it shares with merge sort.

Cormen, Leiserson, Rivest and Stein, Introduction to Algorithms, section 2.3, has the steps.
"""

from othello.engines.events import Combine, Divide, Enter, Leave, Line, Search
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.model import Move
from othello.model.state import State


def search(position: State, limits: Limits) -> Search:
    return solve(Problem(position, limits), position, limits.plies)


def solve(problem: Problem, position: State, depth: int, via: Move | None = None) -> Search:
    """The best line from `position`, and its value for MAX."""
    yield Enter(via)
    if depth == 0 or not (moves := problem.moves(position)):
        leaf = problem.judge(position)
        yield leaf
        yield Leave(leaf.value)
        return Line(leaf.value)

    # Divide: one smaller problem for each move.
    parts = {move: position.play(move) for move in moves}
    yield Divide(moves)

    # Conquer: solve each by itself, knowing nothing of the others.
    answers = []
    for move, part in parts.items():
        line = yield from solve(problem, part, depth - 1, move)
        answers.append(line.after(move))

    # Combine: the side to move takes the answer that it likes best.
    choose = max if problem.is_max(position) else min
    best = choose(answers, key=lambda answer: answer.value)
    yield Combine(best.moves[0], best.value)
    yield Leave(best.value)
    return best
