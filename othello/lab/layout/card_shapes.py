"""How a tree's cards and edges look, in every medium. A card's shape repeats what its colour says.

A card is laid out around the middle of its top edge. Edges and links are in the tree's coordinates.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from othello.formats.shapes import Box, Circle, Group, Polygon, Polyline, Shape, Text
from othello.formats.wording import compact
from othello.lab.layout.cards import CARD_HEIGHT, CARD_WIDTH, FOOTER, Card, window_width
from othello.lab.layout.colors import Activity, Palette, mixed
from othello.lab.recording.facts import Role

STUB_WIDTH, STUB_HEIGHT = 42, 24  # of a move that has no node
DOT_SPACING: Final = 6
_STUBS: Final = Role.SKIPPED, Role.WAITING
_ROUNDNESS: Final = {Role.LEAF: 0.4, Role.HIT: 0.0}  # as a share of the height


def size_of(role: Role, value: str = "") -> tuple[float, float]:
    if role in _STUBS:
        return STUB_WIDTH, CARD_HEIGHT if value else STUB_HEIGHT
    return CARD_WIDTH, CARD_HEIGHT


@lru_cache(maxsize=256)
def card_box(
    role: Role,
    palette: Palette,
    size: tuple[float, float] | None = None,
    *,
    strong: bool = False,
    current: bool = False,
) -> Box:
    """A card without its text, or at another `size` its sign in a legend."""
    width, height = size or size_of(role)
    color = palette.border if role is Role.WAITING else palette.stroke(role.activity)
    if role in _STUBS or size:
        fill, weight = palette.tint(role.activity, 0.12 * (role is not Role.WAITING)), 1.4
    else:
        fill = color if current else palette.tint(role.activity, 0.16 if strong else 0.07)
        weight = 2.2 if strong else 1.1
    radius = height * _ROUNDNESS.get(role, 0.17)
    return Box(-width / 2, 0, width, height, fill, radius, color, weight, role is Role.SKIPPED)


def card_face(card: Card, palette: Palette, *, current: bool = False) -> tuple[Box, Text, Text]:
    """Its box, its move and its value. The `current` card is the one at work."""
    strong = card.best or card.active
    return _face(card.role, card.label, card.value, card.is_max, strong, current, palette)


@lru_cache(maxsize=2048)
def _face(
    role: Role, label: str, value: str, is_max: bool, strong: bool, current: bool, palette: Palette
) -> tuple[Box, Text, Text]:
    box = card_box(role, palette, strong=strong, current=current)
    color = palette.muted if role is Role.WAITING else palette.inks[role.activity]
    color, ink = (palette.ground, palette.ground) if current else (color, palette.text)
    if role in _STUBS:
        box = card_box(role, palette, size_of(role, value))
        name, ink = Text(0, STUB_HEIGHT / 2, label, color), palette.muted
    else:
        sign = palette.signs[not is_max] if role is Role.BRANCH else ""
        name = Text(0, 13, sign + label, color, 12, bold=True)
    letters = len(value) + 0.7 * ("W" in value) + 0.3 * (role is Role.LEAF)
    return box, name, Text(0, 30.5, value, ink, min(18, 63 / max(1, letters)), bold=True)


def card_footer(card: Card, palette: Palette, *, first_visit: bool = False) -> Iterator[Shape]:
    """What stands under a card: its window, its playouts, a hit, or the count of what is folded."""
    y = CARD_HEIGHT + 12
    if card.window or card.visits:
        ground, color = mixed(palette.ground, palette.text, 0.08), palette.text
        if card.pruned:
            ground, color = palette.tint(Activity.PRUNING, 0.14), palette.inks[Activity.PRUNING]
        elif card.counted:
            ground, color = palette.inks[Activity.HEURISTIC], palette.ground
        width = window_width(card) or 38
        yield Box(-width / 2, y - 8, width, 18, ground, 9)
        yield Text(0, y + 1, card.window or compact(card.visits), color, 12.5, bold=True)
    elif card.role is Role.HIT:
        yield Text(0, y - 1, "DP HIT!", palette.inks[Activity.TABLE], 12, bold=True)
    elif first_visit and not card.children:
        yield Text(0, y, "first visit", palette.inks[Activity.TABLE], 11, bold=True)
    elif card.folded:
        count = compact(card.folded)
        color = palette.inks[Activity.PRUNING] if card.pruned else palette.muted
        yield Text(6 - 3.6 * len(count), y - 1, count, color, 12.5, "start")
        yield from fold_sign(-2 - 3.6 * len(count), y - 1, color)


@lru_cache(maxsize=64)
def fold_sign(x: float, y: float, color: str) -> tuple[Shape, ...]:
    fork = (x - 4, y + 4), (x - 4, y), (x + 4, y), (x + 4, y + 4)
    return Polyline(fork, color), Polyline(((x, y - 4), (x, y + 4)), color)


def card_shapes(
    card: Card, palette: Palette, *, current: bool = False, first_visit: bool = False
) -> list[Shape]:
    face = card_face(card, palette, current=current)
    shapes = [*face, *card_footer(card, palette, first_visit=first_visit)]
    if card.stored and current:  # every finished node is in the table, so one mark says it
        purple = palette.inks[Activity.TABLE]
        shapes.append(Circle(CARD_WIDTH / 2 - 3, 3, 4.6, purple, palette.ground, 1.7))
    return shapes


def edge(parent: Card, child: Card, pitch: float, palette: Palette) -> Polyline:
    """From behind the parent down to the child. `pitch` is from one row to the next."""
    if child.active or (child.split and not child.chosen):
        color, weight = palette.inks[Activity.RECURSION], 3.0 if child.active else 2
    elif child.best and parent.best:
        color, weight = palette.text, 2.9
    elif child.chosen:
        color, weight = palette.muted, 2.1
    elif child.role is Role.SKIPPED:
        color, weight = palette.stroke(Activity.PRUNING), 1.22
    elif child.role is Role.WAITING:
        color, weight = palette.border, 1.2
    else:
        color, weight = mixed(palette.border, palette.muted, 0.35), 1.25
    bottom = child.row * pitch
    top, bar = bottom - pitch + STUB_HEIGHT, bottom - min(18, (pitch - CARD_HEIGHT - FOOTER) * 0.55)
    points = (parent.x, top), (parent.x, bar), (child.x, bar), (child.x, bottom)
    return Polyline(points, color, weight)


def edges(cards: Iterable[Card], pitch: float, palette: Palette) -> list[Polyline]:
    """Bolder ones come later, and so lie on top."""
    lines = (edge(card, child, pitch, palette) for card in cards for child in card.children)
    return sorted(lines, key=lambda line: line.weight)


def link(hit: Card, first_visit: Card, pitch: float, palette: Palette) -> Iterator[Shape]:
    """A dotted curve that sags beneath the row, with an arrowhead at the first visit."""
    start, end = (card.row * pitch + CARD_HEIGHT + FOOTER for card in (hit, first_visit))
    x, color = first_visit.x, palette.inks[Activity.TABLE]
    samples, last = min(900, 30 + round(abs(x - hit.x) / 2)), (math.inf, math.inf)
    for share in (index / samples for index in range(samples)):
        eased, sag = share * share * (3 - 2 * share), 90 * share * (1 - share)
        point = hit.x + (x - hit.x) * eased, start + (end - start) * eased + sag
        if math.dist(point, last) > DOT_SPACING:
            yield Circle(*(last := point), 1.6, color)
    yield Polygon(((x, end - 2), (x + 5, end + 6), (x - 5, end + 6)), color)


def tree_shapes(
    cards: list[Card],
    links: list[tuple[Card, Card]],
    pitch: float,
    palette: Palette,
    current: Card | None = None,
) -> Iterator[Shape]:
    """A whole tree. Each of `links` is a table hit and its first visit."""
    yield from edges(cards, pitch, palette)
    for hit, first_visit in links:
        yield from link(hit, first_visit, pitch, palette)
    for card in cards:
        is_first = any(card is first for _, first in links)
        shapes = card_shapes(card, palette, current=card is current, first_visit=is_first)
        yield Group(card.x, card.row * pitch, shapes)
