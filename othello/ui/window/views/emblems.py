"""Each character's emblem: a line drawing on a badge of its own colour."""

from typing import Final

from othello.app.characters import character_of
from othello.ui.window.kit import sprites
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.icons import STROKED, Outline, arc, path
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import ink

# fmt: off
_EMBLEMS: Final[dict[str, tuple[str, tuple[Outline, ...]]]] = {
    "Sprout": ("4d8b31", (
        path(50, 90, 50, 52), path(28, 90, 72, 90),
        (*arc(0.5, 0.26, 0.36, 90, 180), *arc(0.14, 0.62, 0.36, 270, 360)),
        (*arc(0.5, 0.12, 0.38, 0, 90), *arc(0.88, 0.5, 0.38, 180, 270)),
    )),
    "Snowball": ("3d87ab", (
        arc(0.62, 0.52, 0.3), arc(0.62, 0.52, 0.14, 200, 380),
        path(8, 38, 20, 38), path(6, 56, 18, 56), path(12, 74, 24, 74),
    )),
    "Magnet": ("bf4a3c", (
        (*path(16, 14), *arc(0.5, 0.54, 0.34, 180, 0), *path(84, 14, 62, 14),
         *arc(0.5, 0.54, 0.12, 0, 180), *path(38, 14, 16, 14)),
        path(16, 32, 38, 32), path(62, 32, 84, 32),
    )),
    "Shield": ("56709c", (
        path(50, 10, 84, 22, 82, 54, 70, 76, 50, 92, 30, 76, 18, 54, 16, 22, 50, 10, 50, 92),
    )),
    "Compass": ("a8752a", (arc(0.5, 0.5, 0.42), path(69, 31, 57, 57, 31, 69, 43, 43, 69, 31))),
    "Echo": ("2b8a84", (path(16, 50), *(arc(0.16, 0.5, r, -38, 38) for r in (0.24, 0.46, 0.68)))),
    "Cobweb": ("6f6a8c", (
        path(50, 6, 50, 94), path(12, 28, 88, 72), path(12, 72, 88, 28),
        path(50, 20, 76, 35, 76, 65, 50, 80, 24, 65, 24, 35, 50, 20),
    )),
    "Lookout": ("8f5f3f", (
        path(26, 90, 34, 42, 24, 34, 24, 12, 41, 12, 41, 22, 59, 22, 59, 12, 76, 12, 76, 34, 66, 42,
             74, 90, 26, 90),
        path(50, 54, 50, 66),
    )),
    "Arrow": ("b8542a", (
        path(16, 84, 86, 14), path(58, 14, 86, 14, 86, 42), path(10, 66, 34, 66, 34, 90),
    )),
    "Comet": ("7a52b3", (
        arc(0.33, 0.67, 0.2), path(36, 34, 56, 14), path(58, 42, 88, 12), path(66, 64, 86, 44),
    )),
    "Hourglass": ("a8477c", (
        path(26, 12, 26, 26, 74, 74, 74, 88, 26, 88, 26, 74, 74, 26, 74, 12), path(16, 12, 84, 12),
        path(16, 88, 84, 88),
    )),
    "Diamond": ("2f6fc4", (
        path(28, 18, 72, 18, 92, 40, 50, 88, 8, 40, 28, 18), path(8, 40, 92, 40),
        path(36, 40, 50, 86, 64, 40),
    )),
    "Summit": ("39424e", (
        path(6, 86, 46, 34, 62, 56, 72, 48, 94, 86, 6, 86), path(46, 34, 46, 6, 66, 14, 46, 22),
    )),
    "Mirror": ("66757f", (arc(0.5, 0.37, 0.29), path(50, 66, 50, 94), path(42, 42, 56, 28))),
    "": ("66757f", STROKED["tree"]),
}
# fmt: on


def draw_emblem(canvas: Canvas, spec: str, center: Point, radius: float) -> None:
    """Any player that is not a character gets a search tree."""
    character = character_of(spec)
    color, outlines = _EMBLEMS[character.nickname if character else ""]
    canvas.circle(center, radius, ink(color))
    drawing = sprites.shape(outlines, canvas.length(1.2 * radius), ink("ffffff"), 0.085)
    canvas.stamp(drawing, center)
