"""Drawing in layout units, sharp at any scale."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import FRect, Rect, Surface, Vector2

from othello.ui.window.kit import icons, sprites
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.theme import BODY, RADIUS, Ink, Theme, Type, readable_on

SMALL_BOX = 12_000  # pixels; up to here one copy of a kept picture beats drawing in pieces
SMOOTH_CURVE = 16  # points; a line with fewer may have sharp corners
LONGEST_LINE = 400  # characters; no window is wider, and measuring more is slow


class Snapshot:
    """A part of the window as it was last drawn, and what it was drawn from."""

    def __init__(self) -> None:
        self.key: object = None
        self.picture = Surface((0, 0))


class Canvas:
    """A surface, a scale and a theme. An `anchor` is a rectangle's point, such as `midleft`."""

    def __init__(self, surface: Surface, scale: float, theme: Theme) -> None:
        self.surface = surface
        self.scale = scale
        self.theme = theme

    def like(self, spare: "Canvas | None") -> "Canvas":
        """A canvas like this one, out of sight. It has the surface of `spare` if that fits."""
        size = self.surface.get_size()
        fits = spare is not None and spare.surface.get_size() == size
        surface = spare.surface if spare and fits else Surface(size, 0, self.surface)
        return Canvas(surface, self.scale, self.theme)

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return Rect(left, top, right - left, bottom - top)

    def length(self, units: float) -> int:
        """A length in pixels, never less than one."""
        return max(1, round(units * self.scale))

    @contextmanager
    def clip(self, rect: FRect) -> Iterator[None]:
        # A clip and never a subsurface: one of those crashes SDL if the window shrinks under it.
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, rect: FRect, color: Ink, radius: float = 0) -> None:
        self._box(self.pixels(rect), color, round(radius * self.scale), 0)

    def outline(self, rect: FRect, color: Ink, radius: float = 0, width: float = 1) -> None:
        self._box(self.pixels(rect), color, round(radius * self.scale), self.length(width))

    def panel(self, rect: FRect) -> None:
        self.fill(rect, self.theme.panel, RADIUS)

    def line(self, start: Point, end: Point, color: Ink, width: float = 1) -> None:
        first, second = Vector2(start) * self.scale, Vector2(end) * self.scale
        thickness = self.length(width)
        if first.x == second.x or first.y == second.y:
            pygame.draw.line(self.surface, color, round(first), round(second), thickness)
        elif thickness == 1:
            pygame.draw.aaline(self.surface, color, first, second)
        else:
            side = (second - first).normalize().rotate(90) * (thickness - 1) / 2
            self._polygon([first + side, second + side, second - side, first - side], color)

    def curve(self, points: Sequence[Point], color: Ink, width: float = 1) -> None:
        """A line through many points. One that bends gently is smoothest as thin, parallel ones."""
        if len(points) < SMOOTH_CURVE:
            for start, end in pairwise(points):
                self.line(start, end, color, width)
            return
        scale, strands = self.scale, self.length(width)
        pixels = [(x * scale, y * scale) for x, y in points]
        if strands == 1:
            pygame.draw.aalines(self.surface, color, False, pixels)
            return
        path = [Vector2(point) for point in pixels]
        around = zip([path[0], *path], [*path[1:], path[-1]], strict=False)
        sides = [
            (after - before or Vector2(1, 0)).normalize().rotate(90) for before, after in around
        ]
        for halves in range(1 - strands, strands):
            strand = [at + side * halves / 2 for at, side in zip(path, sides, strict=True)]
            pygame.draw.aalines(self.surface, color, False, strand)

    def polygon(self, points: Sequence[Point], color: Ink) -> None:
        self._polygon([Vector2(point) * self.scale for point in points], color)

    def circle(self, center: Point, radius: float, color: Ink, width: float = 0) -> None:
        ring = self.length(width) if width else 0
        self.stamp(sprites.circle(self.length(2 * radius), color, ring), center)

    def icon(self, name: str, center: Point, color: Ink, size: float = 16) -> None:
        filled = name in icons.FILLED
        outlines = icons.FILLED[name] if filled else icons.STROKED[name]
        stroke = 0 if filled else icons.STROKE
        self.stamp(sprites.shape(outlines, self.length(size), color, stroke), center)

    def stamp(self, picture: Surface, point: Point, anchor: str = "center") -> FRect:
        """Copy a picture that is already in pixels. Returns where it went."""
        scale = self.scale
        x, y, width, height = picture.get_frect(**{anchor: (point[0] * scale, point[1] * scale)})
        self.surface.blit(picture, (round(x), round(y)))
        return FRect(x / scale, y / scale, width / scale, height / scale)

    def keep(self, rect: FRect, key: Hashable, paint: Callable[["Canvas", FRect], object]) -> None:
        """Have `paint` fill `rect` once, and copy its picture for as long as `key` is the same."""
        box, scale, theme = self.pixels(rect), self.scale, self.theme
        at_origin = FRect(0, 0, box.w / scale, box.h / scale)
        picture = sprites.kept(
            (key, scale, theme.background, theme.skin),
            box.size,
            lambda surface: paint(Canvas(surface, scale, theme), at_origin),
        )
        self.surface.blit(picture, box)

    def reuse(
        self, snapshot: Snapshot, rect: FRect, key: object, paint: Callable[[], object]
    ) -> None:
        """As `keep`, for one large picture that `paint` draws in place, background and all."""
        box = self.pixels(rect).clip(self.surface.get_rect())
        if snapshot.key == (key := (key, box, self.theme)):
            self.surface.blit(snapshot.picture, box)
            return
        paint()
        if snapshot.picture.get_size() != box.size:
            snapshot.picture = Surface(box.size, 0, self.surface)
        snapshot.picture.blit(self.surface, (0, 0), box)
        snapshot.key = key

    def text(
        self,
        text: str,
        point: Point,
        style: Type = BODY,
        color: Ink | None = None,
        anchor: str = "midleft",
        width: float | None = None,
    ) -> FRect:
        """One line, cut short with an ellipsis if it is wider than `width`."""
        size = self.length(style.size)
        text = text[:LONGEST_LINE]
        if width is not None:
            text = _shortened(text, style.face, size, round(width * self.scale))
        picture = sprites.label(text, style.face, size, color or self.theme.text)
        return self.stamp(picture, point, anchor)

    def number(
        self,
        text: str,
        point: Point,
        style: Type = BODY,
        color: Ink | None = None,
        anchor: str = "midleft",
    ) -> FRect:
        """Text with every digit in a cell of one width, so that a live counter does not jitter."""
        digit = self.measure("0", style)
        widths = [digit if mark.isdigit() else self.measure(mark, style) for mark in text]
        whole = FRect(0, 0, sum(widths), style.line)
        setattr(whole, anchor, point)
        x = whole.x
        for mark, width in zip(text, widths, strict=True):
            self.text(mark, (x + width / 2, whole.centery), style, color, "center")
            x += width
        return whole

    def pill(self, text: str, center: Point, style: Type, ground: Ink, margin: float = 9) -> FRect:
        """One line on a rounded ground."""
        size = self.measure(text, style) + 2 * margin, style.line + 4
        self.fill(rect := FRect((0, 0), size).move_to(center=center), ground, rect.h / 2)
        self.text(text, center, style, readable_on(ground), "center")
        return rect

    def paragraph(
        self,
        text: str,
        rect: FRect,
        style: Type = BODY,
        color: Ink | None = None,
        *,
        center: bool = False,
    ) -> float:
        """Wrapped text, as many lines as fit. Returns the height used."""
        lines = list(self.wrap(text, rect.w, style))
        room = max(1, int((rect.h + 2) // style.line))
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1]) + "…"]
        x, anchor = (rect.centerx, "center") if center else (rect.x, "midleft")
        for row, line in enumerate(lines):
            self.text(line, (x, rect.y + (row + 0.5) * style.line), style, color, anchor, rect.w)
        return len(lines) * style.line

    def measure(self, text: str, style: Type = BODY) -> float:
        return _width(text[:LONGEST_LINE], style.face, self.length(style.size)) / self.scale

    def height(self, text: str, width: float, style: Type = BODY) -> float:
        """Of `text` as a paragraph."""
        return len(self.wrap(text, width, style)) * style.line

    def largest(self, text: str, rect: FRect, sizes: Sequence[float]) -> Type:
        """Body type in the first of `sizes` at which all of `text` fits, or else in the last."""
        styles = [BODY.sized(size) for size in sizes]
        return next((s for s in styles if self.height(text, rect.w, s) <= rect.h), styles[-1])

    def tail(self, text: str, width: float, style: Type = BODY) -> str:
        """`text` or, if that is too wide, as many of its last words as fit."""
        while self.measure(text, style) > width and text.count(" ") > 1:
            text = "… " + text.split(" ", 2)[2]
        return text

    def wrap(self, text: str, width: float, style: Type = BODY) -> tuple[str, ...]:
        return _wrapped(text, style.face, self.length(style.size), round(width * self.scale))

    def _polygon(self, points: Sequence[Vector2], color: Ink) -> None:
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)

    def _box(self, box: Rect, color: Ink, radius: int, width: int) -> None:
        if box.w <= 0 or box.h <= 0 or not box.colliderect(self.surface.get_clip()):
            return
        if box.w * box.h <= SMALL_BOX and (radius or len(color) > 3):
            self.surface.blit(sprites.box(box.size, color, radius, width), box)
        else:
            sprites.paint_box(self.surface, box, color, radius, width)


@lru_cache(maxsize=4096)
def _width(text: str, face: str, size: int) -> int:
    return sprites.text_width(text, face, size)


def _fitting(text: str, face: str, size: int, room: int, ending: str = "") -> int:
    """How many characters of `text`, followed by `ending`, fit in `room` pixels."""
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, room, key=lambda count: _width(text[:count] + ending, face, size))


@lru_cache(maxsize=1024)
def _shortened(text: str, face: str, size: int, room: int) -> str:
    if _width(text, face, size) <= room + 1:
        return text
    return text[: _fitting(text, face, size, room, "…")].rstrip("… ") + "…"


@lru_cache(maxsize=256)
def _wrapped(text: str, face: str, size: int, room: int) -> tuple[str, ...]:
    if "\n" not in text and len(text) <= LONGEST_LINE and _width(text, face, size) <= room:
        return (text,)  # most text fits, and looking for a break is slow
    lines = []
    for rest in text.split("\n"):
        while (fit := max(1, _fitting(rest, face, size, room))) < len(rest):
            space = rest.rfind(" ", 1, fit + 1)
            end = space if space > 0 else fit  # a long path has to break somewhere
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
