"""Draws a scene: its cards, the edges between them, and the link from a hit to its first visit."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from othello.lab.colors import Hue
from othello.lab.facts import Role
from othello.lab.layout import CARD_HEIGHT, CARD_WIDTH, window_width
from othello.lab.picture import Card
from othello.lab.record import NO_NODE
from othello.lab.scene import Scene
from othello.lab.wording import compact
from othello.ui.window import sprites
from othello.ui.window.canvas import Canvas
from othello.ui.window.layout import Point, inset
from othello.ui.window.theme import BOLD, DARK, SMALL, SMALL_BOLD, Ink, Theme, mix

STUB_WIDTH, STUB_HEIGHT = 42, 24
LEGIBLE = 0.42  # below this zoom a card is only a patch of its colour
_CORNERS = {Role.LEAF: 0.4, Role.HIT: 0.0}  # the share of its height; shape backs up colour
_UP, _DOWN = (((0.5, 0.1), (1.0, 0.9), (0.0, 0.9)),), (((0.0, 0.1), (1.0, 0.1), (0.5, 0.9)),)
_FORK = (((0.5, 0.08), (0.5, 0.92)), ((0.08, 0.92), (0.08, 0.48), (0.92, 0.48), (0.92, 0.92)))


class Camera(NamedTuple):
    """`x` and `y` are where the top of the tree's centre line is; `pitch` is from row to row."""

    x: float
    y: float
    zoom: float
    pitch: float

    def rect(self, card: Card) -> FRect:
        stub = card.node == NO_NODE
        width = (STUB_WIDTH if stub else CARD_WIDTH) * self.zoom
        height = (STUB_HEIGHT if stub else CARD_HEIGHT) * self.zoom
        x, y = self.x + card.x * self.zoom, self.y + card.row * self.pitch * self.zoom
        return FRect(x - width / 2, y, width, height)


def ink_of(theme: Theme, hue: Hue) -> Ink:
    inks = {Hue.HEURISTIC: theme.green, Hue.PRUNING: theme.orange, Hue.TABLE: theme.purple}
    return inks.get(hue, theme.blue)


def draw_scene(
    canvas: Canvas,
    view: FRect,
    scene: Scene,
    camera: Camera,
    hovered: Card | None = None,
    hidden: int = NO_NODE,
) -> None:
    """The value of the `hidden` node is what a quiz is asking for."""
    near = view.inflate(2 * CARD_WIDTH * camera.zoom, 2 * CARD_HEIGHT * camera.zoom)
    for card in scene.cards:
        if card.children:
            _draw_edges(canvas, card, camera)
    if scene.link is not None:
        _draw_link(canvas, camera.rect(scene.link[0]), camera.rect(scene.link[1]), camera.zoom)
    for card in scene.cards:
        if (rect := camera.rect(card)).colliderect(near):
            current = card is scene.current
            _draw_card(canvas, card, rect, camera.zoom, current, card.node == hidden)
            _draw_footer(canvas, card, rect, camera.zoom, scene)
            first_visit = scene.link is not None and card is scene.link[1]
            if first_visit or card is hovered or (hidden != NO_NODE and card.node == hidden):
                radius = rect.h * _CORNERS.get(card.role, 0.17) + 3
                color = canvas.theme.purple if first_visit else canvas.theme.text
                canvas.outline(inset(rect, -3), color, radius, 1.5)


def draw_shape(canvas: Canvas, rect: FRect, role: Role, strength: float, weight: float = 1) -> None:
    """A card without its text. `strength` is how much of its colour fills it."""
    theme = canvas.theme
    color = theme.border if role is Role.WAITING else ink_of(theme, role.hue)
    width, height = canvas.length(rect.w), canvas.length(rect.h)
    radius = round(height * _CORNERS.get(role, 0.17))
    fill, dashed = mix(theme.panel, color, strength), role is Role.SKIPPED
    if theme is not DARK and strength < 1:  # colours dark enough for text make muddy tints
        fill = mix(theme.panel, ink_of(DARK, role.hue), 2.2 * strength)
    picture = _shape(width, height, radius, fill, color, canvas.length(weight), dashed)
    canvas.stamp(picture, rect.center)


def draw_fork(canvas: Canvas, center: Point, size: float) -> None:
    """The sign of a folded subtree."""
    canvas.stamp(sprites.shape(_FORK, canvas.length(size), canvas.theme.muted, 0.11), center)


@lru_cache(maxsize=64)
def _shape(
    width: int, height: int, radius: int, fill: Ink, line: Ink, weight: int, dashed: bool
) -> Surface:
    factor = 3 if width < 120 else 2
    large = Surface((width * factor, height * factor), pygame.SRCALPHA)
    large.fill((*line, 0))
    box, edge = large.get_rect(), weight * factor
    pygame.draw.rect(large, line, box, border_radius=radius * factor)
    inner = box.inflate(-2 * edge, -2 * edge)
    pygame.draw.rect(large, fill, inner, border_radius=max(0, radius * factor - edge))
    if dashed:
        gap, across = box.h / 7, round(3 * width / height)
        for index in range(1, across):
            large.fill(fill, (box.w * index / across - gap / 2, 0, gap, box.h))
        for index in (1, 2):
            large.fill(fill, (0, box.h * index / 3 - gap / 2, box.w, gap))
    return pygame.transform.smoothscale(large, (width, height))


