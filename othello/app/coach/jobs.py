"""The work that the coach hands to the analyst process."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from othello.app.workers.process import Context
from othello.app.workers.worker import Task, Worker
from othello.coach import Difficulty, Effort, Puzzle, Review, make_puzzle
from othello.coach.analysis import needs_master, rate_moves
from othello.engines import Variation
from othello.model import Position

RESTARTS = 2  # a job that kills its process this often will do so every time

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class FillReview:
    """Sends each ply and its verdict as it is found. It starts from what `review` has by then."""

    review: Review
    effort: Effort

    def __call__(self, context: Context) -> None:
        for ply in reversed(self.review.unjudged(self.effort)):
            _prepare(context, self.review.positions[ply])
            context.send((ply, self.review.judge(ply, self.effort, context.cancelled)))


@dataclass(frozen=True, slots=True)
class RateMoves:
    position: Position
    effort: Effort

    def __call__(self, context: Context) -> tuple[Variation, ...]:
        _prepare(context, self.position)
        return rate_moves(self.position, self.effort, context.cancelled)


@dataclass(frozen=True, slots=True)
class MakePuzzle:
    difficulty: Difficulty
    seed: int

    def __call__(self, context: Context) -> Puzzle:
        context.load_master()
        return make_puzzle(self.difficulty, self.seed, context.cancelled)


def _prepare(context: Context, position: Position) -> None:
    if needs_master(position):
        context.load_master(position.size)


@dataclass(slots=True)
class Errand:
    """Keeps one job running: it is handed in again if it was displaced, or its process died."""

    worker: Worker
    _task: Task[Any] | None = field(default=None, init=False)
    _restarts: int = field(default=0, init=False)

    def run(self, job: Callable[[Context], T]) -> Task[T]:
        """Call as often as you like. An equal job gets the same task."""
        task = self._task
        if task is None or task.job != job or task.cancelled:
            task, self._restarts = self.worker.submit(job), 0
        elif task.crashed and self._restarts < RESTARTS:
            task, self._restarts = self.worker.submit(job), self._restarts + 1
        self._task = task
        return task

    @property
    def failure(self) -> str:
        """Why the last job failed, once there is no point in trying it again."""
        task = self._task
        if task is None or task.error is None or (task.crashed and self._restarts < RESTARTS):
            return ""
        return task.error

    @property
    def error(self) -> str:
        return self.failure and f"The coach had to stop: {self.failure}."

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = None
