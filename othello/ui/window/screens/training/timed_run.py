"""The three-minute puzzle run."""

from collections.abc import Sequence

from othello.app.messages import LOW_ON_TIME, clock_text
from othello.coach.training.timed_run import RULES, TimedRun
from othello.model import Position
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.prose import Paragraph
from othello.ui.window.kit.theme import BODY, BOLD, DISPLAY, TITLE
from othello.ui.window.screen import Context
from othello.ui.window.screens.training.exercise import ExerciseScreen


class TimedRunScreen(ExerciseScreen):
    title = "Puzzle run"
    has_top = True
    practice: TimedRun

    def __init__(self, app: Context) -> None:
        super().__init__(app, TimedRun(app.services, app.now, app.seed))
        self.board.show(Position.start())
        self._clock = ""

    def onward(self) -> Item:
        return Item("Run again" if self.practice.started else "Start", self._start, "coach_next")

    def without_exercise(self) -> Sequence[Paragraph]:
        run = self.practice
        if not run.started:
            best = f"Your best is {run.best_before}." if run.best_before else ""
            return [Paragraph("Three minutes", TITLE), Paragraph(RULES), Paragraph(best, BOLD)]
        return [
            Paragraph(f"{run.solved} solved", DISPLAY),
            Paragraph(run.verdict, BOLD, self.app.theme.accent),
            Paragraph(run.ending, BODY),
        ]

    def remark(self) -> str:
        return self.practice.last_miss

    def tools(self) -> list[Item]:
        return []

    def update(self) -> bool:
        run, before = self.practice, self._clock
        self._clock = clock_text(run.seconds_left) if run.exercise else ""
        return super().update() or self._clock != before

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        run, top, theme = self.practice, self.layout.top, canvas.theme
        if run.exercise:
            ink = theme.danger if run.seconds_left < LOW_ON_TIME else theme.text
            canvas.number(self._clock, top.midleft, TITLE, ink, "midleft")
            canvas.text(run.score, top.midright, BOLD, anchor="midright")

    def _start(self) -> None:
        if self.practice.started:
            self.practice = TimedRun(self.app.services, self.app.now)
        self.practice.advance()
