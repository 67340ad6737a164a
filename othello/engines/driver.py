"""Runs an engine. Counting, timing and cancelling live here, so the algorithms need not know."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum
from time import perf_counter
from typing import Any, TypeAlias, TypedDict, Unpack

from othello.engines.events import (
    BackUp,
    BareMove,
    Cutoff,
    Enter,
    Expand,
    Hit,
    Iteration,
    Leaf,
    Leave,
    Line,
    Progress,
    Search,
    Select,
    Simulate,
    Variation,
)
from othello.engines.heuristics import TRUE_VALUE
from othello.engines.limits import Limits, Order
from othello.engines.problem import Problem
from othello.engines.score import INFINITY, UNKNOWN, Kind, Score, Unit
from othello.engines.space import Space
from othello.model import Move, OthelloError, TreePosition
from othello.model.state import State

CHECK_INTERVAL = 0.005  # seconds between checks of the cancel flag
# The next depth costs several times the last, so past this share of the time it would not finish.
LAST_START = 0.45
SELF_TIMED_GRACE = 0.02  # seconds, for an engine that stops itself to report what it has

Tap: TypeAlias = Callable[[Search], Search]  # passes a search's events on, and may record them


class Style(Enum):
    """The kind of search that an engine makes, which decides how the driver keeps it to time."""

    SCAN = "scan"  # evaluates the root's moves and looks no deeper
    FIXED_DEPTH = "fixed depth"
    DEEPENING = "deepening"
    SELF_TIMED = "self-timed"  # deepens, and manages `Limits.seconds` by itself
    SAMPLING = "sampling"  # has an answer after every playout, and is stopped between two


@dataclass(frozen=True, slots=True)
class Engine:
    """An algorithm with its name. `seconds` applies when the limits would never stop it."""

    name: str
    title: str
    search: Callable[[Any, Limits], Search]  # takes a `Position`, or any `State`
    style: Style = Style.FIXED_DEPTH
    summary: str = ""
    seconds: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """What a search found and what it cost. `lines` are best first."""

    lines: tuple[Variation, ...]
    depth: int = 0
    nodes: int = 0
    leaves: int = 0
    cutoffs: int = 0
    table_hits: int = 0
    seconds: float = 0.0
    reason: str = ""
    has_score: bool = True  # False where the player named a move, and the score is a placeholder
    space: Space | None = None  # if it was asked for, of a classic search of a board

    @property
    def pv(self) -> tuple[Move, ...]:
        """The best line, or principal variation."""
        return self.lines[0].moves

    @property
    def move(self) -> Move | None:
        """The move to play; `None` when the game is over."""
        return self.pv[0] if self.pv else None

    @property
    def score(self) -> Score:
        return self.lines[0].score


class Hooks(TypedDict, total=False):
    """How a caller may follow a search. `calls.run` says what each is."""

    cancelled: Callable[[], bool] | None
    report: Callable[[Result], None] | None
    tap: Tap | None


class CancelledError(Exception):
    """The caller asked for the search to stop and wants no answer."""


def run(engine: Engine, position: State, limits: Limits, **hooks: Unpack[Hooks]) -> Result:
    """Drive one search to its end. `calls.run` is this, with looser arguments."""
    if limits.seconds is None and limits.depth is None:
        limits = replace(limits, seconds=engine.seconds)
    if isinstance(position, TreePosition):
        limits = _to_the_leaves(engine, position, limits)
    if position.is_over:
        engine = Engine(engine.name, engine.title, _finished_game)
        limits = replace(limits, depth=0, seconds=None)
    return _Run(engine, position, limits, **hooks).result()


def _to_the_leaves(engine: Engine, root: TreePosition, limits: Limits) -> Limits:
    """The limits for a textbook tree: all of it, left to right unless an order is asked for."""
    if engine.style is not Style.FIXED_DEPTH:
        raise needs_board(engine.name)
    seed = limits.seed if limits.order is Order.RANDOM else None
    return replace(limits, depth=root.empties, seconds=None, seed=seed, heuristic=TRUE_VALUE)


def needs_board(player: str) -> OthelloError:
    """The error for a player that cannot search a textbook tree."""
    return OthelloError(
        f"{player} needs a board, and a typed tree has none: search it with minimax, alphabeta, "
        "memo, dp, backtracking, dnc or a file that takes a depth"
    )


def _finished_game(position: State, limits: Limits) -> Search:
    yield Enter(None)
    leaf = Problem(position, limits).judge(position)
    yield leaf
    yield Leave(leaf.value)
    return Line(leaf.value)


def _sampled(line: Line) -> Result:
    estimate = Variation(line.moves, Score(line.value, Unit.POINTS, Kind.ESTIMATE))
    return Result(lines=(estimate,), depth=len(line.moves), reason=line.reason)


class _OutOfTimeError(Exception):
    pass


@dataclass(slots=True)
class _Run:
    """One call of `run`: its counts so far, and the result of the latest finished depth."""

    engine: Engine
    position: State
    limits: Limits
    cancelled: Callable[[], bool] | None = None
    report: Callable[[Result], None] | None = None
    tap: Tap | None = None
    started: float = 0.0
    nodes: int = 0
    leaves: int = 0
    cutoffs: int = 0
    table_hits: int = 0
    latest: Result | None = None

    def result(self) -> Result:
        self.started = perf_counter()
        try:
            if self.engine.style is Style.FIXED_DEPTH and self.limits.seconds is not None:
                # Shallower searches come first, so that there is always a move to play.
                for depth in range(1, self.limits.plies + 1):
                    if self._search_once(replace(self.limits, depth=depth)).score.is_exact:
                        break
                    self._stop_unless_time_for_next_depth()
            else:
                self._search_once(self.limits)
        except _OutOfTimeError:
            pass
        return self._with_costs(self.latest or self._first_legal_move())

    def _search_once(self, limits: Limits) -> Result:
        search = self.engine.search(self.position, limits)
        if not isinstance(search, Generator):
            raise TypeError("an Engine's search must yield: give run() a plain function by itself")
        with closing(search), closing(self.tap(search) if self.tap else search) as events:
            line, estimated = self._count(events)
        if self.latest and self.engine.style in (Style.DEEPENING, Style.SELF_TIMED):
            self.latest = replace(self.latest, reason=line.reason)
            return self.latest
        if self.engine.style is Style.SAMPLING:
            return self._keep(_sampled(line))
        scan = self.engine.style is Style.SCAN
        score = Score.from_search(line.value, limits.heuristic.unit, exact=not (estimated or scan))
        if limits.heuristic is TRUE_VALUE:
            score = replace(score, unit=Unit.POINTS)
        lines = (Variation(line.moves, score),)
        depth, has_score = 1 if scan else limits.plies, not isinstance(line, BareMove)
        return self._keep(Result(lines=lines, depth=depth, reason=line.reason, has_score=has_score))

    def _count(self, events: Search) -> tuple[Line, bool]:
        """Take every event. Returns the engine's answer, and whether it rests on any estimate."""
        estimated, leaves_before = False, self.leaves
        next_check = 0.0
        while True:
            try:
                event = next(events)
            except StopIteration as end:
                return end.value, estimated or self.leaves == leaves_before
            if type(event) is Leave:
                continue
            if type(event) is Leaf:
                self.leaves += 1
                estimated = estimated or not event.final
                continue
            if type(event) is Enter:
                self.nodes += 1
            elif type(event) is Cutoff:
                self.cutoffs += 1
            elif type(event) is Hit:
                self.table_hits += 1
            elif type(event) is Progress:
                self.nodes, self.table_hits = event.nodes, event.table_hits
            elif type(event) is Iteration:
                self._keep(Result(lines=event.lines, depth=event.depth))
                self._stop_unless_time_for_next_depth()
            elif type(event) is Select or type(event) is Expand or type(event) is Simulate:
                self.nodes = max(1, self.nodes) + (type(event) is Expand)
                continue
            elif type(event) is BackUp:
                self.leaves += 1
                self.latest = _sampled(event.best)
            if (now := perf_counter()) >= next_check:
                next_check = self._check(now)

    def _check(self, now: float) -> float:
        """Stop if it is time to; otherwise say when to look again."""
        if self.cancelled and self.cancelled():
            raise CancelledError
        deadline = self.started + (INFINITY if self.limits.seconds is None else self.limits.seconds)
        if self.engine.style is Style.SELF_TIMED:
            deadline += SELF_TIMED_GRACE
        if now >= deadline:
            raise _OutOfTimeError
        return min(now + CHECK_INTERVAL, deadline)

    def _stop_unless_time_for_next_depth(self) -> None:
        if self.limits.seconds is None or self.engine.style is Style.SELF_TIMED:
            return
        if perf_counter() - self.started > LAST_START * self.limits.seconds:
            raise _OutOfTimeError

    def _keep(self, result: Result) -> Result:
        self.latest = self._with_costs(result)
        if self.report:
            self.report(self.latest)
        return self.latest

    def _first_legal_move(self) -> Result:
        move = Problem(self.position, self.limits).moves(self.position)[0]
        return Result(lines=(Variation((move,), UNKNOWN),), reason="there was no time to think")

    def _with_costs(self, result: Result) -> Result:
        return replace(
            result,
            nodes=self.nodes,
            leaves=self.leaves,
            cutoffs=self.cutoffs,
            table_hits=self.table_hits,
            seconds=perf_counter() - self.started,
        )
