"""The compiled engine: a network over patterns, trained by self-play, and an exact solver.

Importing this needs neither Numba nor NumPy. The first search, or `prepare`, loads them
and the compiled code. `docs/master.md` is the guide to the files.
"""

import sys
from collections.abc import Callable

from othello.engines.events import Search
from othello.engines.heuristics import Share
from othello.engines.limits import Limits
from othello.engines.master import compiler
from othello.engines.master.book import FROM_BOOK as FROM_BOOK
from othello.engines.master.book import balanced_openings as balanced_openings
from othello.engines.master.book import book_values as book_values
from othello.engines.master.compiler import is_compiled as is_compiled
from othello.engines.master.compiler import unavailable_reason as unavailable_reason
from othello.engines.master.errors import MasterError as MasterError
from othello.engines.master.shipped import weights_checksum as weights_checksum
from othello.engines.master.shipped import weights_file as weights_file
from othello.model import Color, Position


def prepare(size: int = 8, progress: Callable[[float], None] | None = None) -> None:
    """Compile or load the kernels for a board and check its weights, so that no search has to.

    While compiling goes on, `progress` is told now and then what share of it is done.
    """
    compiler.load(size, progress)
    from othello.engines.master import engine, weights

    del engine  # imported only so that the first search need not
    weights.shipped(size)


def search(position: Position, limits: Limits) -> Search:
    """Search within the limits. Closing the generator cancels the search."""
    prepare(position.size)
    from othello.engines.master import engine

    return (yield from engine.search(position, limits))


def shares(position: Position, side: Color) -> list[Share]:
    """Return what the network makes of each part of a board. They add up to its value."""
    prepare(position.size)
    from othello.engines.master import attribution

    return attribution.shares(position, side)


def clear_table() -> None:
    """Forget what earlier searches found. It takes no time."""
    if shared_table := sys.modules.get(f"{__name__}.shared_table"):
        shared_table.forget_shared()
