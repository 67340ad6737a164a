"""Rows that scroll. Only those in view are ever drawn, so a list may be of any length."""

from collections.abc import Callable, Iterator

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import mix

BAR = 14  # the width in which a press grabs the scroll bar
NOTCH = 80  # about how far a notch of the wheel scrolls


class Scroller:
    """Where a list is scrolled to. `place` it before asking anything else."""

    def __init__(self, row_height: float) -> None:
        self.row_height = row_height
        self.rect = FRect()
        self.count = 0
        self._offset = 0.0

    def place(self, rect: FRect, count: int) -> None:
        self.rect, self.count = rect, count
        self.scroll(0)

    @property
    def page(self) -> int:
        return max(1, int(self.rect.h // self.row_height))

    def scroll(self, rows: float) -> None:
        self._offset = max(0.0, min(self._offset + rows * self.row_height, self._overflow))

    def wheel(self, amount: float) -> None:
        self.scroll(-amount * max(1, round(NOTCH / self.row_height)))

    def reveal(self, row: int) -> None:
        top = row * self.row_height
        self._offset = min(max(self._offset, top + self.row_height - self.rect.h), top)
        self.scroll(0)

    def drag_bar(self, point: Point) -> None:
        self._offset = (point[1] - self.rect.y) / max(1, self.rect.h) * self._overflow
        self.scroll(0)

    def on_bar(self, point: Point) -> bool:
        inside = self.rect.collidepoint(point)
        return self._overflow > 0 and inside and point[0] > self.rect.right - BAR

    def row_rect(self, row: int) -> FRect:
        y = self.rect.y + row * self.row_height - self._offset
        return FRect(self.rect.x, y, self.rect.w, self.row_height)

    def row_at(self, point: Point | None) -> int | None:
        if point is None:
            return None
        row = int((point[1] - self.rect.y + self._offset) // self.row_height)
        return row if self.rect.collidepoint(point) and row < self.count else None

    def visible(self) -> Iterator[tuple[int, FRect]]:
        first = int(self._offset // self.row_height)
        for row in range(first, min(self.count, first + self.page + 2)):
            yield row, self.row_rect(row)

    def draw(
        self,
        canvas: Canvas,
        mouse: Point | None,
        draw_row: Callable[[Canvas, FRect, int], None],
        selected: int | None = None,
    ) -> None:
        """The rows in view and the bar. The selected row is lit, and so is that under the mouse."""
        theme, hovered = canvas.theme, self.row_at(mouse)
        with canvas.clip(self.rect):
            for row, rect in self.visible():
                if row == selected:
                    canvas.fill(rect, mix(theme.panel, theme.accent, 0.14), 5)
                elif row == hovered:
                    canvas.fill(rect, theme.control, 5)
                draw_row(canvas, rect, row)
        self.draw_bar(canvas)

    def draw_bar(self, canvas: Canvas) -> None:
        if self._overflow > 0:
            height = max(24, self.rect.h**2 / (self.rect.h + self._overflow))
            y = self.rect.y + (self.rect.h - height) * self._offset / self._overflow
            canvas.fill(FRect(self.rect.right - 6, y, 4, height), canvas.theme.disabled, 2)

    @property
    def _overflow(self) -> float:
        return self.count * self.row_height - self.rect.h
