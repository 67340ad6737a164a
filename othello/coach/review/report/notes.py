"""A review as comments in the game's own record."""

from othello.coach.causes.reasons import SHOWN_PLIES
from othello.coach.review.summary import ERRORS, comment, consequence
from othello.coach.review.verdict import Verdict
from othello.coach.words import cost
from othello.model import Move

_SIGNATURE = "Coach: "


def coach_note(verdict: Verdict) -> tuple[str, tuple[Move, ...]]:
    """One line of words on an error, and the start of the better line. Nothing for other moves."""
    if verdict.grade not in ERRORS:
        return "", ()
    grade = ", ".join(filter(None, (str(verdict.grade), cost(verdict))))
    words = f"{_SIGNATURE}{grade}. {comment(verdict)} {consequence(verdict)}"
    return " ".join(words.split()), verdict.best.moves[:SHOWN_PLIES]


def without_coach(mark: str, text: str) -> tuple[str, str]:
    """A move's mark and comment, without what an earlier review put there."""
    if any(mark == grade.mark and f"{_SIGNATURE}{grade}" in text for grade in ERRORS):
        mark = ""
    return mark, "\n".join(line for line in text.split("\n") if not line.startswith(_SIGNATURE))
