"""What a review adds up to: each side's totals, the graph, and the story of the game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Final, NamedTuple

from othello.coach.causes.reasons import explain
from othello.coach.progress.habits import Habit, habits
from othello.coach.review.accuracy import likeness, move_accuracy
from othello.coach.review.game_review import Review
from othello.coach.review.verdict import CLEAR_LEAD, Grade, Verdict, in_discs, result_sign
from othello.coach.words import counted, does, ending, listed, sentence, standing, who
from othello.engines.score import Score, Unit
from othello.model import Color, Position, move_name

ERRORS: Final = {
    Grade.INACCURACY: "Inaccuracies",
    Grade.MISTAKE: "Mistakes",
    Grade.BLUNDER: "Blunders",
}
_GRADE_NOUNS: Final = {
    Grade.GOOD: "good",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}


class Phase(Enum):
    """A third of the game each: twenty moves on the usual board."""

    OPENING = "opening"
    MIDDLE = "middle game"
    ENDGAME = "endgame"

    @classmethod
    def of(cls, position: Position) -> Phase:
        length = position.size**2 - 4
        return list(cls)[max(0, min(2, 3 * (length - position.empties) // length))]


@dataclass(slots=True)
class MoveTotals:
    """One player's moves, from one game or from many. Discs and points are never added together."""

    grades: Counter[Grade] = field(default_factory=Counter)
    scored: int = 0  # how many moves count towards the accuracy
    _lost: dict[tuple[Phase, Unit], float] = field(default_factory=dict)
    _accuracy_sum: float = 0
    _choices: Counter[tuple[Phase, Unit]] = field(default_factory=Counter)

    @classmethod
    def of(cls, review: Review, color: Color) -> MoveTotals:
        totals = cls()
        totals.add(verdict for _, verdict in review.evaluated(color))
        return totals

    def add(self, verdicts: Iterable[Verdict]) -> None:
        for verdict in verdicts:
            self.grades[verdict.grade] += 1
            if (accuracy := move_accuracy(verdict)) is not None:
                self._accuracy_sum += accuracy
                self.scored += 1
            if verdict.grade > Grade.FORCED and verdict.loss is not None:
                key = Phase.of(verdict.position), verdict.unit
                self._lost[key] = self._lost.get(key, 0) + verdict.loss
                self._choices[key] += 1

    @property
    def choices(self) -> int:
        """How many moves were neither forced nor dealt."""
        return self._choices.total()

    @property
    def accuracy(self) -> float | None:
        """From 0 to 100: the mean of `move_accuracy`. `None` if no move counts."""
        return self._accuracy_sum / self.scored if self.scored else None

    @property
    def accuracy_text(self) -> str:
        return "-" if self.accuracy is None else f"{self.accuracy:.0f}%"

    def average_loss(self, phase: Phase | None = None) -> tuple[float, Unit] | None:
        """For each move that was a choice, in the unit that most of them were judged in."""

        def keys(unit: Unit) -> list[tuple[Phase, Unit]]:
            return [(each, unit) for each in Phase if phase in (None, each)]

        unit = max(Unit, key=lambda unit: sum(self._choices[key] for key in keys(unit)))
        choices = sum(self._choices[key] for key in keys(unit))
        lost = sum(self._lost.get(key, 0) for key in keys(unit))
        return (lost / choices, unit) if choices else None

    def loss_text(self, phase: Phase | None = None) -> str:
        """`2.4` for discs, `2.4 pts` for points, `-` when there was no move to judge."""
        if (average := self.average_loss(phase)) is None:
            return "-"
        return f"{average[0]:.1f}{'' if average[1] is Unit.DISCS else ' pts'}"

    def figures(self) -> tuple[str, ...]:
        """A table's row: the loss by phase and overall, the count of each of `ERRORS`, accuracy."""
        losses = (self.loss_text(phase) for phase in (*Phase, None))
        return *losses, *(str(self.grades[grade]) for grade in ERRORS), self.accuracy_text


def move_label(review: Review, ply: int) -> str:
    """`27. g7`."""
    return f"{review.number(ply)}. {move_name(review.moves[ply], review.size)}"


def comment(verdict: Verdict, you: Color | None = None) -> str:
    """What the coach says of a move."""
    if verdict.grade is Grade.DEALT:
        return "This move was dealt with the opening, so nobody chose it."
    if verdict.grade is Grade.FORCED:
        if verdict.position.must_pass:
            return sentence(f"{who(verdict.color, you)} had no move, and had to pass")
        return "This was the only move."
    if verdict.grade is Grade.BEST:
        return "No move was better." if verdict.exact else "The coach found nothing better."
    if verdict.grade is Grade.GOOD:
        better = move_name(verdict.best_move, verdict.position.size)
        return f"A sound move. {better} was a bit better." if verdict.exact else "A sound move."
    reason = explain(verdict, you)
    return reason.text if reason else ""


