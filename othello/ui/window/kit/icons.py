"""Icons as outlines in a unit square. The bundled fonts lack most of these."""

import math
from typing import Final, TypeAlias

Outline: TypeAlias = tuple[tuple[float, float], ...]


def _box(left: float, right: float) -> Outline:
    return (left, 0.18), (right, 0.18), (right, 0.82), (left, 0.82)


def _triangle(base: float, tip: float) -> Outline:
    return (base, 0.18), (tip, 0.5), (base, 0.82)


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Outline:
    """Degrees go clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def path(*numbers: float) -> Outline:
    """x and y by turns, in hundredths."""
    return tuple((x / 100, y / 100) for x, y in zip(numbers[::2], numbers[1::2], strict=True))


def _star(points: int, outer: float, inner: float) -> Outline:
    corners = ((math.pi * n / points, (outer, inner)[n % 2]) for n in range(2 * points + 1))
    return tuple((0.5 + r * math.sin(angle), 0.53 - r * math.cos(angle)) for angle, r in corners)


def _mirrored(outlines: tuple[Outline, ...]) -> tuple[Outline, ...]:
    return tuple(tuple((1 - x, y) for x, y in outline) for outline in outlines)


_LEFT = (((0.62, 0.2), (0.32, 0.5), (0.62, 0.8)),)
_FIRST = (((0.76, 0.2), (0.46, 0.5), (0.76, 0.8)), ((0.24, 0.2), (0.24, 0.8)))
_TO_END = (_triangle(0.2, 0.66), _box(0.68, 0.8))
_SPEAKER = path(10, 38, 26, 38, 46, 20, 46, 80, 26, 62, 10, 62, 10, 38)
_UNDO = (
    path(34, 18, 14, 38, 34, 58),
    (*path(14, 38), *arc(0.6, 0.6, 0.22, -90, 90), (0.4, 0.82)),
)

FILLED: Final[dict[str, tuple[Outline, ...]]] = {
    "play": (_triangle(0.28, 0.84),),
    "pause": (_box(0.24, 0.43), _box(0.57, 0.76)),
    "to_end": _TO_END,
    "to_start": _mirrored(_TO_END),
    "more": tuple(arc(x, 0.5, 0.09) for x in (0.18, 0.5, 0.82)),
    "star": (_star(5, 0.5, 0.22),),
}
STROKED: Final[dict[str, tuple[Outline, ...]]] = {
    "left": _LEFT,
    "right": _mirrored(_LEFT),
    "down": (((0.2, 0.36), (0.5, 0.66), (0.8, 0.36)),),
    "first": _FIRST,
    "last": _mirrored(_FIRST),
    "plus": (((0.2, 0.5), (0.8, 0.5)), ((0.5, 0.2), (0.5, 0.8))),
    "minus": (((0.2, 0.5), (0.8, 0.5)),),
    "close": (((0.24, 0.24), (0.76, 0.76)), ((0.76, 0.24), (0.24, 0.76))),
    "check": (((0.18, 0.54), (0.4, 0.76), (0.82, 0.28)),),
    "expand": (
        ((0.16, 0.38), (0.16, 0.16), (0.38, 0.16)),
        ((0.62, 0.16), (0.84, 0.16), (0.84, 0.38)),
        ((0.84, 0.62), (0.84, 0.84), (0.62, 0.84)),
        ((0.38, 0.84), (0.16, 0.84), (0.16, 0.62)),
    ),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "hint": (
        (*path(38, 70), *arc(0.5, 0.37, 0.27, 130, 410), *path(62, 70, 38, 70)),
        path(41, 87, 59, 87),
    ),
    "tree": (
        *(arc(x, y, 0.1) for x, y in ((0.5, 0.19), (0.19, 0.8), (0.81, 0.8))),
        path(45, 29, 24, 70),
        path(55, 29, 76, 70),
    ),
    "eye": (arc(0.5, 0.72, 0.49, 207, 333), arc(0.5, 0.28, 0.49, 27, 153), arc(0.5, 0.5, 0.09)),
    "layers": (path(50, 14, 90, 38, 50, 62, 10, 38, 50, 14), path(12, 62, 50, 85, 88, 62)),
    "sound": (_SPEAKER, arc(0.5, 0.5, 0.17, -45, 45), arc(0.5, 0.5, 0.36, -48, 48)),
    "muted": (_SPEAKER, path(65, 38, 89, 62), path(89, 38, 65, 62)),
    "help": ((*arc(0.5, 0.33, 0.19, 180, 425), *path(50, 56, 50, 63)), path(50, 84)),
    "settings": (
        *(path(12, y, 88, y) for y in (24, 50, 76)),
        *(path(x, y - 9, x, y + 9) for x, y in ((34, 24), (68, 50), (42, 76))),
    ),
    "computer": (path(10, 18, 90, 18, 90, 68, 10, 68, 10, 18), path(32, 85, 68, 85)),
    "friends": (
        arc(0.35, 0.32, 0.15),
        arc(0.35, 0.88, 0.27, 190, 350),
        arc(0.63, 0.32, 0.15, -70, 70),
        arc(0.66, 0.88, 0.27, 290, 350),
    ),
    "book": (
        path(50, 28, 34, 20, 10, 20, 10, 74, 34, 74, 50, 83, 50, 28),
        path(50, 28, 66, 20, 90, 20, 90, 74, 66, 74, 50, 83),
    ),
    "target": (arc(0.5, 0.5, 0.39), arc(0.5, 0.5, 0.2), path(50, 50)),
    "chart": (path(10, 74, 36, 44, 56, 60, 88, 24), path(66, 22, 89, 22, 89, 45)),
    "trophy": (
        (*path(28, 12), *arc(0.5, 0.38, 0.22, 180, 0), *path(72, 12, 28, 12)),
        arc(0.26, 0.3, 0.14, 80, 260),
        arc(0.74, 0.3, 0.14, -80, 100),
        path(50, 60, 50, 86),
        path(32, 88, 68, 88),
    ),
    "flame": (
        (
            *path(48, 8, 56, 30, 70, 44),
            *arc(0.5, 0.64, 0.27, -25, 205),
            *path(36, 38, 42, 48, 48, 8),
        ),
    ),
    "timer": (arc(0.5, 0.57, 0.34), path(50, 57, 63, 43), path(38, 9, 62, 9)),
    "history": (arc(0.5, 0.5, 0.39), path(50, 28, 50, 52, 66, 61)),
    "delete": (path(14, 27, 86, 27), path(38, 13, 62, 13), path(24, 27, 29, 87, 71, 87, 76, 27)),
}
STROKE: Final = 0.1
