"""How the coach draws on a board, and the colour of each grade."""

from collections.abc import Sequence
from typing import Final

from othello.coach import Grade, Verdict, explain
from othello.model import PASS, Color, Move
from othello.ui.window.kit.theme import DARK, Ink, Theme, faded, ink
from othello.ui.window.views.board import Marks
from othello.ui.window.views.board_colors import BLACK_DISC, CURSOR, WHITE_DISC

# The board looks the same in both themes, and so does what is drawn on it.
TINT: Final = faded(CURSOR, 0.5)
BETTER: Final = ink("a8f0ff")


def grade_color(theme: Theme, grade: Grade) -> Ink:
    colors = {Grade.BEST: theme.accent, Grade.MISTAKE: theme.warning, Grade.BLUNDER: theme.danger}
    return colors.get(grade, theme.muted)


def numbered(line: Sequence[Move], first: Color) -> list[tuple[int, str, Ink]]:
    """Badges for moves still to come, each in the colour of the side that plays it."""
    inks = (BLACK_DISC, WHITE_DISC)[::first]
    placed = [(move, inks[ply % 2]) for ply, move in enumerate(line) if move != PASS]
    return [(move, str(number), color) for number, (move, color) in enumerate(placed, start=1)]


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
