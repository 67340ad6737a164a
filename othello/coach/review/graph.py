"""Who was ahead after each move, as shapes. Black's lead is above the line, White's below."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from othello.coach.review.game_review import Review
from othello.coach.review.summary import curve, height, move_label
from othello.coach.review.verdict import Grade
from othello.engines.score import Score, Unit
from othello.formats.shapes import Box, Circle, Point, Polygon, Polyline, Shape

# Both black and white stand out against the ground, so one set of colours suits every theme.
GROUND, SOLVED, LINE = "#6b727b", "#46836c", "#a5abb3"
BLACK, WHITE = "#16181a", "#f4f4f0"
INSET: Final = 6
_DOTS: Final = {
    Grade.INACCURACY: (2.5, "#c9ced4"),
    Grade.MISTAKE: (3.5, "#f2c763"),
    Grade.BLUNDER: (5, "#ff8a80"),
}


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

    @property
    def in_discs(self) -> bool:
        return all(verdict.unit is Unit.DISCS for _, verdict in self.review.evaluated())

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

    def errors(self, least: Grade) -> Iterator[Shape]:
        """A dot after each move that is graded `least` or worse."""
        for ply, verdict in self.review.evaluated():
            if verdict.grade >= least and (point := self.point_of(ply + 1)):
                tooltip = f"{move_label(self.review, ply)}: {verdict.grade}"
                yield Circle(*point, *_DOTS[verdict.grade], BLACK, 1, tooltip)


def _with_crossings(points: list[Point], level: float) -> Iterator[Point]:
    """The points, and those between them at which the curve crosses `level`."""
    yield points[0]
    for (left, before), (right, after) in pairwise(points):
        if (before - level) * (after - level) < 0:
            yield left + (right - left) * (level - before) / (after - before), level
        yield right, after
