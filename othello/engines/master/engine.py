"""`master` as an engine: runs the deepening in a thread, and keeps it to time."""

import math
import queue
import threading
from collections.abc import Generator, Iterator
from time import perf_counter

from othello.engines.events import Event, Iteration, Line, Search, Variation
from othello.engines.limits import Limits
from othello.engines.master import book
from othello.engines.master.root import RootSearch
from othello.engines.master.schedule import PlannedSearch, stages
from othello.engines.master.shared_table import SharedTable, borrowed_table
from othello.engines.master.threads import SearchThreads, StoppedError
from othello.engines.master.weights import shipped
from othello.engines.score import Kind, Score, Unit
from othello.model import Position

_REPORT_SECONDS = 0.01
# Stages up to these sizes take about a millisecond at most, less than handing them to a thread.
_QUICK_DEPTH, _QUICK_EMPTIES = 4, 10
# Each stage takes about as long as all before it, so a later start would be wasted.
_LAST_START = 0.55
_FORCED_MOVE_SHARE = 0.1  # with one move to choose from, only its value is of interest
_STOPPING_SECONDS, _STOPPING_SHARE = 0.004, 0.1  # held back for unwinding: the less of the two


def search(position: Position, limits: Limits) -> Search:
    """Yield an `Iteration` for each depth and `Progress` between, and return the best line."""
    started = perf_counter()
    if answer := _without_search(position, limits):
        yield answer
        return _as_line(answer, "" if position.is_over else book.FROM_BOOK)
    with borrowed_table(limits.table_mb) as table:
        return (yield from _search(position, limits, table, started))


def _search(position: Position, limits: Limits, table: SharedTable, started: float) -> Search:
    answer = None
    if limits.depth is not None:  # then the answer must not depend on earlier searches
        table.forget()
    threads = SearchThreads(position.size, shipped(position.size), table, max(1, limits.threads))
    proved = book.book_values(position) if limits.book else None  # too few lines to answer with
    root = RootSearch(threads, position, limits.lines, limits.seed, proved, limits.watched)
    last_start, deadline = (started + seconds for seconds in _allowance(position, limits))
    pending = stages(position.size, position.empties, limits)

    while pending and (answer is None or _is_quick(pending[0], position.empties)):
        answer = root.search(pending.pop(0))
        yield threads.progress
        yield answer
        if perf_counter() > last_start:
            pending.clear()
    if pending:
        deeper = yield from _in_background(_deepen(root, pending, last_start), threads, deadline)
        answer = deeper or answer
    assert answer is not None
    return _as_line(answer)


def _without_search(position: Position, limits: Limits) -> Iteration | None:
    if position.is_over:
        return Iteration(0, (Variation((), Score(position.margin, Unit.DISCS, Kind.EXACT)),))
    return book.choose(position, limits.lines, limits.seed) if limits.book else None


def _as_line(answer: Iteration, reason: str = "") -> Line:
    return Line(answer.lines[0].score.value, answer.lines[0].moves, reason)


def _allowance(position: Position, limits: Limits) -> tuple[float, float]:
    """Return the seconds after which no stage starts, and those after which all stops."""
    if limits.seconds is None:
        return math.inf, math.inf
    seconds = limits.seconds - min(_STOPPING_SECONDS, _STOPPING_SHARE * limits.seconds)
    is_forced = len(position.legal_moves()) == 1 and limits.lines == 1 and limits.depth is None
    return seconds * (_FORCED_MOVE_SHARE if is_forced else _LAST_START), seconds


def _is_quick(stage: PlannedSearch, empties: int) -> bool:
    return stage.depth <= _QUICK_DEPTH or empties <= _QUICK_EMPTIES


def _deepen(
    root: RootSearch, pending: list[PlannedSearch], last_start: float
) -> Iterator[Iteration]:
    try:
        for stage in pending:
            yield root.search(stage)
            if perf_counter() > last_start:
                return
    except StoppedError:
        if root.unfinished:
            yield root.unfinished


def _in_background(
    iterations: Iterator[Iteration], threads: SearchThreads, deadline: float
) -> Generator[Event, None, Iteration | None]:
    """Pass on what another thread finds, and return the last of it. Closing this stops it."""
    news: queue.SimpleQueue[Iteration | Exception | None] = queue.SimpleQueue()

    def work() -> None:
        try:
            for iteration in iterations:
                news.put(iteration)
            news.put(None)
        except Exception as error:
            news.put(error)
        finally:
            threads.close()

    thread = threading.Thread(target=work, name="master", daemon=True)
    latest = None
    try:
        thread.start()
        while True:
            left = deadline - perf_counter()
            if left <= 0:
                threads.stop()
            try:
                item = news.get(timeout=left if 0 < left < _REPORT_SECONDS else _REPORT_SECONDS)
            except queue.Empty:
                yield threads.progress
                continue
            yield threads.progress
            if item is None:
                return latest
            if isinstance(item, Exception):
                raise item
            yield (latest := item)
    finally:
        threads.stop()
        if thread.is_alive():
            thread.join()
