"""The lab's own work, done by whichever worker a game is not using."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from othello.app.services import Services
from othello.app.workers.process import Context
from othello.app.workers.thinking import ATTEMPTS
from othello.app.workers.worker import Task
from othello.engines.limits import ALL_MOVES
from othello.lab import Recorder
from othello.lab.growth import measure_growth
from othello.model import Position
from othello.players import EnginePlayer, Turn


@dataclass(frozen=True, slots=True)
class RecordSearch:
    """Sends the tree in batches. No game waits for it, so `master` can value every move."""

    spec: str
    turn: Turn

    def __call__(self, context: Context) -> None:
        size = self.turn.start.size
        player = context.player(self.spec, size)
        if isinstance(player, EnginePlayer) and player.needs_master(size):
            player = replace(player, limits=replace(player.limits, lines=ALL_MOVES, book=False))
        recorder = Recorder(self.turn.position, context.send)
        try:
            player.choose(self.turn, cancelled=context.cancelled, tap=recorder.tap)
        finally:
            recorder.finish()


@dataclass(frozen=True, slots=True)
class MeasureGrowth:
    """Sends each point of the chart, measured with the heuristic and move order of `spec`."""

    spec: str
    position: Position

    def __call__(self, context: Context) -> None:
        size = self.position.size
        limits = context.player(self.spec, size).limits_for(size)
        for point in measure_growth(self.position, limits, context.cancelled):
            context.send(point)


class Errand:
    """A job that waits for an idle worker, and starts again if it loses it."""

    def __init__(self, job: Callable[[Context], None], restart: Callable[[], object]) -> None:
        self.done = False
        self.error = ""
        self._job = job
        self._restart = restart  # forgets whatever the lost attempt had sent
        self._task: Task[None] | None = None
        self._crashes = 0

    def update(self, services: Services) -> list[Any]:
        """What the job has sent since the last call."""
        task = self._task
        if self.done:
            return []
        if task is None or task.cancelled or (task.crashed and self._crashes < ATTEMPTS):
            if idle := [each for each in (services.analyst, services.player) if each.idle]:
                self._crashes += bool(task and task.crashed)
                if task is not None:
                    self._restart()
                self._task = idle[0].submit(self._job)
            return []
        self.done, self.error = task.done, task.error or ""
        return task.take_updates()

    def interrupt(self) -> None:
        """Free the worker. The next `update` starts the job again."""
        if self._task is not None:
            self._task.cancel()

    def stop(self) -> None:
        self.interrupt()
        self.done = True
