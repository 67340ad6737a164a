"""Who was ahead after each move, as shapes. Black's lead is above the line, White's below."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import ceil
from typing import Final

from othello.coach.review.game_review import Review
from othello.coach.review.praise import praise
from othello.coach.review.summary import curve, height, move_label
from othello.coach.review.verdict import Grade
from othello.engines.score import Kind, Score, Unit
from othello.formats.shapes import Box, Circle, Point, Polygon, Polyline, Shape, Text
from othello.model import Color

# Both black and white stand out against the ground, so one set of colours suits every theme.
GROUND, SOLVED, LINE = "#6b727b", "#46836c", "#a5abb3"
BLACK, WHITE = "#16181a", "#f4f4f0"
INSET: Final = 6
PRAISED: Final = "#5fe0a0"
_DOTS: Final = {
    Grade.INACCURACY: (3.5, "#c9ced4"),
    Grade.MISTAKE: (5, "#f2c763"),
    Grade.BLUNDER: (6.5, "#ff8a80"),
}
_PRAISE_DOT: Final = 5.5
_DIAMOND: Final = ((0, -1), (1, 0), (0, 1), (-1, 0))
_OPPONENTS_DOT: Final = 3


@dataclass(frozen=True, slots=True)
class LeadGraph:
    """The graph of a review in a rectangle. An index is that of a position in the game."""

    review: Review
    x: float
    y: float
    width: float
    height: float

    @property
    def has_solved_part(self) -> bool:
        return self.review.solved_from < len(self.review.moves)

    def x_of(self, index: int) -> float:
        return self.x + INSET + (self.width - 2 * INSET) * index / max(1, len(self.review.moves))

    def y_of(self, score: Score) -> float:
        return (
            self.y + self.height / 2 - (self.height / 2 - INSET) * height(score, self.review.size)
        )

    def point_of(self, index: int) -> Point | None:
        score = self.review.score(index)
        return None if score is None else (self.x_of(index), self.y_of(score))

    def lead(self) -> Iterator[Shape]:
        """The ground, with the solved part shaded, and the curve on it."""
        yield Box(self.x, self.y, self.width, self.height, GROUND, 4)
        if self.has_solved_part:
            start = self.x_of(self.review.solved_from) if self.review.solved_from else self.x
            yield Box(start, self.y, self.x + self.width - start, self.height, SOLVED, 4)
        points = [(self.x_of(index), self.y_of(score)) for index, score in curve(self.review)]
        middle = self.y + self.height / 2
        if len(points) > 1:
            outline = [(points[0][0], middle), *_with_crossings(points, middle)]
            outline.append((points[-1][0], middle))
            for clamp, fill in (min, BLACK), (max, WHITE):
                yield Polygon([(x, clamp(y, middle)) for x, y in outline], fill)
        yield Box(self.x, middle - 0.5, self.width, 1, LINE)
        yield Polyline(points, LINE, 1.2)

    def scale(self, color: str) -> Iterator[Shape]:
        """Rules across the plot, with the leads to its left and the moves' numbers below it."""
        label, size = partial(Text, color=color, size=12), self.review.size
        for lead in (
            (-size * size, -2 * size, 0, 2 * size, size * size) if self.review.in_discs else (0,)
        ):
            y = self.y_of(Score(lead, Unit.DISCS, Kind.EXACT))
            yield Box(self.x, y - 0.25, self.width, 0.5, LINE)
            yield label(self.x - 5, y, str(abs(lead)), anchor="end")
        step = 10 * ceil(len(self.review.moves) / 90)
        for ply, _ in self.review.evaluated():
            if (number := self.review.number(ply)) % step == 0:
                yield label(self.x_of(ply + 1) - 2, self.y + self.height + 10, str(number))

    def marks(self, you: Color | None = None) -> Iterator[Shape]:
        """A mark after each error and each praised move.

        The player's opponent gets only small rings, underneath, for mistakes and blunders.
        """
        for ply, verdict in sorted(self.review.evaluated(), key=lambda each: each[1].color is you):
            point, label = self.point_of(ply + 1), move_label(self.review, ply)
            is_yours = you in (None, verdict.color)
            if point and verdict.grade >= (Grade.INACCURACY if is_yours else Grade.MISTAKE):
                radius, color = _DOTS[verdict.grade]
                hollow = Circle(*point, _OPPONENTS_DOT, GROUND, color, 1.2)
                dot = Circle(*point, radius, color, BLACK, 1) if is_yours else hollow
                yield dot._replace(tooltip=f"{label}: {verdict.grade}")
            elif point and is_yours and (found := praise(self.review, ply)):
                x, y = point
                diamond = [(x + _PRAISE_DOT * dx, y + _PRAISE_DOT * dy) for dx, dy in _DIAMOND]
                yield Circle(x, y, _PRAISE_DOT + 1.5, BLACK, BLACK, 0, f"{label}: {found.headline}")
                yield Polygon(diamond, PRAISED)


def _with_crossings(points: list[Point], level: float) -> Iterator[Point]:
    """The points, and those between them at which the curve crosses `level`."""
    yield points[0]
    for (left, before), (right, after) in pairwise(points):
        if (before - level) * (after - level) < 0:
            yield left + (right - left) * (level - before) / (after - before), level
        yield right, after
