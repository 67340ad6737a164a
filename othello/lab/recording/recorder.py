"""Writes down a search as it runs, and sends what is new every few hundredths of a second."""

import math
import struct
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from time import perf_counter
from typing import Any

from othello.engines import Result
from othello.engines.events import (
    BackUp,
    Combine,
    Cutoff,
    Divide,
    Enter,
    Event,
    Expand,
    Hit,
    Improve,
    Iteration,
    Leaf,
    Leave,
    Make,
    Progress,
    Rule,
    Search,
    Select,
    Simulate,
    Store,
    Unmake,
    Visit,
)
from othello.lab.recording.columns import (
    KINDS,
    NO_MOVE,
    NO_NODE,
    NODE_LIMIT,
    NOT_YET,
    PLAYOUT_LIMIT,
    Batch,
    Columns,
    Counts,
    FinishedDepth,
    StepKind,
)
from othello.lab.recording.progress import PLIES, ProgressEstimate
from othello.lab.recording.source_lines import NO_LINE, LineFinder
from othello.model import Move
from othello.model.state import State
from othello.players.player import Player, Turn

BATCH_INTERVAL = 0.03  # seconds
NOTE_LIMIT = 100_000  # an engine with words for every leaf would otherwise outweigh its tree
# Looking up an enum's member costs as much as the rest of a step.
_ENTER, _LEAF, _LEAVE = int(StepKind.ENTER), int(StepKind.LEAF), int(StepKind.LEAVE)
_MAKE, _UNMAKE = int(StepKind.MAKE), int(StepKind.UNMAKE)