def _draw_card(
    canvas: Canvas, card: Card, rect: FRect, zoom: float, current: bool, hidden: bool
) -> None:
    theme = canvas.theme
    color = theme.muted if card.role is Role.WAITING else ink_of(theme, card.role.hue)
    if card.node == NO_NODE:
        draw_shape(canvas, rect, card.role, 0.1 * (card.role is Role.SKIPPED), 1.4 * zoom)
        if zoom > LEGIBLE:
            canvas.text(card.label, rect.center, SMALL.sized(13 * zoom), color, "center")
        return
    strong = card.best or card.active
    strength = 1 if current else 0.16 if strong else 0.07
    draw_shape(canvas, rect, card.role, strength, (2.2 if strong else 1.1) * zoom)
    if zoom <= LEGIBLE:
        return
    label_ink, value_ink = (theme.panel, theme.panel) if current else (color, theme.text)
    x, y = rect.centerx, rect.y + 13 * zoom
    marked = card.role is Role.BRANCH
    style = SMALL_BOLD.sized((13 if len(card.label) < 4 else 12) * zoom)
    label = canvas.text(card.label, (x + 5.5 * zoom * marked, y), style, label_ink, "center")
    if marked:
        marker = sprites.shape(_UP if card.is_max else _DOWN, canvas.length(8 * zoom), label_ink, 0)
        canvas.stamp(marker, (label.x - 7 * zoom, y))
    if value := "?" if hidden else card.value:
        size = min(18, 70 / len(value)) * zoom
        canvas.text(value, (x, rect.y + 30.5 * zoom), BOLD.sized(size), value_ink, "center")
    if card.stored and current:  # every finished node is in the table, so one mark says it
        corner = rect.right - 3 * zoom, rect.y + 3 * zoom
        canvas.circle(corner, 5.5 * zoom, theme.panel)
        canvas.circle(corner, 3.8 * zoom, theme.purple)


def _draw_footer(canvas: Canvas, card: Card, rect: FRect, zoom: float, scene: Scene) -> None:
    theme, below = canvas.theme, (rect.centerx, rect.bottom + 11 * zoom)
    if zoom <= LEGIBLE:
        return
    if card.window:
        pill = FRect(0, 0, window_width(card) * zoom, 18 * zoom)
        pill.center = rect.centerx, rect.bottom + 13 * zoom
        closed = any(child.role is Role.SKIPPED for child in card.children)
        canvas.fill(pill, mix(theme.panel, theme.orange, 0.14) if closed else theme.control, pill.h)
        color = theme.orange if closed else theme.text
        canvas.text(card.window, pill.center, SMALL_BOLD.sized(12.5 * zoom), color, "center")
    elif card.role is Role.HIT:
        canvas.text("DP HIT!", below, SMALL_BOLD.sized(12 * zoom), theme.purple, "center")
    elif scene.link is not None and card is scene.link[1] and not card.children:
        canvas.text("first visit", below, SMALL_BOLD.sized(11 * zoom), theme.purple, "center")
    elif card.folded:
        count, style = compact(card.folded), SMALL.sized(12.5 * zoom)
        left = canvas.text(count, (below[0] + 6 * zoom, below[1]), style, theme.muted, "center").x
        draw_fork(canvas, (left - 7.5 * zoom, below[1]), 10 * zoom)


def _draw_edges(canvas: Canvas, parent: Card, camera: Camera) -> None:
    """One trunk, a bar across the family, and a drop to each child. Bolder ways go on top."""
    theme, zoom = canvas.theme, camera.zoom
    start = camera.rect(parent).midbottom
    top = camera.rect(parent.children[0]).top
    bar = top - min(18, (camera.pitch - CARD_HEIGHT - 22) * 0.55) * zoom
    plain = mix(theme.border, theme.muted, 0.35)
    ways: list[tuple[float, Ink, float]] = []
    for child in parent.children:
        x = camera.x + child.x * zoom
        if child.active or (child.split and not child.chosen):
            ways.append((3 if child.active else 2, theme.blue, x))
        elif child.best and parent.best:
            ways.append((2.9, theme.text, x))
        elif child.chosen:
            ways.append((2.1, theme.muted, x))
        elif child.role is Role.SKIPPED:
            ways.append((0.9, theme.orange, x))
        else:
            ways.append((0.8, theme.border, x) if child.role is Role.WAITING else (1, plain, x))
    for weight, color, x in sorted(ways):
        _elbow(canvas, start, bar, (x, top), color, canvas.length(max(1.2, weight) * zoom))


def _elbow(canvas: Canvas, start: Point, bar: float, end: Point, color: Ink, weight: int) -> None:
    scale, half = canvas.scale, weight // 2
    x0, x1 = round(start[0] * scale) - half, round(end[0] * scale) - half
    y0, y1, y = round(start[1] * scale), round(end[1] * scale) + 1, round(bar * scale) - half
    across = min(x0, x1), y, abs(x1 - x0) + weight, weight
    for stroke in ((x0, y0, weight, y - y0), across, (x1, y, weight, y1 - y)):
        canvas.surface.fill(color, canvas.surface.get_clip().clip(stroke))


def _draw_link(canvas: Canvas, hit: FRect, first: FRect, zoom: float) -> None:
    """A dotted curve that sags beneath the row, with an arrowhead at the first visit."""
    start, end = (Vector2(rect.midbottom) + Vector2(0, 22 * zoom) for rect in (hit, first))
    sag = Vector2(0, 30 * zoom)
    controls = [start, start + sag, end + sag, end]
    points: list[Vector2] = []
    for index in range(201):
        bend = controls
        while len(bend) > 1:
            bend = [one.lerp(other, index / 200) for one, other in pairwise(bend)]
        if not points or bend[0].distance_to(points[-1]) > 6 * zoom:
            points.append(bend[0])
    for point in points:
        canvas.circle((point.x, point.y), 1.6 * zoom, canvas.theme.purple)
    head = sprites.shape(_UP, canvas.length(11 * zoom), canvas.theme.purple, 0)
    canvas.stamp(head, (end.x, end.y + 2 * zoom))
