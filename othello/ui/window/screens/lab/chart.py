"""Nodes against depth for every algorithm, on a log scale, between the b^d and b^(d/2) guides."""

import math
from itertools import pairwise

from pygame import FRect

from othello.app import messages
from othello.formats.wording import compact, with_minus
from othello.lab.growth import (
    CURVES,
    DECADES,
    DEEPEST,
    Curve,
    Growth,
    GrowthPoint,
    branching_factor,
    look_of,
    place_on_chart,
)
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, cut_bottom, cut_right, inset
from othello.ui.window.kit.theme import BODY, BOLD, CAPTION, PAD, SMALL, SMALL_BOLD, Ink, Theme, mix
from othello.ui.window.screens.lab.stage import draw_heading, heading_of
from othello.ui.window.views.cards import ink_of, stroke_of

NOTES = (
    "Each line up is ten times the work. Minimax grows like the upper guide. With perfect move "
    "order, alpha-beta grows like the lower one, and looks twice as deep for the same work."
)
FOOTNOTE = "Deepening counts all its iterations, and follows forced moves, so its value may differ."


def draw_growth(canvas: Canvas, panel: FRect, growth: Growth, mouse: Point | None) -> None:
    canvas.panel(panel)
    points, job = growth.points, growth.job
    remark = "really searched from this position" if job.done else "measuring…"
    remark = messages.sentence(job.error) if job.error else remark
    draw_heading(canvas, heading_of(panel), "Nodes against depth", remark)
    body = FRect(panel.x + PAD, panel.y + 52, panel.w - 2 * PAD, panel.h - 52 - 12)
    table, body = cut_right(body, 290, 28) if body.w > 760 else cut_bottom(body, 132, 4)
    chart = _Chart(canvas, FRect(body.x + 40, body.y, body.w - 52, body.h - 40))
    depth = _common_depth(points)
    if mouse is not None and chart.plot.inflate(40, 40).collidepoint(mouse):
        depth = min(range(1, DEEPEST + 1), key=lambda each: abs(chart.at(each, 1)[0] - mouse[0]))
    chart.draw_axes(depth)
    if points:
        chart.draw_guides(branching_factor(points))
    for curve in growth.curves:
        chart.draw_curve(curve, [point for point in points if point.curve == curve])
    _draw_table(canvas, table, growth, depth)


def draw_reading_notes(canvas: Canvas, panel: FRect) -> None:
    canvas.panel(panel)
    text = f"{NOTES}\n\n{FOOTNOTE}" if panel.h > 180 else NOTES
    canvas.paragraph(text, inset(panel, 14, 12), BODY.sized(14 if panel.w > 300 else 13))


def _common_depth(points: list[GrowthPoint]) -> int:
    """The deepest that minimax has reached, which is where all can be compared."""
    return max((point.depth for point in points if point.curve == CURVES[0]), default=1)


def _look(theme: Theme, curve: Curve) -> tuple[Ink, Ink, str]:
    """The colours of its line and of its count, and its mark."""
    hue, mark = look_of(curve)
    if hue is None:
        return theme.text, theme.text, mark
    return stroke_of(theme, hue), ink_of(theme, hue), mark


def _draw_mark(canvas: Canvas, point: Point, color: Ink, mark: str) -> None:
    x, y = point
    if mark == "square":
        canvas.outline(FRect(x - 5, y - 5, 10, 10), color, 0, 1.6)
    elif mark == "diamond":
        canvas.polygon([(x, y - 8), (x + 8, y), (x, y + 8), (x - 8, y)], color)
    elif mark in ("up", "down"):
        tip = -6 if mark == "up" else 6
        canvas.polygon([(x, y + tip), (x - 5.5, y - tip * 0.6), (x + 5.5, y - tip * 0.6)], color)
    else:
        canvas.circle(point, *((7.5, color, 1.6) if mark == "ring" else (3.8, color, 0)))


