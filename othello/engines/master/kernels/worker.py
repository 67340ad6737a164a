"""The state of one searching thread, in one record, so that kernels pass one pointer."""

from typing import Annotated, Any

import numba
import numpy as np
from llvmlite import ir

from othello.engines.master.geometry import NO_MOVE

from .jit import Bits, Int, instruction
from .wide import SET, WORDS

NOTES = 1 << 14  # 256 kB
LOG_ROWS, LOG_COLUMNS = 1 << 15, 7

WORKER = np.dtype(
    [
        ("playable", np.uint64, (WORDS,)),  # see `playable_of`
        ("nodes", np.int64),  # positions visited, by every kind of search
        ("hits", np.int64),  # those of them that the table or the notes answered
        ("stop", np.int64),  # set from outside; the search then unwinds and stores nothing
        ("rows", np.int64),  # the address of the evaluation's rows
        ("heads", np.int64),  # and that of its heads
        ("caution", np.int64),  # see `evaluation._wipe_out_risk`
        ("errors", np.int64),  # the address of ProbCut's standard errors
        ("table", np.int64),  # the address of the transposition table
        ("buckets", np.uint64),  # its length
        ("salt", np.uint64),  # part of every key: a new one empties the table at no cost
        ("generation", np.int64),  # entries of earlier searches are replaced first
        ("team", np.int64),  # the address of the first of the workers that search together
        ("team_size", np.int64),
        ("recalled_to", np.int64),  # the empty squares at a node that another has finished
        ("log", np.int64),  # the address of the log, or 0 while nobody is watching
        ("log_rows", np.int64),
        ("log_depth", np.int64),  # the least depth of a node whose moves are logged
        ("log_horizon", np.int64),  # the empty squares at the leaves of the search that is logged
        ("gap", np.uint8, (64,)),  # keeps what others read out of the cache lines we write
        ("path", np.uint64, (NO_MOVE + 8,)),  # by empty squares: the task that this thread is in
        ("notes", np.uint64, (NOTES, 2)),  # the solver's own small table: see `endgame`
    ],
    align=True,
)
Worker = Annotated[Any, numba.from_dtype(WORKER)]


@instruction
def playable_of(builder: Any, worker: Worker) -> Bits:
    """Return the squares of the board, which are the record's first field."""
    return builder.load(builder.bitcast(worker, SET.as_pointer()), align=8)


@instruction
def worker_at(builder: Any, address: Int) -> Worker:
    """View memory as a worker."""
    return builder.inttoptr(address, ir.ArrayType(ir.IntType(8), WORKER.itemsize).as_pointer())
