"""What a player sees on a board: stable discs, the frontier, regions, the squares by a corner."""

from functools import cache

from othello.model import Board, Color, Position
from othello.model.geometry import geometry, squares_of

_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


def stable_discs(board: Board) -> int:
    """The discs, of both colours, that can be shown never to flip again.

    A disc is safe along a line that is full, or on which it touches the rim or a stable disc of
    its own colour. It is stable when it is safe along all four of its lines.
    """
    stable, empty, axes = 0, board.empty, _axes(board.size)
    for color in Color:
        discs, safe = board.discs(color), 0
        while gained := sum(
            1 << square
            for square in squares_of(discs & ~safe)
            if all(rim or beside & safe or not line & empty for line, beside, rim in axes[square])
        ):
            safe |= gained
        stable |= safe
    return stable


def frontier_discs(board: Board) -> int:
    """The discs, of both colours, that touch an empty square."""
    return around(board.empty, board.size) & ~board.empty


def around(squares: int, size: int) -> int:
    """Every square that touches one of `squares`."""
    neighbours, touching = geometry(size).neighbours, 0
    for square in squares_of(squares):
        touching |= neighbours[square]
    return touching


def regions(board: Board) -> list[int]:
    """The empty squares, in groups that touch one another."""
    found, left = [], board.empty
    while left:
        region = left & -left
        while grown := around(region, board.size) & left & ~region:
            region |= grown
        found.append(region)
        left ^= region
    return found


def longest_wall(board: Board, color: Color, through: int) -> int:
    """The longest row or column of `color`'s frontier discs that includes one of `through`.

    The edges do not count: nothing lies behind them to be walled off.
    """
    size = board.size
    bricks = frontier_discs(board) & board.discs(color) & ~edges(size)
    walls = [0]
    for square in squares_of(bricks & through):
        for step in (1, size):
            wall = 1 << square
            while grown := (wall << step | wall >> step) & bricks & ~wall:
                wall |= grown
            walls.append(wall)
    return max(walls, key=int.bit_count)


def move_counts(after: Position) -> tuple[int, int]:
    """How many squares are open to the side that has just moved, and to the side now to move."""
    mover = after.with_turn(after.turn.other)
    return mover.legal_squares().bit_count(), after.legal_squares().bit_count()


def is_corner(square: int, size: int) -> bool:
    return square >= 0 and bool(geometry(size).corners >> square & 1)


def empty_corner_beside(square: int, board: Board) -> int | None:
    """The empty corner that `square` touches, if there is one."""
    shape = geometry(board.size)
    corners = shape.neighbours[square] & shape.corners & board.empty
    return corners.bit_length() - 1 if corners else None


@cache
def edges(size: int) -> int:
    """The squares on the rim of the board."""
    shape = geometry(size)
    top_row = (1 << size) - 1
    return shape.everything & ~shape.inner_columns | top_row | top_row << size * (size - 1)


@cache
def _axes(size: int) -> tuple[tuple[tuple[int, int, bool], ...], ...]:
    """For each square and each line through it: the line, its neighbours on it, and if it ends."""

    def axis(square: int, row_step: int, column_step: int) -> tuple[int, int, bool]:
        row, column = divmod(square, size)
        line = {
            step: 1 << (row + step * row_step) * size + column + step * column_step
            for step in range(-size, size)
            if 0 <= row + step * row_step < size and 0 <= column + step * column_step < size
        }
        return sum(line.values()), line.get(-1, 0) | line.get(1, 0), not (-1 in line and 1 in line)

    return tuple(tuple(axis(square, *steps) for steps in _AXES) for square in range(size * size))
