"""The value of a position: the network that `patterns` describes, in whole numbers."""

from functools import reduce
from typing import Any

from llvmlite import ir

from othello.engines.master.patterns import (
    BEND,
    BIAS,
    DISC,
    HEAD_BITS,
    HEAD_PARTS,
    SLOPE,
    VIEWS,
)

from .bitboard import final_margin, legal_moves
from .indices import (
    LAYOUT,
    mobility_row,
    new_move_patterns,
    read_move_patterns,
)
from .jit import Bits, Int, inline, subroutine
from .machine import Shorts, count
from .vector import I8, I16, I32, I64, Vector
from .worker import Worker, playable_of

_ROW, _HEAD_PART = ir.VectorType(I8, LAYOUT.neurons), ir.VectorType(I16, LAYOUT.neurons)
_IS_WIDE, _SAFE_DISCS = LAYOUT.side > 8, 8
_HEAD_BYTES = 2 * LAYOUT.neurons * len(HEAD_PARTS)


# Pasted in, it would pick the indices out of vector registers, at twice the cost.
@subroutine
def _network(
    builder: Any, rows: Int, head: Int, discs: Shorts, moves: Shorts, mobility: Int
) -> Int:
    """Write the network as one straight line of code: these loops run only while compiling."""

    def read(address: Any, index: Any, kind: Any = _ROW) -> Vector:
        entry = builder.gep(builder.inttoptr(address, kind.as_pointer()), [index])
        return Vector.load(builder, entry, kind)

    def row_of(pattern: int) -> Vector:
        is_of_moves, lane = divmod(pattern, LAYOUT.disc_patterns)
        index = builder.load(builder.gep(moves if is_of_moves else discs, [I64(lane)]))
        return read(rows, builder.add(builder.sext(index, I64), I64(LAYOUT.zero_rows[pattern])))

    bias, slope, bend = (read(head, I64(part), _HEAD_PART) for part in (BIAS, SLOPE, BEND))
    start = bias.narrow(I8).add_capped(read(rows, mobility))
    # A sum seldom outgrows a byte, and bytes go twice as many to an instruction.
    picked = (map(row_of, range(view, len(LAYOUT.zero_rows), VIEWS)) for view in range(VIEWS))
    views = [reduce(Vector.add_capped, view_rows, start).widen(I16) for view_rows in picked]
    sums = Vector.total(views)
    positive = Vector.total(neurons & neurons.mask(">", 0) for neurons in views)
    value = sums.widen(I32) * slope.widen(I32) + positive.widen(I32) * bend.widen(I32)
    return builder.ashr(builder.sext(value.reduce("add"), I64), I64(HEAD_BITS))


@inline
def _wipe_out_risk(own: Bits, opponent: Bits) -> Int:
    """Say how dangerously few discs `own` has.

    The network rightly likes having few. But on a wide board it would live on one or two for
    scores of moves, and in the end meet a wipe-out that lay just beyond the search.
    """
    short = max(0, min(_SAFE_DISCS, count(opponent) // 3) - count(own))
    return short * short


@inline
def is_near_wipe_out(own: Bits, opponent: Bits) -> bool:
    """Say whether either side could soon lose every disc, which only a search can see."""
    return bool(_IS_WIDE and min(count(own), count(opponent)) < _SAFE_DISCS)


@inline
def evaluate(worker: Worker, patterns: Shorts, own: Bits, opponent: Bits) -> Int:
    """Estimate the mover's final margin, in `DISC` units. A finished game gets its score."""
    worker.nodes += 1
    playable = playable_of(worker)
    empties = count(playable & ~(own | opponent))
    moves, replies = legal_moves(own, opponent, playable), legal_moves(opponent, own, playable)
    if not moves | replies:
        return DISC * final_margin(own, opponent, empties)
    move_patterns = new_move_patterns()
    read_move_patterns(move_patterns, moves, replies)
    head = worker.heads + _HEAD_BYTES * empties
    value = _network(worker.rows, head, patterns, move_patterns, mobility_row(moves, replies))
    if _IS_WIDE:
        value += worker.caution * (_wipe_out_risk(opponent, own) - _wipe_out_risk(own, opponent))
    almost_everything = DISC * (count(playable) - 1)  # a sure wipe-out beats any estimate
    return max(-almost_everything, min(almost_everything, value))
