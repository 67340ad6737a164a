"""Squares, and the tables that depend only on the size of the board.

A square is its index in row-major order: a1 is 0, b1 is 1. A set of squares is an integer with
those bits set (a "bitboard"), so one shift moves every disc a step in the same direction.
"""

from dataclasses import dataclass
from functools import cache
from typing import Final, TypeAlias

from othello.model.errors import NotationError

Move: TypeAlias = int
PASS: Final[Move] = -1
SIZES: Final = (4, 6, 8, 10, 12, 14, 16)
DIRECTIONS: Final = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


@dataclass(frozen=True, slots=True)
class Geometry:
    """Masks and rays for one size of board."""

    size: int
    everything: int
    corners: int
    inner_columns: int  # a run of discs is kept to these so that no shift wraps round an edge
    rays: tuple[tuple[tuple[int, ...], ...], ...]  # for each square, the bits in each direction
    neighbours: tuple[int, ...]


@cache
def geometry(size: int) -> Geometry:
    """The tables for a board of `size` by `size` squares."""
    if size not in SIZES:
        raise NotationError(f"a board of size {size} is not possible: use an even size, 4 to 16")
    area = range(size * size)
    rays = tuple(_rays_from(square, size) for square in area)
    return Geometry(
        size=size,
        everything=(1 << size * size) - 1,
        corners=sum(1 << square for square in (0, size - 1, area[-size], area[-1])),
        inner_columns=sum(1 << square for square in area if 0 < square % size < size - 1),
        rays=rays,
        neighbours=tuple(sum(ray[0] for ray in around) for around in rays),
    )


def _rays_from(square: int, size: int) -> tuple[tuple[int, ...], ...]:
    rays = []
    for row_step, column_step in DIRECTIONS:
        row, column = divmod(square, size)
        ray = []
        while 0 <= (row := row + row_step) < size and 0 <= (column := column + column_step) < size:
            ray.append(1 << (row * size + column))
        if ray:
            rays.append(tuple(ray))
    return tuple(rays)


@cache
def symmetries(size: int) -> tuple[tuple[int, ...], ...]:
    """The eight ways to turn or mirror a board, each as where every square goes.

    The first moves nothing. Mirroring in the diagonal and from left to right, in turn, reaches all.
    """
    area = range(size * size)
    transposed = [square % size * size + square // size for square in area]
    mirrored = [square + size - 1 - 2 * (square % size) for square in area]
    found = [tuple(area)]
    for step in (transposed, mirrored) * 4:
        found.append(tuple(step[square] for square in found[-1]))
    return tuple(found[:8])


def moved(bits: int, symmetry: tuple[int, ...]) -> int:
    """A set of squares under one of the `symmetries`."""
    return sum(1 << symmetry[square] for square in squares_of(bits))


def squares_of(bits: int) -> list[int]:
    """The squares in a set, in row-major order."""
    squares = []
    while bits:
        lowest = bits & -bits
        squares.append(lowest.bit_length() - 1)
        bits ^= lowest
    return squares


def usual_first_move(size: int) -> Move:
    """f5, or its like on another board: of the four that are alike, the one that players name."""
    return size // 2 * size + size // 2 + 1
