"""Good moves that deserve a word: an only move, a sacrifice that works, and a punished error."""

from enum import IntEnum
from typing import Final, NamedTuple

from othello.coach.causes.discs import is_corner
from othello.coach.causes.faults import Fault
from othello.coach.causes.reasons import explain
from othello.coach.review.game_review import Review
from othello.coach.review.verdict import GRADE_FROM, Grade, Verdict, in_discs
from othello.coach.words import cost, whose
from othello.model import Color, move_name

MARK: Final = "!"
PLAIN_PLIES: Final = 3  # a point that shows so soon is easy to see
ROTE_DISCS: Final = 10  # with fewer on the board, a good move is only a known opening
FEWEST_CHOICES: Final = 3  # one of two is found by chance half of the time


class Merit(IntEnum):
    """From the commonest to the rarest."""

    PUNISHES = 1
    ONLY_MOVE = 2
    ONLY_WIN = 3
    SACRIFICE = 4


class Praise(NamedTuple):
    """`against` is the verdict that the next best move would have had."""

    merit: Merit
    headline: str
    reason: str
    against: Verdict
    has_cause: bool

    @property
    def text(self) -> str:
        return f"{self.headline}. {self.reason}"


def praise(review: Review, ply: int, you: Color | None = None) -> Praise | None:
    """For a best move that no other comes near, if finding it took something."""
    verdict = review.verdicts[ply]
    against = verdict.against_rival if verdict and verdict.grade is Grade.BEST else None
    if against is None or (reason := explain(against, you)) is None:
        return None
    before = review.verdicts[ply - 1] if ply else None
    is_clear = in_discs(against.loss or 0, against.unit) >= GRADE_FROM[Grade.MISTAKE]
    has_choice = len(against.position.legal_moves()) >= FEWEST_CHOICES
    if reason.kind is Fault.SACRIFICE:
        merit, headline = Merit.SACRIFICE, "A sacrifice that works"
    elif (
        has_choice and against.exact and against.played.score.value <= 0 < against.best.score.value
    ):
        merit, headline = Merit.ONLY_WIN, "The only winning move"
    elif before and before.grade >= Grade.MISTAKE and before.sure and against.sure:
        merit, headline = Merit.PUNISHES, f"Punishes {whose(before.color, you)} {before.grade}"
    elif has_choice and is_clear:
        merit, headline = Merit.ONLY_MOVE, "The only good move"
    else:
        return None
    if reason.kind.theme:
        words = _corner_first(against, reason.remedy)
        return Praise(merit, headline, words, against, has_cause=True)
    words = f"The next best, {move_name(against.move, review.size)}, {cost(against)}."
    error = explain(before, you) if before and merit is Merit.PUNISHES else None
    if before and error and error.kind.theme and error.line[:1] == (against.best_move,):
        words = f"Look back at {move_name(before.move, review.size)}. {error.fault}"
    return Praise(merit, headline, _corner_first(against, words), against, has_cause=False)


def _corner_first(against: Verdict, words: str) -> str:
    """A move that takes a corner is praised for that before anything else, unless `words` do so."""
    move, size = against.best_move, against.position.size
    name = move_name(move, size)
    if not is_corner(move, size) or "takes a corner" in words or f"{name} corner" in words:
        return words
    rest = f"It also{words.removeprefix(name)}" if words.startswith(name) else words
    return f"{name} takes a corner. {rest}"


def mark(review: Review, ply: int) -> str:
    """The sign that game records put after a move."""
    verdict = review.verdicts[ply]
    return MARK if praise(review, ply) else verdict.grade.mark if verdict else ""


def best_moment(review: Review, color: Color) -> int | None:
    """The ply of a side's finest move: one with a reason, that mattered, if there is any."""
    found = {ply: each for ply, _ in review.evaluated(color) if (each := praise(review, ply))}

    def rank(ply: int) -> tuple[float, ...]:
        merit, _, _, against, has_cause = found[ply]
        reason = explain(against)
        shows_soon = reason is not None and len(reason.better_line) < PLAIN_PLIES
        is_rare = merit >= Merit.ONLY_WIN
        is_own = review.size**2 - against.position.empties >= ROTE_DISCS
        return is_own, has_cause, is_rare, not against.decided, shows_soon, against.loss or 0

    return max(found, key=rank, default=None)
