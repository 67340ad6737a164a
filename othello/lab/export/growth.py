"""The Growth chart for a slide or a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from othello.formats.shapes import Group
from othello.lab.export.svg import HEADER, MARGIN, slide
from othello.lab.growth import Curve, GrowthPoint, Measure
from othello.lab.layout.colors import PAPER
from othello.lab.layout.growth_chart import GrowthChart

WIDTH, HEIGHT = 1000, 560


def growth_csv(points: Sequence[GrowthPoint]) -> str:
    """A row for each search. `value` is for the side to move, with ≥ or ≤ if it is a bound."""
    table = io.StringIO()
    rows = csv.writer(table, lineterminator="\n")
    rows.writerow(("algorithm", "depth", "nodes", "leaves", "value", "boards_made", "boards_held"))
    for curve in _curves(points):
        for point in (each for each in points if each.curve == curve):
            counts, value = (point.depth, point.nodes, point.leaves), point.score.replace("+", "")
            boards = point.amount(Measure.MADE), point.amount(Measure.HELD)
            rows.writerow((curve.label, *counts, value, *boards))
    return table.getvalue()


def growth_svg(points: Sequence[GrowthPoint], measure: Measure = Measure.NODES) -> str:
    """The window's chart on white, with every label as text."""
    size = WIDTH - 2 * MARGIN, HEIGHT - HEADER - 16
    chart = GrowthChart(_curves(points), points, *size, PAPER, measure)
    shapes = [Group(MARGIN, HEADER, list(chart.shapes()))]
    title, caption = f"{measure.value} against depth", "Each line up is ten times as many."
    return "\n".join(slide(shapes, (WIDTH, HEIGHT), title, caption)) + "\n"


def _curves(points: Sequence[GrowthPoint]) -> list[Curve]:
    return list(dict.fromkeys(point.curve for point in points))
