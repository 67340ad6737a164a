"""Analysis that goes ever deeper, on all cores but one, until it is stopped or has a proof."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from othello.coach.engine import has_master
from othello.engines import ENGINES, Limits, Result, master, run
from othello.engines.catalog import SURVEY
from othello.engines.limits import ALL_MOVES
from othello.engines.score import Score, Unit
from othello.jobs import JobContext, JobSlot, Worker
from othello.jobs.pool import spare_cores
from othello.model import Color, Move, Position

REMEMBERED: Final = 512  # positions, so that stepping back shows at once what was found there
_FOR_EVER: Final = 1e9  # seconds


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
class SearchOn:
    """A job that sends every move's value after each depth."""

    position: Position
    table_mb: int

    def __call__(self, context: JobContext) -> Result:
        size = self.position.size
        context.load_master(size)
        threads = spare_cores()
        limits = Limits(
            seconds=_FOR_EVER, lines=ALL_MOVES, threads=threads, table_mb=self.table_mb, book=True
        )
        engine = ENGINES["master"] if has_master(size) else SURVEY
        return run(engine, self.position, limits, cancelled=context.cancelled, report=context.send)


class DeepAnalysis:
    """Follows one position at a time while it is `on`, and remembers the deepest answers."""

    def __init__(self, analyst: Worker, table_mb: int) -> None:
        self.on = False
        self.error = ""
        self._jobs = JobSlot(analyst)
        self._table_mb = table_mb
        self._known: dict[Position, Result] = {}

    def result(self, position: Position) -> Result | None:
        return self._known.get(position)

    def scores(self, position: Position) -> dict[Move, Score]:
        result = self.result(position)
        return {line.moves[0]: line.score for line in result.lines} if result else {}

    def black_score(self, position: Position) -> Score | None:
        if (result := self.result(position)) is None:
            return None
        return result.score if position.turn is Color.BLACK else -result.score

    def is_settled(self, position: Position) -> bool:
        """Whether there is nothing more to find."""
        result = self.result(position)
        certainty = result and Certainty.of(result, position)
        return certainty in (Certainty.PROOF, Certainty.BOOK) or position.is_over

    def toggle(self) -> None:
        self.on, self.error = not self.on, ""

    def forget(self) -> None:
        self._known.clear()

    def suspend(self) -> None:
        """Free the analyst. The next `follow` carries on."""
        self._jobs.stop()

    def follow(self, position: Position) -> bool:
        """Call often. True if there is news."""
        if not self.on or self.is_settled(position):
            self.suspend()
            return False
        book = None if position in self._known else master.book_values(position)
        if book and len(book.lines) == len(position.legal_moves()):
            self._known[position] = Result(
                lines=book.lines, depth=book.depth, reason=master.FROM_BOOK
            )
            return True
        updates: list[Result] = self._jobs.updates(SearchOn(position, self._table_mb))
        for result in updates:
            known = self.result(position)
            proved = Certainty.of(result, position) is Certainty.PROOF
            if known is None or result.depth >= known.depth or proved:
                self._known[position] = result
        if len(self._known) > REMEMBERED:
            del self._known[next(iter(self._known))]
        if self._jobs.error:
            self.on, self.error = False, f"The engine had to stop: {self._jobs.error}."
        return bool(updates or self.error)
