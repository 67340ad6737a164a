"""Dynamic programming: alpha-beta that never solves the same subproblem twice.

Different move orders often reach the same position. The table starts empty, so the answer is the
same as minimax's, and it keeps leaves too, because that is where most repeats are.

Russell and Norvig, Artificial Intelligence: A Modern Approach, under "transposition table".
"""

from operator import gt, lt

from othello.engines.events import Cutoff, Enter, Hit, Improve, Leave, Line, Search, Store
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.engines.table import Table, kind_in_window
from othello.model import Move
from othello.model.state import State


def search(position: State, limits: Limits) -> Search:
    return dp(Problem(position, limits), Table(), position, limits.plies, -INFINITY, INFINITY)


def dp(
    problem: Problem,
    table: Table,
    position: State,
    depth: int,
    alpha: float,
    beta: float,
    via: Move | None = None,
) -> Search:
    """The best line from `position`, and its value for MAX: only a bound outside the window."""
    yield Enter(via, alpha, beta)
    if known := table.look_up(position, depth, alpha, beta):
        yield Hit(known)
        yield Leave(known.line.value)
        return known.line

    if depth == 0 or not (moves := problem.moves(position)):
        leaf = problem.judge(position)
        yield leaf
        yield Store(table.store(position, depth, Line(leaf.value)))
        yield Leave(leaf.value)
        return Line(leaf.value)

    window = alpha, beta
    is_max = problem.is_max(position)
    is_better = gt if is_max else lt
    best = Line(-INFINITY if is_max else INFINITY)
    for tried, move in enumerate(moves):
        if alpha >= beta:
            yield Cutoff(moves[tried:])
            break
        child = position.play(move)
        line = yield from dp(problem, table, child, depth - 1, alpha, beta, move)
        if is_better(line.value, best.value):
            best = line.after(move)
            if is_max:
                alpha = max(alpha, best.value)
            else:
                beta = min(beta, best.value)
            yield Improve(move, best.value, alpha, beta)
    yield Store(table.store(position, depth, best, kind_in_window(best.value, *window)))
    yield Leave(best.value)
    return best
