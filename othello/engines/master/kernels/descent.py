"""The kernels that fit the network to labelled positions, by stochastic gradient descent.

This is the network of `evaluation.py` again, in floating point and with backpropagation.
"""

from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numba import types

from othello.engines.master.patterns import BEND, BIAS, DISC, HEAD_PARTS, SLOPE, VIEWS
from othello.engines.master.training.games import UNLABELLED

from .bitboard import legal_moves, play
from .indices import (
    LAYOUT,
    mobility_row,
    new_move_patterns,
    new_patterns,
    read_move_patterns,
    read_patterns,
)
from .jit import Bits, Int, Nothing, inline, instruction, kernel
from .machine import Ints, count, set_at, stack_array, word_of
from .self_play import BLACK_START, WHITE_START, ByMove
from .vector import Vector
from .wide import WORDS

SAMPLE_WORDS = 2 * WORDS + 1  # the mover's discs, the opponent's, and the label
Samples = Annotated[Any, types.int64[:, ::1]]
Real = Annotated[Any, types.float32]
Reals = Annotated[Any, types.CPointer(types.float32)]
Rows = Annotated[Any, types.float32[:, ::1]]
Heads = Annotated[Any, types.float32[:, :, ::1]]
History = Annotated[Any, types.float32[::1]]

NEURONS, OUTPUT_UNIT = LAYOUT.neurons, LAYOUT.output_unit
DISC_PATTERNS, MOVE_PATTERNS = LAYOUT.disc_patterns, LAYOUT.move_patterns
_ONE = np.float32(1)
_LARGEST_ERROR = np.float32(0.6)  # in outputs; a freak label pulls no harder than this
_BIAS_RATE = np.float32(4)

_ZERO_ROWS = np.array(LAYOUT.zero_rows)
# A position picks a row for each pattern, then that of its mobility once for each view.
_PATTERNS = len(LAYOUT.zero_rows)
_PICKS = _PATTERNS + VIEWS

_new_picks, _new_views = stack_array(Ints, _PICKS), stack_array(Reals, VIEWS * NEURONS)
_new_totals = stack_array(Reals, len(HEAD_PARTS) * NEURONS)


@instruction
def _reals_at(builder: Any, address: Int) -> Reals:
    return builder.inttoptr(address, ir.FloatType().as_pointer())


@instruction
def _row(builder: Any, rows: Reals, index: Int) -> Reals:
    return builder.gep(rows, [builder.mul(index, index.type(NEURONS))])


def _load(builder: Any, row: Reals) -> Any:
    return Vector.load(builder, row, ir.VectorType(ir.FloatType(), NEURONS)).value


@instruction
def _add(builder: Any, target: Reals, factor: Real, source: Reals) -> Nothing:
    """Add a multiple of one row to another, for all the neurons at once."""
    scaled = builder.fmul(_load(builder, source), Vector.repeat(builder, factor, NEURONS).value)
    Vector(builder, builder.fadd(_load(builder, target), scaled)).store(target)


@instruction
def _add_where_positive(builder: Any, target: Reals, source: Reals, sums: Reals) -> Nothing:
    """Add one row to another, for the neurons whose sum is positive."""
    old = _load(builder, target)
    is_positive = builder.fcmp_ordered(">", _load(builder, sums), old.type(None))
    added = builder.fadd(old, _load(builder, source))
    Vector(builder, builder.select(is_positive, added, old)).store(target)


@instruction
def _copy(builder: Any, target: Reals, source: Reals) -> Nothing:
    Vector(builder, _load(builder, source)).store(target)


@inline
def _clear(row: Reals) -> Nothing:
    for neuron in range(NEURONS):
        row[neuron] = 0


@kernel
def replay(games: ByMove, labels: ByMove, playable: Bits, samples: Samples) -> Int:
    """Write out the positions that have a label, and return how many there are."""
    written = 0
    for game in range(len(games)):
        own, opponent = BLACK_START, WHITE_START
        for ply in range(games.shape[1]):
            if not legal_moves(own, opponent, playable):
                own, opponent = opponent, own
                if not legal_moves(own, opponent, playable):
                    break
            if labels[game, ply] != UNLABELLED:
                for word in range(WORDS):
                    samples[written, word] = word_of(own, word)
                    samples[written, WORDS + word] = word_of(opponent, word)
                samples[written, -1], written = labels[game, ply], written + 1
            square = np.int64(games[game, ply])
            opponent, own = play(own, opponent, square)
    return written


