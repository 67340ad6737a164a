"""Draws a picture's shapes in the window."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

import pygame
from pygame import FRect, Surface

from othello.formats.shapes import NONE, Box, Circle, Point, Polygon, Polyline, Shape, Text
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import BODY, BOLD, Ink, Type, ink

SMALLEST_TEXT = 12
_ANCHORS = {"start": "midleft", "middle": "center", "end": "midright"}


def draw_shapes(
    canvas: Canvas, shapes: Iterable[Shape], origin: Point = (0, 0), zoom: float = 1
) -> None:
    """Text does not shrink below `SMALLEST_TEXT`, whatever the `zoom`."""
    left, top = origin
    for shape in shapes:
        if isinstance(shape, Polyline | Polygon):
            points = [(left + x * zoom, top + y * zoom) for x, y in shape.points]
            if isinstance(shape, Polygon):
                canvas.polygon(points, _ink(shape.fill))
            else:
                _draw_polyline(canvas, points, _ink(shape.color), shape.weight * zoom)
            continue
        point = left + shape.x * zoom, top + shape.y * zoom
        if isinstance(shape, Text):
            style, anchor = _type(shape.size * zoom, shape.bold), _ANCHORS[shape.anchor]
            if shape.text:
                canvas.text(shape.text, point, style, _ink(shape.color), anchor, shape.max_width)
        elif isinstance(shape, Box) and shape.outline == NONE:
            rect = FRect(point, (shape.width * zoom, shape.height * zoom))
            canvas.fill(rect, _ink(shape.fill), shape.radius * zoom)
        elif isinstance(shape, Box):
            canvas.stamp(_outlined(shape, zoom * canvas.scale), point, "topleft")
        elif isinstance(shape, Circle):
            if shape.fill != NONE:
                canvas.circle(point, shape.radius * zoom, _ink(shape.fill))
            if shape.outline != NONE:
                outer = (shape.radius + shape.weight / 2) * zoom
                canvas.circle(point, outer, _ink(shape.outline), shape.weight * zoom)
        else:
            draw_shapes(canvas, shape.shapes, point, zoom * shape.scale)


def hex_of(color: Ink) -> str:
    return f"#{bytes(color[:3]).hex()}"


@cache
def _ink(color: str) -> Ink:
    return ink(color.removeprefix("#"))


@lru_cache(maxsize=256)
def _type(size: float, bold: bool) -> Type:
    return (BOLD if bold else BODY).sized(max(SMALLEST_TEXT, size))


def _draw_polyline(canvas: Canvas, points: list[Point], color: Ink, weight: float) -> None:
    """Level and upright pieces are filled rectangles, which is quick and gives square corners."""
    scale, width, surface = canvas.scale, canvas.length(weight), canvas.surface
    clip, half = surface.get_clip(), width // 2
    for start, end in pairwise(points):
        if start[0] != end[0] and start[1] != end[1]:
            canvas.line(start, end, color, weight)
            continue
        (left, top), (right, bottom) = (start, end) if start < end else (end, start)
        x, y = round(left * scale), round(top * scale)
        across, down = round(right * scale) - x + width, round(bottom * scale) - y + width
        surface.fill(color, clip.clip(x - half, y - half, across, down))


@lru_cache(maxsize=256)
def _outlined(box: Box, scale: float) -> Surface:
    """It is drawn large and then reduced, for smooth corners."""
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    factor, outline = 3 if size[0] < 60 else 2, _ink(box.outline)
    fill = (*outline, 0) if box.fill == NONE else _ink(box.fill)
    large = Surface((size[0] * factor, size[1] * factor), pygame.SRCALPHA)
    large.fill((*outline, 0))
    rect, radius = large.get_rect(), round(box.radius * scale) * factor
    edge = max(1, round(box.weight * scale)) * factor
    pygame.draw.rect(large, outline, rect, border_radius=radius)
    inner = rect.inflate(-2 * edge, -2 * edge)
    pygame.draw.rect(large, fill, inner, border_radius=max(0, radius - edge))
    if box.dashed:
        gap, across = rect.h / 7, round(3 * box.width / box.height)
        for index in range(1, across):
            large.fill(fill, (rect.w * index / across - gap / 2, 0, gap, rect.h))
        for index in (1, 2):
            large.fill(fill, (0, rect.h * index / 3 - gap / 2, rect.w, gap))
    return pygame.transform.smoothscale(large, size)
