"""Each algorithm's growth with depth, on a log scale, between the b^d and b^(d/2) guides."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from othello.engines import Order
from othello.formats.shapes import NONE, Box, Circle, Point, Polygon, Polyline, Shape, Text
from othello.formats.wording import compact, with_minus
from othello.lab.growth import CURVES, DEEPEST, Curve, GrowthPoint, Measure, branching_factor
from othello.lab.layout.colors import Activity, Palette, mixed

DECADES: Final = 6
# The search colours keep their meanings, so curves of one colour differ by their marks.
_STYLES: Final = {
    ("minimax", None): (Activity.RECURSION, "dot"),
    ("backtracking", None): (Activity.RECURSION, "ring"),
    ("dnc", None): (Activity.RECURSION, "square"),
    ("alphabeta", Order.WORST): (Activity.PRUNING, "up"),
    ("alphabeta", None): (Activity.PRUNING, "dot"),
    ("alphabeta", Order.BEST): (Activity.PRUNING, "down"),
    ("memo", None): (Activity.TABLE, "dot"),
    ("dp", None): (Activity.TABLE, "square"),
    ("deepening", None): (None, "ring"),
}
_POLYGONS: Final = {
    "up": ((0, -6), (-5.5, 3.6), (5.5, 3.6)),
    "down": ((0, 6), (-5.5, -3.6), (5.5, -3.6)),
    "diamond": ((0, -8), (8, 0), (0, 8), (-8, 0)),
}


@dataclass(frozen=True, slots=True)
class GrowthChart:
    """The chart, with a table of one depth beside it or, where that has no room, beneath it."""

    curves: Sequence[Curve]
    points: Sequence[GrowthPoint]
    width: float
    height: float
    palette: Palette
    measure: Measure = Measure.NODES

    @property
    def _is_wide(self) -> bool:
        return self.width > 760

    @property
    def _plot(self) -> Point:
        """The width and the height of the part between the axes."""
        beside, beneath = (318, 0) if self._is_wide else (0, 136)
        return self.width - beside - 52, self.height - beneath - 40

    def shapes(self, pointer: Point | None = None) -> Iterator[Shape]:
        """The table is of the depth under `pointer`, or else the deepest that minimax reached."""
        depth = max((point.depth for point in self.points if point.curve == CURVES[0]), default=1)
        width, height = self._plot
        if pointer and 20 < pointer[0] < width + 60 and -20 < pointer[1] < height + 20:
            depth = min(range(1, DEEPEST + 1), key=lambda d: abs(self._at(d, 1)[0] - pointer[0]))
        yield from self._axes(depth)
        if self.points:
            yield from self._guides(branching_factor(self.points))
        for curve in self.curves:
            counts = ((p.depth, p.amount(self.measure)) for p in self.points if p.curve == curve)
            places = [self._at(depth, count) for depth, count in counts if count]
            yield Polyline(places, self._color(curve), 1 if curve.order else 2)
            yield from (self._mark(curve, *place) for place in places)
        yield from self._table(depth)

    def _at(self, depth: float, nodes: float) -> Point:
        across, up = (depth - 0.6) / (DEEPEST - 0.4), math.log10(max(nodes, 1)) / DECADES
        return 40 + across * self._plot[0], (1 - min(up, 1)) * self._plot[1]

    def _axes(self, chosen: int) -> Iterator[Shape]:
        palette, (width, height) = self.palette, self._plot
        band = mixed(palette.ground, palette.text, 0.06)
        yield Box(self._at(chosen, 1)[0] - 16, 0, 32, height + 26, band, 6)
        for decade in range(DECADES + 1):
            y = self._at(1, 10**decade)[1]
            yield Box(40, y, width, 1, mixed(palette.ground, palette.border, 0.7))
            yield Text(32, y, compact(10**decade), palette.muted, anchor="end")
        for depth in range(1, DEEPEST + 1):
            x, color = self._at(depth, 1)[0], palette.text if depth == chosen else palette.muted
            yield Text(x, height + 14, str(depth), color, bold=depth == chosen)
        yield Text(40 + width / 2, height + 35, "DEPTH", palette.muted, 12, bold=True)

    def _guides(self, branching: float) -> Iterator[Shape]:
        color, count = self.palette.muted, 2 * max(1, round(self._plot[0] / 14))
        for share, exponent, (right, down) in (1, "d", (-34, 4)), (0.5, "d/2", (-14, 36)):
            rise = math.log10(max(branching, 1.01)) * share
            last = min(DEEPEST, (DECADES - 0.15) / rise)
            depths = [1 + (last - 1) * index / (count - 1) for index in range(count)]
            ends = [self._at(depth, 10 ** (rise * depth)) for depth in depths]
            yield from (Polyline(ends[at : at + 2], color) for at in range(0, count, 2))
            x, y = ends[-1][0] + right, ends[-1][1] + down
            yield Text(x, y, "b", color, 15, "end", bold=True)
            yield Text(x + 1, y - 6, exponent, color, 12, "start", bold=True)
        yield Text(50, 16, f"b = {branching:.1f} moves a position", color, anchor="start")

    def _color(self, curve: Curve) -> str:
        activity, _ = _style(curve)
        return self.palette.stroke(activity) if activity else self.palette.text

    def _mark(self, curve: Curve, x: float, y: float) -> Shape:
        color, mark = self._color(curve), _style(curve)[1]
        if mark in _POLYGONS:
            return Polygon([(x + right, y + down) for right, down in _POLYGONS[mark]], color)
        if mark == "square":
            return Box(x - 5, y - 5, 10, 10, NONE, 0, color, 1.6)
        return Circle(x, y, 6.7, NONE, color, 1.6) if mark == "ring" else Circle(x, y, 3.8, color)

    def _table(self, depth: int) -> Iterator[Shape]:
        """The legend, with each algorithm's count and, given room, its value."""
        palette, wide = self.palette, self._is_wide
        left, top, width = (self.width - 290, 0.0, 290.0)
        if not wide:
            left, top, width = 0, self.height - 132, self.width / 2 - 10
        rows = math.ceil(len(self.curves) / (1 if wide else 2))
        pitch, counts = min(44, (self.height - top - 22) / max(1, rows)), width - 2 - 44 * wide
        yield Text(left, top + 8, f"AT DEPTH {depth}", palette.muted, 12, "start", bold=True)
        for heading, x in ((self.measure.name, counts), ("VALUE", width)) if wide else ():
            yield Text(left + x, top + 8, heading, palette.muted, 12, "end", bold=True)
        measured = {point.curve: point for point in self.points if point.depth == depth}
        for index, curve in enumerate(self.curves):
            x, y = left + index // rows * (width + 20), top + 22 + (index % rows + 0.5) * pitch
            point, (activity, _) = measured.get(curve), _style(curve)
            count = f"{found:,}" if (found := point and point.amount(self.measure)) else "–"
            color = palette.inks[activity] if activity else palette.text
            room = counts - 8 * len(count) - 28
            yield self._mark(curve, x + 8, y)
            yield Text(x + 24, y, curve.label[:30], palette.text, anchor="start", max_width=room)
            yield Text(x + counts, y, count, color, anchor="end", bold=True)
            if point and wide:
                yield Text(x + width, y, with_minus(point.score), palette.text, anchor="end")


def _style(curve: Curve) -> tuple[Activity | None, str]:
    """What its colour stands for, if anything, and its mark."""
    return _STYLES.get((curve.engine, curve.order), (None, "diamond"))
