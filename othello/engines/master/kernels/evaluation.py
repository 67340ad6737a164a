"""The value of a position: the network that `patterns` describes, in whole numbers."""

from functools import reduce
from typing import Any

from llvmlite import ir

from othello.engines.master.kernels.bitboard import final_margin, legal_moves
from othello.engines.master.kernels.jit import Bits, Int, inline, instruction
from othello.engines.master.kernels.machine import Shorts, count
from othello.engines.master.kernels.numbers import (
    mobility_row,
    new_move_patterns,
    read_move_patterns,
)
from othello.engines.master.kernels.vector import I8, I16, I32, I64, Vector
from othello.engines.master.kernels.worker import Worker
from othello.engines.master.patterns import (
    BEND,
    BIAS,
    DISC,
    DISC_PATTERNS,
    HEAD_BITS,
    HEAD_PARTS,
    NEURONS,
    SLOPE,
    VIEWS,
    ZERO_ROWS,
)

_ROW, _HEAD_PART = ir.VectorType(I8, NEURONS), ir.VectorType(I16, NEURONS)
_HEAD_BYTES = 2 * NEURONS * len(HEAD_PARTS)


def _write_network(
    builder: Any, rows: Any, head: Any, discs: Any, moves: Any, mobility: Any
) -> Any:
    """Write the network as one straight line of code: these loops run only while compiling."""

    def read(address: Any, index: Any, kind: Any = _ROW) -> Vector:
        entry = builder.gep(builder.inttoptr(address, kind.as_pointer()), [index])
        return Vector.load(builder, entry, kind)

    def row_of(pattern: int) -> Vector:
        numbers, lane = (moves if pattern >= DISC_PATTERNS else discs), pattern % DISC_PATTERNS
        number = builder.sext(builder.load(builder.gep(numbers, [I64(lane)])), I64)
        return read(rows, builder.add(number, I64(ZERO_ROWS[pattern])))

    bias, slope, bend = (read(head, I64(part), _HEAD_PART) for part in (BIAS, SLOPE, BEND))
    start = bias.narrow(I8).add_capped(read(rows, mobility))
    # A sum seldom outgrows a byte, and bytes go twice as many to an instruction.
    picked = (map(row_of, range(view, len(ZERO_ROWS), VIEWS)) for view in range(VIEWS))
    views = [reduce(Vector.add_capped, view_rows, start).widen(I16) for view_rows in picked]
    sums = Vector.total(views)
    positive = Vector.total(neurons.where(neurons, ">", 0) for neurons in views)
    value = sums.widen(I32) * slope.widen(I32) + positive.widen(I32) * bend.widen(I32)
    return builder.ashr(builder.sext(value.sum(), I64), I64(HEAD_BITS))


@instruction
def _network(builder: Any, rows: Int, head: Int, discs: Shorts, moves: Shorts, row: Int) -> Int:
    arguments = [rows, head, discs, moves, row]
    if "network" not in builder.module.globals:
        shape = ir.FunctionType(I64, [argument.type for argument in arguments])
        function = ir.Function(builder.module, shape, "network")
        function.linkage = "linkonce_odr"
        # Inlined, the numbers would be picked out of vector registers, at twice the cost.
        function.attributes.add("noinline")
        body = ir.IRBuilder(function.append_basic_block())
        body.ret(_write_network(body, *function.args))
    return builder.call(builder.module.globals["network"], arguments)


@inline
def evaluate(worker: Worker, patterns: Shorts, own: Bits, opponent: Bits) -> Int:
    """Estimate the mover's final margin, in `DISC` units. A finished game gets its score."""
    worker.nodes += 1
    playable = worker.playable
    empties = count(playable & ~(own | opponent))
    moves, replies = legal_moves(own, opponent, playable), legal_moves(opponent, own, playable)
    if not moves | replies:
        return DISC * final_margin(own, opponent, empties)
    move_patterns = new_move_patterns()
    read_move_patterns(move_patterns, moves, replies)
    head = worker.heads + _HEAD_BYTES * empties
    value = _network(worker.rows, head, patterns, move_patterns, mobility_row(moves, replies))
    almost_everything = DISC * (count(playable) - 1)  # a sure wipe-out beats any estimate
    return max(-almost_everything, min(almost_everything, value))
