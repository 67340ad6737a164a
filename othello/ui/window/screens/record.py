"""The player's progress: the rating and its graph, and the costliest habits."""

from functools import partial

from pygame import FRect

from othello.app.messages import placing
from othello.coach.progress.habits import Habit
from othello.formats.wording import counted
from othello.ui.window.destinations import ToLesson
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import centred, columns, cut_bottom, cut_top, inset
from othello.ui.window.kit.theme import BODY, CONTROL, DISPLAY, HEADING, SMALL
from othello.ui.window.kit.widgets import Button, TabStrip, Widget
from othello.ui.window.opening import play_opponent
from othello.ui.window.screen import Context, Screen
from othello.ui.window.views.habits import draw_habits, habit_rows
from othello.ui.window.views.rating_graph import draw_rating_graph

_TABS = {"rating": "Rating", "habits": "Habits"}
_WHAT_COUNTS = "To be rated, play the computer on 8×8 without help."


class RecordScreen(Screen):
    title = "Your record"
    key_group = "Training"

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        record = app.services.progress.games
        self.rating, self.suited = record.rating, record.suited()
        self._games = record.games()
        self._opponents = record.opponents()
        training = app.services.progress.training
        self._habits = app.services.progress.habits.report()
        self._practice = {
            "Puzzle rating": training.puzzle_rating.value if training.puzzle_rating.games else "–",
            "Best puzzle run": training.best_run or "–",
            "Puzzles solved": training.puzzles_solved(),
            "Mistakes put right": training.mistakes_solved,
        }
        self._tab = "rating"

    def _layout(self) -> tuple[FRect, FRect, FRect]:
        tabs, rest = cut_top(centred(self.body, 760, 680), CONTROL + 2)
        play, card = cut_bottom(rest, 46)
        return tabs, card, play

    def widgets(self) -> list[Widget]:
        tabs, card, place = self._layout()
        play = partial(play_opponent, self.app, self.suited.spec)
        rows = habit_rows(inset(card, 24, 18), self._habits, self._open_lesson)
        return [
            TabStrip(tabs, _TABS, self._tab, partial(setattr, self, "_tab"), name="tabs"),
            *(rows if self._tab == "habits" else ()),
            Button(place, f"Play {self.suited.name}", play, action="coach_level", kind="primary"),
        ]

    def _open_lesson(self, habit: Habit) -> None:
        self.app.go(ToLesson(habit.theme.value))

    def key(self, name: str) -> bool:
        return self.widgets()[0].key(name)

    def draw(self, canvas: Canvas) -> None:
        card = self._layout()[1]
        canvas.panel(card)
        if self._tab == "rating":
            practice, rest = cut_bottom(inset(card, 24, 18), 52, 12)
            self._draw_rating(canvas, rest)
            self._draw_practice(canvas, practice)
        else:
            draw_habits(canvas, inset(card, 24, 18), self._habits)

    def _draw_practice(self, canvas: Canvas, rect: FRect) -> None:
        canvas.line(rect.topleft, rect.topright, canvas.theme.border)
        cells = columns(rect, 1, 1, 1, 1)
        for cell, (label, figure) in zip(cells, self._practice.items(), strict=True):
            canvas.text(str(figure), (cell.centerx, cell.y + 24), HEADING, anchor="center")
            canvas.text(label, (cell.centerx, cell.y + 46), SMALL, canvas.theme.muted, "center")

    def _draw_rating(self, canvas: Canvas, rect: FRect) -> None:
        rating, muted = self.rating, canvas.theme.muted
        if not rating.placed:
            x, y = rect.center
            canvas.icon("chart", (x, y - 56), canvas.theme.accent, 48)
            heading = placing(rating) if rating.games else "Play the computer to get a rating"
            canvas.text(heading, (x, y), HEADING, anchor="center")
            canvas.text(_WHAT_COUNTS, (x, y + 30), BODY, muted, "center")
            return
        head, rest = cut_top(rect, 84)
        figure = f"About {rating.value}" if rating.provisional else str(rating.value)
        right = canvas.text(figure, (head.x, head.y + 24), DISPLAY).right
        state = f"It may be {rating.uncertainty} out either way, and settles as you play."
        if not rating.provisional:
            canvas.text(f"± {rating.uncertainty}", (right + 12, head.y + 31), HEADING, muted)
            state = ""
        games = f"After {counted(rating.games, 'rated game')}. {state}"
        canvas.text(games, (head.x, head.y + 66), BODY)
        note, graph = cut_bottom(rest, 2 * SMALL.line)
        draw_rating_graph(canvas, graph, self._games, self._opponents)
        band = "Your true strength very likely lies in the band."
        canvas.paragraph(f"{band} {_WHAT_COUNTS}", note, SMALL, muted)
