"""Turns values into a board's heatmap, and its evaluation bar."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from othello.engines.score import Kind, Score, Unit
from othello.engines.weights import square_weights
from othello.formats.wording import with_minus
from othello.model import PASS, Move

# The colours span the values, within these limits: a trifle must not look grave, and one disaster
# must not make all the other moves look alike.
_SPAN = {Unit.DISCS: (8, 12), Unit.POINTS: (4, 25)}
_DECISIVE = {Unit.DISCS: 20, Unit.POINTS: 35}  # the lead that fills three quarters of its half
# It varies in lightness and from blue to yellow, which nearly everyone can tell apart.
_SCALE = tuple(map(bytes.fromhex, ("1b2f5e", "4d5b7c", "93928a", "d3c274", "ffe66b")))


class Heat(NamedTuple):
    """One square of a heatmap: its number, and its colour from 0 (worst) to 1 (best)."""

    label: str
    share: float


def heat_color(share: float) -> tuple[int, ...]:
    """Red, green and blue."""
    index, beyond = divmod(min(max(share, 0.0), 0.999) * (len(_SCALE) - 1), 1)
    pairs = zip(_SCALE[int(index)], _SCALE[int(index) + 1], strict=True)
    return tuple(round(low + (high - low) * beyond) for low, high in pairs)


def heat_of_scores(scores: Mapping[Move, Score]) -> dict[int, Heat]:
    """Each move's value for the side that would play it."""
    scores = {move: score for move, score in scores.items() if move != PASS}
    if not scores:
        return {}
    if len({score.unit for score in scores.values()}) > 1:
        # Proved wins and losses among estimates in points: they are the two ends of the scale.
        guesses = heat_of_scores({m: s for m, s in scores.items() if s.unit is Unit.POINTS})
        proofs = {m: s for m, s in scores.items() if s.unit is Unit.DISCS}
        return guesses | {move: _proved(score) for move, score in proofs.items()}
    values = [score.value for score in scores.values()]
    best = max(values)
    least, most = _SPAN[next(iter(scores.values())).unit]
    span = min(max(best - min(values), least), most)
    return {
        move: Heat(with_minus(score), max(0.0, 1 - (best - score.value) / span))
        for move, score in scores.items()
    }


def heat_of_weights(size: int) -> dict[int, Heat]:
    """The square weights, coloured by rank, since the corners dwarf everything else."""
    weights = square_weights(size)
    ranks = sorted(set(weights))
    return {
        square: Heat(with_minus(weight), ranks.index(weight) / (len(ranks) - 1))
        for square, weight in enumerate(weights)
    }


def _proved(score: Score) -> Heat:
    if score.value == 0:
        return Heat("draw", 0.5)
    return Heat("win", 1.0) if score.value > 0 else Heat("loss", 0.0)


def black_share(score: Score) -> float:
    if score.unit is Unit.DISCS and score.kind is not Kind.ESTIMATE and score.value != 0:
        return 1.0 if score.value > 0 else 0.0
    return 0.5 + 0.48 * math.tanh(score.value / _DECISIVE[score.unit])
