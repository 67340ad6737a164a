"""The form in which a search is kept: flat, append-only arrays of nodes and of steps.

Nodes are numbered in the order they were entered, so a node's subtree is a run of numbers. A step
is one event. Both numberings start at 0, and the picture at any step is a lookup in these arrays.
"""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field, fields
from enum import IntEnum
from functools import partial
from typing import Final, NamedTuple

from othello.engines.events import Variation
from othello.engines.score import Kind
from othello.model import Move

NODE_LIMIT: Final = 1_000_000
PLAYOUT_LIMIT: Final = 20_000
NO_NODE: Final = -1
NO_MOVE: Final = -2
NOT_YET: Final = 2**31 - 1  # when a node that is still open was left
KINDS: Final = tuple(Kind)


class StepKind(IntEnum):
    """What a step does. Each comment says what the step's `detail` is."""

    ENTER = 0  # where its window is in `windows`
    LEAF = 1  # 1 for a finished game
    IMPROVE = 2  # where its window is in `windows`
    CUTOFF = 3  # where the skipped moves are in `move_lists`
    LEAVE = 4
    HIT = 5  # the node whose answer is reused
    STORE = 6  # the entry's kind, as an index into KINDS
    MAKE = 7
    UNMAKE = 8
    DIVIDE = 9  # where the moves are in `move_lists`
    COMBINE = 10
    RULE = 11  # where the dropped moves are in `move_lists`; the kept ones follow them
    ITERATION = 12  # its index in `iterations`
    STOP = 13  # the search was cut off, and this one step closes every open node
    SELECT = 14  # where the moves are in `move_lists`
    EXPAND = 15
    SIMULATE = 16  # where the moves are in `move_lists`
    BACK_UP = 17


class Counts(NamedTuple):
    nodes: int = 0
    leaves: int = 0
    cutoffs: int = 0
    hits: int = 0


class Listing(NamedTuple):
    """The source of a function that yielded."""

    file: str
    first_line: int
    lines: tuple[str, ...]


class SourceLine(NamedTuple):
    """A line of an engine's source that yielded."""

    listing: Listing
    line: int


class FinishedDepth(NamedTuple):
    """A finished iteration. `nodes` and `seconds` count from the start of the search."""

    step: int
    depth: int
    lines: tuple[Variation, ...]
    nodes: int
    seconds: float
    hits: int = 0

    @property
    def speed(self) -> int | None:
        """Nodes a second; `None` for so few nodes that the time would only be that of starting."""
        return round(self.nodes / max(self.seconds, 1e-6)) if self.nodes >= 10_000 else None


_ints = partial(array, "i")
_shorts = partial(array, "h")


def _floats() -> array[float]:
    return array("d")


@dataclass(slots=True)
class Columns:
    """A whole search, or the part of it that is new since the last batch."""

    # One item a node.
    parent: array[int] = field(default_factory=_ints)
    entered: array[int] = field(default_factory=_ints)
    left: array[int] = field(default_factory=_ints)
    end: array[int] = field(default_factory=_ints)  # the first node after its subtree
    work: array[int] = field(default_factory=partial(array, "q"))  # only in an excerpt
    # One item a step.
    node: array[int] = field(default_factory=_ints)
    kind: array[int] = field(default_factory=partial(array, "b"))
    move: array[int] = field(default_factory=_shorts)
    value: array[float] = field(default_factory=_floats)
    detail: array[int] = field(default_factory=_ints)
    site: array[int] = field(default_factory=_shorts)
    # What only some steps have.
    windows: array[float] = field(default_factory=_floats)  # alpha, beta, alpha, beta, ...
    move_lists: array[int] = field(default_factory=_shorts)  # a length, then that many moves
    sites: list[SourceLine] = field(default_factory=list)
    iterations: list[FinishedDepth] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)  # a step and the engine's words
    # The steps of one kind, so that counting them or finding the next is a binary search.
    leaves: array[int] = field(default_factory=_ints)
    cutoffs: array[int] = field(default_factory=_ints)
    hits: array[int] = field(default_factory=_ints)
    stores: array[int] = field(default_factory=_ints)
    expansions: array[int] = field(default_factory=_ints)
    playouts: array[int] = field(default_factory=_ints)  # the steps that back up

    def extend(self, more: Columns) -> None:
        for column in fields(self):
            getattr(self, column.name).extend(getattr(more, column.name))


@dataclass(frozen=True, slots=True)
class Batch:
    """What a recorder sends. An array pickles as its bytes, so this crosses processes cheaply."""

    columns: Columns
    closed: list[tuple[int, int, int]]  # nodes of earlier batches, each with `left` and `end`
    totals: Counts  # of the whole search so far, recorded or not
    seconds: float
    truncated: bool
    finished: bool
    share: float = 0.0  # roughly how much of the tree has been searched, from 0 to 1
    move: Move | None = None  # the one chosen, in the last batch
