"""Pictures of discs, on the board and away from it."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface

from othello.model import Color, Position
from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point, columns
from othello.ui.window.kit.sprites import blank, circle
from othello.ui.window.kit.theme import BOLD, GAP, SMALL, SMALL_BOLD, Ink, mix
from othello.ui.window.views.board_colors import BLACK_DISC, WHITE_DISC


def disc_color(side: Color) -> Ink:
    return BLACK_DISC if side is Color.BLACK else WHITE_DISC


def draw_disc(canvas: Canvas, center: Point, radius: float, side: Color) -> None:
    """A disc away from the board, with a rim so that it shows on any background."""
    canvas.stamp(disc(canvas.length(2 * radius), disc_color(side)), center)
    canvas.circle(center, radius, (128, 132, 138, 170), 1)


def draw_counts(canvas: Canvas, rect: FRect, position: Position, names: dict[Color, str]) -> None:
    """Each side's name and discs. The side to move is lit."""
    theme = canvas.theme
    for cell, (color, name) in zip(columns(rect, 1, 1, gap=4), names.items(), strict=True):
        to_move = color is position.turn and not position.is_over
        canvas.fill(cell, mix(theme.panel, theme.accent, 0.16) if to_move else theme.control, 6)
        draw_disc(canvas, (cell.x + 15, cell.centery), 7, color)
        at = cell.right - GAP, cell.centery
        count = canvas.text(str(position.count(color)), at, BOLD, anchor="midright")
        at, room = (cell.x + 28, cell.centery), count.x - cell.x - 32
        canvas.text(name, at, SMALL_BOLD if to_move else SMALL, width=room)


@lru_cache(maxsize=64)
def disc(diameter: int, color: Ink) -> Surface:
    """A playing disc, lit softly from above."""
    light = sum(color) > 380
    top = mix(color, (255, 255, 255), 0.8 if light else 0.20)
    bottom = mix(color, (0, 0, 0), 0.15 if light else 0.45)
    shades = Surface((1, 3), pygame.SRCALPHA)
    for row, shade in enumerate((top, color, bottom)):
        shades.set_at((0, row), shade)
    face = pygame.transform.smoothscale(shades, (diameter, diameter))
    face.blit(circle(diameter, (255, 255, 255)), (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    rim = (0, 0, 0, 40) if light else (255, 255, 255, 26)
    face.blit(circle(diameter, rim, max(1, diameter // 44)), (0, 0))
    return face


@lru_cache(maxsize=32)
def disc_on_board(diameter: int, color: Ink) -> Surface:
    """A disc in the middle of a larger picture that also holds its shadow."""
    margin = max(2, diameter // 11)
    side = diameter + 2 * margin
    picture = blank(side, side, (0, 0, 0))
    picture.blit(circle(diameter, (0, 0, 0, 105)), (margin, margin + margin // 2))
    picture = pygame.transform.box_blur(picture, max(1, margin // 2))
    picture.blit(disc(diameter, color), (margin, margin))
    return picture
