"""The player's rating on the ladder's scale, with its uncertainty.

This is Glickman's Glicko system, with one game to a rating period. The opponents' ratings are
taken as known, since they are what defines the scale. Plain Glicko grows sure of itself long before
a strong newcomer has climbed the ladder, so a run of surprises makes it less sure again.
"""

import math
from typing import Final, NamedTuple

_Q: Final = math.log(10) / 400
FIRST_GUESS: Final = 200.0  # someone who knows the rules
FIRST_DEVIATION: Final = 400.0
DRIFT: Final = 15.0  # how far strength may move between games: it keeps a rating responsive
MEMORY: Final = 0.8  # the share of `surprise` that is kept from game to game
LUCK: Final = 0.25  # a surprise that chance alone often gives
SURPRISE_DRIFT: Final = 800.0  # more drift, for each point of surprise beyond that
PLACING_GAMES: Final = 4  # before which a rating says too little to be shown
SETTLED: Final = 150.0  # the deviation below which a rating is no longer provisional


class PlayerRating(NamedTuple):
    """An estimate of strength. `deviation` is its standard deviation."""

    elo: float = FIRST_GUESS
    deviation: float = FIRST_DEVIATION
    games: int = 0
    surprise: float = 0.0  # points above expectation, as an average of the recent games

    @property
    def value(self) -> int:
        return round(self.elo)

    @property
    def uncertainty(self) -> int:
        """Half the width of its 95% interval, to the nearest ten."""
        return round(0.196 * self.deviation) * 10

    @property
    def placed(self) -> bool:
        return self.games >= PLACING_GAMES

    @property
    def provisional(self) -> bool:
        return self.deviation > SETTLED

    def after(self, opponent: float, points: float) -> "PlayerRating":
        """The rating after one more game, which scored 1, 0.5 or 0 `points`."""
        expected = 1 / (1 + math.exp(_Q * (opponent - self.elo)))
        drift = DRIFT + SURPRISE_DRIFT * max(0.0, abs(self.surprise) - LUCK)
        before = min(self.deviation**2 + drift**2, FIRST_DEVIATION**2)
        variance = 1 / (1 / before + _Q**2 * expected * (1 - expected))
        elo = max(0.0, self.elo + _Q * variance * (points - expected))  # random play is the floor
        surprise = MEMORY * self.surprise + (1 - MEMORY) * (points - expected)
        return PlayerRating(elo, math.sqrt(variance), self.games + 1, surprise)

    def __str__(self) -> str:
        """An early rating's interval is so wide that it would only look like a fault."""
        return (
            f"{self.value}, provisional"
            if self.provisional
            else f"{self.value} ± {self.uncertainty}"
        )
