"""A run of exercises, as both interfaces use it: a lesson, puzzles, or mistakes to put right."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from othello.coach.causes.faults import ErrorTheme
from othello.coach.causes.reasons import explain
from othello.coach.jobs import CoachServices, Query, evaluate_and_test, new_puzzle, why_stopped
from othello.coach.progress.training import Mistake
from othello.coach.training.course import COUNTING, Lesson, LessonExercise, lesson_for, lessons
from othello.coach.training.exercise import (
    BestMove,
    Exercise,
    ExerciseState,
    PlayOut,
    Retry,
    SearchedExercise,
)
from othello.coach.training.puzzle_bank import daily_puzzle, next_puzzle
from othello.coach.training.puzzles import Difficulty, Puzzle
from othello.coach.words import counted
from othello.formats.wording import with_minus
from othello.jobs import JobSlot
from othello.model import Move


class Practice(ABC):
    """One exercise after another. `exercise` is `None` while `busy` making one, and at the end.

    What the player does before the analyst has evaluated the moves waits, and is not lost.
    """

    def __init__(self, services: CoachServices) -> None:
        self.exercise: Exercise | None = None
        self.solved = 0  # at the first try, in this run
        self.outcome = ""  # what this exercise has changed in the player's progress
        self._training = services.progress.training
        self._jobs = JobSlot(services.analyst)
        self._waiting: Callable[[], object] | None = None
        self._scored = False

    @property
    @abstractmethod
    def caption(self) -> str:
        """Where the player is in the run."""

    @property
    def summary(self) -> tuple[str, str]:
        """A heading and a sentence, for while there is no exercise."""
        return "", ""

    @property
    def lesson(self) -> Lesson | None:
        """The lesson on this exercise's idea. To name it before the solution is a hint."""
        return None

    @property
    def busy(self) -> bool:
        """Whether there is anything to wait for from the analyst."""
        return self.exercise is not None and self.exercise.wanted is not None

    @property
    def error(self) -> str:
        return why_stopped(self._jobs)

    def update(self) -> bool:
        """True if anything changed."""
        exercise = self.exercise
        if not isinstance(exercise, SearchedExercise) or (position := exercise.wanted) is None:
            return False
        evaluated = self._jobs.result(Query(evaluate_and_test, position, exercise.effort))
        if evaluated:
            exercise.supply(*evaluated)
            if self._waiting:
                self._do(self._waiting)
        return bool(evaluated)

    def attempt(self, move: Move) -> None:
        """Raises an error at once if the move is illegal, except in a lesson, which explains."""
        if self.exercise and self.exercise.state is ExerciseState.ASKING:
            if position := self.exercise.wanted:
                position.play(move)
            self._do(partial(self.exercise.attempt, move))

    def hint(self) -> None:
        if self.exercise and self.exercise.open:
            self._do(self.exercise.hint)

    def reveal(self) -> None:
        if self.exercise and self.exercise.open:
            self._do(self.exercise.reveal)

    def answer(self) -> None:
        """Let the other side move."""
        if self.exercise and self.exercise.state is ExerciseState.ANSWERING:
            self._do(self.exercise.answer)

    def try_again(self) -> None:
        if self.exercise and self.exercise.state is ExerciseState.REFUTED:
            self.exercise.try_again()
            self.outcome = ""

    @abstractmethod
    def advance(self) -> None:
        """Go on to the next exercise."""

    def suspend(self) -> None:
        self._jobs.stop()

    def _score(self, points: float) -> None:  # noqa: B027 - a lesson keeps no score
        """The first try is decided: 1 for a solution, 0.5 for one with a hint, or else 0."""

    def _finish(self) -> None:  # noqa: B027 - to most runs only the first try matters
        """The exercise is solved, after however many tries."""

    def _begin(self, exercise: Exercise | None) -> None:
        self.exercise, self._waiting, self._scored, self.outcome = exercise, None, False, ""

    def _do(self, action: Callable[[], object]) -> None:
        self._waiting = action if self.busy else None
        if self._waiting or (exercise := self.exercise) is None:
            return
        action()
        solved = exercise.state is ExerciseState.SOLVED
        if not self._scored and (solved or not exercise.clean):
            self._scored = True
            self.solved += exercise.clean
            self._score(exercise.clean * (0.5 if exercise.hinted else 1))
        if solved:
            self._finish()


class LessonRun(Practice):
    """A lesson's steps in order. It is done when the last one is solved."""

    def __init__(self, services: CoachServices, lesson: Lesson) -> None:
        super().__init__(services)
        self.taught = lesson
        self.go_to(0)

    @property
    def caption(self) -> str:
        lesson, steps = self.taught, len(self.taught.steps)
        place = f"step {self.index + 1} of {steps}" if self.exercise else "done"
        return f"Lesson {lesson.number}: {lesson.title}, {place}"

    @property
    def following(self) -> Lesson | None:
        """The lesson to take next: a later one that is not done, or else an earlier one."""
        done, number = self._training.lessons_done, self.taught.number
        later = (each for each in lessons().values() if each.number > number)
        return next((each for each in later if each.key not in done), self._training.next_lesson)

    def go_to(self, index: int) -> None:
        steps = self.taught.steps
        self.index = min(max(index, 0), len(steps))
        more = self.index < len(steps)
        self._begin(LessonExercise(self.taught, steps[self.index]) if more else None)

    def advance(self) -> None:
        self.go_to(self.index + 1)

    def _finish(self) -> None:
        if self.index == len(self.taught.steps) - 1:
            self._training.finish_lesson(self.taught)


