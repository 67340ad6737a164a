"""From results to a difference in Elo, with a 95% interval."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

Z: Final = 1.96  # standard deviations on each side of a 95% interval
# Stands for "no limit", since JSON has no infinity. It takes about 100,000 games to measure.
UNBOUNDED: Final = 2000.0


class Rating(NamedTuple):
    """A difference in Elo, and the ends of its 95% interval."""

    elo: float
    low: float
    high: float


def elo_of(score: float) -> float:
    """The lead in Elo at which a player expects this share of the points."""
    if not 0 < score < 1:
        return UNBOUNDED if score >= 1 else -UNBOUNDED
    return max(-UNBOUNDED, min(UNBOUNDED, 400 * math.log10(score / (1 - score))))


def rate(pairs: Sequence[Sequence[float]], different: float = 1.0) -> Rating:
    """The rating for the points won in each game (1, 0.5 or 0), grouped by opening.

    The interval is Wilson's, which stays honest near 0% and 100%. A clean sweep is rated as if one
    more game had been drawn, and its interval has no limit on that side. `different` is the share
    of the pairs that were not repeats: only those narrow the interval.
    """
    games = sum(map(len, pairs))
    if games == 0:
        return Rating(0.0, -UNBOUNDED, UNBOUNDED)
    score = sum(map(sum, pairs)) / games
    margin = 0.5 / (games + 1)
    elo = elo_of(min(max(score, margin), 1 - margin))

    pull = Z * Z / (_independent_games(pairs) * different)
    centre = (score + pull / 2) / (1 + pull)
    spread = math.sqrt(pull * score * (1 - score) + pull * pull / 4) / (1 + pull)
    return Rating(elo, min(elo, elo_of(centre - spread)), max(elo, elo_of(centre + spread)))


def _independent_games(pairs: Sequence[Sequence[float]]) -> float:
    """How many independent wins and losses would tell as much as these pairs do.

    The games of a pair share an opening, so it is the pairs that vary independently. One lost pair
    and one won are added, or a few pairs that all ended alike would seem to leave no doubt.
    """
    padded = [*pairs, (0.0, 0.0), (1.0, 1.0)]
    games = sum(map(len, padded))
    score = sum(map(sum, padded)) / games
    variance_per_game = sum((sum(pair) - score * len(pair)) ** 2 for pair in padded) / games
    return sum(map(len, pairs)) * score * (1 - score) / variance_per_game
