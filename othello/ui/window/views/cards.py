"""Draws a tree's cards and edges. The shape of a card says again what its colour says."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from othello.formats.wording import compact
from othello.lab.layout.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    FOOTER,
    Card,
    hide_answer,
    window_width,
)
from othello.lab.layout.colors import Hue
from othello.lab.layout.folding import SMALLEST, Scene
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import Role
from othello.ui.window.kit import sprites
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import inset
from othello.ui.window.kit.theme import BOLD, DARK, SMALL, Ink, Theme, Type, ink, mix

STUB_WIDTH, STUB_HEIGHT = 42, 24  # of a move that has no node
GLIDE = 0.07  # seconds in which the camera covers two thirds of its way
RUNG = 1.05
LEGIBLE = 0.42  # below this zoom a card is only a patch of its colour
SMALLEST_TEXT = 12
DOT_SPACING = 6
UP, DOWN = (((0.5, 0.1), (1.0, 0.9), (0.0, 0.9)),), (((0.0, 0.1), (1.0, 0.1), (0.5, 0.9)),)
_LIGHT_ORANGE = ink("e56f00")  # 3:1 on white
_FORK = (((0.5, 0.08), (0.5, 0.92)), ((0.08, 0.92), (0.08, 0.48), (0.92, 0.48), (0.92, 0.92)))


def ink_of(theme: Theme, hue: Hue) -> Ink:
    inks = {Hue.HEURISTIC: theme.green, Hue.PRUNING: theme.orange, Hue.TABLE: theme.purple}
    return inks.get(hue, theme.blue)


def stroke_of(theme: Theme, hue: Hue) -> Ink:
    """For lines and marks. An orange that is dark enough for text on white looks brown in them."""
    return _LIGHT_ORANGE if hue is Hue.PRUNING and not theme.is_dark else ink_of(theme, hue)


def roundness(role: Role) -> float:
    """The radius of a card's corners, as a share of its height."""
    return {Role.LEAF: 0.4, Role.HIT: 0.0}.get(role, 0.17)


def blank_card(
    canvas: Canvas, size: tuple[float, float], role: Role, strength: float, weight: float
) -> Surface:
    """A card without its text. `strength` is how much of its colour fills it."""
    theme = canvas.theme
    color = theme.border if role is Role.WAITING else stroke_of(theme, role.hue)
    fill = mix(theme.panel, color, strength)
    if not theme.is_dark and strength < 1:  # colours dark enough for text make muddy tints
        fill = mix(theme.panel, ink_of(DARK, role.hue), 2.2 * strength)
    width, height = map(canvas.length, size)
    radius = round(height * roundness(role))
    return _shape(width, height, radius, fill, color, canvas.length(weight), role is Role.SKIPPED)


def fork(canvas: Canvas, size: float, color: Ink) -> Surface:
    """The sign of a folded subtree."""
    return sprites.shape(_FORK, canvas.length(size), color, 0.11)


@lru_cache(maxsize=160)
def _shape(
    width: int, height: int, radius: int, fill: Ink, line: Ink, weight: int, dashed: bool
) -> Surface:
    factor = 3 if width < 60 else 2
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


class Camera(NamedTuple):
    """`x` and `y` are where the top of the tree's centre line is; `pitch` is from row to row."""

    x: float
    y: float
    zoom: float
    pitch: float

    @property
    def size(self) -> float:
        """The zoom at which cards are drawn. It moves by rungs, so pictures are reused."""
        return RUNG ** math.floor(math.log(self.zoom, RUNG) + 1e-6)

    def top_of(self, card: Card) -> tuple[float, float]:
        return self.x + card.x * self.zoom, self.y + card.row * self.pitch * self.zoom

    def rect(self, card: Card) -> FRect:
        width, height = (
            (STUB_WIDTH, STUB_HEIGHT) if card.node == NO_NODE else (CARD_WIDTH, CARD_HEIGHT)
        )
        (x, y), size = self.top_of(card), self.size
        return FRect(x - width * size / 2, y, width * size, height * size)

    def towards(self, goal: "Camera", seconds: float) -> "Camera":
        share = 1 - math.exp(-seconds / GLIDE)
        moved = Camera(*(now + (then - now) * share for now, then in zip(self, goal, strict=True)))
        close = math.dist(moved[:2], goal[:2]) < 0.5 and abs(moved.zoom / goal.zoom - 1) < 0.004
        return goal if close and abs(moved.pitch - goal.pitch) < 0.3 else moved


