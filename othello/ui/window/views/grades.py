"""How the coach draws on a board, and the colour of each grade."""

from typing import Final

from othello.coach import explain
from othello.coach.review.praise import MARK
from othello.coach.review.verdict import Grade, Verdict
from othello.model import Move
from othello.ui.window.kit.theme import DARK, Ink, Theme, faded, ink
from othello.ui.window.views.board import Marks
from othello.ui.window.views.board_colors import CURSOR

# The board looks the same in both themes, and so does what is drawn on it.
TINT: Final = faded(CURSOR, 0.5)
BETTER: Final = ink("a8f0ff")


def grade_color(theme: Theme, grade: Grade) -> Ink:
    colors = {Grade.BEST: theme.accent, Grade.MISTAKE: theme.warning, Grade.BLUNDER: theme.danger}
    return colors.get(grade, theme.muted)


def praise_marks(move: Move) -> Marks:
    return Marks(badges=[(move, MARK, DARK.accent)])


def verdict_marks(verdict: Verdict) -> Marks:
    """For the board after the move: its grade, the better square, and the reason."""
    reason = explain(verdict)
    if reason is None or verdict.grade <= Grade.BEST:
        return Marks(last=verdict.move)
    rings = [(1 << verdict.best_move, BETTER)]
    if verdict.grade is Grade.GOOD:
        return Marks(last=verdict.move, rings=rings if verdict.exact else ())
    grade = (verdict.move, verdict.grade.mark, grade_color(DARK, verdict.grade))
    tints = [] if reason.line else [(reason.squares, TINT)]  # else they are of a later board
    return Marks(tints=tints, rings=rings, badges=[grade])
