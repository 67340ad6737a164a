"""Draws a board, and finds the square under the mouse."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from othello.app.heat import heat_color
from othello.model import PASS, Color, Move, Position
from othello.model.geometry import squares_of
from othello.model.notation import COLUMNS
from othello.ui.window.kit.canvas import Canvas, Snapshot
from othello.ui.window.kit.layout import Point, inset
from othello.ui.window.kit.theme import BOLD, CAPTION, RADIUS, SMALL_BOLD, Ink, faded, readable_on
from othello.ui.window.views.board_colors import CURSOR, LAST_MOVE, board_style
from othello.ui.window.views.discs import disc_color, disc_on_board

DISC = 0.41  # radius, in squares
_SMALLEST_WITH_COORDINATES = 200
_CRAMPED = 32  # in a square up to this wide, a value needs all of it


class Grid(NamedTuple):
    """Where the squares are. Drawing and hit-testing both ask this."""

    rect: FRect
    size: int
    upside_down: bool = False

    @property
    def margin(self) -> float:
        labelled = self.rect.w >= _SMALLEST_WITH_COORDINATES
        return max(18, self.rect.w * 0.032) if labelled else 3

    @property
    def felt(self) -> FRect:
        return inset(self.rect, self.margin)

    @property
    def cell(self) -> float:
        return (self.rect.w - 2 * self.margin) / self.size

    def square(self, square: int) -> FRect:
        row, column = divmod(self._turned(square), self.size)
        margin, cell = self.margin, self.cell
        x, y = self.rect.x + margin + column * cell, self.rect.y + margin + row * cell
        return FRect(x, y, cell, cell)

    def square_at(self, point: Point | None) -> int | None:
        felt = self.felt
        if point is None or not felt.collidepoint(point):
            return None
        row, column = int((point[1] - felt.y) / self.cell), int((point[0] - felt.x) / self.cell)
        return self._turned(min(row, self.size - 1) * self.size + min(column, self.size - 1))

    def _turned(self, square: int) -> int:
        return self.size**2 - 1 - square if self.upside_down else square


@dataclass(kw_only=True)
class Marks:
    """Everything on a board besides its discs. Sets of squares are bitboards."""

    upside_down: bool = False
    legal: int = 0
    last: Move | None = None
    ghost: Move | None = None  # a move being considered: shown with the discs it would flip
    cursor: int | None = None
    # Each square's label, and its place on the scale of colours. A bound has none.
    heat: Mapping[int, tuple[str, float | None]] = field(default_factory=dict)
    tints: Sequence[tuple[int, Ink]] = ()  # beneath the discs; use a faded colour
    rings: Sequence[tuple[int, Ink]] = ()
    badges: Sequence[tuple[int, str, Ink]] = ()  # a square, a short text, and its background


def draw_board(
    canvas: Canvas,
    rect: FRect,
    position: Position,
    marks: Marks | None = None,
    turning: Mapping[int, float] | None = None,
    snapshot: Snapshot | None = None,
) -> None:
    """`turning` gives, for discs in mid-flip, how far they have come, from 0 to 1.

    A board that is drawn in every frame keeps its felt and its discs in a `snapshot`.
    """
    marks = marks or Marks()
    grid = Grid(rect, position.size, marks.upside_down)
    turning, tints = turning or {}, list(marks.tints)

    def paint() -> None:
        _draw_felt(canvas, grid)
        for squares, color in tints:
            for square in squares_of(squares):
                canvas.fill(inset(grid.square(square), 1), color)  # inside the grid lines
        for side in Color:
            for square in squares_of(position.discs(side)):
                if square not in turning:
                    _draw_on_square(canvas, grid, square, side, 1)

    if snapshot:
        canvas.reuse(snapshot, rect, (position, grid, tints, set(turning)), paint)
    else:
        paint()
    for square, turned in turning.items():
        _draw_on_square(canvas, grid, square, position.at(square) or position.turn, turned)
    _draw_moves(canvas, grid, position, marks)
    _draw_annotations(canvas, grid, marks)


def draw_caption(canvas: Canvas, board: FRect, text: str) -> None:
    """A label on the board's lower rim, so that what it shows is never taken for the game."""
    canvas.pill(text, (board.centerx, board.bottom - 8), SMALL_BOLD, CURSOR, 12)