def draw_scene(
    canvas: Canvas,
    view: FRect,
    scene: Scene,
    camera: Camera,
    hovered: Card | None = None,
    hidden: int = NO_NODE,
) -> None:
    """The value of the `hidden` node is what a quiz is asking for."""
    theme, brush = canvas.theme, _Brush(canvas, camera.size)
    near = view.inflate(2 * CARD_WIDTH * camera.zoom, 4 * CARD_HEIGHT * camera.zoom)
    current = scene.current.line if scene.current else None
    first_visit = scene.link[1] if scene.link else None
    cards = scene.cards if hidden == NO_NODE else list(hide_answer(scene.root, hidden).walk())
    for card in cards:
        if card.children:
            draw_edges(canvas, card, camera)
    if scene.link is not None:
        draw_link(canvas, camera.rect(scene.link[0]), camera.rect(scene.link[1]), camera.size)
    for card in cards:
        if not near.collidepoint(top := camera.top_of(card)):
            continue
        asked = card.node == hidden != NO_NODE
        brush.draw(card, top, card.line == current, card is first_visit)
        if asked or card is hovered or card is first_visit:
            rect = camera.rect(card)
            color = theme.purple if card is first_visit else theme.text
            canvas.outline(inset(rect, -3), color, rect.h * roundness(card.role) + 3, 1.5)


class _Brush:
    """A frame has a hundred cards of a few kinds, so this works in pixels and reuses them."""

    def __init__(self, canvas: Canvas, zoom: float) -> None:
        self._canvas, self._zoom, self._unit = canvas, zoom, zoom * canvas.scale
        self._least = canvas.length(SMALLEST_TEXT)
        self._kinds: dict[tuple[Role, bool, bool], tuple[Surface, Ink]] = {}
        self._x = self._y = 0.0  # the middle of the top of the card in hand

    def draw(self, card: Card, top: tuple[float, float], current: bool, first_visit: bool) -> None:
        theme, stub = self._canvas.theme, card.node == NO_NODE
        self._x, self._y = top[0] * self._canvas.scale, top[1] * self._canvas.scale
        blank, color = self._kind(card.role, card.best or card.active, current)
        self._put(blank, 0, (STUB_HEIGHT if stub else CARD_HEIGHT) / 2)
        if self._zoom < SMALLEST / RUNG:  # text does not shrink, so only a short value still fits
            if self._zoom > LEGIBLE and len(card.value) * 8 < CARD_WIDTH * self._zoom:
                ink = theme.panel if current else theme.text
                self._write(card.value, 0, CARD_HEIGHT / 2, BOLD, 18, ink)
            return
        if stub:
            self._write(card.label, 0, STUB_HEIGHT / 2, SMALL, 13, color)
            return
        marked = card.role is Role.BRANCH
        size = 12 if len(card.label) > 3 else 13
        width = self._write(card.label, 5.5 * marked, 13, BOLD, size, color)
        if marked:
            outline = UP if card.is_max else DOWN
            self._put(sprites.shape(outline, round(8 * self._unit), color, 0), -1.5 - width / 2, 13)
        if value := card.value:
            ink = theme.panel if current else theme.text
            letters = len(value) + 0.7 * ("W" in value) + 0.3 * (card.role is Role.LEAF)
            self._write(value, 0, 30.5, BOLD, min(18, 63 / letters), ink)
        if card.stored and current:  # every finished node is in the table, so one mark says it
            for diameter, ink in ((11, theme.panel), (7.6, theme.purple)):
                self._put(sprites.circle(round(diameter * self._unit), ink), CARD_WIDTH / 2 - 3, 3)
        self._footer(card, first_visit)

    def _footer(self, card: Card, first_visit: bool) -> None:
        canvas, theme, y = self._canvas, self._canvas.theme, CARD_HEIGHT + 11
        if card.window:
            pill = FRect(0, 0, window_width(card) * self._zoom, 18 * self._zoom)
            pill.center = self._x / canvas.scale, self._y / canvas.scale + (y + 2) * self._zoom
            ground, color = theme.control, theme.text
            if card.pruned:
                ground = mix(theme.panel, stroke_of(theme, Hue.PRUNING), 0.14)
                color = theme.orange
            canvas.fill(pill, ground, pill.h)
            self._write(card.window, 0, y + 2, BOLD, 12.5, color)
        elif card.role is Role.HIT:
            self._write("DP HIT!", 0, y, BOLD, 12, theme.purple)
        elif first_visit and not card.children:
            self._write("first visit", 0, y + 1, BOLD, 11, theme.purple)
        elif card.folded:
            color = theme.orange if card.pruned else theme.muted
            count = compact(card.folded)
            width = self._write(count, 6, y, SMALL, 12.5, color)
            self._put(fork(canvas, 10 * self._zoom, color), -1.5 - width / 2, y)

    def _kind(self, role: Role, strong: bool, current: bool) -> tuple[Surface, Ink]:
        """The blank card, and the colour of its label."""
        if (kind := self._kinds.get((role, strong, current))) is None:
            theme, zoom = self._canvas.theme, self._zoom
            color = theme.muted if role is Role.WAITING else ink_of(theme, role.hue)
            if role in (Role.SKIPPED, Role.WAITING):
                width, height = STUB_WIDTH, STUB_HEIGHT
                strength, weight = 0.1 * (role is Role.SKIPPED), 1.4
            else:
                width, height = CARD_WIDTH, CARD_HEIGHT
                strength = 1 if current else 0.16 if strong else 0.07
                weight = 2.2 if strong else 1.1
            blank = blank_card(
                self._canvas, (width * zoom, height * zoom), role, strength, weight * zoom
            )
            kind = self._kinds[role, strong, current] = blank, theme.panel if current else color
        return kind

    def _write(self, text: str, x: float, y: float, style: Type, size: float, color: Ink) -> float:
        """Centred on a point given from the top of the card. Returns its width."""
        label = sprites.label(text, style.face, max(self._least, round(size * self._unit)), color)
        self._put(label, x, y)
        return label.get_width() / self._unit

    def _put(self, picture: Surface, x: float, y: float) -> None:
        width, height = picture.get_size()
        corner = (
            self._x + x * self._unit - (width - 1) / 2,
            self._y + y * self._unit - (height - 1) / 2,
        )
        self._canvas.surface.blit(picture, corner)


