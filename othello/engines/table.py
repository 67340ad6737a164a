"""A transposition table of bounded size."""

from collections import OrderedDict

from othello.engines.events import Entry, Line
from othello.engines.score import INFINITY, Kind
from othello.model.state import State

CAPACITY = 200_000  # about 100 MB when full


class Table:
    """Answers to subproblems. A subproblem is a position and the depth still to be searched."""

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._entries: OrderedDict[tuple[State, int], Entry] = OrderedDict()
        self._capacity = capacity
        self._stored = 0

    def __len__(self) -> int:
        return len(self._entries)

    def look_up(
        self, position: State, depth: int, alpha: float = -INFINITY, beta: float = INFINITY
    ) -> Entry | None:
        """The stored answer, if it settles the node: a true value, or a bound past the window."""
        entry = self._entries.get((position, depth))
        if entry is None:
            return None
        if entry.kind is Kind.LOWER and entry.line.value < beta:
            return None
        if entry.kind is Kind.UPPER and entry.line.value > alpha:
            return None
        return entry

    def store(self, position: State, depth: int, line: Line, kind: Kind = Kind.EXACT) -> Entry:
        """Remember an answer, forgetting the oldest if the table is full."""
        entry = self._entries[position, depth] = Entry(line, kind, self._stored)
        self._stored += 1
        if len(self._entries) > self._capacity:
            self._entries.popitem(last=False)
        return entry


def kind_in_window(value: float, alpha: float, beta: float) -> Kind:
    """Alpha-beta finds a true value only inside its window; outside, it stops at a bound."""
    if value <= alpha:
        return Kind.UPPER
    return Kind.LOWER if value >= beta else Kind.EXACT
