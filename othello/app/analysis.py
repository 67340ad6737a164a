"""The value of every move in the position on screen: for the bar, the heatmap, hints and study."""

from dataclasses import dataclass, replace
from enum import Enum

from othello.app.services import Services
from othello.coach.engine import search
from othello.engines import Limits, Result, master, run
from othello.engines.catalog import SURVEY
from othello.engines.limits import ALL_MOVES
from othello.engines.score import Score, Unit
from othello.jobs import JobContext, JobSlot
from othello.jobs.pool import spare_cores
from othello.model import Move, OthelloError, Position

REMEMBERED = 512  # positions, so that stepping through a game again costs nothing
_FOR_EVER = 1e9  # seconds


class Certainty(Enum):
    """How far the values can be trusted, with what that means."""

    ESTIMATE = "Estimate", "The search stops before the end of the game."
    BOOK = "Book", "Stored values, from deep searches of the lines that follow."
    SELECTIVE = "Selective solve", "It reaches the end, but skips unlikely moves."
    PROOF = "Proof", "These are the results with perfect play."

    def __init__(self, label: str, meaning: str) -> None:
        self.label, self.meaning = label, meaning

    @classmethod
    def of(cls, result: Result, position: Position) -> "Certainty":
        if all(line.score.is_exact for line in result.lines):
            return cls.PROOF
        if result.reason == master.FROM_BOOK:
            return cls.BOOK
        to_the_end = result.depth >= position.empties and result.score.unit is Unit.DISCS
        return cls.SELECTIVE if to_the_end else cls.ESTIMATE


@dataclass(frozen=True, slots=True)
class Analyse:
    """A job that sends a result for each depth, and a warning if it must do without `master`."""

    position: Position
    limits: Limits
    classic: bool

    def __call__(self, context: JobContext) -> Result:
        position, cancelled, report = self.position, context.cancelled, context.send
        if not self.classic:
            try:
                context.load_master(position.size)
                return search(position, self.limits, cancelled, report)
            except OthelloError as error:
                context.send(f"The analysis is in points, not discs: {error}")
        return run(SURVEY, position, self.limits, cancelled=cancelled, report=report)


class Analysis:
    """Follows one position at a time, and remembers the deepest answers.

    The work on each position is bounded, so that an idle game is idle. A `deep` analysis has all
    cores but one and no limit of time, and searches only while it is `on`.
    """

    def __init__(self, services: Services, *, deep: bool = False) -> None:
        self.on = not deep
        self.error = ""
        self.result: Result | None = None  # for the position last followed, as deep as it has got
        self.finished = False  # there is nothing more to find there
        self._services, self._deep = services, deep
        self._job: Analyse | None = None
        self._jobs = JobSlot(services.analyst)
        self._known: dict[Analyse, tuple[Result | None, bool]] = {}

    @property
    def black_score(self) -> Score | None:
        if self.result is None or self._job is None:
            return None
        return self.result.score if self._job.position.turn > 0 else -self.result.score

    @property
    def from_book(self) -> bool:
        """Whether the values are the opening book's estimates. A proof needs no such mark."""
        result = self.result
        return bool(result and result.reason == master.FROM_BOOK and not result.score.is_exact)

    @property
    def move_scores(self) -> dict[Move, Score]:
        lines = self.result.lines if self.result else ()
        return {line.moves[0]: line.score for line in lines if line.moves}

    def toggle(self) -> None:
        self.on, self.error = not self.on, ""

    def forget(self) -> None:
        self.look_at(None)
        self._known.clear()

    def follow(self, position: Position | None, *, best_engine: bool = False) -> bool:
        """Call often, with `None` when nothing is wanted. True if there is news.

        `best_engine` overrides the settings' choice of analyst, as coaching must.
        """
        moved = self.look_at(position, best_engine=best_engine)
        if (job := self._job) is None or self.finished or not self.on:
            self._jobs.stop()
            return moved
        return self._read_book(job) or self._collect(job) or moved

    def look_at(self, position: Position | None, *, best_engine: bool = False) -> bool:
        """Take up what is known of `position`, without searching. True if it is another."""
        job = self._job_for(position, best_engine) if position else None
        if job == self._job:
            return False
        self._jobs.stop()
        self._job = job
        self.result, self.finished = (job and self._known.get(job)) or (None, False)
        return True

    def _job_for(self, position: Position, best_engine: bool) -> Analyse | None:
        settings = self._services.settings
        limits = Limits(seconds=settings.seconds, lines=ALL_MOVES, book=True)
        if not self._deep:
            return Analyse(position, limits, settings.analyst == "classic" and not best_engine)
        more = replace(limits, seconds=_FOR_EVER, threads=spare_cores(), table_mb=settings.table_mb)
        return None if position.is_over else Analyse(position, more, classic=False)

    def _read_book(self, job: Analyse) -> bool:
        """A study's first moves need not wait for the engine to be compiled."""
        book = master.book_values(job.position) if self._deep and not self.result else None
        if book and len(book.lines) == len(job.position.legal_moves()):
            self._keep(
                job, Result(lines=book.lines, depth=book.depth, reason=master.FROM_BOOK), True
            )
        return self.finished

    def _collect(self, job: Analyse) -> bool:
        updates = self._jobs.updates(job)
        for update in updates:
            if isinstance(update, str):
                self._services.warn(update)
            else:
                self._keep(job, update, False)
        if self._jobs.error and self._deep:
            self.on, self.error = False, f"The engine had to stop: {self._jobs.error}."
        elif self._jobs.error:
            self._services.warn(f"The analysis failed: {self._jobs.error}")
            self.finished = True
        elif result := self._jobs.result(job):
            self._keep(job, result, True)
        return bool(updates or self.error or self.finished)

    def _keep(self, job: Analyse, result: Result, finished: bool) -> None:
        """A search that begins again must not replace what an earlier one had reached."""
        proved = Certainty.of(result, job.position) is Certainty.PROOF
        if self.result is None or result.depth >= self.result.depth or proved:
            self.result = result
        self.finished = finished
        self._known[job] = self.result, finished
        if len(self._known) > REMEMBERED:
            del self._known[next(iter(self._known))]
