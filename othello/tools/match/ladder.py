"""The ladder: each strength plays a match against a neighbour, and the leads add up to ratings."""

import math
from collections.abc import Iterator

from othello.tools.match.elo import Rating

FLOOR = "random"  # rated 0
TOP_LEVEL = 10
# Each classic plays a level near it, since a close match measures best.
_CLASSIC_BESIDE = {1: "easy", 3: "medium", 5: "hard"}


def steps(top: int = TOP_LEVEL) -> Iterator[tuple[str, str]]:
    """Each player with its opponent, in an order in which every opponent has been rated already."""
    below = FLOOR
    for number in range(1, top + 1):
        level = f"level{number}"
        yield level, below
        if number in _CLASSIC_BESIDE:
            yield _CLASSIC_BESIDE[number], level
        below = level


def on_top_of(base: Rating, lead: Rating) -> Rating:
    """The matches are independent, so their errors add as the sides of a right triangle do."""
    elo = base.elo + lead.elo
    return Rating(
        elo,
        elo - math.hypot(base.elo - base.low, lead.elo - lead.low),
        elo + math.hypot(base.high - base.elo, lead.high - lead.elo),
    )
