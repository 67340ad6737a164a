"""The review's graph as a control: it marks the position on show, and a click goes to another."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from othello.coach.review.graph import SOLVED, LeadGraph
from othello.coach.review.session import ReviewSession
from othello.formats.shapes import Box
from othello.model.game import Node
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import CAPTION, DARK, GAP
from othello.ui.window.kit.widgets import Look, Widget
from othello.ui.window.views.board_colors import LAST_MOVE
from othello.ui.window.views.shapes import draw_shapes, hex_of

_CAPTIONS, _LEADS, _NUMBERS = 24, 28, 22  # the room above the plot, to its left and below it


@dataclass
class Graph(Widget):
    """`on_pick` is given the position that a click or a drag comes to."""

    session: ReviewSession
    on_pick: Callable[[Node], object]

    @property
    def plot(self) -> FRect:
        x, y, width, height = self.rect
        return FRect(x + _LEADS, y + _CAPTIONS, width - _LEADS - GAP, height - _CAPTIONS - _NUMBERS)

    @property
    def layout(self) -> LeadGraph:
        return LeadGraph(self.session.review, *self.plot)

    def press(self, point: Point) -> None:
        self.on_pick(self.session.nodes[self._index_at(point)])

    def drag(self, point: Point) -> None:
        self.press(point)

    def draw(self, canvas: Canvas, look: Look) -> None:
        plot, graph = self.plot, self.layout
        canvas.panel(self.rect)
        draw_shapes(canvas, [*graph.lead(), *graph.scale(hex_of(canvas.theme.muted))])
        if look.mouse:
            x = graph.x_of(self._index_at(look.mouse))
            canvas.line((x, plot.top), (x, plot.bottom), DARK.muted)
        canvas.fill(FRect(graph.x_of(self.session.index) - 1, plot.y, 2, plot.h), LAST_MOVE)
        draw_shapes(canvas, graph.marks(self.session.you))
        self._draw_captions(canvas)

    def _draw_captions(self, canvas: Canvas) -> None:
        theme, y = canvas.theme, self.rect.y + _CAPTIONS / 2
        left, right = self.rect.x + GAP + 2, self.plot.right - 2
        if self.layout.has_solved_part or self.session.working:
            text = self.session.progress or "solved"
            right = canvas.text(text, (right, y), CAPTION, theme.muted, "midright").x - 15
            draw_shapes(canvas, [Box(right, y - 5, 10, 10, SOLVED, 2)])
        unit = "discs" if self.session.review.in_discs else "points"
        titles = f"Lead in {unit}: Black above, White below", f"Lead in {unit}"
        fitting = (each for each in titles if canvas.measure(each, CAPTION) < right - left - GAP)
        canvas.text(next(fitting, ""), (left, y), CAPTION, theme.muted)

    def _index_at(self, point: Point) -> int:
        indexes, graph = range(len(self.session.review.moves) + 1), self.layout
        return min(indexes, key=lambda index: abs(graph.x_of(index) - point[0]))
