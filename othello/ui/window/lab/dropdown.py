"""A menu that drops from the button that opened it, with its groups side by side."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import columns, inset
from othello.ui.window.screens.dialogs import Floating, Item
from othello.ui.window.theme import GAP, SMALL
from othello.ui.window.widgets import Button, Widget

if TYPE_CHECKING:
    from othello.ui.window.app import App

ROW = 32
LONGEST = 13  # items in a column


class Dropdown(Floating):
    def __init__(
        self, app: App, groups: dict[str, list[Item]], owner: FRect, width: float = 196
    ) -> None:
        super().__init__(app)
        self._columns = [
            (caption, items[start : start + LONGEST])
            for caption, items in groups.items()
            for start in range(0, len(items), LONGEST)
        ]
        self._owner, self._width = owner, width

    @property
    def card(self) -> FRect:
        window = inset(FRect((0, 0), self.app.size), GAP)
        height = (max(len(items) for _, items in self._columns) + 0.9) * ROW + 2 * GAP
        width = min(window.w, len(self._columns) * (self._width + GAP) + GAP)
        return FRect(self._owner.x, self._owner.bottom + 4, width, height).clamp(window)

    def widgets(self) -> list[Widget]:
        return [
            Button(
                FRect(place.x, place.y + (row + 0.9) * ROW, place.w, ROW),
                item.label,
                partial(self.close_and, item.call),
                name=f"{caption} {item.label}",
                action=item.action,
                enabled=item.enabled,
                kind="row",
                on=item.on,
            )
            for place, (caption, items) in zip(self._places(), self._columns, strict=True)
            for row, item in enumerate(items)
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for place, (caption, _) in zip(self._places(), self._columns, strict=True):
            point = place.x + 12, place.y + 14
            canvas.text(caption, point, SMALL, canvas.theme.muted, width=place.w - 12)

    def _places(self) -> list[FRect]:
        return columns(inset(self.card, GAP), *[1] * len(self._columns))
