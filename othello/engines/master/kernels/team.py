"""Parallel search: how threads share one tree.

All threads search the same tree with the same table, and each shows the others the path
it is on. At every node they search the first move together, since it usually decides the
matter. After that a thread puts off any move that another is in, so they spread out over
the rest. Whoever finishes a node calls the others back to it, to read the answer.

No thread counts on seeing another's writes in order, which an ARM processor does not promise.
A stale `path` or a recall that overtakes its table entry only repeats some work. A thread that
has seen its own flag set goes on seeing it, since only it clears `recalled_to`, and `stop` is
cleared between searches: so no value from a search that was cut short is ever stored.
"""

import numpy as np

from .jit import Int, Nothing, Word, inline
from .worker import WORKER, Worker, worker_at

_WORKER_BYTES = WORKER.itemsize
_NOWHERE = np.uint64(0)
# Smaller trees are over before another thread could be of use.
_LEAST_DEPTH, _LEAST_EMPTIES = 7, 13


@inline
def is_shared(worker: Worker, depth: Int, empties: Int) -> bool:
    """Say whether a node is worth splitting among threads."""
    least = _LEAST_EMPTIES if depth == empties else _LEAST_DEPTH
    return bool(worker.team_size > 1 and depth >= least)


@inline
def is_interrupted(worker: Worker) -> bool:
    """Say whether the search must unwind. If so, the values that come up mean nothing."""
    return bool(worker.stop | worker.recalled_to)


@inline
def task_of(key: Word, depth: Int) -> Word:
    """Name the job of searching one position to one depth."""
    return key + np.uint64(depth)


@inline
def is_taken(worker: Worker, task: Word, empties: Int) -> bool:
    """Say whether a thread is at work on this task."""
    taken = False
    for index in range(worker.team_size):
        taken |= worker_at(worker.team + index * _WORKER_BYTES).path[empties] == task
    return taken


@inline
def leave(worker: Worker, task: Word, empties: Int) -> Nothing:
    """Step out of a node. If its answer is now in the table, tell those still inside."""
    worker.path[empties] = _NOWHERE
    if not is_interrupted(worker):
        for index in range(worker.team_size):
            other = worker_at(worker.team + index * _WORKER_BYTES)
            if other.path[empties] == task:
                other.recalled_to = max(other.recalled_to, empties)


@inline
def answers_recall(worker: Worker, empties: Int) -> bool:
    """Say whether unwinding ends at this node, which must then start afresh."""
    if 0 < worker.recalled_to <= empties:
        worker.recalled_to = 0
        return True
    return False
