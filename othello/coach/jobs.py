"""What an interface lends the coach, and the work that the coach hands to the analyst process."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from othello.coach import Review
from othello.coach.causes.trials import tested_moves
from othello.coach.engine import Cancelled, Effort, evaluate_moves, needs_master
from othello.coach.progress.player import PlayerProgress
from othello.coach.review.verdict import Verdict
from othello.coach.training.puzzles import Difficulty, Puzzle, make_puzzle
from othello.engines.events import Variation
from othello.files.writer import Writer
from othello.jobs import JobContext, JobSlot, Worker
from othello.model import Move, Position

Given = TypeVar("Given")
Found = TypeVar("Found")


class CoachServices(Protocol):
    """The part of an interface's services that reviews and practice need."""

    analyst: Worker
    progress: PlayerProgress
    writer: Writer

    def warn(self, message: str) -> None: ...


@dataclass(frozen=True, slots=True)
class FillReview:
    """Sends each ply and its verdict as it is found. It starts from what `review` has by then."""

    review: Review
    effort: Effort

    def __call__(self, context: JobContext) -> None:
        review = self.review
        with closing(review.fill(self.effort, context.cancelled)) as filling:
            for ply in reversed(review.pending(self.effort)):
                _prepare(context, review.positions[ply])
                context.send((ply, review.verdicts[next(filling)]))


@dataclass(frozen=True, slots=True)
class Query(Generic[Given, Found]):
    """A job that calls `find(position, given, cancelled)`. Equal queries are the same job."""

    find: Callable[[Position, Given, Cancelled], Found]
    position: Position
    given: Given

    def __call__(self, context: JobContext) -> Found:
        _prepare(context, self.position)
        return self.find(self.position, self.given, context.cancelled)


class EvaluatedMoves(NamedTuple):
    """Every move's line, best first, and the tested verdicts on the worse ones."""

    lines: tuple[Variation, ...]
    tested: tuple[Verdict, ...] = ()


def evaluate_and_test(position: Position, effort: Effort, cancelled: Cancelled) -> EvaluatedMoves:
    lines = evaluate_moves(position, effort, cancelled)
    return EvaluatedMoves(lines, tested_moves(position, lines, cancelled))


def verdict_on(position: Position, move: Move, cancelled: Cancelled) -> Verdict:
    return Review(position, [move]).evaluate(0, Effort.usual(position.size), cancelled)


def new_puzzle(difficulty: Difficulty, seed: int, context: JobContext) -> Puzzle:
    context.load_master()
    return make_puzzle(difficulty, seed, context.cancelled)


def _prepare(context: JobContext, position: Position) -> None:
    if needs_master(position):
        context.load_master(position.size)


def why_stopped(jobs: JobSlot) -> str:
    """The message for a job that has failed; empty if none has."""
    return jobs.error and f"The coach had to stop: {jobs.error}."
