"""Greedy: flip as many discs as possible now, whatever happens next."""

from othello.engines.events import Enter, Improve, Leaf, Leave, Line, Search
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.model import Position


def search(position: Position, limits: Limits) -> Search:
    yield Enter(None)
    best = Line(-INFINITY)
    for move in Problem(position, limits).moves(position):
        yield Enter(move)
        flips = position.flips(move).bit_count()
        yield Leaf(flips, note=f"flips {flips}")
        yield Leave(flips)
        if flips > best.value:
            best = Line(flips, (move,), f"it flips the most discs ({flips})")
            yield Improve(move, flips)
    yield Leave(best.value)
    return best
