"""The lab's own work is done by whichever worker a game is not using."""

from collections.abc import Callable
from typing import Any

from othello.app.services import Services
from othello.app.workers.process import Context
from othello.app.workers.thinking import ATTEMPTS
from othello.app.workers.worker import Task


class Errand:
    """A job that waits for an idle worker, and starts again if it loses it."""

    def __init__(
        self, job: Callable[[Context], None], restart: Callable[[], object] = lambda: None
    ) -> None:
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
