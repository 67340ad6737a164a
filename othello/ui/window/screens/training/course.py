"""The course: the list of its lessons, and a lesson being taken."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from pygame import FRect

from othello.coach.progress.habits import Habit
from othello.coach.training.course import Lesson, lessons
from othello.coach.training.exercise import ExerciseState
from othello.coach.training.practice import LessonRun
from othello.formats.wording import capitalised
from othello.ui.window.destinations import ToLesson, ToPuzzles
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_left, cut_right, cut_top, grid, inset
from othello.ui.window.kit.menu import Item
from othello.ui.window.kit.prose import Paragraph, height
from othello.ui.window.kit.theme import BODY, BOLD, DARK, GAP, PAD, RADIUS, SMALL, TITLE
from othello.ui.window.kit.widgets import Button, Look, Tile, Widget
from othello.ui.window.opening import play_opponent
from othello.ui.window.screen import Context, Screen
from othello.ui.window.screens.training.exercise import ExerciseScreen
from othello.ui.window.views.board import Marks, draw_board
from othello.ui.window.views.moment import Banner

WIDEST, TALLEST_CARD, HEADING_HEIGHT = 1100, 112, 64


@dataclass
class LessonCard(Button):
    """A lesson in the list: a picture of its first board and its name. An icon says it is done."""

    lesson: Lesson

    def face(self, canvas: Canvas, look: Look) -> None:
        theme, rect = canvas.theme, self.rect
        canvas.fill(rect, theme.control if look.mouse else theme.panel, RADIUS + 2)
        canvas.outline(rect, theme.accent if self.on else theme.control, RADIUS + 2)
        picture, words = cut_left(inside := inset(rect, GAP), inside.h, 12)
        draw_board(canvas, picture, self.lesson.steps[0].position)
        if self.icon:
            tick, words = cut_right(words, 28, 0)
            canvas.icon(self.icon, tick.center, theme.accent, 20)
        x, y = words.midleft
        canvas.text(f"{self.lesson.number}. {self.label}", (x, y - 10), BOLD, width=words.w)
        canvas.text(self.lesson.summary, (x, y + 11), SMALL, theme.muted, width=words.w)


class CourseScreen(Screen):
    """Every lesson, in any order. The primary action is the first that is not done."""

    title = "Learn"
    key_group = "Training"
    arrows_move_focus = True

    def enter(self) -> None:
        training = self.app.services.progress.training
        self._done, self._next = training.lessons_done, training.next_lesson

    def widgets(self) -> list[Widget]:
        _, primary, places = self._layout()
        cards = map(self._card, places, lessons().values())
        detail, call = "Practise what you have learned", partial(self.app.go, ToPuzzles())
        place = places[len(lessons())]
        puzzles = Tile(place, "Puzzles", call, detail=detail, icon="target", action="puzzles")
        return [self._onward().button(primary, "primary"), *cards, puzzles]

    def draw(self, canvas: Canvas) -> None:
        theme, words = canvas.theme, self._layout()[0]
        done, total = len(self._done), len(lessons())
        canvas.text("Learn Othello", (words.x, words.y + 18), TITLE)
        progress = f"{done} of {total} lessons done" if done else f"{total} short lessons"
        canvas.text(progress, (words.x, words.y + 47), BODY, theme.muted, width=words.w)

    def _card(self, rect: FRect, lesson: Lesson) -> LessonCard:
        take = partial(self.app.go, ToLesson(lesson.key))
        tick = "check" if lesson.key in self._done else ""
        return LessonCard(rect, lesson.title, take, lesson, icon=tick, on=lesson is self._next)

    def _onward(self) -> Item:
        if self._next is None:
            return _game_item(self.app)
        label = f"Continue: {self._next.title}" if self._done else "Start the first lesson"
        return Item(label, partial(self.app.go, ToLesson(self._next.key)), "coach_next")

    def _layout(self) -> tuple[FRect, FRect, list[FRect]]:
        """The heading, the primary action, and a place for each lesson and for the puzzles."""
        across = 3 if self.body.w >= 1000 else 2
        down = ceil((len(lessons()) + 1) / across)
        page = centred(self.body, WIDEST, HEADING_HEIGHT + PAD + down * (TALLEST_CARD + GAP))
        top, rest = cut_top(page, HEADING_HEIGHT, PAD)
        primary, words = cut_right(top, min(page.w / 2, 360))
        return words, inset(primary, 0, GAP), grid(rest, len(lessons()) + 1, across)


class LessonScreen(ExerciseScreen):
    """A lesson's steps, and then the words that it taught."""

    title = "Learn"
    practice: LessonRun
    has_top = True

    def __init__(self, app: Context, key: str) -> None:
        super().__init__(app, LessonRun(app.services, lessons()[key]))

    def onward(self) -> Item:
        run = self.practice
        if run.exercise:
            last = run.index == len(run.taught.steps) - 1
            return Item("Finish" if last else "Next", run.advance, "coach_next")
        if lesson := run.following:
            return Item(f"Next: {lesson.title}", partial(self._take, lesson), "coach_next")
        return _game_item(self.app)

    def without_exercise(self) -> Sequence[Paragraph]:
        """The lesson's words and its advice or, with little room, a line for each word."""
        muted, terms = self.app.theme.muted, self.practice.taught.terms
        paragraphs = [
            Paragraph(self.practice.taught.title, TITLE),
            Paragraph("Words to remember", BOLD, self.app.theme.accent, 12),
        ]
        for term, meaning in terms.items():
            paragraphs.append(Paragraph(capitalised(term), BOLD, gap=0))
            paragraphs.append(Paragraph(f"{capitalised(meaning)}.", BODY, muted))
        if theme := self.practice.taught.theme:
            paragraphs[-1] = paragraphs[-1]._replace(gap=20)
            paragraphs.append(Paragraph("In your next game", BOLD, self.app.theme.accent, 4))
            paragraphs.append(Paragraph(Habit(theme.value).advice))
        room = inset(self.layout.card, PAD)
        if height(self.app.canvas(), paragraphs, room.w) <= room.h:
            return paragraphs
        headings, gap = ([], 0) if self.layout.stacked else (paragraphs[:2], GAP)
        lines = [Paragraph(f"{capitalised(term)}: {terms[term]}.", gap=gap) for term in terms]
        return headings + lines

    def more_tools(self) -> list[Item]:
        run, tools = self.practice, []
        if run.index:
            back = partial(run.go_to, run.index - 1)
            tools.append(Item("Previous", back, "previous", icon="left"))
        if run.exercise is None:
            if theme := run.taught.theme:
                tools.append(Item("Puzzles", partial(self.app.go, ToPuzzles(theme)), icon="target"))
            if run.following:
                tools.append(Item("Play a game", _game_item(self.app).call, icon="computer"))
            else:
                daily = partial(self.app.go, ToPuzzles("daily"))
                tools.append(Item("Daily puzzle", daily, icon="flame"))
        return tools

    def banner(self) -> Banner | None:
        if self.practice.exercise:
            return None
        done, total = self.app.services.progress.training.course
        return Banner(
            heading="Course complete" if done == total else "Lesson done",
            lines=[Paragraph(f"{done} of {total} lessons")],
            color=DARK.accent,
            icon="trophy" if done == total else "check",
            confetti=120 if done == total else 40,
        )

    def marks(self) -> Marks:
        """The lessons speak of the dots, so they show whatever the settings say."""
        marks, exercise = super().marks(), self.practice.exercise
        if exercise and self.wants_a_move:
            marks.legal = exercise.position.legal_squares()
        return marks

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        theme, run, top = canvas.theme, self.practice, self.layout.top
        reached = run.index + (self.state is ExerciseState.SOLVED)
        bar = centred(top, top.w, 8)
        for index, cell in enumerate(columns(bar, *[1] * len(run.taught.steps), gap=6)):
            canvas.fill(cell, theme.accent if index < reached else theme.control_hover, 4)
            if index == reached == run.index:
                canvas.outline(cell, theme.accent, 4)

    def _take(self, lesson: Lesson) -> None:
        self.practice = LessonRun(self.app.services, lesson)


def _game_item(app: Context) -> Item:
    """Where the course leads: a game against the level that suits the player."""
    level = app.services.progress.games.suited()
    return Item(f"Play {level.name}", partial(play_opponent, app, level.spec), "coach_next")
