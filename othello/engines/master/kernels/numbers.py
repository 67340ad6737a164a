"""The number that each pattern spells. Those of the discs are kept up move by move."""

from typing import Any

from llvmlite import ir

from othello.engines.master.kernels.jit import Bits, Int, Nothing, inline, instruction
from othello.engines.master.kernels.machine import Shorts, count, first, rest, stack_array
from othello.engines.master.kernels.vector import I16, I64, Vector
from othello.engines.master.patterns import (
    DISC_PATTERNS,
    MOBILITY_START,
    MOST_MOVES,
    MOVE_PATTERNS,
    disc_places,
    move_places,
)

_DISC_PLACES, _MOVE_PLACES = disc_places().reshape(-1, 16), move_places()
# LLVM takes a vector whose length is no power of two apart, so the numbers go in pieces.
_PIECE = ir.VectorType(I16, 16)
_PIECES = DISC_PATTERNS // _PIECE.count

new_patterns = stack_array(Shorts, DISC_PATTERNS)
new_move_patterns = stack_array(Shorts, MOVE_PATTERNS)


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
    """Work out every pattern's number from the discs."""
    _clear(patterns)
    for discs in (own, opponent):
        change_sides(patterns, patterns)
        left = discs
        while left:
            _take(patterns, first(left), 0)
            left = rest(left)


@inline
def play_patterns(child: Shorts, parent: Shorts, square: Int, flipped: Bits) -> Nothing:
    """Work out the numbers after a move, for the side that moves next."""
    change_sides(child, parent)
    _take(child, square, 0)
    while flipped:
        _take(child, first(flipped), 1)
        flipped = rest(flipped)


@instruction
def read_move_patterns(builder: Any, patterns: Shorts, moves: Bits, replies: Bits) -> Nothing:
    """Work out the numbers that both sides' legal moves spell."""

    def spell(squares: Any, rank: int) -> Vector:
        in_rank = builder.and_(builder.lshr(squares, I64(8 * rank)), I64(255))
        entry = builder.add(in_rank, I64(256 * rank))
        return Vector.look_up(builder, "move_places", _MOVE_PLACES, entry)

    mine, theirs = (Vector.total(spell(side, r) for r in range(8)) for side in (moves, replies))
    (mine + (theirs << 1)).store(patterns)


@inline
def mobility_row(moves: Bits, replies: Bits) -> Int:
    """Return the row for how many moves each side has."""
    mine, theirs = min(count(moves), MOST_MOVES), min(count(replies), MOST_MOVES)
    return MOBILITY_START + mine * (MOST_MOVES + 1) + theirs