class _Chart:
    def __init__(self, canvas: Canvas, plot: FRect) -> None:
        self.canvas, self.plot = canvas, plot

    def at(self, depth: float, nodes: float) -> Point:
        across, up = place_on_chart(depth, nodes)
        return self.plot.x + across * self.plot.w, self.plot.bottom - up * self.plot.h

    def draw_axes(self, chosen: int) -> None:
        canvas, plot, theme = self.canvas, self.plot, self.canvas.theme
        band = FRect(self.at(chosen, 1)[0] - 16, plot.y, 32, plot.h + 26)
        canvas.fill(band, mix(theme.panel, theme.control, 0.7), 6)
        for decade in range(DECADES + 1):
            y = self.at(1, 10**decade)[1]
            canvas.fill(FRect(plot.x, y, plot.w, 1), mix(theme.panel, theme.border, 0.7))
            canvas.text(compact(10**decade), (plot.x - 8, y), SMALL, theme.muted, "midright")
        for depth in range(1, DEEPEST + 1):
            style, color = (SMALL_BOLD, theme.text) if depth == chosen else (SMALL, theme.muted)
            canvas.text(
                str(depth), (self.at(depth, 1)[0], plot.bottom + 14), style, color, "center"
            )
        canvas.text("DEPTH", (plot.centerx, plot.bottom + 35), CAPTION, theme.muted, "center")

    def draw_guides(self, branching: float) -> None:
        canvas, color = self.canvas, self.canvas.theme.muted
        for share, exponent in ((1, "d"), (0.5, "d/2")):
            rise = math.log10(max(branching, 1.01)) * share
            last = min(DEEPEST, (DECADES - 0.15) / rise)
            dashes = round(self.plot.w / 14)
            depths = [1 + (last - 1) * index / (2 * dashes - 1) for index in range(2 * dashes)]
            ends = [self.at(depth, 10 ** (rise * depth)) for depth in depths]
            for start, end in zip(ends[::2], ends[1::2], strict=True):
                canvas.line(start, end, color)
            x, y = ends[-1]
            base = canvas.text(
                "b", (x - 44, y + 4) if share == 1 else (x - 24, y + 36), BOLD, color
            )
            canvas.text(exponent, (base.right + 1, base.y + 3), CAPTION, color)
        note = f"b = {branching:.1f} moves a position"
        canvas.text(note, (self.plot.x + 10, self.plot.y + 16), SMALL, color)

    def draw_curve(self, curve: Curve, points: list[GrowthPoint]) -> None:
        color, _, mark = _look(self.canvas.theme, curve)
        places = [self.at(point.depth, point.nodes) for point in points]
        with self.canvas.clip(inset(self.plot, -8)):
            for start, end in pairwise(places):
                self.canvas.line(start, end, color, 1 if curve.order else 2)
            for place in places:
                _draw_mark(self.canvas, place, color, mark)


def _draw_table(canvas: Canvas, rect: FRect, growth: Growth, depth: int) -> None:
    """The legend, with each algorithm's count and value at one depth."""
    theme, across = canvas.theme, 1 if rect.h > 200 else 2
    down = math.ceil(len(growth.curves) / across)
    height, width = min(44, (rect.h - 22) / down), (rect.w + 20) / across - 20
    canvas.text(f"AT DEPTH {depth}", (rect.x, rect.y + 8), CAPTION, theme.muted)
    valued = 44 * (across == 1)
    if valued:
        canvas.text(
            "NODES", (rect.right - valued - 2, rect.y + 8), CAPTION, theme.muted, "midright"
        )
        canvas.text("VALUE", (rect.right, rect.y + 8), CAPTION, theme.muted, "midright")
    measured = {point.curve: point for point in growth.points if point.depth == depth}
    for index, curve in enumerate(growth.curves):
        x, y = rect.x + index // down * (width + 20), rect.y + 22 + (index % down + 0.5) * height
        stroke, color, mark = _look(theme, curve)
        _draw_mark(canvas, (x + 8, y), stroke, mark)
        point = measured.get(curve)
        count = "–" if point is None else f"{point.nodes:,}"
        end = canvas.text(count, (x + width - valued - 2, y), SMALL_BOLD, color, "midright").x
        canvas.text(curve.label, (x + 24, y), SMALL, width=end - x - 28)
        if point is not None and valued:
            canvas.text(with_minus(point.score), (rect.right, y), SMALL, anchor="midright")
