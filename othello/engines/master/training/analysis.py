"""Searches with weights that are not the shipped ones."""

from collections.abc import Iterable

from othello.engines.events import Iteration
from othello.engines.limits import Limits
from othello.engines.master.crew import Crew
from othello.engines.master.memory import shared_memory
from othello.engines.master.root import Root
from othello.engines.master.schedule import Stage, stages
from othello.engines.master.weights import Tables
from othello.model import Position


def fresh_crew(tables: Tables, size: int) -> Crew:
    """Return one thread with an empty table."""
    memory = shared_memory(Limits().table_mb)
    memory.forget()
    return Crew(size, tables, memory)


def iterations(
    tables: Tables, position: Position, plan: Iterable[Stage], lines: int = 1
) -> list[Iteration]:
    """Search `position` once for each stage."""
    root = Root(fresh_crew(tables, position.size), position, lines, seed=None)
    return [root.search(stage) for stage in plan]


def analyse(tables: Tables, position: Position, depth: int, lines: int = 1) -> Iteration:
    """Search as `master` does at this depth."""
    plan = stages(position.size, position.empties, Limits(depth=depth))
    return iterations(tables, position, plan, lines)[-1]
