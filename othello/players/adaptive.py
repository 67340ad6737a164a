"""The adaptive opponent: any rating on the ladder, made by mixing the two levels around it."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, Unpack

from othello.engines import Engine, Limits, Result
from othello.engines.driver import Hooks
from othello.players.levels import STRENGTHS
from othello.players.player import Player, Turn
from othello.players.spec import Spec

ADAPTIVE: Final = "adaptive"
DEFAULT_RATING: Final = 1000  # where there is no player's rating to match
# One bad move costs more than one good move earns, so an even mix plays below the midpoint.
LEAN: Final = 0.8
LEVELS: Final = tuple(each for each in STRENGTHS if each.is_level)
_RATINGS: Final = {each.spec: each.elo for each in STRENGTHS}


def adaptive_spec(rating: float) -> str:
    """The adaptive opponent at that rating, or as near to it as the ladder reaches."""
    return f"{ADAPTIVE}:rating={min(max(round(rating), LEVELS[0].elo), LEVELS[-1].elo)}"


def ladder_rating(spec: str) -> int | None:
    """The rating of a built-in opponent. `None` for any other player."""
    if spec.partition(":")[0] == ADAPTIVE:
        return int(Spec.parse(spec).options.get("rating", DEFAULT_RATING))
    return _RATINGS.get(spec)


@dataclass
class AdaptivePlayer(Player):
    """Each move is left to the stronger level with a chance of `share`, or else to the weaker."""

    spec: str
    name: str
    weaker: Player
    stronger: Player
    share: float

    @classmethod
    def at(cls, spec: str, rating: int, make: Callable[[str], Player]) -> "AdaptivePlayer":
        """`make` turns a level's name into its player."""
        below, above = next(pair for pair in pairwise(LEVELS) if rating <= pair[1].elo)
        share = ((rating - below.elo) / (above.elo - below.elo)) ** LEAN
        return cls(spec, f"Adaptive {rating}", make(below.spec), make(above.spec), share)

    def engine_for(self, size: int) -> Engine | None:
        return self.stronger.engine_for(size)

    def limits_for(self, size: int, seed: int | None = None) -> Limits:
        return self.stronger.limits_for(size, seed)

    def needs_master(self, size: int) -> bool:
        return self.stronger.needs_master(size)

    def notice(self, size: int) -> str:
        return self.stronger.notice(size)

    def prepare(self, size: int) -> None:
        self.stronger.prepare(size)

    def player_for(self, turn: Turn) -> Player:
        rng = random.Random(f"{turn.seed} {turn.position}")
        return self.stronger if rng.random() < self.share else self.weaker

    def choose(self, turn: Turn, **hooks: Unpack[Hooks]) -> Result:
        return self.player_for(turn).choose(turn, **hooks)