def _draw_felt(canvas: Canvas, grid: Grid) -> None:
    colors, felt, cell, size = board_style(canvas.theme), grid.felt, grid.cell, grid.size
    labelled = grid.rect.w >= _SMALLEST_WITH_COORDINATES
    canvas.fill(grid.rect, colors.frame, RADIUS if labelled else 4)
    canvas.fill(felt, colors.felt)
    box, thickness = canvas.pixels(felt), canvas.length(1 if cell < 56 else 1.4)
    for index in range(1, size):
        x = round((felt.x + index * cell) * canvas.scale - thickness / 2)
        y = round((felt.y + index * cell) * canvas.scale - thickness / 2)
        canvas.surface.fill(colors.grid, (x, box.y, thickness, box.h))
        canvas.surface.fill(colors.grid, (box.x, y, box.w, thickness))
    if not labelled:
        return
    for across in (2, size - 2) if size >= 8 else ():
        for down in (2, size - 2):
            canvas.circle((felt.x + across * cell, felt.y + down * cell), cell * 0.055, colors.grid)
    style = CAPTION.sized(min(13, max(12, grid.margin * 0.55)))
    top, left = felt.y - grid.margin / 2, felt.x - grid.margin / 2
    for index in range(size):
        middle = grid.square(index * size + index).center
        canvas.text(COLUMNS[index], (middle[0], top), style, colors.coordinates, "center")
        canvas.text(str(index + 1), (left, middle[1]), style, colors.coordinates, "center")


def _draw_on_square(canvas: Canvas, grid: Grid, square: int, side: Color, turned: float) -> None:
    shown = side if turned >= 0.5 else side.other
    picture = disc_on_board(canvas.length(2 * DISC * grid.cell), disc_color(shown))
    if 0 < turned < 1:
        picture = _edge_on(picture, turned)
    canvas.stamp(picture, grid.square(square).center)


def _edge_on(picture: Surface, turned: float) -> Surface:
    """A turning disc narrows to its edge, and rises a little from the board as it does."""
    side = picture.get_width() * (1 + 0.1 * math.sin(math.pi * turned))
    width = side * max(0.07, abs(math.cos(math.pi * turned)))
    return pygame.transform.smoothscale(picture, (max(1, round(width)), round(side)))


def _draw_moves(canvas: Canvas, grid: Grid, position: Position, marks: Marks) -> None:
    cell, mover = grid.cell, disc_color(position.turn)
    for square in squares_of(marks.legal):
        if square not in marks.heat and square != marks.ghost:
            canvas.circle(grid.square(square).center, cell * 0.115, faded(mover, 0.5))
    longest = max([1, *(len(label) for label, _ in marks.heat.values())])
    for square, (label, share) in marks.heat.items():
        color = None if share is None else heat_color(share)
        _draw_tile(canvas, grid.square(square), label, color, longest, bool(position.at(square)))
    if len(marks.heat) == grid.size**2:  # every square has a tile, and the dots would be hidden
        for square in squares_of(marks.legal):
            tile = inset(grid.square(square), cell * 0.05)
            canvas.outline(tile, mover, cell * 0.17, max(2, cell * 0.05))
    if marks.last is not None and marks.last != PASS and marks.last not in marks.heat:
        canvas.circle(grid.square(marks.last).center, max(2, cell * 0.085), LAST_MOVE)
    if marks.ghost is not None and (flips := position.flips(marks.ghost)):
        ring = cell * 0.05 if marks.ghost in marks.heat else 0
        canvas.circle(grid.square(marks.ghost).center, cell * DISC, faded(mover, 0.68), ring)
        for square in squares_of(flips):
            canvas.circle(grid.square(square).center, cell * 0.2, faded(mover, 0.85))


def _draw_tile(
    canvas: Canvas, square: FRect, label: str, color: Ink | None, longest: int, occupied: bool
) -> None:
    """A value in its `color`, or a bound in an empty outline. One on a disc leaves that showing."""
    colors, cell = board_style(canvas.theme), square.w
    tile = inset(square, cell * 0.09 if cell > _CRAMPED else 0.5)
    tile = inset(square, cell * 0.18, cell * 0.3) if occupied else tile
    canvas.fill(tile, color or colors.grid, cell * 0.13)
    if color is None:
        canvas.outline(tile, colors.coordinates, cell * 0.13)
    # Every label is as large as the longest allows, and short ones grow only to be legible.
    room = tile.w * 1.45
    style = BOLD.sized(min(30, room / longest, max(12, room / 4)))
    canvas.text(label, tile.center, style, readable_on(color or colors.grid), "center")


def _draw_annotations(canvas: Canvas, grid: Grid, marks: Marks) -> None:
    cell = grid.cell
    for squares, color in marks.rings:
        for square in squares_of(squares):
            canvas.circle(grid.square(square).center, cell * 0.45, color, max(1.5, cell * 0.055))
    for square, text, color in marks.badges:
        center = grid.square(square).center
        style = BOLD.sized(cell * (0.32 if len(text) < 3 else 0.22))
        height = cell * 0.54
        size = max(height, canvas.measure(text.strip(), style) + cell * 0.14), height
        canvas.fill(FRect((0, 0), size).move_to(center=center), color, height / 2)
        canvas.text(text, center, style, readable_on(color), "center")
    if marks.cursor is not None:
        canvas.outline(inset(grid.square(marks.cursor), 1), CURSOR, cell * 0.1, 3)
