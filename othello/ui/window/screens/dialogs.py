"""Small screens that float over another: a question, and a menu of actions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import Point, centred, columns, cut_bottom, cut_top, inset
from othello.ui.window.screen import Screen
from othello.ui.window.theme import BODY, CONTROL, GAP, HEADING, RADIUS, SMALL
from othello.ui.window.widgets import Button, Widget

if TYPE_CHECKING:
    from othello.ui.window.app import App

MARGIN = 24


class Floating(Screen):
    """A card. A click outside it closes it."""

    floating = True
    arrows_move_focus = True

    @property
    def card(self) -> FRect:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(self.card, canvas.theme.panel, RADIUS + 2)
        canvas.outline(self.card, canvas.theme.border, RADIUS + 2)

    def press(self, point: Point, button: int) -> None:
        if not self.card.collidepoint(point):
            self.back()

    def close_and(self, then: Callable[[], object]) -> None:
        self.app.pop()
        then()


class Question(Floating):
    def __init__(
        self, app: App, title: str, text: str, answers: dict[str, Callable[[], object]]
    ) -> None:
        super().__init__(app)
        self.heading, self.text, self.answers = title, text[:1500], answers

    @property
    def card(self) -> FRect:
        width = 420 + 70 * len(self.answers)
        lines = self.app.canvas().wrap(self.text, width - 2 * MARGIN, BODY)
        return centred(self.body, width, 2 * MARGIN + 60 + len(lines) * BODY.line + CONTROL)

    def widgets(self) -> list[Widget]:
        row = cut_bottom(inset(self.card, MARGIN), CONTROL)[0]
        shares = [len(label) + 8 for label in self.answers]
        *places, last = columns(row, *shares, 14) if shares else columns(row, 2, 1)
        buttons: list[Widget] = [
            Button(
                place,
                label,
                partial(self.close_and, answer),
                kind="primary" if place is places[0] else "normal",
            )
            for place, (label, answer) in zip(places, self.answers.items(), strict=False)
        ]
        return [*buttons, Button(last, "Cancel" if shares else "Close", self.back, action="back")]

    def key(self, name: str) -> bool:
        if name == "enter":
            self.widgets()[0].trigger()
        return name == "enter"

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        title, rest = cut_top(inset(self.card, MARGIN), 28, 12)
        canvas.text(self.heading, title.midleft, HEADING, width=title.w)
        canvas.paragraph(self.text, cut_bottom(rest, CONTROL, 12)[1], BODY, canvas.theme.muted)


class Item(NamedTuple):
    label: str
    call: Callable[[], object]
    action: str = ""
    on: bool = False
    enabled: bool = True


class ActionMenu(Floating):
    """Groups of actions, each under a caption, rising from the button that opened them."""

    ROW, WIDTH = 30, 272

    def __init__(self, app: App, groups: dict[str, list[Item]], owner: Callable[[], FRect]) -> None:
        super().__init__(app)
        self._groups = groups
        self._owner = owner

    @property
    def card(self) -> FRect:
        count = sum(len(items) + 0.8 for items in self._groups.values())
        card = FRect(0, 0, min(max(self._owner().w, self.WIDTH), 400), count * self.ROW + 2 * GAP)
        card.bottomright = self._owner().bottomright
        return card.clamp(FRect((0, 0), self.app.size))

    def _rows(self) -> list[tuple[FRect, str | Item]]:
        rest = inset(self.card, GAP)
        placed: list[tuple[FRect, str | Item]] = []
        for caption, items in self._groups.items():
            row, rest = cut_top(rest, self.ROW * 0.8, 0)
            placed.append((row, caption))
            for item in items:
                row, rest = cut_top(rest, self.ROW, 0)
                placed.append((row, item))
        return placed

    def widgets(self) -> list[Widget]:
        return [
            Button(
                row,
                item.label,
                partial(self.close_and, item.call),
                action=item.action,
                enabled=item.enabled,
                kind="row",
                icon="check" if item.on else "",
            )
            for row, item in self._rows()
            if isinstance(item, Item)
        ]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"more": self.back}

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for row, caption in self._rows():
            if isinstance(caption, str):
                canvas.text(caption, (row.x + 12, row.centery + 2), SMALL, canvas.theme.muted)
