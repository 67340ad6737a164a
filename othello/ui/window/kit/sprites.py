"""Small antialiased pictures, drawn once at each size in pixels and then only copied."""

import unicodedata
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import Rect, Surface

from othello.files.fonts import font_runs
from othello.ui.window.kit.theme import Ink

_OVERSAMPLE = 4
_MOST_KEPT = 200
_kept: dict[Hashable, Surface] = {}


def blank(width: int, height: int, color: Ink) -> Surface:
    """Transparent, but of the right colour, so that shrinking leaves no dark fringe."""
    surface = Surface((width, height), pygame.SRCALPHA)
    surface.fill((*color[:3], 0))
    return surface


@lru_cache(maxsize=96)
def font(file: Path, pixels: int, script: str = "") -> pygame.font.Font:
    """`script` is a code such as `Thai`, without which letters are not joined nor marks stacked."""
    typeface = pygame.font.Font(file, max(1, pixels))
    if script:
        typeface.set_script(script)
    if script in ("Arab", "Hebr"):
        typeface.set_direction(pygame.DIRECTION_RTL)
    return typeface


def text_width(text: str, face: str, pixels: int) -> int:
    return sum(typeface.size(part)[0] for part, typeface in _runs(text, face, pixels))


@lru_cache(maxsize=2048)
def label(text: str, face: str, pixels: int, color: Ink) -> Surface:
    """One line of text. Other fonts share the baseline of `face`, and get room for tall marks."""
    ((_, own),), runs = _runs("", face, pixels), _runs(text, face, pixels)
    width = text_width(text, face, pixels)
    if width and len(runs) == 1 and runs[0][1] is own:
        surface = own.render(runs[0][0], True, color[:3])
    else:
        spare, x = pixels // 4, 0
        surface = blank(width, own.get_height() + 2 * spare, color)
        for part, typeface in runs:
            if advance := typeface.size(part)[0]:  # SDL cannot render a lone combining mark, say
                picture = typeface.render(part, True, color[:3])
                bottom = spare + own.get_ascent() - typeface.get_descent()
                surface.blit(picture, (x, bottom - picture.get_height()))
                x += advance
    if len(color) > 3:
        surface.set_alpha(color[3])
    return surface


def _runs(text: str, face: str, pixels: int) -> list[tuple[str, pygame.font.Font]]:
    if not text.isprintable():  # SDL refuses a NUL, and would break the line at a newline
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return [(part, font(file, pixels, _script(part))) for part, file in font_runs(text, face)]


def _script(text: str) -> str:
    """Most scripts' codes are the first four letters of their names."""
    code = unicodedata.name(text[0], "")[:4].title() if text >= "\u0590" else ""
    return code if code in ("Arab", "Beng", "Deva", "Hebr", "Telu", "Thai") else ""


@lru_cache(maxsize=512)
def circle(diameter: int, color: Ink, width: int = 0) -> Surface:
    """A filled circle, or a ring `width` thick."""
    factor = _OVERSAMPLE if diameter < 200 else 2
    large = blank(diameter * factor, diameter * factor, color)
    radius = diameter * factor / 2
    pygame.draw.circle(large, color, (radius, radius), radius, width * factor)
    return pygame.transform.smoothscale(large, (diameter, diameter))


@lru_cache(maxsize=256)
def shape(
    outlines: tuple[tuple[tuple[float, float], ...], ...], size: int, color: Ink, stroke: float
) -> Surface:
    """Polygons, or with a `stroke` open paths, given in a square from 0 to 1."""
    side = size * _OVERSAMPLE
    large = blank(side, side, color)
    for outline in outlines:
        points = [pygame.Vector2(x, y) * side for x, y in outline]
        if not stroke:
            pygame.draw.polygon(large, color, points)
            continue
        for start, end in zip(points, points[1:] or points, strict=False):
            steps = max(1, round(start.distance_to(end)))
            for step in range(steps + 1):
                pygame.draw.circle(large, color, start.lerp(end, step / steps), stroke * side / 2)
    return pygame.transform.smoothscale(large, (size, size))


@lru_cache(maxsize=256)
def box(size: tuple[int, int], color: Ink, radius: int, width: int) -> Surface:
    picture = blank(*size, color)
    paint_box(picture, picture.get_rect(), color, radius, width)
    return picture


def kept(key: Hashable, size: tuple[int, int], paint: Callable[[Surface], object]) -> Surface:
    """Any other picture. `key` must hold everything that decides how it looks, but for its size."""
    if (key, size) not in _kept:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[key, size] = Surface(size, pygame.SRCALPHA)
        paint(_kept[key, size])
    return _kept[key, size]


def paint_box(surface: Surface, place: Rect, color: Ink, radius: int, width: int) -> None:
    """A filled rectangle, or an outline `width` thick: four quarter circles, and strips between."""
    radius = min(max(radius, width) if radius else 0, place.w // 2, place.h // 2)
    if radius:
        corners = circle(2 * radius, color, width)
        for x, left in ((place.left, 0), (place.right - radius, radius)):
            for y, top in ((place.top, 0), (place.bottom - radius, radius)):
                surface.blit(corners, (x, y), (left, top, radius, radius))
    edge, across, corner = width or radius, place.w - 2 * radius, radius or width
    middle = Rect(place.x, place.y + corner, width or place.w, place.h - 2 * corner)
    strips = [Rect(place.x + radius, y, across, edge) for y in (place.top, place.bottom - edge)]
    strips += [middle, middle.move(place.w - width, 0)] if width else [middle]
    for strip in strips:
        _paint_strip(surface, strip.clip(surface.get_clip()), color)


def _paint_strip(surface: Surface, strip: Rect, color: Ink) -> None:
    if len(color) == 3:
        surface.fill(color, strip)
    elif strip.w and strip.h:
        film = Surface(strip.size, pygame.SRCALPHA)
        film.fill(color)
        surface.blit(film, strip)


def clear() -> None:
    """Forget everything: after a resize, and because fonts do not survive `pygame.quit`."""
    for cached in (font, label, circle, shape, box):
        cached.cache_clear()
    _kept.clear()
