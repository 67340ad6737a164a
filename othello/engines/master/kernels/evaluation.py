"""The value of a position, from pattern numbers that are kept up move by move."""

from typing import Any

from llvmlite import ir

from othello.engines.master.kernels.bitboard import final_margin, legal_moves
from othello.engines.master.kernels.jit import Bits, Int, Nothing, inline, instruction
from othello.engines.master.kernels.machine import (
    Shorts,
    count,
    first,
    rest,
    shorts_at,
    stack_array,
)
from othello.engines.master.kernels.vector import I16, I64, Vector
from othello.engines.master.kernels.worker import Worker
from othello.engines.master.patterns import (
    CENTRES,
    DISC,
    EMPTIES_START,
    LANES,
    MOBILITY_START,
    MOST_MOVES,
    place_values,
)

_PLACE_VALUES = place_values()
_NUMBERS = ir.VectorType(I16, LANES)

new_patterns = stack_array(Shorts, LANES)


@instruction
def _clear(builder: Any, patterns: Shorts) -> Nothing:
    Vector(builder, ir.Constant(_NUMBERS, None)).store(patterns)


@instruction
def change_sides(builder: Any, target: Shorts, source: Shorts) -> Nothing:
    """Write the same patterns as the other side sees them."""
    (-Vector.load(builder, source, _NUMBERS)).store(target)


@instruction
def _take(builder: Any, patterns: Shorts, square: Int, doublings: Int) -> Nothing:
    """Move a square towards the opponent: by one digit, or doubled, by two."""
    values = Vector.look_up(builder, "place_values", _PLACE_VALUES, square)
    shift = Vector.repeat(builder, builder.trunc(doublings, I16), LANES)
    (Vector.load(builder, patterns, _NUMBERS) - (values << shift)).store(patterns)


def _write_sum(module: Any, shape: Any) -> Any:
    """Write the sum of all the patterns' weights as one straight line of additions."""
    function = ir.Function(module, shape, "sum_weights")
    function.linkage = "linkonce_odr"
    # Inlined, the numbers would be picked out of vector registers, at twice the cost.
    function.attributes.add("noinline")
    builder = ir.IRBuilder(function.append_basic_block())
    weights, patterns = function.args
    total = I64(0)
    for lane, centre in enumerate(CENTRES):
        number = builder.sext(builder.load(builder.gep(patterns, [I64(lane)])), I64)
        weight = builder.load(builder.gep(weights, [builder.add(number, I64(centre))]))
        total = builder.add(total, builder.sext(weight, I64))
    builder.ret(total)
    return function


@instruction
def _sum_weights(builder: Any, weights: Shorts, patterns: Shorts) -> Int:
    shape = ir.FunctionType(I64, [weights.type, patterns.type])
    function = builder.module.globals.get("sum_weights") or _write_sum(builder.module, shape)
    return builder.call(function, [weights, patterns])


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


@inline
def mobility_feature(moves: Bits, replies: Bits) -> Int:
    """Return the feature for how many moves each side has."""
    mine, theirs = min(count(moves), MOST_MOVES), min(count(replies), MOST_MOVES)
    return MOBILITY_START + mine * (MOST_MOVES + 1) + theirs


@inline
def evaluate(worker: Worker, patterns: Shorts, own: Bits, opponent: Bits) -> Int:
    """Estimate the mover's final margin, in `DISC` units. A finished game gets its score."""
    worker.nodes += 1
    playable = worker.playable
    empties = count(playable & ~(own | opponent))
    weights = shorts_at(worker.weights[empties])
    value = _sum_weights(weights, patterns) + weights[EMPTIES_START + empties]
    moves, replies = legal_moves(own, opponent, playable), legal_moves(opponent, own, playable)
    if not moves | replies:
        return DISC * final_margin(own, opponent, empties)
    value += weights[mobility_feature(moves, replies)]
    almost_everything = DISC * (count(playable) - 1)  # a sure wipe-out beats any estimate
    return max(-almost_everything, min(almost_everything, value))
