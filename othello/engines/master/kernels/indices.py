"""The index of each pattern. Those of the discs are updated move by move."""

from typing import Any

from llvmlite import ir

from othello.engines.master.patterns import Layout

from . import SIDE
from .jit import Bits, Int, Nothing, inline, instruction
from .machine import Shorts, count, first, rest, stack_array
from .vector import I8, I16, I64, Vector

LAYOUT = Layout(SIDE)
_DISC_PLACES = LAYOUT.disc_places().reshape(-1, 16)
_MOVE_PLACES = LAYOUT.move_places()
_MOST_MOVES, _MOBILITY_START = LAYOUT.most_moves, LAYOUT.mobility_start
# LLVM takes a vector whose length is no power of two apart, so the indices go in pieces.
_PIECE = ir.VectorType(I16, 16)
_PIECES = LAYOUT.disc_patterns // _PIECE.count

new_patterns = stack_array(Shorts, LAYOUT.disc_patterns)
new_move_patterns = stack_array(Shorts, LAYOUT.move_patterns)


def _pieces(builder: Any, patterns: Shorts) -> list[Any]:
    return [builder.gep(patterns, [I64(_PIECE.count * piece)]) for piece in range(_PIECES)]


@instruction
def _clear(builder: Any, patterns: Shorts) -> Nothing:
    for piece in _pieces(builder, patterns):
        Vector(builder, ir.Constant(_PIECE, None)).store(piece)


@instruction
def change_sides(builder: Any, target: Shorts, source: Shorts) -> Nothing:
    """Write the same patterns as the other side sees them."""
    for new, old in zip(_pieces(builder, target), _pieces(builder, source), strict=True):
        (-Vector.load(builder, old, _PIECE)).store(new)


@instruction
def _take(builder: Any, patterns: Shorts, square: Int, doublings: Int) -> Nothing:
    """Move a square towards the opponent: by one digit, or doubled, by two."""
    shift = Vector.repeat(builder, builder.trunc(doublings, I16), _PIECE.count)
    for index, piece in enumerate(_pieces(builder, patterns)):
        entry = builder.add(builder.mul(square, I64(_PIECES)), I64(index))
        values = Vector.look_up(builder, "disc_places", _DISC_PLACES, entry)
        (Vector.load(builder, piece, _PIECE) - (values << shift)).store(piece)


@inline
def read_patterns(patterns: Shorts, own: Bits, opponent: Bits) -> Nothing:
    """Work out every pattern's index from the discs."""
    _clear(patterns)
    for discs in (own, opponent):
        change_sides(patterns, patterns)
        left = discs
        while left:
            _take(patterns, first(left), 0)
            left = rest(left)


@inline
def play_patterns(child: Shorts, parent: Shorts, square: Int, flipped: Bits) -> Nothing:
    """Work out the indices after a move, for the side that moves next."""
    change_sides(child, parent)
    _take(child, square, 0)
    while flipped:
        _take(child, first(flipped), 1)
        flipped = rest(flipped)


@instruction
def read_move_patterns(builder: Any, patterns: Shorts, moves: Bits, replies: Bits) -> Nothing:
    """Work out the indices of both sides' legal moves."""

    def part(squares: Any, byte: int) -> Vector:
        value = builder.trunc(builder.lshr(squares, squares.type(8 * byte)), I8)
        return Vector.look_up(builder, f"moves{byte}", _MOVE_PLACES[byte], builder.zext(value, I64))

    seen = [byte for byte, places in enumerate(_MOVE_PLACES) if places.any()]
    mine, theirs = (Vector.total(part(side, byte) for byte in seen) for side in (moves, replies))
    (mine + (theirs << 1)).store(patterns)


@inline
def mobility_row(moves: Bits, replies: Bits) -> Int:
    """Return the row for how many moves each side has."""
    mine, theirs = min(count(moves), _MOST_MOVES), min(count(replies), _MOST_MOVES)
    return _MOBILITY_START + mine * (_MOST_MOVES + 1) + theirs
