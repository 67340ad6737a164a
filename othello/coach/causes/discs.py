"""What a player sees on a board, such as the frontier or a wedge, and boards that are supposed."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_

from othello.model import PASS, Color, Move, Position
from othello.model.board import Board
from othello.model.geometry import geometry, squares_of

_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


def passed(board: Position) -> Position:
    """`board`, as if the side to move had been allowed to pass."""
    return board.with_turn(board.turn.other)


def filled(board: Position, square: Move, color: Color) -> Position:
    """`board`, with a disc of that colour on `square`."""
    return copied(board, Position(board.size, 1 << square, 0, color), 1 << square)


def copied(board: Position, source: Position, squares: int) -> Position:
    """`board`, with `squares` as they are on `source`."""
    source = source.with_turn(board.turn)
    own = board.own & ~squares | source.own & squares
    opponent = board.opponent & ~squares | source.opponent & squares
    return Position(board.size, own, opponent, board.turn)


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
        found.append(_joined(left & -left, left, board.size))
        left ^= found[-1]
    return found


def _joined(start: int, within: int, size: int) -> int:
    """`start`, and the squares `within` that can be reached from it by steps among them."""
    while grown := around(start, size) & within & ~start:
        start |= grown
    return start


def mobility_lead(position: Position, color: Color) -> int:
    """How many more squares are open to `color` than to the other side."""
    board = position.with_turn(color)
    return board.legal_squares().bit_count() - passed(board).legal_squares().bit_count()


def frontier_flips(position: Position, move: Move) -> int:
    """The discs that `move` flips and leaves on the frontier. A quiet move has few."""
    return position.flips(move) & frontier_discs(position.play(move))


def edge_flips(position: Position, move: Move) -> int:
    """The discs that `move` captures along an edge."""
    return 0 if move == PASS else position.flips(move) & edges(position.size)


def needed_disc(board: Position, discs: int, moves: int) -> Move | None:
    """The one of `discs` that most of these moves need in its colour, if any does."""

    def lost(disc: Move) -> int:
        turned = board._replace(own=board.own ^ 1 << disc, opponent=board.opponent ^ 1 << disc)
        return (moves & ~turned.legal_squares()).bit_count()

    disc = max(squares_of(discs), key=lost, default=None)
    return disc if disc is not None and lost(disc) else None


def is_quiet(position: Position, move: Move) -> bool:
    """Whether `move` flips few frontier discs, and opens few safe squares."""
    outside, opened = frontier_flips(position, move), new_safe_squares(position, move)
    return outside.bit_count() <= 2 and outside.bit_count() + opened.bit_count() <= 3


def is_quiet_and_safe(position: Position, move: Move) -> bool:
    """Whether `move` is quiet, and neither takes a corner nor offers one."""
    if move == PASS or is_corner(move, position.size):
        return False
    return is_quiet(position, move) and not offers_corner(position, move)


def offers_corner(position: Position, move: Move) -> bool:
    """Whether `move` opens a corner to the opponent, or goes beside one that is open."""
    corner = empty_corner_beside(move, position)
    opened = new_safe_squares(position, move) & geometry(position.size).corners
    return bool(opened or (corner is not None and position.play(move).flips(corner)))


def can_take_corner(position: Position) -> bool:
    return bool(position.legal_squares() & geometry(position.size).corners)


def safe_squares(position: Position) -> int:
    """The moves that open no corner, and put no disc that could be flipped next to an empty one."""
    corners = geometry(position.size).corners & position.empty
    closed = corners & ~passed(position).legal_squares()
    risky, safe = around(corners, position.size), 0
    for move in squares_of(position.legal_squares()):
        after = position.play(move)
        if not after.legal_squares() & closed and (
            not risky >> move & 1 or is_anchored(after, move)
        ):
            safe |= 1 << move
    return safe


def new_safe_squares(position: Position, move: Move) -> int:
    """The safe squares and the corners that `move` opens to the opponent."""
    before, after = passed(position).legal_squares(), position.play(move)
    return (safe_squares(after) | after.legal_squares() & geometry(after.size).corners) & ~before


def is_anchored(board: Board, square: int) -> bool:
    """Whether the disc on `square` is joined to a corner along an edge by discs of its colour."""
    color, corners = board.at(square), geometry(board.size).corners
    runs = (board.discs(color) & edge for edge in named_edges(board.size).values()) if color else ()
    return any(_joined(own & corners, own, board.size) >> square & 1 for own in runs)


def is_wedge(position: Position, move: Move) -> bool:
    """Whether `move` goes between two opposing discs on an edge that has an empty corner."""
    shape = geometry(position.size)
    for edge in named_edges(position.size).values():
        if (edge & ~shape.corners) >> move & 1 and edge & shape.corners & position.empty:
            beside = shape.neighbours[move] & edge
            return beside & position.opponent & ~position.flips(move) == beside
    return False


def controlled_diagonal(position: Position, color: Color) -> int:
    """A long diagonal of only `color`'s discs, one on an X-square whose corner is out of reach."""
    size, shape = position.size, geometry(position.size)
    out_of_reach = position.empty & ~position.with_turn(color.other).legal_squares()
    for diagonal in long_diagonals(size):
        x_squares = around(diagonal & shape.corners & out_of_reach, size) & diagonal
        if x_squares & position.discs(color) and not diagonal & position.discs(color.other):
            return diagonal
    return 0


def safe_x_square(board: Position, move: Move) -> int:
    """The long diagonal of an X-square, if playing it takes all of that and opens no corner."""
    corner = empty_corner_beside(move, board) if board.flips(move) else None
    if corner is None or (after := board.play(move)).flips(corner):
        return 0
    through = (each for each in long_diagonals(board.size) if each >> move & 1)
    return next((each for each in through if not each & after.own), 0)


def long_diagonals(size: int) -> tuple[int, ...]:
    starts = (0, size + 1), (size - 1, size - 1)
    return tuple(sum(1 << first + index * step for index in range(size)) for first, step in starts)


def side_of(square: int, size: int) -> str | None:
    """The edge that a square is on. Of a corner's two, it is the top or the bottom."""
    return next((side for side, edge in named_edges(size).items() if edge >> square & 1), None)


def ring_of(square: int, size: int) -> int:
    """How many steps a square is from the nearest edge."""
    row, column = divmod(square, size)
    return min(row, column, size - 1 - row, size - 1 - column)


def touches(square: int, other: int, size: int) -> bool:
    return bool(geometry(size).neighbours[square] >> other & 1)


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
    return reduce(or_, named_edges(size).values())


@cache
def named_edges(size: int) -> Mapping[str, int]:
    """The squares of each edge, corners included."""
    top, left = (1 << size) - 1, sum(1 << row * size for row in range(size))
    return {"top": top, "bottom": top << size * (size - 1), "left": left, "right": left << size - 1}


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
