"""One search on show in the lab: the worker's job that runs it, its playback and its folds."""

from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path

from othello.engines import Result, Style, Term
from othello.engines.limits import ALL_MOVES
from othello.engines.space import Space
from othello.jobs import JobContext, RetryingJob, WorkerPair
from othello.lab.layout.folding import Folds
from othello.lab.narration.summaries import title_of
from othello.lab.playback import Playback
from othello.lab.recording.recorder import record
from othello.lab.recording.soundness import Bug, Unsound, fault_in
from othello.lab.recording.table import TableHistory
from othello.lab.recording.tree import Tree, record_search
from othello.lab.thinking.explanation import Explain, Explanation
from othello.lab.thinking.readings import read
from othello.lab.thinking.work import Fact, work_done
from othello.model import Position, TreePosition
from othello.model.state import State
from othello.players.parser import parse_player
from othello.players.player import EnginePlayer, Player, Turn
from othello.players.plugins.player import PluginPlayer
from othello.players.spec import Spec

QUICK_NODES = 300
STEPS_CHECKED = 150  # in a frame
REMEMBERED = 500  # positions whose heuristic terms are kept


def _record(spec: str, turn: Turn, context: JobContext) -> Result:
    """A job that sends a tree in batches. No game waits, so `master` can value every move."""
    player = context.player(spec, turn.start.size)
    if isinstance(player, EnginePlayer) and player.needs_master(turn.start.size):
        player = replace(player, limits=replace(player.limits, lines=ALL_MOVES, book=False))
    turn = replace(turn, watched=True, metered=not player.runs_user_code)
    return record(player, turn, context.send, context.cancelled)


class WatchedSearch:
    """A search that is recorded as it runs, and how the user is looking at it."""

    def __init__(self, spec: str, turn: Turn, speed: float) -> None:
        self.spec = Spec.parse(spec)
        self.turn = turn
        self.stopped = False
        player = parse_player(spec)
        self._is_users = player.runs_user_code
        self.files = player.files if isinstance(player, PluginPlayer) else []
        self._saved = _saved_at(self.files)
        self.notice = player.notice(turn.start.size)
        self.explainer = Explainer(self.spec, turn)
        self._saving: RetryingJob[None] | None = None
        self.savings: list[Fact] = []  # what pruning and DP each saved, once that is known
        is_quick, job = _is_quick(player, turn), partial(_record, spec, turn)
        self._job = None if is_quick else RetryingJob(job, self._start_again)
        tree = record_search(player, turn) if is_quick else Tree(turn.position)
        self.name, self.short_title = player.name, title_of(player, with_depth=False)
        self.title = title_of(player, with_depth=tree.board is not None)
        self._show(tree, speed)

    @property
    def error(self) -> str:
        return self._job.error if self._job else ""

    @property
    def space(self) -> Space | None:
        """That of a classic search which has ended."""
        return self._job.result.space if self._job and self._job.result else None

    @property
    def outdated(self) -> bool:
        """Whether the user has saved its engine or heuristic since it began."""
        return _saved_at(self.files) not in (self._saved, None)

    def update(self, workers: WorkerPair) -> bool:
        """Take in what has arrived. True if anything had."""
        before = self._state
        if self._job is not None:
            for batch in self._job.update(workers):
                self.tree.extend(batch)
            self.tree.finished = self._job.done
        news = self.explainer.update(workers) | self._count_savings(workers)
        return self._look_for_a_fault() or news or before != self._state

    @property
    def _state(self) -> object:
        return self.tree, self.tree.totals, self.tree.steps, self.tree.finished

    def interrupt(self) -> None:
        self.explainer.rest()
        for job in (self._job, self._saving):
            if job is not None:
                job.interrupt()

    def stop(self) -> None:
        """Keep what has been recorded, and search no more."""
        self.explainer.rest()
        if self._saving is not None:
            self._saving.stop()
        if self._job is not None and not self._job.done:
            self._job.stop()
            self.tree.finished = self.stopped = True

    def _count_savings(self, workers: WorkerPair) -> bool:
        """That takes minimax's count, and the same search without its table."""
        switches, result = self.spec.switches, self._job.result if self._job else None
        if not (switches and any(switches) and result and result.space) or self.tree.truncated:
            return False
        if self._saving is None:
            self._saving = RetryingJob(Explain(str(self.spec), self.turn, result, result.pv, ()))
        found: Explanation
        for found in self._saving.update(workers):
            if found.minimax_nodes:
                facts = work_done(read(self.tree, result), self.tree.last, switches, found)[1:]
                self.savings = list(compress(facts, switches))
                return True
        return False

    def _start_again(self) -> None:
        self._show(Tree(self.turn.position), self.playback.speed)

    def _show(self, tree: Tree, speed: float) -> None:
        self.tree = tree
        self.playback = Playback(tree, speed)
        self.folds = Folds(tree)
        self.table = TableHistory(tree)
        self.fault: Unsound | None = None  # a user's engine's first, or else a missed cutoff
        self._checked = 0

    def _look_for_a_fault(self) -> bool:
        """A few steps at a time. True when one has just been found."""
        if (self.fault and self.fault.bug is not Bug.MISSED_CUTOFF) or not self._is_users:
            return False
        steps = range(self._checked, min(self.tree.steps, self._checked + STEPS_CHECKED))
        self._checked = steps.stop
        before, found = self.fault, (fault_in(self.tree, step) for step in steps)
        faults = filter(None, (before, *found))
        self.fault = min(faults, key=lambda each: each.bug is Bug.MISSED_CUTOFF, default=None)
        return self.fault is not before


