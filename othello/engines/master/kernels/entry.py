"""The kernels that Python calls. Importing this module compiles or loads them all."""

from typing import Annotated, Any

from numba import types

from othello.engines.master.geometry import NO_MOVE

from . import pvs, table
from .bitboard import legal_moves, play
from .indices import new_patterns, read_patterns
from .jit import Bits, Int, kernel
from .machine import bit
from .worker import playable_of, worker_at

Squares = Annotated[Any, types.int64[::1]]


@kernel
def value_of(
    address: Int, own: Bits, opponent: Bits, depth: Int, alpha: Int, beta: Int, confidence: Int
) -> Int:
    """Run the main search with the worker at `address`."""
    worker, patterns = worker_at(address), new_patterns()
    read_patterns(patterns, own, opponent)
    while True:
        worker.recalled_to = 0
        value = pvs.search(worker, patterns, own, opponent, depth, alpha, beta, confidence)
        if not worker.recalled_to:  # a recall can arrive just after its node was left
            return value


@kernel
def read_line(address: Int, own: Bits, opponent: Bits, depth: Int, line: Squares) -> Int:
    """Follow the table's moves for up to `depth` discs. A pass is written as `NO_MOVE`.

    Returns the length of the line.
    """
    worker = worker_at(address)
    length = 0
    while depth > 0:
        passes = 0
        if not legal_moves(own, opponent, playable_of(worker)):
            own, opponent, line[length], passes = opponent, own, NO_MOVE, 1
        bucket = table.bucket_of(worker, own, opponent)
        square = table.best_move(table.probe(bucket, table.key_of(worker, own, opponent)))
        if square == NO_MOVE or not legal_moves(own, opponent, playable_of(worker)) & bit(square):
            break
        line[length + passes] = square
        length, depth = length + passes + 1, depth - 1
        opponent, own = play(own, opponent, square)
    return length
