"""Writes down a search as it runs, and sends what is new every few hundredths of a second."""

from collections.abc import Callable, Sequence
from time import perf_counter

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


class Recorder:
    """Pass `tap` to `Player.choose` or `engines.run`, and call `finish` however that ends.

    Past `limit` nodes it only counts, though the nodes then open still get their values.
    """

    def __init__(
        self, root: Position, send: Callable[[Batch], None], limit: int = NODE_LIMIT
    ) -> None:
        self.root = root
        self._send = send
        self._limit = limit
        self._sites = SiteFinder()
        self._new = Columns()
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
        locate = self._sites.locate
        try:
            while True:
                try:
                    event = next(search)
                except StopIteration as end:
                    self._note(end.value.reason)
                    return end.value  # type: ignore[no-any-return]
                if self._unrecorded:
                    self._only_count(event)
                else:
                    self._site = locate(search)
                    self._record(event)
                yield event
        finally:
            self._abandon_open_nodes()

    def finish(self) -> None:
        """Send the last batch."""
        self._abandon_open_nodes()
        self._flush(finished=True)

    def _record(self, event: Event) -> None:
        if type(event) is Enter:
            self._enter(event)
        elif type(event) is Leave:
            if len(self._path) > 1:
                self._step(_LEAVE, event.value)
                self._close()
        elif type(event) is Leaf:
            self._leaves += 1
            self._new.leaves.append(self._steps)
            self._step(_LEAF, event.value, NO_MOVE, event.final)
            if event.note:
                self._note(event.note)
        else:
            self._record_rarer(event)

    def _record_rarer(self, event: Event) -> None:
        match event:
            case Improve():
                self._step(Act.IMPROVE, event.value, event.move, self._window(event))
            case Store():
                self._stored_by[event.entry.serial] = self._path[-1]
                kind = KINDS.index(event.entry.kind)
                self._step(Act.STORE, event.entry.line.value, detail=kind)
            case Make():
                self._step(Act.MAKE, move=event.move)
            case Unmake():
                self._step(Act.UNMAKE, move=event.move)
            case Cutoff():
                self._cutoffs += 1
                self._new.cutoffs.append(self._steps)
                self._step(Act.CUTOFF, detail=self._moves(event.skipped))
            case Hit():
                self._hits += 1
                self._new.hits.append(self._steps)
                first_visit = self._stored_by.get(event.entry.serial, NO_NODE)
                self._step(Act.HIT, event.entry.line.value, detail=first_visit)
            case Divide():
                self._step(Act.DIVIDE, detail=self._moves(event.moves))
            case Combine():
                self._step(Act.COMBINE, event.value, event.move)
            case Rule():
                self._step(Act.RULE, detail=self._moves(event.dropped))
                self._moves(event.kept)
                self._note(event.text)
            case Progress():
                self._visited = event.nodes
                self._flush_if_due()
            case Iteration():
                self._iteration(event)

    def _enter(self, event: Enter) -> None:
        self._flush_if_due()
        self._visited += 1
        if self._nodes >= self._limit:
            self._unrecorded, self._truncated = 1, True
            return
        new = self._new
        new.parent.append(self._path[-1])
        new.entered.append(self._steps)
        new.left.append(NOT_YET)
        new.end.append(NOT_YET)
        self._path.append(self._nodes)
        self._nodes += 1
        self._step(_ENTER, 0, NO_MOVE if event.move is None else event.move, self._window(event))

    def _close(self) -> None:
        node = self._path.pop()
        if (index := node - self._nodes_sent) < 0:
            self._closed.append((node, self._steps - 1, self._nodes))
        else:
            self._new.left[index] = self._steps - 1
            self._new.end[index] = self._nodes

    def _abandon_open_nodes(self) -> None:
        self._unrecorded = 0
        self._stored_by.clear()
        if len(self._path) > 1:
            self._step(Act.STOP)
            self._new.node[-1] = self._path[1]
            while len(self._path) > 1:
                self._close()

    def _only_count(self, event: Event) -> None:
        if type(event) is Enter:
            self._visited += 1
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
        new = self._new
        new.value.append(value)
        new.move.append(move)
        new.node.append(self._path[-1])
        new.act.append(act)
        new.detail.append(detail)
        new.site.append(self._site)
        self._steps += 1

    def _window(self, event: Enter | Improve) -> int:
        windows = self._new.windows
        windows.append(event.alpha)
        windows.append(event.beta)
        self._windows += 2
        return self._windows - 2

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
        self._new.sites, self._sites.found = self._sites.found, []
        totals = Counts(self._visited, self._leaves, self._cutoffs, self._hits)
        seconds = perf_counter() - self._started
        batch = Batch(self._new, self._closed, totals, seconds, self._truncated, finished)
        self._new, self._closed, self._nodes_sent = Columns(), [], self._nodes
        self._send(batch)
        self._due = perf_counter() + BATCH_INTERVAL
