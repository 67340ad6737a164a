"""The puzzle run: as many as can be solved in three minutes, each harder than the last."""

import random
from collections.abc import Callable
from typing import Final

from othello.coach.jobs import CoachServices
from othello.coach.training.exercise import BestMove
from othello.coach.training.practice import Practice
from othello.coach.training.puzzle_bank import rows
from othello.coach.training.puzzles import Puzzle
from othello.model import Move, move_name

SECONDS: Final = 180
MISSES: Final = 3  # which end the run, so that guessing does not pay
# Each puzzle is drawn from a band of the list, which is sorted by rating. Both are shares of it.
BAND: Final = 0.06
STEP: Final = 0.035  # by which each solution moves the band up
RULES: Final = (
    "Find the best move in as many positions as you can in three minutes. "
    "They get harder, and three misses end the run."
)


class TimedRun(Practice):
    """One try at each puzzle, and no hints. It leaves the puzzle rating alone."""

    def __init__(
        self, services: CoachServices, now: Callable[[], float], seed: int | None = None
    ) -> None:
        super().__init__(services)
        self.best_before = self._training.best_run
        self.misses = 0
        self.last_miss = ""  # what would have been right, if the latest answer was not
        self.started = False
        self.puzzle: Puzzle | None = None
        self._now, self._ends_at = now, 0.0
        self._rng = random.Random(seed)
        self._unseen = sorted(rows())

    @property
    def caption(self) -> str:
        return f"Your best: {self.best_before}" if self.best_before else ""

    @property
    def score(self) -> str:
        return f"{self.solved} solved, {self.misses} of {MISSES} missed"

    @property
    def ending(self) -> str:
        if self.misses == MISSES:
            return f"That was the third miss. {self.last_miss}"
        return "" if self.seconds_left else "Time is up."

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends_at - self._now())

    @property
    def verdict(self) -> str:
        """How the finished run compares with the earlier ones."""
        if self.solved > self.best_before:
            return "That is your best yet."
        return f"Your best is {self.best_before}." if self.best_before else ""

    def update(self) -> bool:
        if self.exercise and not self.seconds_left:
            self.suspend()
            return True
        return False

    def advance(self) -> None:
        if not self.started:
            self.started, self._ends_at = True, self._now() + SECONDS
        low = min(0.9, STEP * self.solved)
        share = low + self._rng.random() * BAND
        puzzle = self.puzzle = self._unseen.pop(int(share * len(self._unseen))).puzzle
        exercise = BestMove(puzzle)
        exercise.task = "Only one move wins. Find it." if puzzle.is_ending else exercise.task
        self._begin(exercise)

    def attempt(self, move: Move) -> None:
        """An answer that comes too late counts for nothing."""
        if not self.update():
            super().attempt(move)

    def suspend(self) -> None:
        """Leaving ends the run, and its score stands."""
        if self.exercise:
            self._begin(None)
            self._training.record_run(self.solved)

    def _score(self, points: float) -> None:
        self.misses += not points
        answer = self.puzzle and move_name(self.puzzle.answer)
        self.last_miss = "" if points else f"In the last one, the best move was {answer}."
        if self.misses == MISSES:
            self.suspend()
        else:
            self.advance()
