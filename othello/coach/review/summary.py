"""What a review adds up to: each side's totals, the graph, and the story of the game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Final, NamedTuple

from othello.coach.causes.reasons import explain
from othello.coach.progress.habits import GameHabit, main_habit
from othello.coach.review.accuracy import Losses, scaled_losses
from othello.coach.review.game_review import Review
from othello.coach.review.praise import best_moment, praise
from othello.coach.review.verdict import CLEAR_LEAD, Grade, Verdict, in_discs, result_sign
from othello.coach.words import does, outlook, sentence, standing, who
from othello.engines.score import Score, Unit
from othello.model import Color, Position, move_name

ERRORS: Final = {
    Grade.INACCURACY: "Inaccuracies",
    Grade.MISTAKE: "Mistakes",
    Grade.BLUNDER: "Blunders",
}
HABIT: Final = "Habit to work on"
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
    """One player's moves, from one game or from many. Accuracy rests on the same average loss."""

    grades: Counter[Grade] = field(default_factory=Counter)
    _phases: dict[Phase, Losses] = field(default_factory=dict)
    _unit: Unit = Unit.DISCS

    @classmethod
    def of(cls, review: Review, color: Color) -> MoveTotals:
        totals = cls()
        totals.add(review, color)
        return totals

    def add(self, review: Review, color: Color) -> None:
        self.grades.update(verdict.grade for _, verdict in review.evaluated(color))
        if not review.in_discs:
            self._unit = Unit.POINTS
        for verdict, lost in scaled_losses(review):
            phase = Phase.of(verdict.position)
            discs, moves = self._phases.get(phase, Losses())
            self._phases[phase] = Losses(discs + lost * (verdict.color is color), moves + 0.5)

    @property
    def losses(self) -> Losses:
        return Losses(*map(sum, zip(*self._phases.values(), strict=True)))

    @property
    def choices(self) -> int:
        """How many moves were neither forced nor dealt."""
        return sum(count for grade, count in self.grades.items() if grade > Grade.FORCED)

    @property
    def accuracy(self) -> float | None:
        """From 0 to 100: by the discs lost. `None` if no move was a choice."""
        return self.losses.accuracy if self.choices else None

    @property
    def accuracy_text(self) -> str:
        return "-" if self.accuracy is None else f"{self.accuracy:.0f}%"

    def loss_text(self, phase: Phase | None = None) -> str:
        """The average loss per move: `2.4` in discs, `2.4 pts` in points, `-` with no move."""
        discs, moves = self._phases.get(phase, Losses()) if phase else self.losses
        if not (moves and self.choices):
            return "-"
        unit = "" if self._unit is Unit.DISCS else " pts"
        return f"{discs / moves / in_discs(1, self._unit):.1f}{unit}"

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
    return f"{reason.headline}. {reason.text}" if reason else ""


def caveat(verdict: Verdict, you: Color | None = None) -> str:
    """What to know of a grade: that it is in doubt, or why it is milder than its loss."""
    if verdict.grade < Grade.GOOD:
        return ""
    if verdict.grade >= Grade.INACCURACY and not verdict.sure:
        return "This is an estimate. The difference is small, so the coach may be wrong."
    if verdict.grade >= verdict.grade_by_loss:
        return ""
    winner = verdict.color if verdict.decided > 0 else verdict.color.other
    subject, verb = you or winner, "lose" if you is winner.other else "win"
    fate = does(subject, you, verb) if verdict.exact else f"{who(subject, you)} should {verb}"
    milder, harsher = (_GRADE_NOUNS[grade] for grade in (verdict.grade, verdict.grade_by_loss))
    return sentence(f"{fate} either way, so this counts as {milder}, not {harsher}")


def result_change(verdict: Verdict) -> str:
    """What a move did to the result, if the solver knows that it changed it."""
    if not (verdict.exact and verdict.fall):
        return ""
    was, left = (_result_word(line.score) for line in (verdict.best, verdict.played))
    return f"It turns {was} into {left}."


def consequence(verdict: Verdict, you: Color | None = None) -> str:
    """That, and how the game stands after the move."""
    return f"{result_change(verdict)} {outlook(verdict.position, verdict.played, you)}".strip()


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
    """The ply that provably lost the game; failing that, the loser's worst since last ahead.

    That is never a move after which the same side wins either way, unless the solver has shown that
    the loser had no chance from the start.
    """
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
        if ply >= last_hope and v.grade in ERRORS and not (v.decided and review.solved_from)
    }
    return max(falls, key=falls.__getitem__, default=None)


