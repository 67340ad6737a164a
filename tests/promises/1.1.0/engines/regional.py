"""Regional: greedy with a map. A move is worth its square's weight plus the discs it flips."""

from othello.engines.events import Enter, Improve, Leaf, Leave, Line, Search
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.engines.weights import square_weights
from othello.model import PASS, Position


def search(position: Position, limits: Limits) -> Search:
    yield Enter(None)
    best = Line(-INFINITY)
    for move in Problem(position, limits).moves(position):
        yield Enter(move)
        weight = 0 if move == PASS else square_weights(position.size)[move]
        flips = position.flips(move).bit_count()
        value, working = weight + flips, f"square {weight} + flips {flips}"
        yield Leaf(value, note=working)
        yield Leave(value)
        if value > best.value:
            best = Line(value, (move,), f"it has the highest total ({working})")
            yield Improve(move, value)
    yield Leave(best.value)
    return best
