"""How far a shallow search by `master` is from the perfect-play scores in a WTHOR file."""

import random
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from statistics import fmean, quantiles
from typing import Final

from othello.engines import ENGINES, Limits, run
from othello.formats import read_path
from othello.model import Color, OthelloError, Position
from othello.tools.bench.figure import Figure

DEPTH: Final = 4
RESAMPLES: Final = 1000


def measure(games: Path | None = None) -> Iterator[Figure]:
    errors = [
        run(ENGINES["master"], position, Limits(depth=DEPTH)).score.value - margin
        for position, margin in (solved_positions(games) if games else ())
    ]
    if not errors:
        raise OthelloError("it needs games with perfect-play scores: give --games a WTHOR file")
    squares, rng = [error**2 for error in errors], random.Random(0)
    resampled = (sqrt(fmean(rng.choices(squares, k=len(squares)))) for _ in range(RESAMPLES))
    low, *_, high = quantiles(resampled, n=40)
    yield Figure("positions", len(errors))
    yield Figure(f"error at depth {DEPTH}, RMS", sqrt(fmean(squares)), "discs")
    yield Figure("its 95% interval, from", low, "discs")
    yield Figure("its 95% interval, to", high, "discs")
    yield Figure("mean error, for the side to move", fmean(errors), "discs")


def solved_positions(path: Path) -> Iterator[tuple[Position, int]]:
    """The position that was solved in each game, and its margin for the side to move."""
    for record in read_path(path):
        if solved := record.theoretical:
            for position in (node.position for node in record.game().line()):
                if position.empties == solved.empties and position.legal_squares():
                    margin = 2 * solved.black - position.size**2
                    yield position, margin if position.turn is Color.BLACK else -margin
