"""Iterative deepening: alpha-beta one ply deeper each time, until the driver's time is up.

The shallow searches are not wasted. They leave a move in hand, and trying their best moves first
makes the next search prune so much more that it pays for them.

Russell and Norvig, Artificial Intelligence: A Modern Approach, under "move ordering".
"""

from operator import gt, lt

from othello.engines.events import (
    Cutoff,
    Enter,
    Improve,
    Iteration,
    Leave,
    Line,
    Search,
    Variation,
)
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY, Score
from othello.model import Move, Position

END_IN_REACH = 4  # plies short of the end at which going straight there beats more iterations
REMEMBERED_MOVES = 200_000


def search(position: Position, limits: Limits) -> Search:
    searcher = Searcher(Problem(position, limits))
    for depth in depths(position, limits):
        searcher.estimated = False
        best = yield from searcher.alpha_beta(position, depth, -INFINITY, INFINITY)
        score = Score.from_search(best.value, limits.heuristic.unit, exact=not searcher.estimated)
        yield Iteration(depth, (Variation(best.moves, score),))
        if score.is_exact:
            break
    return best


def depths(position: Position, limits: Limits) -> list[int]:
    """1, 2, 3, ... up to the limit, or else with a leap to the end of the game once it is near."""
    end = position.empties
    if limits.depth and limits.depth < end:
        return list(range(1, limits.depth + 1))
    return sorted({1, *range(2, end - END_IN_REACH), end})


class Searcher:
    """Alpha-beta that remembers the best move of each position from one depth to the next."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.best_moves: dict[Position, Move] = {}
        self.estimated = False  # has any leaf been an estimate?

    def alpha_beta(
        self, position: Position, depth: int, alpha: float, beta: float, via: Move | None = None
    ) -> Search:
        """As in `alpha_beta.py`, but the best move of the last depth is tried first."""
        yield Enter(via, alpha, beta)
        if depth == 0 or not (moves := self.problem.moves(position)):
            leaf = self.problem.judge(position)
            self.estimated |= not leaf.final
            yield leaf
            yield Leave(leaf.value)
            return Line(leaf.value)

        if (previous_best := self.best_moves.get(position)) is not None:
            moves.sort(key=lambda move: move != previous_best)
        # A forced move, or a pass, adds no branches, so it is followed for free.
        remaining = depth if len(moves) == 1 else depth - 1
        is_max = self.problem.is_max(position)
        is_better = gt if is_max else lt
        best = Line(-INFINITY if is_max else INFINITY)
        for tried, move in enumerate(moves):
            if alpha >= beta:
                yield Cutoff(moves[tried:])
                break
            child = position.play(move)
            line = yield from self.alpha_beta(child, remaining, alpha, beta, move)
            if is_better(line.value, best.value):
                best = line.after(move)
                if is_max:
                    alpha = max(alpha, best.value)
                else:
                    beta = min(beta, best.value)
                yield Improve(move, best.value, alpha, beta)
        if len(self.best_moves) < REMEMBERED_MOVES or previous_best is not None:
            self.best_moves[position] = best.moves[0]
        yield Leave(best.value)
        return best