class RatedPuzzles(Practice):
    """Puzzles, whose first try moves the player's puzzle rating."""

    def __init__(self, services: CoachServices) -> None:
        super().__init__(services)
        self.puzzle: Puzzle | None = None
        self.rating = self._training.puzzle_rating

    @property
    def lesson(self) -> Lesson | None:
        if self.puzzle is None:
            return None
        if theme := self.puzzle.theme:
            return lesson_for(theme)
        return lessons()[COUNTING] if self.puzzle.is_ending else None

    def _set(self, puzzle: Puzzle | None) -> None:
        self.puzzle = puzzle
        self._begin((PlayOut if puzzle.is_ending else BestMove)(puzzle) if puzzle else None)

    def _score(self, points: float) -> None:
        assert self.puzzle is not None
        self._training.record_puzzle(self.puzzle, points)
        before, self.rating = self.rating, self._training.puzzle_rating
        if self.rating.games > before.games:
            change = with_minus(f"{self.rating.value - before.value:+}")
            self.outcome = f"Puzzle rating {self.rating.value} ({change})"

    def _finish(self) -> None:
        if self.puzzle and self.exercise and not self.exercise.revealed:
            self._training.record_solution(self.puzzle)


class Puzzles(RatedPuzzles):
    """Puzzles without end, chosen by the rating, on one theme or on all.

    A `Difficulty` as the `topic` gives endings that are made on the spot, and are not rated.
    """

    def __init__(
        self,
        services: CoachServices,
        topic: ErrorTheme | Difficulty | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(services)
        self.topic = topic
        self._rng = random.Random(seed)
        self._job: partial[Puzzle] | None = None
        self._offered: set[str] = set()  # boards: one that is skipped does not come straight back
        self.advance()

    @property
    def caption(self) -> str:
        if isinstance(self.topic, Difficulty):
            return f"{self.topic.value.capitalize()} endings, {self.solved} solved"
        return f"Your puzzle rating: {self.rating.value}"

    @property
    def summary(self) -> tuple[str, str]:
        looking = "The solver is looking for an ending with one way to win."
        return "Making a puzzle…", self.error or looking

    @property
    def busy(self) -> bool:
        return self.exercise is None or super().busy

    def update(self) -> bool:
        if self.exercise is not None or self._job is None:
            return super().update()
        if puzzle := self._jobs.result(self._job):
            self.topic = puzzle.difficulty
            self._set(puzzle)
        return puzzle is not None

    def advance(self) -> None:
        if isinstance(self.topic, Difficulty):
            self._job = partial(new_puzzle, self.topic, self._rng.getrandbits(48))
            self._set(None)
            return
        seen = self._training.puzzles_seen | self._offered
        puzzle = next_puzzle(self.rating.elo, seen, self._rng, self.topic)
        self._offered.add(str(puzzle.position))
        self._set(puzzle)


class DailyPuzzle(RatedPuzzles):
    """Today's puzzle. The streak goes on however many tries it takes, but not if it is shown."""

    def __init__(self, services: CoachServices) -> None:
        super().__init__(services)
        self.day = self._training.today
        self._set(daily_puzzle(self.day))
        streak = self._training.streak()
        if self.done:
            self.at_stake = f"You have solved it. Your streak is {counted(streak, 'day')}."
        elif streak:
            self.at_stake = f"Solve it to make your streak {streak + 1} days."
        else:
            self.at_stake = "Solve one each day to build a streak."

    @property
    def caption(self) -> str:
        return f"Daily puzzle, {self.day.day} {self.day:%B}"

    @property
    def done(self) -> bool:
        return self._training.daily_solved(self.day)

    def advance(self) -> None:
        """There is no other, but one that is not yet done is set again."""
        self._set(None if self.done else daily_puzzle(self.day))

    def _finish(self) -> None:
        super()._finish()
        if self.exercise and not self.exercise.revealed:
            self._training.solve_daily(self.day)
            streak = f"Streak: {counted(max(1, self._training.streak()), 'day')}"
            self.outcome = " · ".join(filter(None, (streak, self.outcome)))


class Mistakes(Practice):
    """Moves from games, to be chosen again."""

    def __init__(self, services: CoachServices, mistakes: Sequence[Mistake]) -> None:
        super().__init__(services)
        self.mistakes = mistakes
        self.index = -1
        self.advance()

    @property
    def caption(self) -> str:
        if self.exercise is None:
            return ""
        return f"{self.index + 1} of {len(self.mistakes)}: {self.mistakes[self.index].origin}"

    @property
    def summary(self) -> tuple[str, str]:
        heading = f"{self.solved} of {len(self.mistakes)} at the first try"
        if self._training.mistakes():
            text = "Your own mistakes come back among the puzzles until you put them right."
        elif days := self._training.days_until_return():
            text = f"The next of your own mistakes comes back in {counted(days, 'day')}."
        else:
            text = "Review a game that you played, and its mistakes come back as puzzles."
        return heading if self.mistakes else "No mistakes are due", text

    @property
    def lesson(self) -> Lesson | None:
        reason = self.exercise and explain(self.mistakes[self.index].verdict)
        return lesson_for(reason.kind.theme) if reason and reason.kind.theme else None

    def advance(self) -> None:
        self.index = min(self.index + 1, len(self.mistakes))
        more = self.index < len(self.mistakes)
        self._begin(Retry(self.mistakes[self.index].verdict) if more else None)

    def _score(self, points: float) -> None:
        verdict = self.mistakes[self.index].verdict
        self._training.record_retry(verdict, points > 0)
        if days := self._training.days_until_return(verdict):
            self.outcome = f"This comes back among your puzzles in {counted(days, 'day')}"
