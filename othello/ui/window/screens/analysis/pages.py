"""A page of the review screen, and two of them: the summary, and the moves with their totals."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from othello.coach.review.praise import MARK
from othello.coach.review.session import ReviewSession
from othello.coach.review.summary import (
    ERRORS,
    HABIT,
    MoveTotals,
    Overview,
    Phase,
    move_label,
    overview,
)
from othello.model import Color
from othello.model.game import Node
from othello.ui.window.destinations import ToLesson
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns, cut_bottom, cut_top, inset, rows
from othello.ui.window.kit.prose import SIZE_CHANGES, Paragraph, height, resized, write
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import (
    BODY,
    BOLD,
    CONTROL,
    DISPLAY,
    GAP,
    HEADING,
    PAD,
    SMALL,
    SMALL_BOLD,
    Ink,
)
from othello.ui.window.kit.widgets import Button, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.analysis.tab import Pane, is_wide
from othello.ui.window.views.discs import draw_disc
from othello.ui.window.views.grades import grade_color
from othello.ui.window.views.move_list import MoveList

RETRY = "Retry mistakes"
CAPTION = 20  # the height of the small words above each part of the summary
ACCURACY = 90  # the height of its first part


class Page(Pane):
    """One page of the coach's tab."""

    def __init__(self, app: Context, session: ReviewSession) -> None:
        self.app, self.session = app, session

    def update(self, rect: FRect, *, changed: bool) -> None:
        """`changed` says that the review has new verdicts."""


class SummaryPage(Page):
    """Accuracy, the moment that decided the game, and one habit to work on."""

    label = "Summary"

    def __init__(self, app: Context, session: ReviewSession, retry: Callable[[], object]) -> None:
        super().__init__(app, session)
        self.overview: Overview | None = None
        self._retry = retry

    def update(self, rect: FRect, *, changed: bool) -> None:
        if self.session.can_sum_up and (changed or self.overview is None):
            self.overview = overview(self.session.review, self.session.you, self.session.name)

    def widgets(self, rect: FRect) -> list[Widget]:
        if self.overview is None:
            return []
        go, habit = self.app.go, self.overview.habit
        calls: dict[str, Callable[[], object]] = {}
        if habit:
            calls["Take the lesson"] = partial(go, ToLesson(habit.kind.theme.value))
        if self.session.mistakes():
            calls[RETRY] = self._retry
        places = columns(self._parts(rect)[-1], 1, 1)
        if is_wide(rect):
            places.reverse()  # so that the lesson is under its habit
        return [Button(at, *call) for at, call in zip(places, calls.items(), strict=False)]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.panel(rect)
        if self.overview is None:
            self._draw_progress(canvas, inset(rect, PAD + GAP))
            return
        theme, summed = canvas.theme, self.overview
        accuracy, moment, habit, _ = self._parts(rect)
        story, advice = self._moment(summed), self._habit(summed)
        for change in SIZE_CHANGES:  # the largest type in which both fit
            needs = [
                CAPTION + height(canvas, resized(words, change), part.w)
                for words, part in ((story, moment), (advice, habit))
            ]
            if not is_wide(rect):
                moment, habit = rows(moment.union(habit), *needs, gap=14)
            if needs[0] <= moment.h and needs[1] <= habit.h:
                break
        for part in (moment, habit):
            if is_wide(rect):
                canvas.line((part.x - 10, part.top), (part.x - 10, part.bottom), theme.border)
            else:
                canvas.line((part.left, part.y - 7), (part.right, part.y - 7), theme.border)
        self._draw_accuracy(canvas, _under_caption(canvas, accuracy, "Accuracy"), summed)
        write(canvas, _under_caption(canvas, moment, summed.moment.caption), story, change)
        write(canvas, _under_caption(canvas, habit, HABIT), advice, change)

    def _parts(self, rect: FRect) -> list[FRect]:
        """The three things, and the row of buttons."""
        buttons, rest = cut_bottom(inset(rect, PAD, 12), CONTROL)
        if is_wide(rect):
            return [*columns(rest, 1, 1, 1.25, gap=20), buttons]
        accuracy, rest = cut_top(rest, ACCURACY, 14)
        return [accuracy, *rows(rest, 1, 1, gap=14), buttons]

    def _moment(self, summed: Overview) -> list[Paragraph]:
        _, ply, headline, text = summed.moment
        if ply is None:
            return [Paragraph(text or "There are no moves to review.")]
        title = " · ".join(filter(None, (move_label(self.session.review, ply), headline)))
        return [Paragraph(title, HEADING, gap=2), Paragraph(text)]

    def _habit(self, summed: Overview) -> list[Paragraph]:
        muted = self.app.theme.muted
        if summed.habit is None:
            return [Paragraph("No kind of error stands out in this game.", BODY, muted)]
        return [
            Paragraph(summed.habit.kind.heading, HEADING, gap=2),
            Paragraph(f"{summed.habit.evidence} {summed.habit.kind.advice}"),
        ]

    def _draw_accuracy(self, canvas: Canvas, rect: FRect, summed: Overview) -> None:
        theme, (figures, rest) = canvas.theme, cut_top(rect, 48, 2)
        figure = canvas.text(summed.totals[summed.color].accuracy_text, figures.midleft, DISPLAY)
        names = FRect(figure.right + PAD, figures.y + 3, rect.right - figure.right - PAD, 42)
        if names.w < 130:
            names, rest = cut_top(rest, 42, 4)
        for row, color in zip(
            rows(names, 1, 1, gap=0), (summed.color, summed.color.other), strict=True
        ):
            draw_disc(canvas, (row.x + 6, row.centery), 6, color)
            own = color is summed.color
            style, ink = (SMALL_BOLD, theme.text) if own else (SMALL, theme.muted)
            at, room = (row.x + 18, row.centery), row.w - 18 - 44 * (not own)
            name = canvas.text(self.session.name(color), at, style, ink, width=room)
            if not own:
                canvas.text(summed.totals[color].accuracy_text, (name.right + 6, at[1]), style, ink)
        write(canvas, rest, [Paragraph(summed.discs_lost, SMALL, theme.muted)])

    def _draw_progress(self, canvas: Canvas, rect: FRect) -> None:
        theme, session = canvas.theme, self.session
        if session.error:
            write(canvas, rect, [Paragraph(session.error, BODY, theme.danger)])
            return
        x, y = rect.center
        canvas.text("Reviewing from the last move back…", (x, y - 24), BOLD, anchor="center")
        canvas.fill(FRect(rect.x, y, rect.w, 4), theme.control, 2)
        canvas.fill(FRect(rect.x, y, rect.w * session.done, 4), theme.accent, 2)
        canvas.text("You can browse the game meanwhile.", (x, y + 26), SMALL, theme.muted, "center")


