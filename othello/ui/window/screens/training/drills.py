"""The club player's drills: the repertoire, and any set of positions."""

from collections.abc import Sequence

from othello.study.line_drill import RepertoireDrill
from othello.study.position_drill import PositionDrill
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.prose import Paragraph
from othello.ui.window.kit.theme import TITLE
from othello.ui.window.screen import Context
from othello.ui.window.screens.training.puzzles import FindTheMoveScreen
from othello.ui.window.views.moment import Banner


class DrillScreen(FindTheMoveScreen):
    practice: RepertoireDrill | PositionDrill

    def __init__(self, app: Context, drill: RepertoireDrill | PositionDrill, title: str) -> None:
        super().__init__(app, drill)
        self.title = title

    def onward(self) -> Item | None:
        if self.practice.busy and not self.practice.exercise:
            return Item("Skip", self.skip, "coach_next")
        return super().onward()

    def banner(self) -> Banner | None:
        """Getting through a line by being corrected is nothing to cheer."""
        exercise = self.practice.exercise
        if isinstance(self.practice, RepertoireDrill) and exercise and not exercise.clean:
            return None
        return super().banner()

    def without_exercise(self) -> Sequence[Paragraph]:
        heading, text = self.practice.summary
        if self.practice.busy:
            heading, text = (
                "One moment…",
                self.practice.error or "The engine is evaluating every move.",
            )
        return [Paragraph(heading, TITLE), Paragraph(text)]
