"""The top of the tree: gives the best few moves their values, at one depth after another."""

import math
import random
from dataclasses import dataclass, replace

from othello.engines.events import Iteration, Variation, Visit
from othello.engines.master.book import with_proofs
from othello.engines.master.excerpt import Row, visit_of
from othello.engines.master.geometry import NO_MOVE, from_grid, to_grid
from othello.engines.master.patterns import DISC, INFINITY
from othello.engines.master.probcut import CERTAIN
from othello.engines.master.schedule import PlannedSearch
from othello.engines.master.threads import SearchThreads
from othello.engines.score import Kind, Score, Unit
from othello.model import PASS, Move, Position

# A value seldom moves further than this from one depth to the next. A narrower window
# prunes more, but a value outside it has to be searched again.
_WINDOW = 3 * DISC // 2
_OPEN_WINDOW_DEPTH = 3  # so shallow that a second search would cost more than a wide window


@dataclass(slots=True)
class _Candidate:
    """A move, the position after it, and what the last search said of it."""

    move: Move
    replier: int
    mover: int
    value: int = 0  # for all but the best few, only an upper bound
    line: tuple[Move, ...] = ()


class RootSearch:
    """The moves of a position that is not over, kept best first."""

    def __init__(
        self,
        threads: SearchThreads,
        position: Position,
        lines: int,
        seed: int | None,
        proved: Iteration | None = None,
        watched: bool = False,
    ) -> None:
        """`proved` is what the book knows of some of the moves."""
        self._threads, self._proved = threads, proved
        self._position, self._watched = position, watched
        self._visits: dict[Move, Visit] = {}  # in this stage, if it is watched
        if watched:
            threads.keep_log()
        self._size, self._empties = position.size, position.empties
        self._candidates = [self._candidate(position, move) for move in position.legal_moves()]
        self._lines = max(1, min(lines, len(self._candidates)))
        if seed is not None:
            random.Random(seed).shuffle(self._candidates)
        self.unfinished: Iteration | None = None
        """The answer of a stage that was stopped, if it got far enough to have one."""

    def search(self, stage: PlannedSearch) -> Iteration:
        """Search every move. Raises `StoppedError` if the threads are stopped."""
        best: list[_Candidate] = []
        self.unfinished, self._visits = None, {}
        for candidate in self._candidates:
            floor = best[-1].value if len(best) == self._lines else -INFINITY
            if floor > -INFINITY:
                candidate.value = self._value(candidate, stage, floor, floor + 1)
                if candidate.value <= floor:
                    continue
            self._find_value(candidate, stage, floor)
            if candidate.value > floor:
                candidate.line = self._read_line(candidate, stage.depth)
                best = sorted([*best, candidate], key=lambda other: -other.value)[: self._lines]
                if len(best) == self._lines:
                    self.unfinished = self._report(best, stage, is_whole=False)
        others = [other for other in self._candidates if not any(other is one for one in best)]
        self._candidates = best + sorted(others, key=lambda other: -other.value)
        return self._report(best, stage, is_whole=True)

    def _find_value(self, candidate: _Candidate, stage: PlannedSearch, floor: int) -> None:
        """Search in a narrow window round the last value, and move it until the value is in."""
        is_solve = stage.depth >= self._empties
        if is_solve:
            guess, reach = 2 * DISC * round(candidate.value / (2 * DISC)), DISC
        else:
            guess = candidate.value
            reach = _WINDOW if stage.depth > _OPEN_WINDOW_DEPTH else 2 * INFINITY
        lower, upper = floor, INFINITY  # the value lies strictly between these
        while True:
            alpha, beta = max(guess - reach, lower), min(guess + reach, upper)
            guess = candidate.value = self._value(candidate, stage, alpha, beta)
            if guess <= alpha and alpha > lower:
                upper = guess + 1
            elif guess >= beta and beta < upper:
                lower = guess - 1
            else:
                return  # inside the window, or ProbCut has contradicted itself
            if guess <= floor:
                return
            lower, upper = min(lower, guess - 1), max(upper, guess + 1)
            reach += 2 * DISC if is_solve else reach

    def _value(self, candidate: _Candidate, stage: PlannedSearch, alpha: int, beta: int) -> int:
        depth = stage.depth - (candidate.move != PASS)
        replier, mover = candidate.replier, candidate.mover
        before = self._threads.progress if self._watched else None
        value = -self._threads.value(replier, mover, depth, -beta, -alpha, stage.confidence)
        if before:
            now = self._threads.progress
            work = now.nodes - before.nodes, now.table_hits - before.table_hits
            self._note(candidate, Row(stage.depth, NO_MOVE, alpha, beta, value, *work))
        return value

    def _note(self, candidate: _Candidate, row: Row) -> None:
        """A move's last search gives its value and its tree, and all of them its work."""
        move, log = candidate.move, self._threads.take_log()
        if move in self._visits:
            row = row._replace(nodes=row.nodes + self._visits[move].nodes)
        line = self._read_line(candidate, min(row.depth, 2))
        self._visits[move] = visit_of(self._position, move, row, log, next(iter(line[1:]), None))

    def _read_line(self, candidate: _Candidate, depth: int) -> tuple[Move, ...]:
        depth -= candidate.move != PASS
        squares = self._threads.line(candidate.replier, candidate.mover, depth)
        replies = (PASS if one == NO_MOVE else from_grid(one, self._size) for one in squares)
        return (candidate.move, *replies)

    def _report(self, best: list[_Candidate], stage: PlannedSearch, *, is_whole: bool) -> Iteration:
        is_proof = stage.depth >= self._empties and stage.confidence == CERTAIN
        if is_proof and (is_whole or len(best) == len(self._candidates)):
            scores = [Score(one.value // DISC, Unit.DISCS, Kind.EXACT) for one in best]
        else:
            scores = [Score(round(one.value / DISC, 2), Unit.DISCS, Kind.ESTIMATE) for one in best]
        found = Iteration(stage.depth, tuple(map(Variation, (one.line for one in best), scores)))
        found = with_proofs(found, self._proved) if self._proved else found
        if visits := list(self._visits.values()):
            value, nodes = max(one.value for one in visits), sum(one.nodes for one in visits)
            return replace(
                found, top=Visit(None, -math.inf, math.inf, value, nodes, lambda: visits)
            )
        return found

    def _candidate(self, position: Position, move: Move) -> _Candidate:
        after = position.play(move)
        return _Candidate(move, to_grid(after.own, self._size), to_grid(after.opponent, self._size))
