"""One move against the best that there was: what it lost, and its grade."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Final

from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.model import Color, Move, Position


class Grade(IntEnum):
    """From blameless to worst."""

    DEALT = -1  # part of an opening that the players were given
    FORCED = 0
    BEST = 1
    GOOD = 2
    INACCURACY = 3
    MISTAKE = 4
    BLUNDER = 5

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def mark(self) -> str:
        """The sign that game records put after a bad move, so that colour is never the only cue."""
        return {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}.get(self, "")


# The loss, in discs, from which each grade begins.
GRADE_FROM: Final = {Grade.GOOD: 0.5, Grade.INACCURACY: 3, Grade.MISTAKE: 6, Grade.BLUNDER: 12}
CLEAR_LEAD: Final = 4  # an estimated lead from which a side counts as winning
DECISIVE_LEAD: Final = 10  # and from which the result is hardly in doubt
ESTIMATE_ERROR: Final = 5  # discs: docs/coach-method.md says how it was measured
AS_GOOD: Final = 1.0  # two estimates this close cannot be told apart
POINTS_PER_DISC: Final = 2  # only to grade: it makes a corner, 25 points, a blunder to lose


@dataclass(frozen=True)
class Verdict:
    """The line that was `played` from `position`, and the `best`. Scores are the mover's."""

    position: Position
    played: Variation
    best: Variation
    depth: int = 0  # of the search behind an estimate; 0 if that is not known
    dealt: bool = False
    rival: Variation | None = None  # of a best move: the next best, if that is clearly worse
    # The acts that a search has borne out, against this move or against its `rival`. `None` if
    # nothing has been tested.
    causes: frozenset[str] | None = None

    @classmethod
    def among(cls, position: Position, lines: Sequence[Variation], move: Move) -> Verdict | None:
        """The verdict on `move`, given every move's line, best first. `None` if it has no line."""
        played = next((line for line in lines if line.moves[:1] == (move,)), None)
        return None if played is None else cls.between(position, played, lines[0])

    @classmethod
    def between(cls, position: Position, played: Variation, rival: Variation) -> Verdict:
        """A move that is as good as the engine's choice is itself the best."""
        return cls(position, played, max(played, rival, key=lambda line: _rank(line.score)))

    @property
    def against_rival(self) -> Verdict | None:
        """The verdict that the `rival` would have had."""
        return self.rival and Verdict(self.position, self.rival, self.played, causes=self.causes)

    @property
    def move(self) -> Move:
        return self.played.moves[0]

    @property
    def best_move(self) -> Move:
        return self.best.moves[0]

    @property
    def color(self) -> Color:
        return self.position.turn

    @property
    def exact(self) -> bool:
        return self.played.score.is_exact and self.best.score.is_exact

    @property
    def unit(self) -> Unit:
        return self.best.score.unit

    @property
    def loss(self) -> float | None:
        """In `unit`. `None` when one line has a proved result and the other only points."""
        if self.played.score.unit is not self.unit:
            return None
        return self.best.score.value - self.played.score.value

    @property
    def whole_loss(self) -> int:
        """`loss` as it is shown: the gap between the two values, which are shown rounded."""
        return round(self.best.score.value) - round(self.played.score.value)

    @property
    def as_good(self) -> bool:
        """Whether the move cannot be told from the best."""
        return self.loss is not None and self.loss <= (0 if self.exact else AS_GOOD)

    @property
    def fall(self) -> int:
        """How far the result fell: 1 from a win to level or level to a loss, 2 from win to loss."""
        return result_sign(self.best.score, CLEAR_LEAD) - result_sign(self.played.score, CLEAR_LEAD)

    @property
    def sure(self) -> bool:
        """Whether the loss is proved, or too large to be only the error of an estimate."""
        if self.exact or self.loss is None:
            return self.exact or self.fall > 0
        return in_discs(self.loss, self.unit) > ESTIMATE_ERROR

    @property
    def decided(self) -> int:
        """1 if the mover wins after either move, -1 if the opponent does, otherwise 0."""
        after_best, after_move = (
            result_sign(line.score, DECISIVE_LEAD) for line in (self.best, self.played)
        )
        return after_best if after_best == after_move else 0

    @property
    def grade_by_loss(self) -> Grade:
        """The grade that the loss alone would earn."""
        if self.loss is None:
            return Grade.MISTAKE if self.fall else Grade.INACCURACY
        loss = in_discs(self.loss, self.unit)
        return max((g for g, least in GRADE_FROM.items() if loss >= least), default=Grade.BEST)

    @cached_property
    def grade(self) -> Grade:
        """By the size of the loss, made harsher if the result changed and milder if it cannot."""
        if self.dealt:
            return Grade.DEALT
        if len(self.position.legal_moves()) == 1:
            return Grade.FORCED
        if self.fall == 2:
            return Grade.BLUNDER
        grade = self.grade_by_loss
        if self.fall and self.exact:
            return max(grade, Grade.MISTAKE)
        if self.decided and self.loss is not None and grade > Grade.GOOD:
            return Grade(grade - 1)
        return grade


def in_discs(value: float, unit: Unit) -> float:
    return value if unit is Unit.DISCS else value / POINTS_PER_DISC


def result_sign(score: Score, lead: float) -> int:
    """1 for a win, -1 for a loss, otherwise 0. An estimate must reach `lead` discs to count."""
    value = in_discs(score.value, score.unit)
    if score.kind is Kind.ESTIMATE and abs(value) < lead:
        return 0
    return (value > 0) - (value < 0)


def _rank(score: Score) -> tuple[int, float]:
    """Orders scores of either unit: a proved win is above any points, a proved loss below."""
    proved = (score.value > 0) - (score.value < 0) if score.unit is Unit.DISCS else 0
    return proved, score.value
