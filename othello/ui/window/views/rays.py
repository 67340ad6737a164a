"""The pixels of a search's rings: what each ray from the centre meets, and its colour."""

import math
from functools import lru_cache
from itertools import product
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from othello.lab.layout.colors import Activity
from othello.lab.layout.sunburst import CIRCLE, MOST_RINGS, RAYS, Arc, SunburstLayout
from othello.lab.recording.columns import NOT_YET
from othello.lab.recording.facts import Role
from othello.ui.window.kit.theme import DARK, Ink, Theme, mix
from othello.ui.window.views.cards import stroke_of

HUB: Final = 0.2  # the root's radius, as a share of the whole
DEPTHS_KEPT: Final = 8  # a deepening search goes through every number of rings on each move
SEAM: Final = 1.4  # pixels between neighbours

# What a ray meets in a ring. Each has two colours: at the ring's inner edge, and across the rest.
NOTHING, WAITING, MAX, MIN, LEAF, HIT, CUT, PRUNED, REUSED, ACTIVE, BEST = range(11)
_PAINTS = {Role.LEAF: LEAF, Role.HIT: HIT, Role.SKIPPED: CUT}
_BEYOND = {Role.LEAF: NOTHING, Role.HIT: REUSED, Role.SKIPPED: PRUNED}


class Rays:
    """What each ray meets in each ring, and from which step on. Any step's picture is a lookup."""

    def __init__(self, layout: SunburstLayout, side: int) -> None:
        self.made_for = layout, side
        self._layout, self._side, self._painted = layout, side, 0
        self._paint = np.full((MOST_RINGS, RAYS), WAITING, np.uint8)
        self._from_step = np.full((MOST_RINGS, RAYS), NOT_YET, np.int32)
        self._colors = np.zeros((2 * MOST_RINGS + 1, RAYS), np.uint32)
        self.surface = Surface((side, side), depth=32)
        self._drawn: tuple[Theme, NDArray[np.uint8]] | None = None
        self._max_ply = int(layout.position.turn is not layout.tree.root.maximizer)
        moves = len(layout.position.legal_moves())
        self._spokes = [CIRCLE.part(index, moves).rays[0] for index in range(moves) if moves > 1]

    def picture(self, step: int, lit: dict[Arc, int], theme: Theme) -> Surface:
        rings = self._layout.rings
        middles = (HUB + (1 - HUB) * (ring + 0.5) / rings for ring in range(rings))
        per_pixel = [RAYS / (math.pi * self._side * middle) for middle in middles]
        self._catch_up(per_pixel)
        paint, changed = self._paint_at(step, lit, per_pixel), np.arange(rings)
        if self._drawn is not None and self._drawn[0] is theme and len(self._drawn[1]) == rings:
            changed = np.flatnonzero((paint != self._drawn[1]).any(axis=1))
        if not changed.size:  # most steps of a large search are finer than a ray
            return self.surface
        self._drawn, colors = (theme, paint), self._colors
        colors[2 * rings] = _packed(theme.panel)
        # Red, green and blue share one number, 20 bits each, so one running sum blurs all three.
        spread = np.array([[_packed(ink, 20) for ink in pair] for pair in palette(theme)]).T
        for ring in changed:
            width = round(per_pixel[ring])
            colors[2 * ring : 2 * ring + 2] = _blurred(spread[:, paint[ring]], width)
        pixels = pygame.surfarray.pixels2d(self.surface).T
        np.take(colors, _ray_of_each_pixel(self._side, rings), out=pixels, mode="clip")
        del pixels  # which unlocks the surface
        self.surface.blit(_seams(self._side, rings, theme.panel))
        return self.surface

    def _paint_at(
        self, step: int, lit: dict[Arc, int], per_pixel: list[float]
    ) -> NDArray[np.uint8]:
        rings = len(per_pixel)
        paint = np.where(self._from_step[:rings] <= step, self._paint[:rings], np.uint8(WAITING))
        extended = paint[self._layout.depth :]  # only some lines go so deep, so nothing is saved
        extended[(extended == PRUNED) | (extended == REUSED)] = NOTHING
        for arc, light in lit.items():
            rays = paint[arc.ply - 1, slice(*arc.rays)]
            rays[(rays == MAX) | (rays == MIN)] = light
        for ring, first in product(range(rings), self._spokes):
            paint[ring, first : first + math.ceil(1.5 * SEAM * per_pixel[ring])] = NOTHING
        return paint

    def _catch_up(self, per_pixel: list[float]) -> None:
        for arc in (arcs := self._layout.arcs(self._painted)):
            if not 0 < arc.ply <= MOST_RINGS:
                continue
            (first, beyond), ring = arc.rays, arc.ply - 1
            if arc.role is Role.BRANCH:
                self._from_step[ring, first:beyond] = arc.step
            else:
                self._from_step[ring:, first:beyond] = arc.step
                self._paint[ring:, first:beyond] = _BEYOND[arc.role]
            self._paint[ring, first:beyond] = paint_of(arc.role, arc.ply % 2 == self._max_ply)
            seam = math.ceil(SEAM * per_pixel[min(ring, len(per_pixel) - 1)])
            if beyond - first > 3 * seam:
                self._paint[ring, first : first + seam] = NOTHING
        self._painted += len(arcs)


