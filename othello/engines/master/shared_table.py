"""The memory behind the transposition table, and when what it holds is forgotten."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from othello.engines.master.alignment import aligned_bytes
from othello.engines.master.errors import MasterError

BUCKET_BYTES = 64
GENERATIONS = 1 << 12
_SALT_STEP = 0x9E3779B97F4A7C15  # odd, so no salt comes round again


class SharedTable:
    """A transposition table. Forgetting is free: a new salt changes every key."""

    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        self.buckets = max(1, (megabytes << 20) // BUCKET_BYTES)
        try:
            self._bytes = aligned_bytes(self.buckets * BUCKET_BYTES)
        except (MemoryError, ValueError) as error:
            raise MasterError(f"there is no room for a table of {megabytes} MB") from error
        self.address = self._bytes.ctypes.data
        self.salt = _SALT_STEP
        self.generation = 0
        self._board_size = 0

    def forget(self) -> None:
        """Make the table behave as if it were empty."""
        self.salt = (self.salt + _SALT_STEP) % 2**64

    def begin_search(self, board_size: int) -> None:
        """Mark what is there as old, and so the first to be replaced."""
        if board_size != self._board_size:  # the same discs are another position there
            self._board_size = board_size
            self.forget()
        self.generation += 1
        if self.generation == GENERATIONS:
            self.generation = 1
            self._bytes.fill(0)


_idle: deque[SharedTable] = deque(maxlen=1)


@contextmanager
def borrowed_table(megabytes: int) -> Iterator[SharedTable]:
    """Lend this process's table, which lasts from search to search.

    A search that runs beside another gets a new one, so that neither disturbs the other.
    """
    try:
        table = _idle.pop()
    except IndexError:
        table = None
    if table is None or table.megabytes != megabytes:
        table = SharedTable(megabytes)
    try:
        yield table
    finally:
        _idle.append(table)


def forget_shared() -> None:
    """Empty this process's table, if it has one."""
    for table in list(_idle):
        table.forget()
