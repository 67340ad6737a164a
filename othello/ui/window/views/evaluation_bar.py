"""The bar beside the board that shows who is ahead: Black from the bottom, White from the top."""

import math

from pygame import FRect

from othello.app.heat import black_share
from othello.engines.score import Score
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import CAPTION, GAP, mix
from othello.ui.window.screen import Context
from othello.ui.window.views.board_colors import BLACK_DISC, WHITE_DISC, board_style

_WIDTH = 32
GUTTER = _WIDTH + GAP  # the room to leave for it, to the left of the board
_GLIDE = 0.08  # seconds in which the bar covers two thirds of its way
_LONGEST_FRAME = 0.05  # a window that was at rest must not jump


class EvaluationBar:
    """It glides to each new score, and stays where it was while one is awaited."""

    def __init__(self, app: Context) -> None:
        self._app = app
        self._score: Score | None = None
        self._share, self._shown_at = 0.5, app.now()

    def show(self, score: Score | None, *, awaited: bool = True) -> bool:
        """Call from `update`, with Black's score. True if the bar has moved."""
        now = self._app.now()
        seconds = min(now - self._shown_at, _LONGEST_FRAME)
        self._score, self._shown_at = score, now
        goal = black_share(score) if score is not None else self._share if awaited else 0.5
        if goal == self._share:
            return False
        left = (goal - self._share) * math.exp(-seconds / _GLIDE)
        self._share = goal - left if self._app.settings.animation and abs(left) > 0.002 else goal
        return True

    def draw(self, canvas: Canvas, board: FRect) -> None:
        """Draw it beside the `board`."""
        theme, rect = canvas.theme, FRect(board.x - GUTTER, board.y, _WIDTH, board.h)
        black = mix(BLACK_DISC, WHITE_DISC, 0.1)
        boundary = rect.bottom - rect.h * self._share
        canvas.fill(rect, WHITE_DISC if self._share < 1 else black, 5)
        with canvas.clip(FRect(rect.x, boundary, rect.w, rect.bottom - boundary)):
            canvas.fill(rect, black, 5)
        canvas.outline(rect, theme.disabled, 5)
        canvas.fill(FRect(rect.x, rect.centery - 1, rect.w, 2), board_style(theme).felt)
        if (score := self._score) is not None:
            black_leads = score.value >= 0
            label = str(score if black_leads else -score).replace("+", "")
            y = rect.bottom - 12 if black_leads else rect.top + 12
            color = WHITE_DISC if black_leads else BLACK_DISC
            canvas.text(label, (rect.centerx, y), CAPTION, color, "center")
