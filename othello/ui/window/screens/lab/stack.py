"""The call stack, as rows that come and go as the search is played."""

from functools import partial

from pygame import FRect

from othello.lab.narration.summaries import space_used
from othello.lab.recording.stack import Frame, stack_at
from othello.lab.watched import WatchedSearch
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import cut_left, cut_top, inset
from othello.ui.window.kit.theme import SMALL, SMALL_BOLD, mix
from othello.ui.window.views.board import draw_board

LOWEST, TALLEST = 36, 60  # a row


def draw_stack(canvas: Canvas, rect: FRect, watched: WatchedSearch, step: int) -> None:
    """Where there is no room for them all, the calls nearest the one at work."""
    heading, rect = cut_top(inset(rect, 2, 0), 20, 4)
    frames, most = stack_at(watched.tree, step), max(1, int(rect.h // LOWEST))
    title = f"In all: {space_used(watched.space)}" if watched.space else "The calls that are open"
    canvas.text(title, heading.move(4, 0).midleft, SMALL_BOLD, width=heading.w - 4)
    deepest = max(len(frames), (watched.spec.depth or 0) + 1)
    height = min(TALLEST, rect.h / min(most, deepest))
    for index, frame in enumerate(frames[-most:]):
        row = FRect(rect.x, rect.y + index * height, rect.w, height)
        if frame is frames[-1]:
            canvas.fill(row, mix(canvas.theme.panel, canvas.theme.blue, 0.18), 6)
        _draw_frame(canvas, inset(row, 4, 2), frame)


def _draw_frame(canvas: Canvas, rect: FRect, frame: Frame) -> None:
    if frame.board:
        board, rect = cut_left(rect, rect.h)
        canvas.keep(board, frame.board, partial(draw_board, position=frame.board))
    y = rect.centery - 8 * bool(frame.parts)
    x = canvas.text(frame.name, (rect.x, y), SMALL_BOLD, canvas.theme.blue).right + 8
    canvas.text(frame.keeps, (x, y), SMALL, canvas.theme.muted, width=rect.right - x)
    if parts := "  ".join(f"{name}: {answer}" for name, answer in frame.parts):
        canvas.text(parts, (rect.x, y + 16), SMALL, width=rect.w)