class Recorder:
    """A search's events, written down and sent on in batches.

    Pass `tap` to `Player.choose` or `engines.run`, and call `finish` however that ends.

    Past `limit` nodes it only counts, though the nodes then open, and the root's other moves,
    still get their values.
    """

    def __init__(
        self,
        root: State,
        send: Callable[[Batch], object],
        limit: int = NODE_LIMIT,
        *,
        every_depth: bool = True,
    ) -> None:
        """Without `every_depth`, only the last excerpt of `master`'s search is kept."""
        self.root = root
        self._every_depth = every_depth
        self._send = send
        self._limit = limit
        self._sites = LineFinder()
        self._progress = ProgressEstimate(root)
        self._new = Columns()
        # Rows not yet sent, end to end: one list takes a row faster than several arrays do.
        self._new_steps: list[float] = []
        self._new_nodes: list[float] = []
        self._new_windows: list[float] = []
        self._closed: list[tuple[int, int, int]] = []
        self._path = [NO_NODE]
        self._unrecorded = 0  # how many plies below the last recorded node the search is
        self._stored_by: dict[int, int] = {}
        self._site = NO_LINE
        self._nodes = self._steps = self._move_lists = 0
        self._window, self._alpha, self._beta = -2, math.nan, math.nan  # the latest, and its place
        self._iterations = self._notes = self._nodes_sent = 0
        self._visited = self._leaves = self._cutoffs = self._hits = 0
        self._truncated = False
        self._held: tuple[Iteration, FinishedDepth, int] | None = None  # see `_iteration`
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
                    kind = _MAKE if type(event) is Make else _UNMAKE
                    steps += path[-1], kind, event.move, 0, 0, next(sites)
                    self._steps += 1
                else:
                    self._site = next(sites)
                    self._record(event)
                yield event
        finally:
            self._abandon_open_nodes()

    def finish(self, move: Move | None = None) -> None:
        """Send the last batch."""
        self._abandon_open_nodes()
        self._write_depth(whole=True)
        self._flush(finished=True, move=move)

    def _record(self, event: Event) -> None:
        if type(event) is Improve:
            if event.alpha != self._alpha or event.beta != self._beta:
                self._add_window(event)
            self._step(StepKind.IMPROVE, event.value, event.move, self._window)
        elif type(event) is Store:
            self._stored_by[event.entry.serial] = self._path[-1]
            self._new.stores.append(self._steps)
            self._step(StepKind.STORE, event.entry.line.value, detail=KINDS.index(event.entry.kind))
        elif type(event) is Cutoff:
            self._cutoffs += 1
            self._new.cutoffs.append(self._steps)
            self._step(StepKind.CUTOFF, detail=self._moves(event.skipped))
        elif type(event) is Hit:
            self._hits += 1
            self._new.hits.append(self._steps)
            first_visit = self._stored_by.get(event.entry.serial, NO_NODE)
            self._step(StepKind.HIT, event.entry.line.value, detail=first_visit)
        elif type(event) is Divide:
            self._step(StepKind.DIVIDE, detail=self._moves(event.moves))
        elif type(event) is Combine:
            self._step(StepKind.COMBINE, event.value, event.move)
        elif type(event) is Rule:
            self._step(StepKind.RULE, detail=self._moves(event.dropped))
            self._moves(event.kept)
            self._note(event.text)
        elif type(event) is Iteration:
            self._iteration(event)
        elif type(event) is Progress:
            self._visited, self._hits = event.nodes, event.table_hits
            self._flush_if_due()
        elif isinstance(event, Select | Expand | Simulate | BackUp):
            self._playout(event)

    def _playout(self, event: Select | Expand | Simulate | BackUp) -> None:
        self._visited = max(1, self._visited) + (type(event) is Expand)
        if self._leaves >= min(self._limit, PLAYOUT_LIMIT):
            self._truncated = True
        elif type(event) is Select:
            self._step(StepKind.SELECT, detail=self._moves(event.moves))
        elif type(event) is Expand:
            self._new.expansions.append(self._steps)
            self._step(StepKind.EXPAND, move=event.move)
        elif type(event) is Simulate:
            self._step(StepKind.SIMULATE, event.margin, detail=self._moves(event.moves))
        else:
            self._new.playouts.append(self._steps)
            self._step(StepKind.BACK_UP)
        if type(event) is BackUp:
            self._leaves += 1
            self._flush_if_due()

    def _enter(self, event: Enter, site: int) -> None:
        if perf_counter() >= self._due:
            self._flush()
        self._visited += 1
        if (ply := len(self._path) - 1) <= PLIES:
            self._progress.enter(ply, event.move)
        if (node := self._nodes) >= self._limit and ply > 1:
            self._unrecorded, self._truncated = 1, True
            return
        self._new_nodes += self._path[-1], self._steps, NOT_YET, NOT_YET
        if event.alpha != self._alpha or event.beta != self._beta:
            self._add_window(event)
        move = NO_MOVE if event.move is None else event.move
        self._new_steps += node, _ENTER, move, 0, self._window, site
        self._path.append(node)
        self._nodes += 1
        self._steps += 1

    def _add_window(self, event: Enter | Improve) -> None:
        """Most steps have the window of the step before, and share its place."""
        self._alpha, self._beta = event.alpha, event.beta
        self._new_windows += event.alpha, event.beta
        self._window += 2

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
            site = self._new_steps[-1] if self._new_steps else NO_LINE
            self._new_steps += self._path[1], StepKind.STOP, NO_MOVE, 0, 0, site
            while len(self._path) > 1:
                self._close(self._steps)
                self._path.pop()
            self._steps += 1

    def _only_count(self, event: Event) -> None:
        if type(event) is Enter:
            self._visited += 1
            if (ply := len(self._path) - 1 + self._unrecorded) <= PLIES:
                self._progress.enter(ply, event.move)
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
        """An excerpt is written whole only if it proves to be the last, when no clock is running.

        Otherwise the time that writing takes could change the depth that the search reaches.
        """
        site = self._site
        self._write_depth(whole=False)
        seconds = perf_counter() - self._started
        depth = FinishedDepth(0, event.depth, event.lines, self._visited, seconds, self._hits)
        self._held = event, depth, site
        if event.top is None:
            self._write_depth(whole=False)

    def _write_depth(self, *, whole: bool) -> None:
        if self._held is None:
            return
        (event, depth, self._site), self._held = self._held, None
        if event.top and (whole or self._every_depth):
            self._excerpt(event.top, self.root, whole=whole, is_open=True)
        self._new.iterations.append(depth._replace(step=self._steps))
        self._step(StepKind.ITERATION, detail=self._iterations)
        self._iterations += 1
        self._flush()

    def _excerpt(self, visit: Visit, parent: State, *, whole: bool, is_open: bool) -> None:
        """Write down a node that was searched earlier: `whole`, or along its best line."""
        self._new_nodes += self._path[-1], self._steps, NOT_YET, NOT_YET
        self._new.work.append(visit.nodes)
        self._path.append(self._nodes)
        self._nodes += 1
        self._add_window(Enter(visit.move, visit.alpha, visit.beta))
        self._step(StepKind.ENTER, 0, NO_MOVE if visit.move is None else visit.move, self._window)
        if visit.is_leaf:
            self._step(StepKind.LEAF, visit.value)
        elif visit.is_hit:
            self._new.hits.append(self._steps)
            self._step(StepKind.HIT, visit.value, detail=NO_NODE)
        if children := visit.children() if is_open else ():
            state = parent if visit.move is None else parent.play(visit.move)
            self._excerpt_children(visit, children, state, whole=whole)
        elif visit.reply is not None:
            self._step(StepKind.IMPROVE, visit.value, visit.reply, self._window)
        self._close(self._steps)
        self._step(StepKind.LEAVE, visit.value)
        self._path.pop()

    def _excerpt_children(
        self, visit: Visit, children: Sequence[Visit], state: State, *, whole: bool
    ) -> None:
        is_max, alpha, beta = state.turn is self.root.turn, visit.alpha, visit.beta
        better, best = partial(max if is_max else min, key=attrgetter("value")), None
        leader = better(children)
        for child in children:
            self._excerpt(child, state, whole=whole, is_open=whole or child is leader)
            if child.move is not None and (best := better(best or child, child)) is child:
                value = child.value
                alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
                self._add_window(Improve(child.move, value, alpha, beta))
                self._step(StepKind.IMPROVE, value, child.move, self._window)
        tried = {child.move for child in children}
        if alpha >= beta and (skipped := [m for m in state.legal_moves() if m not in tried]):
            self._new.cutoffs.append(self._steps)
            self._step(StepKind.CUTOFF, detail=self._moves(skipped))

    def _step(self, kind: int, value: float = 0, move: Move = NO_MOVE, detail: int = 0) -> None:
        self._new_steps += self._path[-1], kind, move, value, detail, self._site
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

    def _flush(self, *, finished: bool = False, move: Move | None = None) -> None:
        new = self._new
        _unzip(self._new_steps, new.node, new.kind, new.move, new.value, new.detail, new.site)
        _unzip(self._new_nodes, new.parent, new.entered, new.left, new.end)
        _unzip(self._new_windows, new.windows)
        new.sites, self._sites.found = self._sites.found, []
        totals = Counts(self._visited, self._leaves, self._cutoffs, self._hits)
        seconds = perf_counter() - self._started
        share = 1.0 if finished else self._progress.share
        batch = Batch(new, self._closed, totals, seconds, self._truncated, finished, share, move)
        self._new, self._closed, self._nodes_sent = Columns(), [], self._nodes
        self._send(batch)
        self._due = perf_counter() + BATCH_INTERVAL


def record(
    player: Player,
    turn: Turn,
    send: Callable[[Batch], object],
    cancelled: Callable[[], bool] | None = None,
    limit: int = NODE_LIMIT,
) -> Result:
    """Have `player` choose a move, and send its search in batches, however that ends."""
    recorder, result = Recorder(turn.position, send, limit, every_depth=False), None
    try:
        result = player.choose(turn, cancelled=cancelled, tap=recorder.tap)
        return result
    finally:
        recorder.finish(result.move if result else None)


def _unzip(rows: list[float], *columns: "array[Any]") -> None:
    """Empty `rows` into `columns`: the first item to the first, and so on round."""
    for index, column in enumerate(columns):
        items = rows[index :: len(columns)]
        column.frombytes(struct.pack(f"{len(items)}{column.typecode}", *items))
    rows.clear()