def paint_of(role: Role, is_max: bool) -> int:
    return _PAINTS.get(role, MAX if is_max else MIN)


@lru_cache(maxsize=2)
def palette(theme: Theme) -> list[tuple[Ink, Ink]]:
    ground, dark = theme.panel, theme.is_dark
    orange, blue = stroke_of(theme, Activity.PRUNING), mix(theme.blue, DARK.blue, 0.7)
    pruned = mix(ground, (255, 132, 24), 0.15 if dark else 0.17)
    paints = {
        NOTHING: ground,
        WAITING: mix(ground, theme.control, 0.65),
        MAX: mix(ground, blue, 0.62 if dark else 0.72),
        MIN: mix(ground, blue, 0.85 if dark else 1),
        LEAF: theme.green if dark else mix(theme.green, DARK.green, 0.45),
        HIT: theme.purple,
        CUT: pruned,
        PRUNED: pruned,
        REUSED: mix(ground, DARK.purple, 0.3 if dark else 0.4),
        ACTIVE: mix(theme.blue, theme.text, 0.35 if dark else 0),
        BEST: mix(theme.blue, theme.text, 0.95 if dark else 0.75),
    }
    return [(orange if paint == CUT else ink, ink) for paint, ink in sorted(paints.items())]


def _packed(color: Ink, bits: int = 8) -> int:
    return (color[0] << 2 * bits) | (color[1] << bits) | color[2]


def _blurred(spread: NDArray[np.int64], width: int) -> NDArray[np.int64]:
    """Each ray's colour, averaged with its neighbours across one pixel, and packed for a screen."""
    width = max(1, width)
    sums = np.cumsum(np.concatenate((spread[:, -width:], spread), axis=1), axis=1)
    sums = sums[:, width:] - sums[:, :-width]
    red, green, blue = ((sums >> shift & 0xFFFFF) // width for shift in (40, 20, 0))
    return np.asarray(red << 16 | green << 8 | blue)


@lru_cache(maxsize=1)
def _polar_pixels(side: int) -> tuple[NDArray[np.intp], NDArray[np.int16]]:
    """Each pixel's distance from the centre, in quarters of a pixel, and its ray."""
    across = np.arange(side, dtype=np.float32) - (side - 1) / 2
    radius = 4 * np.sqrt(across[None, :] ** 2 + across[:, None] ** 2)
    angle = np.arctan2(across[None, :], -across[:, None]) * (RAYS / math.tau) + RAYS
    return np.asarray(radius, np.intp), np.asarray(angle, np.int16) & (RAYS - 1)


def _rings_out(side: int, rings: int) -> tuple[NDArray[np.float64], float]:
    """How many rings beyond the hub each such distance is, and a ring's thickness in pixels."""
    thickness = side / 2 * (1 - HUB) / rings
    return (np.arange(3 * side) / 4 + 0.125 - side / 2 * HUB) / thickness, thickness


@lru_cache(maxsize=DEPTHS_KEPT)
def _ray_of_each_pixel(side: int, rings: int) -> NDArray[np.intp]:
    """An index into the colours: two rows of rays for each ring, and a last row for the ground."""
    (radius, ray), (out, thickness) = _polar_pixels(side), _rings_out(side, rings)
    row = 2 * out.astype(np.intp) + (out % 1 * thickness > min(SEAM + side / 220, thickness / 3))
    row[(out < 0) | (out >= rings)] = 2 * rings
    index: NDArray[np.intp] = (row * RAYS).take(radius)
    index += ray
    return index


@lru_cache(maxsize=DEPTHS_KEPT)
def _seams(side: int, rings: int, color: Ink) -> Surface:
    """Smooth circles of the ground's colour between the rings, to cover their jagged edges."""
    out, thickness = _rings_out(side, rings)
    away = np.abs(out - np.rint(out)) * thickness
    opacity = (255 * np.clip(min(SEAM, thickness / 12) - away, 0, 1)).astype(np.uint8)
    seams = Surface((side, side), pygame.SRCALPHA)
    seams.fill(color)
    pygame.surfarray.pixels_alpha(seams).T[:] = opacity.take(_polar_pixels(side)[0])
    return seams
