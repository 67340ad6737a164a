"""What an interface lends the coach, and the work that the coach hands to the analyst process."""

from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from othello.coach import Review
from othello.coach.causes.trials import tested_moves
from othello.coach.engine import Effort, best_line, evaluate_moves, needs_master
from othello.coach.progress.player import PlayerProgress
from othello.coach.review.verdict import Verdict
from othello.coach.training.puzzles import Difficulty, Puzzle, make_puzzle
from othello.engines.events import Variation
from othello.engines.score import Score
from othello.files.writer import Writer
from othello.jobs import JobContext, JobSlot, Worker
from othello.model import Move, Position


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


class EvaluatedMoves(NamedTuple):
    """Every move's line, best first, and the tested verdicts on the worse ones."""

    lines: tuple[Variation, ...]
    tested: tuple[Verdict, ...] = ()


@dataclass(frozen=True, slots=True)
class RateMoves:
    position: Position
    effort: Effort

    def __call__(self, context: JobContext) -> EvaluatedMoves:
        _prepare(context, self.position)
        lines = evaluate_moves(self.position, self.effort, context.cancelled)
        return EvaluatedMoves(lines, tested_moves(self.position, lines, context.cancelled))


@dataclass(frozen=True, slots=True)
class FindCauses:
    """The tested verdicts on the worse moves, for a hint or a warning."""

    position: Position
    lines: tuple[Variation, ...]

    def __call__(self, context: JobContext) -> tuple[Verdict, ...]:
        _prepare(context, self.position)
        return tested_moves(self.position, self.lines, context.cancelled)


@dataclass(frozen=True, slots=True)
class RateMove:
    """The verdict on a move that is tried in a review."""

    position: Position
    move: Move

    def __call__(self, context: JobContext) -> Verdict:
        _prepare(context, self.position)
        effort = Effort.usual(self.position.size)
        return Review(self.position, [self.move]).evaluate(0, effort, context.cancelled)


@dataclass(frozen=True, slots=True)
class RatePosition:
    position: Position

    def __call__(self, context: JobContext) -> Score:
        _prepare(context, self.position)
        return best_line(self.position, Effort.usual(self.position.size), context.cancelled).score


@dataclass(frozen=True, slots=True)
class MakePuzzle:
    difficulty: Difficulty
    seed: int

    def __call__(self, context: JobContext) -> Puzzle:
        context.load_master()
        return make_puzzle(self.difficulty, self.seed, context.cancelled)


def _prepare(context: JobContext, position: Position) -> None:
    if needs_master(position):
        context.load_master(position.size)


def why_stopped(jobs: JobSlot) -> str:
    """The message for a job that has failed; empty if none has."""
    return jobs.error and f"The coach had to stop: {jobs.error}."
