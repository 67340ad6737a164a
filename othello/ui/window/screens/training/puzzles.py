"""Finding the move: the daily puzzle, puzzles by rating or theme, and the player's own mistakes."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, TypeAlias

from othello.coach.causes.faults import ErrorTheme
from othello.coach.training.exercise import ExerciseState
from othello.coach.training.practice import DailyPuzzle, Mistakes, Practice, Puzzles
from othello.coach.training.puzzles import Difficulty
from othello.ui.window.destinations import ToLesson, ToTimedRun
from othello.ui.window.kit.menu import Groups, Item, Menu
from othello.ui.window.kit.prose import Paragraph
from othello.ui.window.kit.theme import BOLD, DARK, TITLE
from othello.ui.window.kit.widgets import Chooser, Widget
from othello.ui.window.screen import Context
from othello.ui.window.screens.training.exercise import ExerciseScreen
from othello.ui.window.views.moment import Banner

Topic: TypeAlias = Literal["daily", "rated", "mistakes"] | ErrorTheme | Difficulty
MOMENT_SECONDS = 1.6
_LABELS = {"daily": "Daily puzzle", "rated": "Puzzles at your level", "mistakes": "My mistakes"}


class FindTheMoveScreen(ExerciseScreen):
    """Exercises that may be skipped, and whose solution is a moment and leads to a lesson."""

    def __init__(self, app: Context, practice: Practice, title: str) -> None:
        super().__init__(app, practice)
        self.title = title

    def without_exercise(self) -> Sequence[Paragraph]:
        heading, text = self.practice.summary
        return [Paragraph(heading, TITLE), Paragraph(text)]

    def onward(self) -> Item | None:
        if self.practice.exercise:
            return Item("Next", self.practice.advance, "coach_next")
        if self.practice.busy:
            return Item("Skip", self.skip, "coach_next")
        return Item("Done", self.back, "coach_next")

    def more_tools(self) -> list[Item]:
        practice = self.practice
        if self.state is ExerciseState.SOLVED and (lesson := practice.lesson):
            study = partial(self.app.go, ToLesson(lesson.key))
            return [Item("Its lesson", study, "learn", icon="book")]
        if self.state in (None, ExerciseState.SOLVED):
            return []
        label = "More puzzles" if isinstance(practice, DailyPuzzle) else "Skip"
        return [Item(label, self.skip, "coach_next", icon="right")]

    def skip(self) -> None:
        self.practice.advance()

    def banner(self) -> Banner | None:
        exercise = self.practice.exercise
        if exercise is None or not exercise.deserves_praise:
            return None
        daily = isinstance(self.practice, DailyPuzzle)
        outcome = self.practice.outcome if exercise.clean or daily else ""
        return Banner(
            heading="Solved",
            lines=[Paragraph(part, BOLD, gap=2) for part in outcome.split(" · ")],
            color=DARK.accent,
            icon="flame" if daily else "check",
            confetti=60 * daily,
            seconds=MOMENT_SECONDS * (1 + daily),
        )


class PuzzleScreen(FindTheMoveScreen):
    """Without a topic it opens on the player's own mistakes if any are due, or else by rating."""

    has_top = True

    def __init__(self, app: Context, topic: Topic | None = None) -> None:
        self.app = app
        self.topic = topic or self._usual_topic()
        super().__init__(app, self._practice_for(self.topic), "Puzzles")

    def onward(self) -> Item | None:
        practice = self.practice
        if isinstance(practice, DailyPuzzle):
            if practice.done:
                return Item("More puzzles", self.skip, "coach_next")
            return Item("Now play it yourself", practice.advance, "coach_next")
        if practice.exercise:
            return Item("Next puzzle", practice.advance, "coach_next")
        if isinstance(practice, Mistakes):
            return Item("More puzzles", partial(self.switch, "rated"), "coach_next")
        return None

    def remark(self) -> str:
        practice = self.practice
        if isinstance(practice, DailyPuzzle):
            return practice.at_stake
        if isinstance(practice, Puzzles) and practice.puzzle and practice.puzzle.rating is not None:
            return f"This puzzle is rated {practice.puzzle.rating}."
        return ""

    def skip(self) -> None:
        if self.topic == "daily":
            self.switch(self._usual_topic())
        else:
            self.practice.advance()

    def widgets(self) -> list[Widget]:
        label, tip = _label(self.topic), "Choose the kind of puzzle"
        chooser = Chooser(self.layout.top, label, self._open_menu, action="coach_kind", tip=tip)
        return [chooser, *super().widgets()]

    def switch(self, topic: Topic) -> None:
        self.practice.suspend()
        self.topic, self.practice = topic, self._practice_for(topic)

    def _open_menu(self) -> None:
        def items(*topics: Topic) -> list[Item]:
            return [Item(_label(t), partial(self.switch, t), on=t == self.topic) for t in topics]

        def open_menu(groups: Groups) -> None:
            self.app.push(Menu(self.app, groups, self.layout.top))

        themes = Item("One theme…", partial(open_menu, {"One theme": items(*ErrorTheme)}))
        run = Item("Three-minute run", partial(self.app.go, ToTimedRun()))
        for_you = [*items("daily", "rated", "mistakes"), run, themes]
        open_menu({"For you": for_you, "Endings to count out": items(*Difficulty)})

    def _usual_topic(self) -> Topic:
        return "mistakes" if self.app.services.progress.training.mistakes() else "rated"

    def _practice_for(self, topic: Topic) -> Practice:
        services = self.app.services
        if topic == "daily":
            return DailyPuzzle(services)
        if topic == "mistakes":
            return Mistakes(services, services.progress.training.mistakes())
        return Puzzles(services, None if topic == "rated" else topic, self.app.seed)


def _label(topic: Topic) -> str:
    if isinstance(topic, ErrorTheme):
        return topic.heading
    if isinstance(topic, Difficulty):
        return f"{topic.value.capitalize()} endings"
    return _LABELS[topic]