def _under_caption(canvas: Canvas, rect: FRect, caption: str) -> FRect:
    head, rest = cut_top(rect, CAPTION - 2, 2)
    canvas.text(caption, head.midleft, SMALL_BOLD, canvas.theme.muted, width=head.w)
    return rest


class DetailsPage(Page):
    """Every move with its grade, and each side's losses and errors."""

    label = "All moves"

    def __init__(
        self, app: Context, session: ReviewSession, go_to: Callable[[Node], object]
    ) -> None:
        super().__init__(app, session)
        self._go_to = go_to
        self._moves = MoveList(session.game, self._grade)

    def update(self, rect: FRect, *, changed: bool) -> None:
        self._moves.show(self.app.canvas(), self._parts(rect)[0])

    def press(self, point: Point) -> None:
        if node := self._moves.node_at(point):
            self._go_to(node)

    def scrollers(self) -> list[Scroller]:
        return [self._moves.scroller]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        moves, table = self._parts(rect)
        canvas.panel(moves)
        self._moves.draw(canvas, self.app.mouse)
        canvas.panel(table)
        self._draw_table(canvas, inset(table, PAD, GAP))

    def _parts(self, rect: FRect) -> list[FRect]:
        return columns(rect, 1, 1.2) if is_wide(rect) else [*cut_bottom(rect, 180)[::-1]]

    def _grade(self, node: Node) -> str:
        verdict = self.session.verdict(node)
        return MARK if self.session.praise(node) else verdict.grade.mark if verdict else ""

    def _draw_table(self, canvas: Canvas, rect: FRect) -> None:
        theme, session = canvas.theme, self.session
        sides = [MoveTotals.of(session.review, color) for color in Color]
        lines: list[tuple[str, Ink, list[str]]] = [
            (phase.value.capitalize(), theme.text, [each.loss_text(phase) for each in sides])
            for phase in Phase
        ] + [
            (
                f"{name} {grade.mark}",
                grade_color(theme, grade),
                [str(s.grades[grade]) for s in sides],
            )
            for grade, name in ERRORS.items()
        ]
        names, *places = rows(rect, *[1] * (len(lines) + 1), gap=0)
        heading = "Discs lost per move" if session.review.in_discs else "Loss per move"
        canvas.text(heading, names.midleft, SMALL, theme.muted)
        for cell, color in zip(_cells(names), Color, strict=True):
            name = session.name(color)
            shown = canvas.text(name, cell.midright, SMALL_BOLD, None, "midright", cell.w - 18)
            draw_disc(canvas, (shown.x - 10, cell.centery), 5.5, color)
        for row, (label, ink, values) in zip(places, lines, strict=True):
            if row is places[0] or row is places[len(Phase)]:
                canvas.line(row.topleft, row.topright, theme.border)
            canvas.text(label, row.midleft, SMALL, ink)
            for cell, value in zip(_cells(row), values, strict=True):
                canvas.text(value, cell.midright, SMALL_BOLD, anchor="midright")


def _cells(row: FRect) -> list[FRect]:
    return columns(row, 1.5, 1, 1, gap=0)[1:]
