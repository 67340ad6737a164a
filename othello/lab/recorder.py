"""Writes down a search as it runs, and sends what is new every few hundredths of a second."""

import struct
from array import array
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

from othello.engines.events import (
    Combine,
    Cutoff,
    Divide,
    Enter,
    Event,
    Hit,
    Improve,
    Iteration,
    Leaf,
    Leave,
    Make,
    Progress,
    Rule,
    Search,
    Store,
    Unmake,
)
from othello.lab.gauge import PLIES, Gauge
from othello.lab.record import (
    KINDS,
    NO_MOVE,
    NO_NODE,
    NODE_LIMIT,
    NOT_YET,
    Act,
    Batch,
    Columns,
    Counts,
    Depth,
)
from othello.lab.sites import NO_SITE, SiteFinder
from othello.model import Move, Position

BATCH_INTERVAL = 0.03  # seconds
NOTE_LIMIT = 100_000  # an engine with words for every leaf would otherwise outweigh its tree
# Looking up an enum's member costs as much as the rest of a step.
_ENTER, _LEAF, _LEAVE = int(Act.ENTER), int(Act.LEAF), int(Act.LEAVE)
_MAKE, _UNMAKE = int(Act.MAKE), int(Act.UNMAKE)


class Recorder:
    """Pass `tap` to `Player.choose` or `engines.run`, and call `finish` however that ends.

    Past `limit` nodes it only counts, though the nodes then open still get their values.
    """

    def __init__(
        self, root: Position, send: Callable[[Batch], object], limit: int = NODE_LIMIT
    ) -> None:
        self.root = root
        self._send = send
        self._limit = limit
        self._sites = SiteFinder()
        self._gauge = Gauge(root)
        self._new = Columns()
        # Rows not yet sent, end to end: one list takes a row faster than several arrays do.
        self._new_steps: list[float] = []
        self._new_nodes: list[float] = []
        self._new_windows: list[float] = []
        self._closed: list[tuple[int, int, int]] = []
        self._path = [NO_NODE]
        self._unrecorded = 0  # how many plies below the last recorded node the search is
        self._stored_by: dict[int, int] = {}
        self._site = NO_SITE
        self._nodes = self._steps = self._windows = self._move_lists = 0
        self._iterations = self._notes = self._nodes_sent = 0
        self._visited = self._leaves = self._cutoffs = self._hits = 0
        self._truncated = False
        self._started = perf_counter()
        self._due = 0.0

    def tap(self, search: Search) -> Search:
        """`search` with the same events and the same answer, written down on the way."""
        if not self._steps:
            self._started = perf_counter()
        sites, path, steps = self._sites.follow(search), self._path, self._new_steps
        try:
            while True:
                try:
                    event = next(search)
                except StopIteration as end:
                    self._note(end.value.reason)
                    return end.value  # type: ignore[no-any-return]
                # The commonest events come first and take the shortest way.
                if self._unrecorded:
                    self._only_count(event)
                elif type(event) is Enter:
                    self._enter(event, next(sites))
                elif type(event) is Leave and len(path) > 1:
                    self._close(self._steps)
                    steps += path.pop(), _LEAVE, NO_MOVE, event.value, 0, next(sites)
                    self._steps += 1
                elif type(event) is Leaf:
                    self._new.leaves.append(self._steps)
                    steps += path[-1], _LEAF, NO_MOVE, event.value, event.final, next(sites)
                    self._steps += 1
                    self._leaves += 1
                    if event.note:
                        self._note(event.note)
                elif type(event) is Make or type(event) is Unmake:
                    act = _MAKE if type(event) is Make else _UNMAKE
                    steps += path[-1], act, event.move, 0, 0, next(sites)
                    self._steps += 1
                else:
                    self._site = next(sites)
                    self._record(event)
                yield event
        finally:
            self._abandon_open_nodes()

    def finish(self) -> None:
        """Send the last batch."""
        self._abandon_open_nodes()
        self._flush(finished=True)

    def _record(self, event: Event) -> None:
        if type(event) is Improve:
            self._new_windows += event.alpha, event.beta
            self._step(Act.IMPROVE, event.value, event.move, self._windows)
            self._windows += 2
        elif type(event) is Store:
            self._stored_by[event.entry.serial] = self._path[-1]
            self._step(Act.STORE, event.entry.line.value, detail=KINDS.index(event.entry.kind))
        elif type(event) is Cutoff:
            self._cutoffs += 1
            self._new.cutoffs.append(self._steps)
            self._step(Act.CUTOFF, detail=self._moves(event.skipped))
        elif type(event) is Hit:
            self._hits += 1
            self._new.hits.append(self._steps)
            first_visit = self._stored_by.get(event.entry.serial, NO_NODE)
            self._step(Act.HIT, event.entry.line.value, detail=first_visit)
        elif type(event) is Divide:
            self._step(Act.DIVIDE, detail=self._moves(event.moves))
        elif type(event) is Combine:
            self._step(Act.COMBINE, event.value, event.move)
        elif type(event) is Rule:
            self._step(Act.RULE, detail=self._moves(event.dropped))
            self._moves(event.kept)
            self._note(event.text)
        elif type(event) is Iteration:
            self._iteration(event)
        elif type(event) is Progress:
            self._visited = event.nodes
            self._flush_if_due()

    def _enter(self, event: Enter, site: int) -> None:
        if perf_counter() >= self._due:
            self._flush()
        self._visited += 1
        if (ply := len(self._path) - 1) <= PLIES:
            self._gauge.enter(ply, event.move)
        if (node := self._nodes) >= self._limit:
            self._unrecorded, self._truncated = 1, True
            return
        self._new_nodes += self._path[-1], self._steps, NOT_YET, NOT_YET
        self._new_windows += event.alpha, event.beta
        move = NO_MOVE if event.move is None else event.move
        self._new_steps += node, _ENTER, move, 0, self._windows, site
        self._path.append(node)
        self._nodes += 1
        self._steps += 1
        self._windows += 2

    def _close(self, step: int) -> None:
        """Fill in `left` and `end` for the node at the end of the path."""
        node = self._path[-1]
        if (at := 4 * (node - self._nodes_sent)) < 0:
            self._closed.append((node, step, self._nodes))
        else:
            self._new_nodes[at + 2], self._new_nodes[at + 3] = step, self._nodes

    def _abandon_open_nodes(self) -> None:
        self._unrecorded = 0
        self._stored_by.clear()
        if len(self._path) > 1:
            site = self._new_steps[-1] if self._new_steps else NO_SITE
            self._new_steps += self._path[1], Act.STOP, NO_MOVE, 0, 0, site
            while len(self._path) > 1:
                self._close(self._steps)
                self._path.pop()
            self._steps += 1

    def _only_count(self, event: Event) -> None:
        if type(event) is Enter:
            self._visited += 1
            if (ply := len(self._path) - 1 + self._unrecorded) <= PLIES:
                self._gauge.enter(ply, event.move)
            self._unrecorded += 1
            self._flush_if_due()
        elif type(event) is Leave:
            self._unrecorded -= 1
        elif type(event) is Leaf:
            self._leaves += 1
        elif type(event) is Cutoff:
            self._cutoffs += 1
        elif type(event) is Hit:
            self._hits += 1

    def _iteration(self, event: Iteration) -> None:
        seconds = perf_counter() - self._started
        depth = Depth(self._steps, event.depth, event.lines, self._visited, seconds)
        self._new.iterations.append(depth)
        self._step(Act.ITERATION, detail=self._iterations)
        self._iterations += 1
        self._flush()

    def _step(self, act: int, value: float = 0, move: Move = NO_MOVE, detail: int = 0) -> None:
        self._new_steps += self._path[-1], act, move, value, detail, self._site
        self._steps += 1

    def _moves(self, moves: Sequence[Move]) -> int:
        start = self._move_lists
        self._new.move_lists.extend((len(moves), *moves))
        self._move_lists += len(moves) + 1
        return start

    def _note(self, text: str) -> None:
        if text and self._steps and self._notes < NOTE_LIMIT:
            self._new.notes.append((self._steps - 1, text))
            self._notes += 1

    def _flush_if_due(self) -> None:
        if perf_counter() >= self._due:
            self._flush()

    def _flush(self, *, finished: bool = False) -> None:
        new = self._new
        _deal(self._new_steps, new.node, new.act, new.move, new.value, new.detail, new.site)
        _deal(self._new_nodes, new.parent, new.entered, new.left, new.end)
        _deal(self._new_windows, new.windows)
        new.sites, self._sites.found = self._sites.found, []
        totals = Counts(self._visited, self._leaves, self._cutoffs, self._hits)
        seconds = perf_counter() - self._started
        share = 1.0 if finished else self._gauge.share
        batch = Batch(new, self._closed, totals, seconds, self._truncated, finished, share)
        self._new, self._closed, self._nodes_sent = Columns(), [], self._nodes
        self._send(batch)
        self._due = perf_counter() + BATCH_INTERVAL


def _deal(rows: list[float], *columns: "array[Any]") -> None:
    """Empty `rows` into `columns`, as cards are dealt."""
    for index, column in enumerate(columns):
        items = rows[index :: len(columns)]
        column.frombytes(struct.pack(f"{len(items)}{column.typecode}", *items))
    rows.clear()