@inline
def _pick_rows(picks: Ints, own: Bits, opponent: Bits, playable: Bits) -> Nothing:
    """List the rows that a position picks."""
    discs, legal = new_patterns(), new_move_patterns()
    moves, replies = legal_moves(own, opponent, playable), legal_moves(opponent, own, playable)
    read_patterns(discs, own, opponent)
    read_move_patterns(legal, moves, replies)
    for lane in range(DISC_PATTERNS):
        picks[lane] = _ZERO_ROWS[lane] + discs[lane]
    for lane in range(MOVE_PATTERNS):
        picks[DISC_PATTERNS + lane] = _ZERO_ROWS[DISC_PATTERNS + lane] + legal[lane]
    for view in range(VIEWS):
        picks[_PATTERNS + view] = mobility_row(moves, replies)


@inline
def _forward(views: Reals, totals: Reals, picks: Ints, rows: Reals, head: Reals) -> Real:
    """Return the output. Each view gets its sums, and `totals` what each part multiplies."""
    sums, positive = _row(totals, SLOPE), _row(totals, BEND)
    _clear(sums)
    _clear(positive)
    for view in range(VIEWS):
        neurons = _row(views, view)
        _copy(neurons, _row(head, BIAS))
        for shape in range(_PICKS // VIEWS):
            _add(neurons, _ONE, _row(rows, picks[VIEWS * shape + view]))
        _add(sums, _ONE, neurons)
        _add_where_positive(positive, neurons, neurons)
    slope, bend, output = _row(head, SLOPE), _row(head, BEND), np.float32(0)
    for neuron in range(NEURONS):
        output += slope[neuron] * sums[neuron] + bend[neuron] * positive[neuron]
    return output


@inline
def _backward(effects: Reals, views: Reals, totals: Reals, head: Reals, push: Real) -> Nothing:
    """Work out the effect of each view's neurons on the output, and push the head."""
    for view in range(VIEWS):
        effect = _row(effects, view)
        _copy(effect, _row(head, SLOPE))
        _add_where_positive(effect, _row(head, BEND), _row(views, view))
        _add(_row(head, BIAS), push * _BIAS_RATE, effect)
    _add(_row(head, SLOPE), push, _row(totals, SLOPE))
    _add(_row(head, BEND), push, _row(totals, BEND))


@kernel
def descend(
    samples: Samples,
    playable: Bits,
    rows: Rows,
    heads: Heads,
    history: History,
    row_rate: Real,
    head_rate: Real,
) -> Real:
    """Move the weights a little towards each label. Returns the mean error, in discs.

    A row's steps shrink with the root of its `history`, the squared errors that it has met, so
    that a rare row learns much from each sighting. This is known as AdaGrad.
    """
    picks, views, effects, totals = _new_picks(), _new_views(), _new_views(), _new_totals()
    all_rows, errors = _reals_at(rows.ctypes.data), 0.0
    for index in range(len(samples)):
        address, label = samples[index].ctypes.data, samples[index, -1]
        own, opponent = set_at(address), set_at(address + 8 * WORDS)
        head = _reals_at(heads[count(playable & ~(own | opponent))].ctypes.data)
        _pick_rows(picks, own, opponent, playable)
        error = np.float32(label / OUTPUT_UNIT) - _forward(views, totals, picks, all_rows, head)
        errors += abs(error)
        if not row_rate:
            continue
        error = max(-_LARGEST_ERROR, min(_LARGEST_ERROR, error))
        _backward(effects, views, totals, head, head_rate * error)
        for pick in range(_PICKS):
            row = picks[pick]
            history[row] += error * error
            step = row_rate * error / np.sqrt(history[row])
            _add(_row(all_rows, row), step, _row(effects, pick % VIEWS))
    return errors / len(samples) * OUTPUT_UNIT / DISC
