"""Random: any legal move, each as likely as the next. The floor that others are measured from."""

import random

from othello.engines.events import Enter, Improve, Leaf, Leave, Line, Search
from othello.engines.limits import Limits
from othello.model import Position


def search(position: Position, limits: Limits) -> Search:
    yield Enter(None)
    rng = random.Random(None if limits.seed is None else f"{limits.seed} {position}")
    move = rng.choice(position.legal_moves())
    yield Enter(move)
    yield Leaf(0, note="drawn by lot")
    yield Leave(0)
    yield Improve(move, 0)
    yield Leave(0)
    return Line(0, (move,), "it was drawn by lot")
