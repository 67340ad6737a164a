"""One engine's turn: from asking a worker for a move to having the move in hand."""

from dataclasses import dataclass, replace
from time import perf_counter

from othello.app.characters import opening_move
from othello.engines import Result
from othello.jobs import JobContext, RetryingJob, Worker
from othello.jobs.pool import spare_cores
from othello.lab.recording.recorder import Recorder
from othello.lab.recording.tree import Tree
from othello.model import Position
from othello.players.compiled import MasterPlayer
from othello.players.parser import PlayerDefaults
from othello.players.player import Turn

STARTED = "started"  # sent once the player is loaded: only then does its clock run


@dataclass(frozen=True, slots=True)
class ChooseMove:
    """A job that returns the result and the seconds it took. With `record`, it sends the tree."""

    spec: str
    turn: Turn
    record: bool = False
    defaults: PlayerDefaults | None = None
    character: str = ""  # the opponent whose openings it plays

    def __call__(self, context: JobContext) -> tuple[Result, float]:
        if known := opening_move(self.character, self.turn.position, self.turn.seed or 0):
            return known, 0.0
        player = context.player(self.spec, self.turn.start.size, self.defaults)
        recorder = Recorder(self.turn.position, context.send) if self.record else None
        context.send(STARTED)
        started = perf_counter()
        result = player.choose(
            replace(self.turn, watched=self.record),
            cancelled=context.cancelled,
            tap=recorder.tap if recorder else None,
        )
        seconds = perf_counter() - started
        if recorder:
            recorder.finish()
        return result, seconds


@dataclass(frozen=True, slots=True)
class WarmUp:
    """A job that gets a player ready while the human is still thinking."""

    spec: str
    size: int
    defaults: PlayerDefaults

    def __call__(self, context: JobContext) -> None:
        context.player(self.spec, self.size, self.defaults)


@dataclass(frozen=True, slots=True)
class Ponder:
    """A job in which `master` thinks on its opponent's time, for at most `seconds`."""

    spec: str
    position: Position
    seconds: float
    defaults: PlayerDefaults

    def __call__(self, context: JobContext) -> None:
        player = context.player(self.spec, self.position.size, self.defaults)
        if isinstance(player, MasterPlayer):
            player.ponder(self.position, self.seconds, context.cancelled, spare_cores())


class Thinking:
    """A search for a move. When it is recorded, `tree` grows as the worker sends it."""

    started: bool  # the player has loaded, and is searching
    tree: Tree | None

    def __init__(self, worker: Worker, request: ChooseMove) -> None:
        self.spec, self.turn, self.position = request.spec, request.turn, request.turn.position
        self.result: Result | None = None
        self.seconds = 0.0
        self.error = ""
        self._worker = worker
        self._record = request.record
        self.job = RetryingJob(request, self._start_afresh)
        self._start_afresh()
        self.update()

    def update(self) -> bool:
        """Take in what the worker has sent. True if there was anything."""
        if self.job.done or self.job.displaced:
            return False
        was_started = self.started
        updates = self.job.update(self._worker)
        for update in updates:
            if update == STARTED:
                self.started = True
            elif self.tree is not None:
                self.tree.extend(update)
        if self.job.result is not None:
            self.result, self.seconds = self.job.result
        self.error = self.job.error
        return bool(updates) or self.job.done or self.started != was_started

    def _start_afresh(self) -> None:
        self.started = False
        self.tree = Tree(self.position) if self._record else None
