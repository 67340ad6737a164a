"""A true value for every move, as a heatmap needs. Alpha-beta proves only which one is best."""

from othello.engines.deepening import Searcher, depths
from othello.engines.events import Enter, Iteration, Leave, Line, Search, Variation
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY, Score
from othello.model import Position


def search(position: Position, limits: Limits) -> Search:
    """Iterative deepening in which each move at the root gets the whole window."""
    problem = Problem(position, limits)
    searcher = Searcher(problem)
    for depth in depths(position, limits):
        yield Enter(None)
        scored: list[tuple[Line, Score]] = []
        for move in problem.moves(position):
            searcher.estimated = False
            child = position.play(move)
            line = yield from searcher.alpha_beta(child, depth - 1, -INFINITY, INFINITY, move)
            score = Score.from_search(
                line.value, limits.heuristic.unit, exact=not searcher.estimated
            )
            scored.append((line.after(move), score))
        scored.sort(key=lambda pair: -pair[0].value)
        best = scored[0][0]
        yield Leave(best.value)
        yield Iteration(depth, tuple(Variation(line.moves, score) for line, score in scored))
        if all(score.is_exact for _, score in scored):
            break
    return best
