"""The vertical scale of an evaluation graph, shared by the window and the report."""

import math

from othello.coach.verdict import POINTS_PER_DISC
from othello.engines import Score, Unit


def height(score: Score, size: int) -> float:
    """From -1 to 1 for the whole board. Small leads are stretched: they decide most games."""
    discs = score.value if score.unit is Unit.DISCS else score.value / POINTS_PER_DISC
    area, knee = size * size, size / 2
    return max(-1.0, min(1.0, math.asinh(discs / knee) / math.asinh(area / knee)))
