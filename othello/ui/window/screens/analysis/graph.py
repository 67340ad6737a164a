"""Who was ahead after each move. Black's lead rises above the line, and White's falls below it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from pygame import FRect

from othello.coach import Review
from othello.coach.review.summary import curve, height
from othello.coach.review.verdict import Grade
from othello.engines.score import Score, Unit
from othello.model import Color
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import CAPTION, DARK, GAP, ink, mix
from othello.ui.window.kit.widgets import Look, Widget
from othello.ui.window.views.board_colors import BLACK_DISC, BOARD_STYLES, LAST_MOVE
from othello.ui.window.views.discs import disc_color
from othello.ui.window.views.grades import grade_color

_GROUND = ink("6b727b")  # both black and white stand out against it, in either theme
_SOLVED = mix(_GROUND, BOARD_STYLES["green"].felt, 0.6)
_CAPTIONS = 24


@dataclass
class Graph(Widget):
    """`index` is the position that the board shows. A click or a drag goes to another."""

    review: Review
    index: int
    on_pick: Callable[[int], object]
    solving: bool = False

    @property
    def plot(self) -> FRect:
        rect = self.rect
        return FRect(rect.x + GAP, rect.y + _CAPTIONS, rect.w - 2 * GAP, rect.h - _CAPTIONS - GAP)

    def x_of(self, index: int) -> float:
        return self.plot.x + 6 + (self.plot.w - 12) * index / max(1, len(self.review.moves))

    def point_of(self, index: int) -> Point | None:
        score = self.review.score(index)
        return None if score is None else self._point(index, score)

    def _point(self, index: int, score: Score) -> Point:
        rise = (self.plot.h / 2 - 6) * height(score, self.review.size)
        return self.x_of(index), self.plot.centery - rise

    def press(self, point: Point) -> None:
        self.on_pick(self._index_at(point))

    def drag(self, point: Point) -> None:
        self.press(point)

    def draw(self, canvas: Canvas, look: Look) -> None:
        plot, plies = self.plot, len(self.review.moves)
        canvas.panel(self.rect)
        canvas.fill(plot, _GROUND, 4)
        if self.review.solved_from < plies:
            start = self.x_of(self.review.solved_from) if self.review.solved_from else plot.x
            with canvas.clip(FRect(start, plot.y, plot.right - start, plot.h)):
                canvas.fill(plot, _SOLVED, 4)
        self._draw_leads(canvas, [self._point(*each) for each in curve(self.review)])
        if look.mouse:
            x = self.x_of(self._index_at(look.mouse))
            canvas.line((x, plot.top), (x, plot.bottom), DARK.muted)
        x = self.x_of(self.index)
        canvas.fill(FRect(x - 1, plot.y, 2, plot.h), LAST_MOVE)
        for ply, verdict in self.review.judged():
            if verdict.grade >= Grade.MISTAKE and (point := self.point_of(ply + 1)):
                radius = 4.5 if verdict.grade is Grade.BLUNDER else 3
                canvas.circle(point, radius + 1, BLACK_DISC)
                canvas.circle(point, radius, grade_color(DARK, verdict.grade))
        self._draw_captions(canvas)

    def _draw_leads(self, canvas: Canvas, points: list[Point]) -> None:
        plot = self.plot
        middle = plot.centery
        if len(points) > 1:
            outline = [(points[0][0], middle), *points, (points[-1][0], middle)]
            for side, top in ((Color.BLACK, plot.y), (Color.WHITE, middle)):
                with canvas.clip(FRect(plot.x, top, plot.w, plot.h / 2)):
                    canvas.polygon(outline, disc_color(side))
        canvas.line((plot.left, middle), (plot.right - 1, middle), DARK.muted)
        for start, end in pairwise(points):
            canvas.line(start, end, DARK.muted)

    def _draw_captions(self, canvas: Canvas) -> None:
        theme, y = canvas.theme, self.rect.y + _CAPTIONS / 2
        in_points = any(verdict.unit is Unit.POINTS for _, verdict in self.review.judged())
        solved = self.review.solved_from < len(self.review.moves)
        left, right = self.plot.x + 2, self.plot.right - 2
        if solved or self.solving:
            text = "solving…" if self.solving else "solved"
            right = canvas.text(text, (right, y), CAPTION, theme.muted, "midright").x - 15
            canvas.fill(FRect(right, y - 5, 10, 10), _SOLVED, 2)
        unit = "points" if in_points else "discs"
        titles = f"Lead in {unit}: Black above, White below", f"Lead in {unit}"
        fitting = (each for each in titles if canvas.measure(each, CAPTION) < right - left - GAP)
        canvas.text(next(fitting, ""), (left, y), CAPTION, theme.muted)

    def _index_at(self, point: Point) -> int:
        indexes = range(len(self.review.moves) + 1)
        return min(indexes, key=lambda index: abs(self.x_of(index) - point[0]))
