"""A tree's cards in the window: the theme's colours for them, and the camera."""

import math
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect

from othello.lab.layout.card_shapes import card_face, card_shapes, edges, link, size_of
from othello.lab.layout.cards import CARD_HEIGHT, CARD_WIDTH, Card, hide_answer
from othello.lab.layout.colors import Activity, Palette
from othello.lab.layout.folding import SMALLEST, Scene
from othello.lab.recording.columns import NO_NODE
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import inset
from othello.ui.window.kit.theme import Ink, Theme, ink
from othello.ui.window.views.shapes import draw_shapes, hex_of

GLIDE = 0.07  # seconds in which the camera covers two thirds of its way
ZOOM_STEP = 1.05
LEGIBLE = 0.42  # below this zoom a card is only a patch of its colour


def ink_of(theme: Theme, activity: Activity) -> Ink:
    inks = theme.blue, theme.green, theme.orange, theme.purple
    return dict(zip(Activity, inks, strict=True))[activity]


def stroke_of(theme: Theme, activity: Activity) -> Ink:
    """For lines and marks."""
    return ink(palette_of(theme).stroke(activity))


@lru_cache(maxsize=4)
def palette_of(theme: Theme) -> Palette:
    ground, text, muted, border = map(hex_of, (theme.panel, theme.text, theme.muted, theme.border))
    inks = {activity: hex_of(ink_of(theme, activity)) for activity in Activity}
    return Palette(ground, text, muted, border, inks, theme.is_dark)


class Camera(NamedTuple):
    """`x` and `y` are where the top of the tree's centre line is; `pitch` is from row to row."""

    x: float
    y: float
    zoom: float
    pitch: float

    @property
    def size(self) -> float:
        """The zoom at which cards are drawn. It moves in steps, so that sprites are reused."""
        return ZOOM_STEP ** math.floor(math.log(self.zoom, ZOOM_STEP) + 1e-6)

    def top_of(self, card: Card) -> tuple[float, float]:
        return self.x + card.x * self.zoom, self.y + card.row * self.pitch * self.zoom

    def rect(self, card: Card) -> FRect:
        (x, y), (width, height), size = self.top_of(card), size_of(card.role, card.value), self.size
        return FRect(x - width * size / 2, y, width * size, height * size)

    def towards(self, goal: "Camera", seconds: float) -> "Camera":
        share = 1 - math.exp(-seconds / GLIDE)
        moved = Camera(*(now + (then - now) * share for now, then in zip(self, goal, strict=True)))
        close = math.dist(moved[:2], goal[:2]) < 0.5 and abs(moved.zoom / goal.zoom - 1) < 0.004
        return goal if close and abs(moved.pitch - goal.pitch) < 0.3 else moved


def draw_scene(
    canvas: Canvas, view: FRect, scene: Scene, camera: Camera, hovered: Card | None, hidden: int
) -> None:
    """The value of the `hidden` node is what a quiz is asking for."""
    theme, palette, size = canvas.theme, palette_of(canvas.theme), camera.size
    near = view.inflate(2 * CARD_WIDTH * camera.zoom, 4 * CARD_HEIGHT * camera.zoom)
    current = scene.current.line if scene.current else None
    first_visit = scene.link[1] if scene.link else None
    cards = scene.cards if hidden == NO_NODE else list(hide_answer(scene.root, hidden).walk())
    dots = link(*scene.link, camera.pitch, palette) if scene.link else ()
    draw_shapes(canvas, (*edges(cards, camera.pitch, palette), *dots), camera[:2], camera.zoom)
    for card in cards:
        if not near.collidepoint(top := camera.top_of(card)):
            continue
        is_current, is_first = card.line == current, card is first_visit
        if size >= SMALLEST / ZOOM_STEP:
            shapes = card_shapes(card, palette, current=is_current, first_visit=is_first)
        else:  # text does not shrink, so only a short value still fits
            box, _, value = card_face(card, palette, current=is_current)
            fits = size > LEGIBLE and len(card.value) * 8 < CARD_WIDTH * size
            shapes = [box, value._replace(y=CARD_HEIGHT / 2)] if fits else [box]
        draw_shapes(canvas, shapes, top, size)
        if is_first or card is hovered or card.node == hidden != NO_NODE:
            radius = card_face(card, palette)[0].radius * size + 3
            color = theme.purple if is_first else theme.text
            canvas.outline(inset(camera.rect(card), -3), color, radius, 1.5)
