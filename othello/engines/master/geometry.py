"""The 8x8 grid that the kernels play on: its symmetries, and smaller boards inside it."""

from othello.model.geometry import squares_of

SIZES = (4, 6, 8)


def _image(square: int, *, transpose: bool, flip_rows: bool, flip_columns: bool) -> int:
    row, column = divmod(square, 8)
    if transpose:
        row, column = column, row
    return 8 * (7 - row if flip_rows else row) + (7 - column if flip_columns else column)


SYMMETRIES = tuple(
    tuple(_image(s, transpose=t, flip_rows=r, flip_columns=c) for s in range(64))
    for t in (False, True)
    for r in (False, True)
    for c in (False, True)
)
"""The eight ways to turn or mirror the grid, each as the image of every square."""


def canonical(own: int, opponent: int) -> tuple[tuple[int, int], int]:
    """Return the copy that stands for all eight of a position, and the symmetry that gives it."""
    mine, theirs = squares_of(own), squares_of(opponent)
    return min(
        ((sum(1 << image[s] for s in mine), sum(1 << image[s] for s in theirs)), index)
        for index, image in enumerate(SYMMETRIES)
    )


def to_grid(squares: int, size: int) -> int:
    """Move a bit set of a `size` board to the middle of the grid."""
    if size == 8:
        return squares
    margin, row_mask = (8 - size) // 2, (1 << size) - 1
    rows = ((squares >> (size * row)) & row_mask for row in range(size))
    return sum(discs << (8 * (row + margin) + margin) for row, discs in enumerate(rows))


def from_grid(square: int, size: int) -> int:
    """Give a square of the grid its number on a `size` board."""
    margin = (8 - size) // 2
    return (square // 8 - margin) * size + square % 8 - margin


def playable(size: int) -> int:
    """Return the squares of the grid that a `size` board covers."""
    return to_grid((1 << size * size) - 1, size)
