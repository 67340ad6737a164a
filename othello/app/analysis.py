"""The value of every move in the position on screen, for the bar, the heatmap and hints."""

from dataclasses import dataclass

from othello.app.services import Services
from othello.coach.engine import analyse
from othello.engines import Limits, Result, master, run
from othello.engines.catalog import SURVEY
from othello.engines.score import Score
from othello.jobs import JobContext, JobSlot
from othello.model import Move, OthelloError, Position

REMEMBERED = 512  # positions, so that stepping through a game again costs nothing


@dataclass(frozen=True, slots=True)
class Analyse:
    """A job that sends a result for each depth, and a warning if it must do without `master`."""

    position: Position
    seconds: float
    classic: bool

    def __call__(self, context: JobContext) -> Result:
        position, cancelled, report = self.position, context.cancelled, context.send
        if not self.classic:
            try:
                context.load_master(position.size)
                return analyse(
                    position, self.seconds, book=True, cancelled=cancelled, report=report
                )
            except OthelloError as error:
                context.send(f"The analysis is in points, not discs: {error}")
        limits = Limits(seconds=self.seconds)
        return run(SURVEY, position, limits, cancelled=cancelled, report=report)


class Analysis:
    """Follows one position at a time. The work on each is bounded, so an idle game is idle."""

    def __init__(self, services: Services) -> None:
        self.result: Result | None = None  # for the position last followed, as deep as it has got
        self.finished = False
        self._services = services
        self._job: Analyse | None = None
        self._jobs = JobSlot(services.analyst)
        self._known: dict[Analyse, Result] = {}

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

    def follow(self, position: Position | None, *, best_engine: bool = False) -> bool:
        """Call often, with `None` when nothing is wanted. True if there is news.

        `best_engine` overrides the settings' choice of analyst, as coaching must.
        """
        settings = self._services.settings
        classic = settings.analyst == "classic" and not best_engine
        job = Analyse(position, settings.seconds, classic) if position else None
        if job != self._job:
            self._begin(job)
            return True
        return self._collect()

    def _begin(self, job: Analyse | None) -> None:
        self._jobs.stop()
        self._job = job
        self.result = self._known.get(job) if job else None
        self.finished = self.result is not None
        if job and not self.finished:
            self._collect()

    def _collect(self) -> bool:
        if self._job is None or self.finished:
            return False
        updates = self._jobs.updates(self._job)
        for update in updates:
            if isinstance(update, str):
                self._services.warn(update)
            else:
                self.result = update
        if self._jobs.error:
            self._services.warn(f"The analysis failed: {self._jobs.error}")
        elif result := self._jobs.result(self._job):
            self.result = self._known[self._job] = result
            if len(self._known) > REMEMBERED:
                del self._known[next(iter(self._known))]
        else:
            return bool(updates)
        self.finished = True
        return True
