"""The moves searched near the root, written down for someone who is watching."""

import numpy as np

from .jit import Int, Nothing, inline
from .machine import words_at
from .worker import LOG_COLUMNS, LOG_ROWS, Worker


@inline
def is_wanted(worker: Worker, depth: Int, empties: Int) -> bool:
    """Say whether a node's moves are logged. ProbCut's probes end sooner, and are left out."""
    return bool(worker.log and depth >= worker.log_depth and empties - depth == worker.log_horizon)


@inline
def write(
    worker: Worker,
    depth: Int,
    square: Int,
    alpha: Int,
    beta: Int,
    value: Int,
    nodes: Int,
    hits: Int,
) -> Nothing:
    """Add an `excerpt.Row`. `nodes` and `hits` are the worker's counts before the move."""
    if worker.log_rows < LOG_ROWS:
        row = words_at(worker.log + 8 * LOG_COLUMNS * worker.log_rows)
        nodes, hits = worker.nodes - nodes, worker.hits - hits
        for column, number in enumerate((depth, square, alpha, beta, value, nodes, hits)):
            row[column] = np.uint64(number)
    worker.log_rows += 1
