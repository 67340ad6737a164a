"""The player's rating after each game, inside the band of its uncertainty."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect

from othello.coach.progress.results import Opponent, RatedGame
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import SMALL, mix

MOST_POINTS = 200  # a longer history is thinned, since no more could be told apart
_LABEL = SMALL.sized(12)


def draw_rating_graph(
    canvas: Canvas, rect: FRect, games: Sequence[RatedGame], opponents: Sequence[Opponent]
) -> None:
    """The opponents are its scale: they mean more to a player than round numbers do."""
    theme = canvas.theme
    plot = FRect(rect.x + 104, rect.y + 8, rect.w - 112, rect.h - 32)
    step = len(games) // MOST_POINTS + 1
    shown = games[::-step][::-1]
    ratings = [shown[0].before, *(game.after for game in shown)]
    low = max(0, min(each.value for each in ratings) - 150)
    high = max(each.value for each in ratings) + max(150, ratings[-1].uncertainty + 100)

    def point(index: int, rating: float) -> Point:
        share = min(max((rating - low) / (high - low), 0), 1)
        return plot.x + plot.w * index / len(shown), plot.bottom - plot.h * share

    edges = [
        [point(n, each.value + sign * each.uncertainty) for n, each in enumerate(ratings)]
        for sign in (1, -1)
    ]
    canvas.polygon(edges[0] + edges[1][::-1], mix(theme.panel, theme.accent, 0.14))
    free_from = plot.bottom + _LABEL.line
    for opponent in opponents:
        y = point(0, opponent.elo)[1]
        if low <= opponent.elo <= high and y < free_from:
            free_from = y - _LABEL.line
            canvas.line((plot.x, y), (plot.right, y), theme.border)
            canvas.text(opponent.name, (rect.x, y), _LABEL, theme.muted)
            canvas.text(str(opponent.elo), (plot.x - 8, y), _LABEL, theme.muted, "midright")
    line = [point(n, each.value) for n, each in enumerate(ratings)]
    for start, end in pairwise(line):
        canvas.line(start, end, theme.accent, 2.5)
    canvas.circle(line[-1], 5, theme.accent)
    y = rect.bottom - 8
    canvas.text("First guess", (plot.x, y), _LABEL, theme.muted)
    canvas.text(f"Game {len(games):,}", (plot.right, y), _LABEL, theme.muted, "midright")
