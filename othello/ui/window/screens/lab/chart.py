"""The Growth tab: its chart, and the notes on how to read it."""

from functools import partial

from pygame import FRect

from othello.app import messages
from othello.lab.growth import Growth, Measure
from othello.lab.layout.growth_chart import GrowthChart
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, cut_right, inset
from othello.ui.window.kit.theme import BODY, PAD
from othello.ui.window.kit.widgets import Segmented, Widget
from othello.ui.window.screens.lab.layout import LabOptions
from othello.ui.window.screens.lab.stage import draw_heading, heading_of
from othello.ui.window.views.cards import palette_of
from othello.ui.window.views.shapes import draw_shapes

CHOICE_WIDTH = 312
NOTES = {
    Measure.NODES: "Each line up is ten times the work. Minimax grows like the upper guide. With "
    "perfect move order, alpha-beta grows like the lower one, and looks twice as deep for the same "
    "work.",
    Measure.MADE: "Minimax copies the board for every node, and sorting the moves copies more. "
    "Backtracking visits the same nodes on one board, so its line lies flat.",
    Measure.HELD: "The most boards in memory at once. A plain search holds one for each ply, and "
    "divide and conquer all the parts of each. A table holds every position that it has seen: it "
    "buys time with memory.",
}
FOOTNOTE = "Deepening counts all its iterations, and follows forced moves, so its value may differ."


def draw_growth(
    canvas: Canvas, panel: FRect, growth: Growth, measure: Measure, mouse: Point | None
) -> None:
    canvas.panel(panel)
    job = growth.job
    remark = "really searched from this position" if job.done else "measuring…"
    remark = messages.sentence(job.error) if job.error else remark
    heading = cut_right(heading_of(panel), CHOICE_WIDTH)[1]
    draw_heading(canvas, heading, f"{measure.value} against depth", remark)
    body = FRect(panel.x + PAD, panel.y + 52, panel.w - 2 * PAD, panel.h - 52 - 12)
    chart = GrowthChart(growth.curves, growth.points, *body.size, palette_of(canvas.theme), measure)
    pointer = mouse and (mouse[0] - body.x, mouse[1] - body.y)
    draw_shapes(canvas, chart.shapes(pointer), body.topleft)


def measure_choice(panel: FRect, options: LabOptions) -> Widget:
    place, names = cut_right(heading_of(panel), CHOICE_WIDTH)[0], {m: m.value for m in Measure}
    choose = partial(setattr, options, "measure")
    return Segmented(place, names, options.measure, choose, name="measure")


def draw_reading_notes(canvas: Canvas, panel: FRect, measure: Measure) -> None:
    canvas.panel(panel)
    text = f"{NOTES[measure]}\n\n{FOOTNOTE}" if panel.h > 180 else NOTES[measure]
    canvas.paragraph(text, inset(panel, 14, 12), BODY.sized(14 if panel.w > 300 else 13))
