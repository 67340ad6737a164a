"""The threads of one search, and Python's only door to the kernels."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from othello.engines.events import EXCERPT_PLIES, Progress
from othello.engines.master import compiler
from othello.engines.master.geometry import NO_MOVE, playable
from othello.engines.master.shared_table import SharedTable
from othello.engines.master.weights import LoadedWeights

# Waking the helpers takes about as long as a search of this depth.
_HELPED_DEPTH, _HELPED_EMPTIES = 9, 15


class StoppedError(Exception):
    """The search was stopped before it had an answer."""


class SearchThreads:
    """The calling thread and its helpers.

    Only `stop`, `nodes` and `progress` are for other threads.
    """

    def __init__(
        self, size: int, weights: LoadedWeights, table: SharedTable, count: int = 1
    ) -> None:
        table.begin_search(size)
        self.playable = playable(size)
        self._entry, self._bits = (
            compiler.kernels(size, "entry"),
            compiler.kernels(size, "jit").bits,
        )
        self._keep_alive = weights, table
        self._is_stopped = False
        self._helpers = ThreadPoolExecutor(count - 1, "master") if count > 1 else None
        self._log: NDArray[np.int64] | None = None
        self._line = np.empty(2 * NO_MOVE, np.int64)

        self._record = compiler.kernels(size, "worker")
        self.workers = workers = np.zeros(count, self._record.WORKER)
        self._address = workers.ctypes.data
        workers["playable"] = compiler.kernels(size, "machine").as_words([self.playable])
        workers["rows"], workers["heads"], workers["errors"] = weights.addresses
        workers["caution"] = weights.caution
        workers["table"], workers["buckets"] = table.address, table.buckets
        workers["salt"], workers["generation"] = table.salt, table.generation
        workers["team"], workers["team_size"] = self._address, count

    @property
    def nodes(self) -> int:
        """How many positions have been visited so far."""
        return int(self.workers["nodes"].sum())

    @property
    def progress(self) -> Progress:
        """The same, and how many of them the table answered."""
        return Progress(self.nodes, int(self.workers["hits"].sum()))

    def keep_log(self) -> None:
        """Have the calling thread log the first plies of each search from now on."""
        self._log = np.empty((self._record.LOG_ROWS, self._record.LOG_COLUMNS), np.int64)
        self.workers["log"][0] = self._log.ctypes.data

    def take_log(self) -> NDArray[np.int64]:
        """Return the rows of the last search, or none if there were too many to keep."""
        assert self._log is not None
        rows = self.workers["log_rows"][0]
        return self._log[: rows if rows <= len(self._log) else 0].copy()

    def value(
        self, own: int, opponent: int, depth: int, alpha: int, beta: int, confidence: int
    ) -> int:
        """Search a position as `pvs.search` does. Raises `StoppedError` after `stop`."""
        empties = (self.playable & ~(own | opponent)).bit_count()
        task = self._bits(own), self._bits(opponent), min(depth, empties), alpha, beta, confidence
        if self._log is not None:
            first, plies = self.workers[0], task[2]
            first["log_rows"], first["log_horizon"] = 0, empties - plies
            first["log_depth"] = plies - (EXCERPT_PLIES - 2)  # the root's move is the first ply
        if self._helpers and depth >= (_HELPED_EMPTIES if depth >= empties else _HELPED_DEPTH):
            value = self._together(self._helpers, task)
        else:
            value = int(self._entry.value_of(self._address, *task))
        if self._is_stopped:
            raise StoppedError
        return value

    def line(self, own: int, opponent: int, depth: int) -> list[int]:
        """Return the best line that the table holds. A pass is `NO_MOVE`."""
        length = self._entry.read_line(
            self._address, *map(self._bits, (own, opponent)), depth, self._line
        )
        return list(self._line[:length].tolist())

    def stop(self) -> None:
        """Make the search unwind, which takes well under a millisecond."""
        self._is_stopped = True
        self.workers["stop"] = 1

    def close(self) -> None:
        """Let the helper threads go."""
        if self._helpers:
            self._helpers.shutdown()

    def _together(self, helpers: ThreadPoolExecutor, task: tuple[int, ...]) -> int:
        others = range(self._address, self._address + self.workers.nbytes, self.workers.itemsize)[
            1:
        ]
        helping = [helpers.submit(self._entry.value_of, address, *task) for address in others]
        value = self._entry.value_of(self._address, *task)
        self.workers["stop"][1:] = 1
        for helper in helping:
            helper.result()
        self.workers["stop"][1:] = 0
        return int(value)
