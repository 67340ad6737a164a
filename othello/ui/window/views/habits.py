"""Across the player's games: their accuracy, which habits cost most of it, and the trend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from othello.coach.progress.habits import FEWEST_TO_COMPARE, Habit, HabitReport, Trend
from othello.formats.wording import counted
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_top, inset
from othello.ui.window.kit.prose import Paragraph, write
from othello.ui.window.kit.theme import BODY, BOLD, DISPLAY, HEADING, RADIUS, SMALL
from othello.ui.window.kit.widgets import Button, Look, Widget

ROW, HEAD = 44, 116
_HOW = (
    "The coach adds up what your errors have in common, over the games against the computer that "
    "you review."
)
_CHANGES = {-1: "improving", 0: "about the same", 1: "getting worse"}


@dataclass
class HabitRow(Button):
    """A habit with a bar for its cost. A click leads to its lesson."""

    cost: Trend
    longest: float

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, cost = canvas.theme, self.cost
        if look.mouse:
            canvas.fill(self.rect, theme.control, RADIUS)
        name, track, change = columns(inset(self.rect, 10, 0), 4.2, 4, 3.6)
        canvas.text(self.label, name.midleft, BOLD, width=name.w)
        bar = FRect(track.x, track.centery - 6, (track.w - 40) * cost.recent / self.longest, 12)
        canvas.fill(bar, theme.warning, 3)
        canvas.text(f"{cost.recent:.1f}", (bar.right + 8, bar.centery), SMALL)
        if cost.direction is not None:
            ink = {-1: theme.accent, 0: theme.muted, 1: theme.danger}[cost.direction]
            text = f"{_CHANGES[cost.direction]}, was {cost.earlier:.1f}"
            canvas.text(text, change.midright, SMALL, ink, "midright", change.w)


def habit_rows(
    rect: FRect, report: HabitReport | None, open_lesson: Callable[[Habit], object]
) -> list[Widget]:
    """The costliest habits, as many as fit under what `draw_habits` draws in the same `rect`."""
    room = cut_top(rect, HEAD, 0)[1]
    costs = list(report.costs.items())[: int(room.h // ROW)] if report else []
    return [
        HabitRow(
            FRect(room.x - 10, room.y + index * ROW, room.w + 20, ROW),
            subject.heading,
            partial(open_lesson, subject),
            cost,
            costs[0][1].recent,
            name=subject.value,
            tip=f"{subject.advice} Click for the lesson.",
        )
        for index, (subject, cost) in enumerate(costs)
    ]


def draw_habits(canvas: Canvas, rect: FRect, report: HabitReport | None) -> None:
    muted = canvas.theme.muted
    if report is None:
        heading = Paragraph("Review a game to see your habits", HEADING)
        words = [heading, Paragraph(_HOW, BODY, muted)]
        write(canvas, centred(rect, 380, 120), words)
        return
    accuracy, games = report.accuracy, counted(report.games, "game")
    right = canvas.text(f"{accuracy.recent:.0f}%", (rect.x, rect.y + 26), DISPLAY).right + 16
    canvas.text(f"Accuracy in your last {games} reviewed", (right, rect.y + 16), BOLD)
    before = f"The trend shows after {2 * FEWEST_TO_COMPARE} games."
    if accuracy.earlier is not None:
        before = f"In the {games} before, it was {accuracy.earlier:.0f}%."
    canvas.text(before, (right, rect.y + 38), BODY, muted, width=rect.right - right)
    caption = "Points of accuracy lost in a game, by habit"
    canvas.text(caption if report.costs else "", (rect.x, rect.y + HEAD - 20), SMALL, muted)
