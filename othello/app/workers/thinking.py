"""One engine's turn: from asking a worker for a move to having the move in hand."""

from othello.app.workers.jobs import STARTED, ChooseMove
from othello.app.workers.worker import Task, Worker
from othello.engines import Result
from othello.lab import Tree
from othello.players import PlayerDefaults, Turn

ATTEMPTS = 3  # a worker that dies is replaced, but not for ever


class Thinking:
    """A search for a move. When it is recorded, `tree` grows as the worker sends it."""

    started: bool  # the player has loaded, and is searching
    tree: Tree | None
    _task: Task[tuple[Result, float]]

    def __init__(
        self,
        worker: Worker,
        spec: str,
        turn: Turn,
        *,
        record: bool,
        defaults: PlayerDefaults | None = None,
    ) -> None:
        self.spec = spec
        self.turn = turn
        self.position = turn.position
        self.progress: Result | None = None  # the last finished depth
        self.result: Result | None = None
        self.seconds = 0.0
        self.error = ""
        self._worker = worker
        self._job = ChooseMove(spec, turn, record, defaults)
        self._attempts = 0
        self._ask()

    @property
    def abandoned(self) -> bool:
        """Whether it was cancelled, or its worker was given something else to do."""
        return self._task.cancelled

    def cancel(self) -> None:
        self._task.cancel()

    def update(self) -> bool:
        """Take in what the worker has sent. True if there was anything."""
        if self.result or self.error:
            return False
        updates = self._task.take_updates()
        for update in updates:
            if isinstance(update, Result):
                self.progress = update
            elif update == STARTED:
                self.started = True
            elif self.tree is not None:
                self.tree.extend(update)
        if self._task.result is not None:
            self.result, self.seconds = self._task.result
        elif self._task.crashed and self._attempts < ATTEMPTS:
            self._ask()
        elif self._task.error:
            self.error = self._task.error
        else:
            return bool(updates)
        return True

    def _ask(self) -> None:
        self._attempts += 1
        self.started = False
        self.tree = Tree(self.position) if self._job.record else None
        self._task = self._worker.submit(self._job)
