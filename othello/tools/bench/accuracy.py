"""The accuracy of each level and of a file's players, and how far an estimated loss can be off."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean, quantiles
from typing import Final

from othello.coach import Review
from othello.coach.engine import Effort
from othello.coach.review.summary import MoveTotals
from othello.coach.review.verdict import ESTIMATE_ERROR, GRADE_FROM, Grade
from othello.model import Color
from othello.tools.bench.figure import Figure
from othello.tools.bench.reviewed import file_reviews, level_game, quick_review

LEVEL_GAMES: Final = 6
ESTIMATES: Final = 100
REFEREE: Final = Effort(depth=20, exact=24)


def measure(games: Path | None = None) -> Iterator[Figure]:
    reviews: list[Review] = []
    for level in range(1, 11):
        spec = f"level{level}"
        played = (level_game(spec, spec, seed, from_opening=True) for seed in range(LEVEL_GAMES))
        own = [quick_review(game) for game in played]
        yield Figure(f"level {level} against itself", fmean(accuracies(own)), "%")
        reviews += own
    if games:
        reviews = list(file_reviews(games))
        quartiles = quantiles(accuracies(reviews))
        for name, value in zip(("lower", "middle", "upper"), quartiles, strict=True):
            yield Figure(f"the file's players: {name} quartile", value, "%")
    yield from estimate_errors(reviews)


def accuracies(reviews: Iterable[Review]) -> list[float]:
    sides = (MoveTotals.of(review, color) for review in reviews for color in Color)
    return [side.accuracy for side in sides if side.accuracy is not None]


def estimate_errors(reviews: Iterable[Review]) -> Iterator[Figure]:
    """Errors that rest on an estimate are evaluated again, by a much longer search."""
    errors = [
        verdict
        for review in reviews
        for _, verdict in review.evaluated()
        if verdict.grade >= Grade.INACCURACY and not verdict.exact
    ]
    overstated, unfounded, sure = [], 0, 0
    for verdict in random.Random(0).sample(errors, min(ESTIMATES, len(errors))):
        loss = Review(verdict.position, [verdict.move]).evaluate(0, REFEREE).loss or 0
        overstated.append((verdict.loss or 0) - loss)
        sure += verdict.sure
        unfounded += verdict.sure and loss < GRADE_FROM[Grade.GOOD]
    worst = quantiles(map(abs, overstated), n=20)[-1]
    yield Figure("estimated loss: mean error", fmean(map(abs, overstated)), "discs")
    yield Figure("estimated loss: 19 in 20 are within", worst, "discs", at_most=ESTIMATE_ERROR)
    yield Figure("sure estimates that were no error at all", 100 * unfounded / max(1, sure), "%")
