"""A review as comments in the game's own record."""

from othello.coach.causes.reasons import SHOWN_PLIES
from othello.coach.review.game_review import Review
from othello.coach.review.praise import MARK, praise
from othello.coach.review.summary import ERRORS, comment, consequence
from othello.coach.review.verdict import Grade
from othello.coach.words import cost
from othello.model import Move

_SIGNATURE = "Coach: "


def coach_note(review: Review, ply: int) -> tuple[str, tuple[Move, ...]]:
    """One line of words on an error or a praised move, and the start of any better line."""
    verdict = review.verdicts[ply]
    if found := praise(review, ply):
        return f"{_SIGNATURE}{Grade.BEST}. {found.text}", ()
    if verdict is None or verdict.grade not in ERRORS:
        return "", ()
    grade = ", ".join(filter(None, (str(verdict.grade), cost(verdict))))
    words = f"{_SIGNATURE}{grade}. {comment(verdict)} {consequence(verdict)}"
    return " ".join(words.split()), verdict.best.moves[:SHOWN_PLIES]


def without_coach(mark: str, text: str) -> tuple[str, str]:
    """A move's mark and comment, without what an earlier review put there."""
    if any(
        mark == (grade.mark or MARK) and f"{_SIGNATURE}{grade}" in text
        for grade in (*ERRORS, Grade.BEST)
    ):
        mark = ""
    return mark, "\n".join(line for line in text.split("\n") if not line.startswith(_SIGNATURE))
