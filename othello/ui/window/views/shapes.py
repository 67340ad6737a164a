"""Draws a picture's shapes in the window."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from othello.formats.shapes import NONE, Box, Circle, Group, Point, Polygon, Polyline, Shape, Text
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.theme import BODY, BOLD, Ink, Type, ink

SMALLEST_TEXT = 12
_ANCHORS = {"start": "midleft", "middle": "center", "end": "midright"}


def draw_shapes(
    canvas: Canvas, shapes: Iterable[Shape], origin: Point = (0, 0), zoom: float = 1
) -> None:
    """Text does not shrink below `SMALLEST_TEXT`, whatever the `zoom`."""
    (left, top), scale = origin, canvas.scale
    for shape in shapes:  # a frame has hundreds, so the commonest come first
        if type(shape) is Text:
            x, y, text, color, size, anchor, bold, width = shape
            if text:
                point, style = (left + x * zoom, top + y * zoom), _type(size * zoom, bold)
                canvas.text(text, point, style, ink(color), _ANCHORS[anchor], width)
        elif type(shape) is Polyline:
            points = [(left + x * zoom, top + y * zoom) for x, y in shape.points]
            _draw_polyline(canvas, points, ink(shape.color), shape.weight * zoom)
        elif type(shape) is Box:
            x, y = left + shape.x * zoom, top + shape.y * zoom
            if shape.outline == NONE:
                rect = FRect(x, y, shape.width * zoom, shape.height * zoom)
                canvas.fill(rect, ink(shape.fill), shape.radius * zoom)
            else:
                picture = _outlined(Box(0, 0, *shape[2:]), zoom * scale)
                canvas.surface.blit(picture, (x * scale + 0.5, y * scale + 0.5))
        elif type(shape) is Circle:
            point = left + shape.x * zoom, top + shape.y * zoom
            if shape.fill != NONE:
                canvas.circle(point, shape.radius * zoom, ink(shape.fill))
            if shape.outline != NONE:
                outer = (shape.radius + shape.weight / 2) * zoom
                canvas.circle(point, outer, ink(shape.outline), shape.weight * zoom)
        elif type(shape) is Polygon:
            points = [(left + x * zoom, top + y * zoom) for x, y in shape.points]
            canvas.polygon(points, ink(shape.fill))
        elif type(shape) is Group:
            point = left + shape.x * zoom, top + shape.y * zoom
            draw_shapes(canvas, shape.shapes, point, zoom * shape.scale)


def hex_of(color: Ink) -> str:
    return f"#{bytes(color[:3]).hex()}"


@lru_cache(maxsize=256)
def _type(size: float, bold: bool) -> Type:
    return (BOLD if bold else BODY).sized(max(SMALLEST_TEXT, size))


def _draw_polyline(canvas: Canvas, points: list[Point], color: Ink, weight: float) -> None:
    """One that starts upright is an edge or a sign, whose right angles need no smoothing."""
    if len(points) < 2 or points[0][0] != points[1][0]:
        canvas.curve(points, color, weight)
        return
    scale, width, surface = canvas.scale, canvas.length(weight), canvas.surface
    pixels = [(int(x * scale + 0.5), int(y * scale + 0.5)) for x, y in points]
    pygame.draw.lines(surface, color, False, pixels, width)
    for x, y in pixels[1:-1] if width > 2 else ():  # a thick line has notches at its corners
        pygame.draw.rect(surface, color, (x - (width - 1) // 2, y - (width - 1) // 2, width, width))


@lru_cache(maxsize=256)
def _outlined(box: Box, scale: float) -> Surface:
    """It is drawn large and then reduced, for smooth corners."""
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    factor, outline = 3 if size[0] < 60 else 2, ink(box.outline)
    fill = (*outline, 0) if box.fill == NONE else ink(box.fill)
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
