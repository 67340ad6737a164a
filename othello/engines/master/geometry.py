"""The grids that the kernels play on, and their symmetries.

A board of 8x8 or more is its own grid. A smaller one sits in the middle of the 8x8 grid.
"""

from functools import cache
from itertools import product

from othello.model.geometry import SIZES, squares_of

NO_MOVE = max(SIZES) ** 2
"""Beyond every square."""


def grid_side(size: int) -> int:
    """Return the side of the grid on which a `size` board is played."""
    return max(8, size)


@cache
def symmetries(side: int) -> tuple[tuple[int, ...], ...]:
    """Return the eight ways to turn or mirror a grid, each as the image of every square."""

    def image(square: int, transpose: bool, flip_rows: bool, flip_columns: bool) -> int:
        row, column = divmod(square, side)[:: -1 if transpose else 1]
        last = side - 1
        return side * (last - row if flip_rows else row) + (
            last - column if flip_columns else column
        )

    ways = product((False, True), repeat=3)
    return tuple(tuple(image(square, *way) for square in range(side**2)) for way in ways)


def canonical(own: int, opponent: int) -> tuple[tuple[int, int], int]:
    """Return the copy that stands for all eight on the 8x8 grid, and the symmetry that gives it."""
    mine, theirs = squares_of(own), squares_of(opponent)
    return min(
        ((sum(1 << image[s] for s in mine), sum(1 << image[s] for s in theirs)), index)
        for index, image in enumerate(symmetries(8))
    )


def to_grid(squares: int, size: int) -> int:
    """Move a bit set of a `size` board to the middle of its grid."""
    if size >= 8:
        return squares
    margin, row_mask = (8 - size) // 2, (1 << size) - 1
    rows = ((squares >> (size * row)) & row_mask for row in range(size))
    return sum(discs << (8 * (row + margin) + margin) for row, discs in enumerate(rows))


def from_grid(square: int, size: int) -> int:
    """Give a square of the grid its number on a `size` board."""
    side = grid_side(size)
    margin = (side - size) // 2
    return (square // side - margin) * size + square % side - margin


def playable(size: int) -> int:
    """Return the squares of the grid that a `size` board covers."""
    return to_grid((1 << size * size) - 1, size)
