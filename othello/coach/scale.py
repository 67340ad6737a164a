"""The curve of an evaluation graph and its vertical scale, shared by the window and the report."""

import math
from collections.abc import Iterator

from othello.coach.review import Review
from othello.coach.verdict import in_discs
from othello.engines import Score
from othello.model import Color


def curve(review: Review) -> Iterator[tuple[int, Score]]:
    """Each position's index with Black's score, as far as they are known.

    The first solved position comes twice: as it was estimated, and as it proved to be. So the
    estimate's error is an upright step, and is never taken for the slope of a bad move.
    """
    first_solved = review.solved_from
    for index in range(len(review.positions)):
        if index == first_solved > 0 and (before := review.verdicts[index - 1]):
            estimate = before.played.score
            yield index, estimate if before.color is Color.BLACK else -estimate
        if (score := review.score(index)) is not None:
            yield index, score


def height(score: Score, size: int) -> float:
    """From -1 to 1 for the whole board. Small leads are stretched: they decide most games."""
    discs, area, knee = in_discs(score.value, score.unit), size * size, size / 2
    return max(-1.0, min(1.0, math.asinh(discs / knee) / math.asinh(area / knee)))