def caveat(verdict: Verdict, you: Color | None = None) -> str:
    """What to know of a grade: that it is in doubt, or why it is milder than its loss."""
    if verdict.grade < Grade.GOOD:
        return ""
    if verdict.grade >= Grade.INACCURACY and not verdict.sure:
        return "This is an estimate: the loss is small enough for the coach to be wrong."
    if verdict.grade >= verdict.grade_by_loss:
        return ""
    winner = verdict.color if verdict.decided > 0 else verdict.color.other
    wins = does(winner, you, "win") if verdict.exact else f"{who(winner, you)} should win"
    milder, harsher = (_GRADE_NOUNS[grade] for grade in (verdict.grade, verdict.grade_by_loss))
    return sentence(f"{wins} either way, so this counts as {milder}, not {harsher}")


def consequence(verdict: Verdict, you: Color | None = None) -> str:
    """How the game stands after a move, and what it turned into that if the solver knows."""
    outlook = sentence(f"now {standing(verdict.played.score, verdict.color, you)}")
    now = ending(verdict.position.play(verdict.move), you) or outlook
    if not (verdict.exact and verdict.fall):
        return now
    was, left = (_result_word(line.score) for line in (verdict.best, verdict.played))
    return f"It turns {was} into {left}. {now}"


def _result_word(score: Score) -> str:
    return "a draw" if score.value == 0 else "a win" if score.value > 0 else "a loss"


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


def turning_point(review: Review) -> int | None:
    """The ply that provably lost the game; failing that, the loser's worst since last ahead."""
    end = review.score(len(review.moves))
    if review.losing_move is not None or end is None or not review.complete:
        return review.losing_move
    if result_sign(end, CLEAR_LEAD) == 0:
        return None
    loser = Color.WHITE if end.value > 0 else Color.BLACK
    moves = review.evaluated(loser)
    last_hope = max((ply for ply, v in moves if v.best.score.value >= 0), default=0)
    falls = {
        ply: height(v.best.score, review.size) - height(v.played.score, review.size)
        for ply, v in moves
        if ply >= last_hope and v.grade in ERRORS
    }
    return max(falls, key=falls.__getitem__, default=None)


def story(review: Review, you: Color | None = None) -> str:
    """Where the game was decided, saying whether that is proved. Empty until it is known."""
    ply, end = turning_point(review), review.score(len(review.moves))
    if ply is not None and (verdict := review.verdicts[ply]):
        loser, name = who(verdict.color, you), move_name(verdict.move, review.size)
        move = f"move {review.number(ply)}"
        if ply == review.losing_move:
            missed = _result_word(verdict.best.score)
            ended = review.positions[-1].is_over
            fate = f"{loser} lost the game" if ended else f"the game turned against {loser}"
            return sentence(f"{fate} at {move}: the solver proves that {name} gave up {missed}")
        if review.solved_from == 0:
            return sentence(
                f"against best play, {loser} could never have won or drawn. "
                f"The costliest error was {name}, at {move}"
            )
        return f"The game seems to turn at {move}, when {loser} played {name}. This is an estimate."
    if end is None or not review.complete:
        return ""
    if review.positions[-1].is_over and end.value == 0:
        return "The game was drawn."
    if review.positions[-1].is_over:
        winner = Color.BLACK if end.value > 0 else Color.WHITE
        return sentence(f"{who(winner, you)} won, and no single move decided it")
    return sentence(f"where the moves stop, {standing(end, Color.BLACK, you)}")


class Overview(NamedTuple):
    """The three things that a review opens on, for the player or else for the loser."""

    color: Color
    totals: dict[Color, MoveTotals]
    likeness: str  # empty on a board where nobody has been measured
    story: str
    turning_point: int | None
    habit: Habit | None
    habit_evidence: str

    def paragraphs(self, you: Color | None = None) -> dict[str, str]:
        """The three as running text, by heading. One with nothing to say is left out."""
        own, other = (
            f"{who(color, you)} {self.totals[color].accuracy_text}"
            for color in (self.color, self.color.other)
        )
        likeness = self.likeness and f" For {who(self.color, you)}: {self.likeness.lower()}"
        texts = {
            "Accuracy": sentence(f"{own}, {other}") + likeness,
            "Deciding moment": self.story,
        }
        if self.habit:
            theme = self.habit.theme
            texts["Habit to work on"] = f"{theme.heading}. {theme.advice} {self.habit_evidence}"
        return {heading: text for heading, text in texts.items() if text}


def overview(review: Review, you: Color | None = None) -> Overview:
    totals = {color: MoveTotals.of(review, color) for color in Color}
    turning = turning_point(review)
    less_accurate = min(Color, key=lambda color: totals[color].accuracy or 100)
    color = you or (less_accurate if turning is None else review.positions[turning].turn)
    own, alike = totals[color], ""
    measured = review.size == 8 and all(v.unit is Unit.DISCS for _, v in review.evaluated())
    if measured and own.accuracy is not None:
        alike = likeness(own.accuracy, own.scored)
    habit, evidence = next(iter(habits(review, color)), None), ""
    if habit:
        numbers = listed([str(review.number(ply)) for ply in habit.plies])
        moves = f"moves {numbers}" if len(habit.plies) > 1 else f"move {numbers}"
        cost = counted(max(1, habit.cost), "point")
        evidence = f"It cost {who(color, you)} {cost} of accuracy, at {moves}."
    return Overview(color, totals, alike, story(review, you), turning, habit, evidence)
