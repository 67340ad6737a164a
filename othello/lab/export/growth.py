"""The Growth chart for a slide or a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterator, Sequence

from othello.formats.wording import compact
from othello.lab.export.drawn import FAINT, INK, LINE, svg_path, svg_start, svg_text
from othello.lab.growth import (
    DECADES,
    DEEPEST,
    Curve,
    GrowthPoint,
    branching_factor,
    look_of,
    place_on_chart,
)

_WIDTH, _HEIGHT = 1000, 560
_LEFT, _RIGHT, _TOP, _BOTTOM = 76, 690, 96, 496
_MARKS = {
    "dot": "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "ring": "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0",
    "square": "m-5 -5h10v10h-10z",
    "up": "m0 -6l5.5 9.6h-11z",
    "down": "m0 6l5.5 -9.6h-11z",
    "diamond": "m0 -8l8 8l-8 8l-8 -8z",
}


def growth_csv(points: Sequence[GrowthPoint]) -> str:
    """A row for each search. `value` is for the side to move, with ≥ or ≤ if it is a bound."""
    table = io.StringIO()
    rows = csv.writer(table, lineterminator="\n")
    rows.writerow(("algorithm", "depth", "nodes", "leaves", "value"))
    for curve, own in _by_curve(points).items():
        rows.writerows(
            (curve.label, point.depth, point.nodes, point.leaves, point.score.replace("+", ""))
            for point in own
        )
    return table.getvalue()


def growth_svg(points: Sequence[GrowthPoint]) -> str:
    """Nodes against depth on a log scale, on white, with every label as text."""
    return "\n".join([*_chart(points), "</svg>\n"])


def _chart(points: Sequence[GrowthPoint]) -> Iterator[str]:
    branching = branching_factor(points)
    yield svg_start(_WIDTH, _HEIGHT, "Nodes against depth")
    yield svg_text(28, 38, "Nodes against depth", 20, INK, "start", bold=True)
    caption = f"Each line up is ten times the work. A position has b = {branching:.1f} moves."
    yield svg_text(28, 62, caption, 14, FAINT, "start")
    for decade in range(DECADES + 1):
        y = _at(1, 10**decade)[1]
        yield svg_path(f"M{_LEFT} {y:g}H{_RIGHT}", LINE, 0.6)
        yield svg_text(_LEFT - 8, y + 4, compact(10**decade), 13, FAINT, "end")
    for depth in range(1, DEEPEST + 1):
        yield svg_text(_at(depth, 1)[0], _BOTTOM + 20, str(depth), 13, FAINT)
    yield svg_text((_LEFT + _RIGHT) / 2, _BOTTOM + 42, "depth, d", 13, FAINT)
    for share, name in (1, "b^d"), (0.5, "b^(d/2)"):
        rise = math.log10(max(branching, 1.01)) * share
        last = min(DEEPEST, DECADES / rise)
        (left, low), (x, y) = (_at(depth, 10 ** (rise * depth)) for depth in (1, last))
        yield svg_path(f"M{left:g} {low:g}L{x:g} {y:g}", FAINT, 1, ' stroke-dasharray="5 5"')
        yield svg_text(x + 6, y + 18, name, 13, FAINT, "start")
    for row, (curve, own) in enumerate(_by_curve(points).items()):
        hue, mark = look_of(curve)
        color, places = hue.on_light if hue else INK, [_at(p.depth, p.nodes) for p in own]
        line = "L".join(f"{x:g} {y:g}" for x, y in places)
        yield svg_path(f"M{line}", color, 1 if curve.order else 2)
        key = _RIGHT + 60, _TOP + 12 + 40 * row
        fill = "none" if mark in ("ring", "square") else color
        marks = "".join(f"M{x:g} {y:g}{_MARKS[mark]}" for x, y in (*places, key))
        yield f'<path d="{marks}" fill="{fill}" stroke="{color}" stroke-width="1.5"/>'
        yield svg_text(key[0] + 18, key[1] + 5, curve.label[:30], 14, INK, "start")


def _at(depth: float, nodes: float) -> tuple[float, float]:
    across, up = place_on_chart(depth, nodes)
    return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - min(up, 1) * (_BOTTOM - _TOP)


def _by_curve(points: Sequence[GrowthPoint]) -> dict[Curve, list[GrowthPoint]]:
    curves: dict[Curve, list[GrowthPoint]] = {}
    for point in points:
        curves.setdefault(point.curve, []).append(point)
    return curves
