"""How the work of each algorithm grows with depth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from heapq import merge
from pathlib import Path
from typing import Final, NamedTuple

from othello.engines import ENGINES, Limits, Order, Result, run
from othello.engines.space import Space, metered
from othello.jobs import JobContext, RetryingJob, WorkerPair
from othello.model import OthelloError, Position
from othello.model.state import State
from othello.players.player import PlayerError, Turn
from othello.players.spec import Spec

DEEPEST: Final = 8
NODE_BUDGET: Final = 120_000  # a curve ends where its next point would cost more than this


@dataclass(frozen=True, slots=True)
class Curve:
    """One line of the chart. With no `order` of its own, it follows the user's choice."""

    label: str
    engine: str
    order: Order | None = None


CURVES: Final = (
    Curve("Minimax", "minimax"),
    Curve("Backtracking", "backtracking"),
    Curve("Divide and conquer", "dnc"),
    Curve("Memoised minimax", "memo"),
    Curve("Alpha-beta, worst first", "alphabeta", Order.WORST),
    Curve("Alpha-beta", "alphabeta"),
    Curve("Dynamic programming", "dp"),
    Curve("Iterative deepening", "deepening"),
    Curve("Alpha-beta, best first", "alphabeta", Order.BEST),
)


class Measure(Enum):
    """What the chart plots: time, and the two sides of space."""

    NODES = "Nodes"
    MADE = "Boards made"
    HELD = "Boards held"


class GrowthPoint(NamedTuple):
    curve: Curve
    depth: int
    nodes: int
    leaves: int
    score: str
    space: Space | None = None  # a user's file is not measured

    def amount(self, measure: Measure) -> int | None:
        if measure is Measure.NODES:
            return self.nodes
        if self.space is None:
            return None
        return self.space.made if measure is Measure.MADE else self.space.held


def measure_growth(
    position: State,
    limits: Limits,
    cancelled: Callable[[], bool] | None = None,
    budget: int = NODE_BUDGET,
) -> Iterator[GrowthPoint]:
    """Really run every built-in curve's search."""
    if not isinstance(position, Position):
        raise OthelloError("a typed tree has only one depth: Growth needs a position on a board")

    def search(curve: Curve, depth: int) -> tuple[Result, Space]:
        chosen = replace(limits, depth=depth, seconds=None, order=curve.order or limits.order)
        root, space = metered(position)
        return run(ENGINES[curve.engine], root, chosen, cancelled=cancelled), space

    return _measure(CURVES, search, budget)


def _measure(
    curves: Sequence[Curve],
    search: Callable[[Curve, int], tuple[Result, Space | None]],
    budget: int,
) -> Iterator[GrowthPoint]:
    """Shallow depths first, until each curve gets too costly."""
    history = {curve: [1] for curve in curves}
    for depth in range(1, DEEPEST + 1):
        for curve, counts in list(history.items()):
            result, space = search(curve, depth)
            yield GrowthPoint(curve, depth, result.nodes, result.leaves, str(result.score), space)
            counts.append(result.nodes)
            # Alpha-beta grows unevenly, by turns, so the step before last predicts the next.
            growth = counts[-2] / counts[-3] if depth > 1 else counts[-1]
            if result.score.is_exact or result.nodes * growth > budget:
                del history[curve]


def branching_factor(points: Sequence[GrowthPoint]) -> float:
    """The b for which b^d is the number of leaves in the deepest full tree measured."""
    full = [point for point in points if point.curve == CURVES[0]]
    return float(full[-1].leaves ** (1 / full[-1].depth)) if full else 1.0


@dataclass(frozen=True, slots=True)
class MeasureGrowth:
    """A job that sends each point of the chart, for the heuristic and move order of `spec`."""

    spec: str
    position: Position
    own: Curve | None = None  # the user's engine, with its file as `engine`

    def __call__(self, context: JobContext) -> None:
        size = self.position.size
        limits = context.player(self.spec, size).limits_for(size)
        failures: list[PlayerError] = []
        built_in = measure_growth(self.position, limits, context.cancelled)
        own = self._own_points(context, failures)
        for point in merge(built_in, own, key=lambda point: point.depth):
            context.send(point)
        if failures:  # only now, so that a faulty file leaves the rest of the chart whole
            raise failures[0]

    def _own_points(
        self, context: JobContext, failures: list[PlayerError]
    ) -> Iterator[GrowthPoint]:
        try:
            curves = [self.own] if self.own else []
            yield from _measure(curves, partial(self._search, context), NODE_BUDGET)
        except PlayerError as error:
            failures.append(error)

    def _search(self, context: JobContext, curve: Curve, depth: int) -> tuple[Result, None]:
        spec = Spec(curve.engine, Spec.parse(self.spec).options).with_options(depth=depth)
        player = context.player(str(spec), self.position.size)
        # Plain code is watched, and so counted, only when there is a tap.
        result = player.choose(
            Turn(self.position), cancelled=context.cancelled, tap=lambda search: search
        )
        if result.nodes == 0:
            raise PlayerError(f"{player.name} reports no nodes, so it has no curve")
        return result, None


class Growth:
    """The points of the chart for one position, as they come in."""

    def __init__(self, spec: str, position: Position, file: str | None = None) -> None:
        own = [Curve(f"Yours: {Path(file).name}", file)] if file else []
        self.curves = (*CURVES, *own)
        self.request = MeasureGrowth(spec, position, *own)
        self.points: list[GrowthPoint] = []
        self.job = RetryingJob(self.request, self.points.clear)

    def update(self, workers: WorkerPair) -> bool:
        before = len(self.points), self.job.done
        self.points.extend(self.job.update(workers))
        return before != (len(self.points), self.job.done)
