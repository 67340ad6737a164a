"""Layers that float over a screen: the card that they share, and a question."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layer import Host, Layer
from othello.ui.window.kit.layout import (
    Point,
    centred,
    columns,
    cut_bottom,
    cut_right,
    cut_top,
    inset,
    rows,
)
from othello.ui.window.kit.theme import BODY, CONTROL, GAP, HEADING, RADIUS
from othello.ui.window.kit.widgets import Button, Widget

MARGIN = 20


class Floating(Layer):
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


@dataclass(eq=False)
class Question(Floating):
    """The answers stand in a row or, in a narrow card, one above the other.

    A subclass may put fields in the `form` above them.
    """

    app: Host
    heading: str
    text: str
    answers: dict[str, Callable[[], object]]
    action: str = ""
    refusal: str = "Cancel"
    form_height: float = 0

    @property
    def _width(self) -> float:
        aside = self.app.page.aside
        return aside.w if aside else 420 + 70 * len(self.answers)

    @property
    def _answers_height(self) -> float:
        stacked = self._width < 130 * (len(self.answers) + 1) + 2 * MARGIN
        return CONTROL + (len(self.answers) * (CONTROL + GAP) if stacked else 0)

    @property
    def card(self) -> FRect:
        """At the foot of the side panel or, with no such panel, in the middle."""
        text = self.app.canvas().height(self.text, self._width - 2 * MARGIN)
        height = 2 * MARGIN + 56 + text + self.form_height + self._answers_height
        if aside := self.app.page.aside:
            return cut_bottom(aside, min(height, self.body.h))[0].clamp(self.body)
        return centred(self.body, self._width, height)

    @property
    def form(self) -> FRect:
        above = cut_bottom(inset(self.card, MARGIN), self._answers_height, 16)[1]
        return cut_bottom(above, self.form_height)[0]

    def widgets(self) -> list[Widget]:
        area = cut_bottom(inset(self.card, MARGIN), self._answers_height)[0]
        if not self.answers:
            place = cut_right(area, 120)[0]
            return [Button(place, "Close", self.back, action="back", kind="primary")]
        shares = [len(label) + 10 for label in (*self.answers, self.refusal)]
        *places, last = (
            rows(area, *[1] * len(shares)) if area.h > CONTROL else columns(area, *shares)
        )
        first, *others = (
            Button(place, label, partial(self.close_and, answer))
            for place, (label, answer) in zip(places, self.answers.items(), strict=True)
        )
        first = replace(first, kind="primary", action=self.action, fixed_key="enter")
        return [first, *others, Button(last, self.refusal, self.back, action="back")]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        title, rest = cut_top(inset(self.card, MARGIN), 28)
        canvas.text(self.heading, title.midleft, HEADING, width=title.w)
        text = cut_bottom(rest, self._answers_height, 12)[1]
        canvas.paragraph(self.text, text, BODY, canvas.theme.muted)


def ask(
    app: Host,
    title: str,
    text: str,
    answers: dict[str, Callable[[], object]] | None = None,
    action: str = "",
    refusal: str = "Cancel",
) -> None:
    """Enter gives the first answer, as does the key of `action`. With none it is only a message."""
    app.push(Question(app, title, text[:1500], answers or {}, action, refusal))