def story(review: Review, you: Color | None = None, name: Callable[[Color], str] = str) -> str:
    """Where the game was decided, saying whether that is proved. Empty until it is known."""
    ply, end = turning_point(review), review.score(len(review.moves))
    if ply is not None and (verdict := review.verdicts[ply]):
        loser, square = who(verdict.color, you, name), move_name(verdict.move, review.size)
        move = f"move {review.number(ply)}"
        if ply == review.losing_move:
            missed = _result_word(verdict.best.score)
            ended = review.positions[-1].is_over
            fate = f"{loser} lost the game" if ended else f"the game turned against {loser}"
            return sentence(
                f"{fate} at {move}: the coach has proved that {square} gave up {missed}"
            )
        if review.solved_from == 0:
            return sentence(
                f"against best play, {loser} could never have won or drawn. "
                f"The costliest error was {square}, at {move}"
            )
        return (
            f"The game seems to turn at {move}, when {loser} played {square}. This is an estimate."
        )
    if end is None or not review.complete:
        return ""
    if review.positions[-1].is_over and end.value == 0:
        return "The game was drawn."
    if review.positions[-1].is_over:
        winner = who(Color.BLACK if end.value > 0 else Color.WHITE, you, name)
        return sentence(f"{winner} won, and the coach finds no one move that decided it")
    return sentence(f"where the moves stop, {standing(end, Color.BLACK, you)}")


class Moment(NamedTuple):
    """The move that a review opens on, if there is one."""

    caption: str
    ply: int | None
    headline: str
    text: str


def opening_moment(
    review: Review, you: Color | None = None, name: Callable[[Color], str] = str
) -> Moment:
    """The player's best moment in a game that they won, and otherwise the deciding one."""
    end = review.score(len(review.moves))
    if you and end and result_sign(end, CLEAR_LEAD) == you:
        ply = best_moment(review, you)
        if ply is not None and (found := praise(review, ply, you)):
            return Moment("Your best moment", ply, found.headline, found.reason)
    ply = turning_point(review)
    verdict = None if ply is None else review.verdicts[ply]
    reason = verdict and explain(verdict, you)
    headline = reason.headline if reason and reason.kind.theme else ""
    return Moment("Deciding moment", ply, headline, story(review, you, name))


class Overview(NamedTuple):
    """The three things that a review opens on, for the player or else for the loser."""

    review: Review
    you: Color | None
    color: Color
    totals: dict[Color, MoveTotals]
    moment: Moment
    habit: GameHabit | None
    names: dict[Color, str]  # as they stand in a sentence

    @property
    def discs_lost(self) -> str:
        """What the accuracy rests on, as a sentence; empty if the coach speaks in points."""
        verdicts = [verdict for _, verdict in self.review.evaluated()]
        if not (self.review.in_discs and all(each.choices for each in self.totals.values())):
            return ""
        own, other = (
            f"{self.totals[color].loss_text()} by {self.names[color]}"
            for color in (self.color, self.color.other)
        )
        about = "" if all(verdict.exact for verdict in verdicts) else "about "
        return f"Discs lost per move: {about}{own}, {other}."

    def paragraphs(self) -> dict[str, str]:
        """The three as running text, by heading. One with nothing to say is left out."""
        review, (caption, ply, headline, text) = self.review, self.moment
        own, other = (
            f"{self.names[color]} {self.totals[color].accuracy_text}"
            for color in (self.color, self.color.other)
        )
        texts = {"Accuracy": f"{sentence(f'{own}, {other}')} {self.discs_lost}".strip()}
        texts[caption] = text
        if ply is not None and ply != turning_point(review):
            texts[caption] = f"Move {review.number(ply)}. {headline}. {text}"
        if habit := self.habit:
            texts[HABIT] = f"{habit.kind.heading}. {habit.evidence} {habit.kind.advice}"
        return {heading: text for heading, text in texts.items() if text}


def overview(
    review: Review, you: Color | None = None, name: Callable[[Color], str] = str
) -> Overview:
    totals = {color: MoveTotals.of(review, color) for color in Color}
    color = you or max(Color, key=lambda color: totals[color].losses.discs)
    habit = main_habit(review, color, you, name)
    names = {each: who(each, you, name) for each in Color}
    return Overview(review, you, color, totals, opening_moment(review, you, name), habit, names)
