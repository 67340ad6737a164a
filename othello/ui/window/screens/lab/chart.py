"""The Growth tab: its chart, and the notes on how to read it."""

from pygame import FRect

from othello.app import messages
from othello.lab.growth import (
    Growth,
)
from othello.lab.layout.growth_chart import GrowthChart
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, inset
from othello.ui.window.kit.theme import BODY, PAD
from othello.ui.window.screens.lab.stage import draw_heading, heading_of
from othello.ui.window.views.cards import palette_of
from othello.ui.window.views.shapes import draw_shapes

NOTES = (
    "Each line up is ten times the work. Minimax grows like the upper guide. With perfect move "
    "order, alpha-beta grows like the lower one, and looks twice as deep for the same work."
)
FOOTNOTE = "Deepening counts all its iterations, and follows forced moves, so its value may differ."


def draw_growth(canvas: Canvas, panel: FRect, growth: Growth, mouse: Point | None) -> None:
    canvas.panel(panel)
    job = growth.job
    remark = "really searched from this position" if job.done else "measuring…"
    remark = messages.sentence(job.error) if job.error else remark
    draw_heading(canvas, heading_of(panel), "Nodes against depth", remark)
    body = FRect(panel.x + PAD, panel.y + 52, panel.w - 2 * PAD, panel.h - 52 - 12)
    chart = GrowthChart(growth.curves, growth.points, *body.size, palette_of(canvas.theme))
    pointer = mouse and (mouse[0] - body.x, mouse[1] - body.y)
    draw_shapes(canvas, chart.shapes(pointer), body.topleft)


def draw_reading_notes(canvas: Canvas, panel: FRect) -> None:
    canvas.panel(panel)
    text = f"{NOTES}\n\n{FOOTNOTE}" if panel.h > 180 else NOTES
    canvas.paragraph(text, inset(panel, 14, 12), BODY.sized(14 if panel.w > 300 else 13))
