"""The opponents on one winding path, weakest first, with where the player stands on it."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from pygame import FRect, Vector2

from othello.app.characters import CHARACTERS
from othello.coach.progress.results import GameRecord
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import grid
from othello.ui.window.kit.theme import CAPTION, GOLD, SMALL, SMALL_BOLD, mix
from othello.ui.window.kit.widgets import Button, Look, Widget
from othello.ui.window.views.emblems import draw_emblem

ALGORITHM = "algorithm"  # the stop for any player that is not a character
_ACROSS, _WORDS = 5, 38  # stops in a row; the height of the names under an emblem


def _radius(cell: FRect) -> float:
    return min(30, (cell.h - _WORDS - 12) / 2)


def _center(cell: FRect) -> Vector2:
    return Vector2(cell.centerx, cell.centery - _WORDS / 2)


@dataclass
class Stop(Button):
    """An emblem with its names. A star means that the opponent has been beaten."""

    beaten: bool

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, radius, (x, y) = canvas.theme, _radius(self.rect), _center(self.rect)
        canvas.circle((x, y), radius + 6, theme.panel)
        if self.on or look.mouse:
            canvas.circle((x, y), radius + 6, theme.accent if self.on else theme.border, 3)
        draw_emblem(canvas, self.name, (x, y), radius)
        if self.beaten:
            corner = x + 0.85 * radius, y - 0.85 * radius
            canvas.circle(corner, 12, theme.panel)
            canvas.icon("star", corner, GOLD, 19)
        ink = theme.accent if self.on else theme.text
        canvas.text(self.label, (x, y + radius + 17), SMALL_BOLD, ink, "center")
        canvas.text(self.detail, (x, y + radius + 33), SMALL.sized(12), theme.muted, "center")


class Ladder:
    """The path climbs from the bottom left. The adaptive opponent and the algorithms are off it."""

    def __init__(self, record: GameRecord) -> None:
        self.opponents = [*record.opponents(), record.adaptive()]
        rating, climb = record.rating, self.opponents[:-1]
        self._you = f"You {rating.value}" if rating.placed else "You"
        self._passed = climb.index(record.suited())
        if rating.placed:
            self._passed = bisect([each.elo for each in climb], rating.value)

    def stops(self, rect: FRect, chosen: str, choose: Callable[[str], object]) -> list[Widget]:
        names = [(e.spec, e.name, CHARACTERS[e.spec].nickname, e.beaten) for e in self.opponents]
        names.append((ALGORITHM, "Algorithm", "Any depth", False))
        return [
            Stop(
                cell,
                name,
                partial(choose, spec),
                beaten,
                name=spec,
                detail=nickname,
                on=spec == chosen,
            )
            for cell, (spec, name, nickname, beaten) in zip(_cells(rect), names, strict=True)
        ]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        theme, cells = canvas.theme, _cells(rect)[: len(self.opponents) - 1]
        half = Vector2(cells[0].w / 2, 0)
        # The path reaches each stop from one side: that is where the player may stand.
        points, places = [_center(cells[0]) - half], [0]
        for cell, following in zip(cells, [*cells[1:], None], strict=True):
            points.append(_center(cell))
            turns = following is not None and following.y != cell.y
            side = half if points[-1].x > points[-2].x else -half
            points.append(_center(cell) + side)
            if following and turns:
                points.append(_center(following) + side)
            places.append(len(points) - 1)
        if any(each.beaten for each in self.opponents):
            corner = rect.right - 14, rect.y + 16
            key = canvas.text("Beaten", corner, SMALL, theme.muted, "midright")
            canvas.icon("star", (key.x - 11, key.centery), GOLD, 14)
        you = places[self._passed]
        for index, (start, end) in enumerate(pairwise(points[: max(you + 1, len(points) - 1)])):
            color = mix(theme.panel, theme.accent, 0.7) if index < you else theme.border
            canvas.line((start.x, start.y), (end.x, end.y), color, 4)
        canvas.pill(self._you, (points[you].x, points[you].y), CAPTION, theme.text, 6)


def _cells(rect: FRect) -> list[FRect]:
    cells = grid(rect.inflate(-56, -12), 3 * _ACROSS, _ACROSS, gap=0)
    return [*cells[-_ACROSS:], *cells[_ACROSS:-_ACROSS][::-1], *cells[:_ACROSS]]
