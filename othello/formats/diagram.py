"""The picture of a board as plain shapes, measured in squares. SVG and PNG both draw these."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from othello.model import Color, Move, Position
from othello.model.notation import COLUMNS

MARGIN = 0.5625
LABEL_HEIGHT = 0.3
FRAME, LABEL = "#20252b", "#c9d1d9"
_FELT, _GRID, _LAST_MOVE = "#2e8b57", "#1d5f3b", "#e5484d"
_DISCS = {Color.BLACK: ("#0b0d0f", "#1f2327"), Color.WHITE: ("#b9c0c4", "#f6f7f5")}  # rim, face
_LINE = 1 / 32


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    color: str


class Label(NamedTuple):
    """Text centred on a point."""

    x: float
    y: float
    text: str


Shape: TypeAlias = Box | Circle | Label


def side_of(position: Position) -> float:
    return position.size + 2 * MARGIN


def shapes(position: Position, last_move: Move | None) -> Iterator[Shape]:
    """From the back to the front, on a ground of `FRAME`."""
    size = position.size
    yield Box(MARGIN, MARGIN, size, size, _FELT)
    for line in range(size + 1):
        edge, start = MARGIN + line - _LINE / 2, MARGIN - _LINE / 2
        yield Box(edge, start, _LINE, size + _LINE, _GRID)
        yield Box(start, edge, size + _LINE, _LINE, _GRID)
    for line in range(size):
        yield Label(MARGIN + line + 0.5, MARGIN / 2, COLUMNS[line])
        yield Label(MARGIN / 2, MARGIN + line + 0.5, str(line + 1))
    if size >= 8:
        stars = (MARGIN + 2, MARGIN + size - 2)
        yield from (Circle(x, y, 0.07, _GRID) for x in stars for y in stars)
    for square in range(size * size):
        if color := position.at(square):
            x, y = MARGIN + square % size + 0.5, MARGIN + square // size + 0.5
            rim, face = _DISCS[color]
            yield Circle(x, y, 0.42, rim)
            yield Circle(x, y, 0.39, face)
            if square == last_move:
                yield Circle(x, y, 0.09, _LAST_MOVE)
    if not position.is_over:  # a small disc in the corner shows who is to move
        yield Circle(MARGIN / 2, MARGIN / 2, 0.21, _FELT)
        yield Circle(MARGIN / 2, MARGIN / 2, 0.14, _DISCS[position.turn][1])
