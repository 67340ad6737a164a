"""Scores that know their unit and how far they can be trusted."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum
from typing import Final

INFINITY: Final = math.inf
# Inside a search a won game is worth WIN plus its margin, which is above any estimate.
WIN: Final = 1_000_000


class Unit(Enum):
    """What a score counts."""

    DISCS = "discs"
    POINTS = "points"  # a heuristic's own scale


class Kind(Enum):
    """How far a score can be trusted."""

    EXACT = "exact"
    ESTIMATE = "estimate"
    LOWER = "lower"  # proved to be at least this
    UPPER = "upper"  # proved to be at most this


_OPPOSITE = {Kind.LOWER: Kind.UPPER, Kind.UPPER: Kind.LOWER}
_PREFIX = {Kind.LOWER: "≥", Kind.UPPER: "≤"}


@dataclass(frozen=True, slots=True)
class Score:
    """What a position is worth to one side: the side to move, unless stated."""

    value: float
    unit: Unit
    kind: Kind

    @classmethod
    def from_search(cls, value: float, unit: Unit, *, exact: bool) -> Score:
        """The score for a search's value. `exact` says that no leaf of it was an estimate."""
        if abs(value) >= WIN:
            bound = Kind.LOWER if value > 0 else Kind.UPPER
            return cls(
                value - (WIN if value > 0 else -WIN), Unit.DISCS, Kind.EXACT if exact else bound
            )
        return cls(value, Unit.DISCS, Kind.EXACT) if exact else cls(value, unit, Kind.ESTIMATE)

    @property
    def is_exact(self) -> bool:
        return self.kind is Kind.EXACT

    def __neg__(self) -> Score:
        """The same score as the other side sees it."""
        return Score(0 - self.value, self.unit, _OPPOSITE.get(self.kind, self.kind))

    def __str__(self) -> str:
        """`+6` when exact or in points, `+5.5` for an estimate in discs, `≥+2` for a bound."""
        if self.unit is Unit.POINTS:
            decimals = 2 if self.value % 1 else 0  # the user's heuristic may run from -1 to 1
        else:
            decimals = 1 if self.kind is Kind.ESTIMATE else 0
        number = f"{self.value:+.{decimals}f}"
        if float(number) == 0:
            number = number[1:]
        return _PREFIX.get(self.kind, "") + number


UNKNOWN: Final = Score(0, Unit.POINTS, Kind.ESTIMATE)  # fills the place of a score that nobody gave


def final_value(margin: float) -> float:
    """What a search makes of a finished game: any win is above every estimate, any loss below."""
    if margin == 0:
        return 0
    return margin + WIN if margin > 0 else margin - WIN
