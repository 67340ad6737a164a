"""A pen-drawn alphabet with just the letters and digits of a board's coordinates.

A glyph is drawn in a box 10 high, from the top of a digit to the baseline, and centred on x = 0.
"""

from functools import cache
from math import cos, radians, sin
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Stroke: TypeAlias = list[Point]
HEIGHT, ADVANCE, PEN = 10.0, 8.0, 1.35


def _arc(x: float, y: float, width: float, height: float, start: int, end: int) -> Stroke:
    """Part of an ellipse with these half-axes. Degrees run anticlockwise from three o'clock."""
    angles = (radians(start + (end - start) * step / 16) for step in range(17))
    return [(x + width * cos(angle), y - height * sin(angle)) for angle in angles]


@cache
def glyphs() -> dict[str, list[Stroke]]:
    bowl = _arc(0, 6.5, 3, 3.5, 0, 360)
    arch = [*_arc(0, 5.7, 2.7, 2.7, 180, 0), (2.7, 10)]
    dot: Stroke = [(0, 0.2), (0, 0.5)]
    six = [_arc(0, 6.8, 3.1, 3.2, 0, 360), [*_arc(0.5, 5, 3.6, 5, 55, 180), (-3.1, 6.8)]]
    return {
        "a": [bowl, [(3, 3), (3, 10)]],
        "b": [bowl, [(-3, 0), (-3, 10)]],
        "c": [_arc(0.3, 6.5, 3.1, 3.5, 40, 320)],
        "d": [bowl, [(3, 0), (3, 10)]],
        "e": [[(-3, 6.5), *_arc(0, 6.5, 3, 3.5, 0, 320)]],
        "f": [[*_arc(1.4, 1.9, 1.9, 1.9, 70, 180), (-0.5, 10)], [(-2.2, 3.4), (1.8, 3.4)]],
        "g": [bowl, [(3, 3), *_arc(0, 10.3, 3, 2.7, 0, -150)]],
        "h": [arch, [(-2.7, 0), (-2.7, 10)]],
        "i": [dot, [(0, 3.2), (0, 10)]],
        "j": [dot, [(0, 3.2), *_arc(-1.8, 11.2, 1.8, 1.8, 0, -90)]],
        "k": [[(-2.4, 0), (-2.4, 10)], [(2.4, 3), (-2.4, 7.6)], [(-0.7, 6), (2.8, 10)]],
        "l": [[(0, 0), (0, 10)]],
        "m": [
            [(-4.4, 3), (-4.4, 10)],
            [*_arc(-2.2, 5.2, 2.2, 2.2, 180, 0), (0, 10)],
            [*_arc(2.2, 5.2, 2.2, 2.2, 180, 0), (4.4, 10)],
        ],
        "n": [arch, [(-2.7, 3), (-2.7, 10)]],
        "o": [bowl],
        "p": [bowl, [(-3, 3), (-3, 13)]],
        "0": [_arc(0, 5, 3.1, 5, 0, 360)],
        "1": [[(-2, 2), (0.8, 0), (0.8, 10)]],
        "2": [[*_arc(0, 2.8, 2.9, 2.8, 170, -35), (-3, 10), (3.1, 10)]],
        "3": [_arc(0, 2.4, 2.7, 2.4, 160, -100), _arc(0, 7.4, 3, 2.6, 100, -160)],
        "4": [[(1.8, 10), (1.8, 0), (-3.3, 7.4), (3.5, 7.4)]],
        "5": [[(2.6, 0), (-2, 0), *_arc(0, 6.8, 3.1, 3.2, 142, -155)]],
        "6": six,
        "7": [[(-3, 0), (3, 0), (-1.4, 10)]],
        "8": [_arc(0, 2.35, 2.6, 2.35, 0, 360), _arc(0, 7.35, 3.1, 2.65, 0, 360)],
        "9": [[(-x, HEIGHT - y) for x, y in stroke] for stroke in six],
    }