def _saved_at(files: list[Path]) -> list[tuple[int, int]] | None:
    """`None` while one is missing, as it is for a moment when some editors save it."""
    try:
        return [(status.st_mtime_ns, status.st_size) for status in map(Path.stat, files)]
    except OSError:
        return None


def _is_quick(player: Player, turn: Turn) -> bool:
    """Whether to search at once, so that a small textbook tree never blinks as it is edited."""
    root: State = turn.start
    small = isinstance(root, TreePosition) and len(root.tree.values) <= QUICK_NODES
    plain = isinstance(player, EnginePlayer) and player.engine.style is Style.FIXED_DEPTH
    return small and plain and not player.runs_user_code


def _explain_leaf(spec: str, position: Position, context: JobContext) -> None:
    """A job that sends the terms of a user's heuristic, which may run only in a worker."""
    explain = context.player(spec, position.size).limits_for(position.size).heuristic.explain
    context.send((position, explain(position) if explain else []))


class Explainer:
    """How a heuristic adds up at a leaf. One from a file answers a few frames late."""

    def __init__(self, spec: Spec, turn: Turn) -> None:
        self.error = ""
        heuristic = spec.expanded().options.get("heuristic", "mobility")
        self._player = parse_player(str(Spec("alphabeta", {"heuristic": heuristic})))
        self._seed = turn.seed
        self._known: dict[Position, list[Term]] = {}
        self._job: RetryingJob[None] | None = None

    def __call__(self, position: Position) -> list[Term]:
        """The terms for the side to move; none while they are being fetched."""
        if not self._player.runs_user_code:
            explain = self._player.limits_for(position.size, self._seed).heuristic.explain
            return explain(position) if explain else []
        if not (position in self._known or self._job or self.error):
            self._job = RetryingJob(partial(_explain_leaf, self._player.spec, position))
        return self._known.get(position, [])

    def update(self, workers: WorkerPair) -> bool:
        """True if an answer has come."""
        if (job := self._job) is None:
            return False
        if len(self._known) >= REMEMBERED:
            self._known.clear()
        self._known.update(job.update(workers))
        if job.done:
            self._job, self.error = None, job.error
        return job.done

    def rest(self) -> None:
        """Free the worker."""
        if self._job is not None:
            self._job.stop()
        self._job = None
