"""The bar beside the board that shows who is ahead: Black from the bottom, White from the top."""

import math

from pygame import FRect

from othello.engines import Kind, Score, Unit
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import CAPTION, GAP, mix
from othello.ui.window.views.board_colors import BLACK_DISC, WHITE_DISC, board_style

WIDTH = 32
GUTTER = WIDTH + GAP  # the room to leave for it, to the left of the board
_DECISIVE = {Unit.DISCS: 20, Unit.POINTS: 35}  # the lead that fills three quarters of its half


def beside(board: FRect) -> FRect:
    return FRect(board.x - GUTTER, board.y, WIDTH, board.h)


def black_share(score: Score | None) -> float:
    """How much of the bar is Black's, given Black's score."""
    if score is None:
        return 0.5
    if score.unit is Unit.DISCS and score.kind is not Kind.ESTIMATE and score.value != 0:
        return 1.0 if score.value > 0 else 0.0
    return 0.5 + 0.48 * math.tanh(score.value / _DECISIVE[score.unit])


def draw_evaluation_bar(
    canvas: Canvas, rect: FRect, score: Score | None, share: float | None = None
) -> None:
    """`score` is Black's. `share` overrides where the bar stands, so that it can glide."""
    theme = canvas.theme
    share = black_share(score) if share is None else share
    black = mix(BLACK_DISC, WHITE_DISC, 0.1)
    boundary = rect.bottom - rect.h * share
    canvas.fill(rect, WHITE_DISC if share < 1 else black, 5)
    with canvas.clip(FRect(rect.x, boundary, rect.w, rect.bottom - boundary)):
        canvas.fill(rect, black, 5)
    canvas.outline(rect, theme.disabled, 5)
    canvas.fill(FRect(rect.x, rect.centery - 1, rect.w, 2), board_style(theme).felt)
    if score is not None:
        black_leads = score.value >= 0
        label = str(score if black_leads else -score).replace("+", "")
        y = rect.bottom - 12 if black_leads else rect.top + 12
        color = WHITE_DISC if black_leads else BLACK_DISC
        canvas.text(label, (rect.centerx, y), CAPTION, color, "center")
