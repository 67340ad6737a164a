"""Searches with weights that are not the shipped ones."""

from collections.abc import Iterable
from functools import cache

from othello.engines.events import Iteration
from othello.engines.limits import Limits
from othello.engines.master.root import RootSearch
from othello.engines.master.schedule import PlannedSearch, stages
from othello.engines.master.shared_table import SharedTable
from othello.engines.master.threads import SearchThreads
from othello.engines.master.weights import LoadedWeights
from othello.model import Position


@cache
def _table() -> SharedTable:
    return SharedTable(Limits().table_mb)


def fresh_thread(weights: LoadedWeights, size: int) -> SearchThreads:
    """Return one thread with an empty table."""
    table = _table()
    table.forget()
    return SearchThreads(size, weights, table)


def iterations(
    weights: LoadedWeights, position: Position, plan: Iterable[PlannedSearch], lines: int = 1
) -> list[Iteration]:
    """Search `position` once for each stage."""
    root = RootSearch(fresh_thread(weights, position.size), position, lines, seed=None)
    return [root.search(stage) for stage in plan]


def analyse(weights: LoadedWeights, position: Position, depth: int, lines: int = 1) -> Iteration:
    """Search as `master` does at this depth."""
    plan = stages(position.size, position.empties, Limits(depth=depth))
    return iterations(weights, position, plan, lines)[-1]
