"""Alpha-beta: minimax that skips the moves that cannot change the answer.

Alpha is what MAX is already sure of, and beta what MIN is already sure of. Once they meet, one
side has something at least as good elsewhere and will never let the game reach this node.

Russell and Norvig, Artificial Intelligence: A Modern Approach, 3rd edition, figure 5.7.
"""

from operator import gt, lt

from othello.engines.events import Cutoff, Enter, Improve, Leave, Line, Search
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.model import Move
from othello.model.state import State


def search(position: State, limits: Limits) -> Search:
    return alpha_beta(Problem(position, limits), position, limits.plies, -INFINITY, INFINITY)


def alpha_beta(
    problem: Problem,
    position: State,
    depth: int,
    alpha: float,
    beta: float,
    via: Move | None = None,
) -> Search:
    """The best line from `position`, and its value for MAX: only a bound outside the window."""
    yield Enter(via, alpha, beta)
    if depth == 0 or not (moves := problem.moves(position)):
        leaf = problem.judge(position)
        yield leaf
        yield Leave(leaf.value)
        return Line(leaf.value)

    is_max = problem.is_max(position)
    is_better = gt if is_max else lt
    best = Line(-INFINITY if is_max else INFINITY)
    for tried, move in enumerate(moves):
        if alpha >= beta:
            yield Cutoff(moves[tried:])
            break
        child = position.play(move)
        line = yield from alpha_beta(problem, child, depth - 1, alpha, beta, move)
        if is_better(line.value, best.value):
            best = line.after(move)
            if is_max:
                alpha = max(alpha, best.value)
            else:
                beta = min(beta, best.value)
            yield Improve(move, best.value, alpha, beta)
    yield Leave(best.value)
    return best