def draw_edges(canvas: Canvas, parent: Card, camera: Camera) -> None:
    """One trunk, a bar across the family, and a drop to each child. Bolder ways go on top."""
    theme, zoom, scale, surface = canvas.theme, camera.zoom, canvas.scale, canvas.surface
    trunk, top = (round(each * scale) for each in camera.rect(parent).midbottom)
    bottom = round(camera.top_of(parent.children[0])[1] * scale)
    bar = bottom - round(min(18, (camera.pitch - CARD_HEIGHT - FOOTER) * 0.55) * zoom * scale)
    plain = mix(theme.border, theme.muted, 0.35)
    ways: dict[tuple[float, Ink], list[int]] = {}
    for child in parent.children:
        if child.active or (child.split and not child.chosen):
            way = 3.0 if child.active else 2, theme.blue
        elif child.best and parent.best:
            way = 2.9, theme.text
        elif child.chosen:
            way = 2.1, theme.muted
        elif child.role is Role.SKIPPED:
            way = 0.9, stroke_of(theme, Hue.PRUNING)
        else:
            way = (0.8, theme.border) if child.role is Role.WAITING else (1, plain)
        ways.setdefault(way, []).append(round(camera.top_of(child)[0] * scale))
    clip = surface.get_clip()
    for (boldness, color), drops in sorted(ways.items()):
        weight = canvas.length(max(1.2, boldness) * zoom)
        left, right, y = min(trunk, drops[0]), max(trunk, drops[-1]), bar - weight // 2
        strokes = [(trunk, top, weight, y - top), (left, y, right - left + weight, weight)]
        for x, *rest in strokes + [(x, y, weight, bottom - y + 1) for x in drops]:
            surface.fill(color, clip.clip(x - weight // 2, *rest))


def draw_link(canvas: Canvas, hit: FRect, first: FRect, zoom: float) -> None:
    """A dotted curve that sags beneath the row, with an arrowhead at the first visit."""
    start, end = (Vector2(rect.midbottom) + Vector2(0, FOOTER * zoom) for rect in (hit, first))
    dot = sprites.circle(canvas.length(3.2 * zoom), canvas.theme.purple)
    samples, last = min(900, 30 + round(start.distance_to(end) / zoom / 2)), None
    for index in range(samples):
        share = index / samples
        point = start.lerp(end, share * share * (3 - 2 * share))
        point.y += 90 * zoom * share * (1 - share)
        if last is None or point.distance_to(last) > DOT_SPACING * zoom:
            canvas.stamp(dot, (point.x, point.y))
            last = point
    head = sprites.shape(UP, canvas.length(11 * zoom), canvas.theme.purple, 0)
    canvas.stamp(head, (end.x, end.y + 2 * zoom))
