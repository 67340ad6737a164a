"""The player's progress in training: lessons done, puzzles tried, and mistakes to put right."""

import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from math import inf
from operator import attrgetter
from typing import Any, Final, NamedTuple

from othello.coach.progress.facts import Checks, Fact, FactStore
from othello.coach.progress.rating import PlayerRating
from othello.coach.review.game_review import Review
from othello.coach.review.verdict import Verdict
from othello.coach.training.course import Lesson, lessons
from othello.coach.training.puzzles import Difficulty, Puzzle

# Version 1 had a single lesson, stored as `first`. These now teach what it did.
_FIRST_LESSON: Final = ("rules", "corners", "x-and-c-squares", "mobility")
# The days until a mistake returns, each time in a row that it is put right. Then it stays away.
INTERVALS: Final = (1, 3, 7, 21, 60)
FIRST_PUZZLE_RATING: Final = PlayerRating(600, 250)  # so that one miss is not a fall to zero
DAY: Final = 24 * 3600
EARLY: Final = 6 * 3600  # so that what was solved one evening is due the next afternoon
SITTING: Final = 10  # mistakes offered at a time


class Mistake(NamedTuple):
    """One of the player's own moves, and where it is from: `Move 27 against Level 5`."""

    verdict: Verdict
    origin: str


class Repetition(NamedTuple):
    """Where a mistake stands in its schedule."""

    tries: int = 0
    run: int = 0  # times in a row that it was put right
    due: float = 0.0

    def after(self, solved: bool, when: float) -> "Repetition":
        if not solved:
            return Repetition(self.tries + 1)
        days = INTERVALS[self.run] if self.run < len(INTERVALS) else inf
        return Repetition(self.tries + 1, self.run + 1, when + days * DAY - EARLY)


def days_until(due: float, now: float) -> int:
    return max(1, round((due + EARLY - now) / DAY))


class TrainingProgress:
    """`now` is the clock, which a test may replace."""

    def __init__(self, facts: FactStore) -> None:
        self._facts = facts
        self.now = time.time
        self._unread = list(CHECKS)

    def load(self, seconds: float) -> None:
        """Read ahead for about that long, so that the puzzles need not wait for the disk."""
        if self._unread and self._facts.load(self._unread[-1], seconds):
            self._unread.pop()

    # The course

    def finish_lesson(self, lesson: Lesson) -> None:
        self._add("lesson", lesson.key)

    @property
    def lessons_done(self) -> set[str]:
        """Their keys."""
        done = self._subjects("lesson")
        return lessons().keys() & (done.union(_FIRST_LESSON) if "first" in done else done)

    @property
    def knows_rules(self) -> bool:
        return bool(self._subjects("lesson"))

    @property
    def course(self) -> tuple[int, int]:
        """How many lessons are done, and out of how many."""
        return len(self.lessons_done), len(lessons())

    @property
    def next_lesson(self) -> Lesson | None:
        """The first that is not done."""
        done = self.lessons_done
        return next((lesson for lesson in lessons().values() if lesson.key not in done), None)

    # Puzzles

    def record_puzzle(self, puzzle: Puzzle, points: float) -> None:
        """1 for a solution at the first try, 0.5 with a hint, else 0. Only the first try counts."""
        details: dict[str, Any] = {"points": points, "rating": puzzle.rating}
        if puzzle.is_ending:
            details["difficulty"] = puzzle.difficulty.value
        self._add("puzzle", str(puzzle.position), details)

    @property
    def puzzles_seen(self) -> set[str]:
        """Their boards."""
        return self._subjects("puzzle")

    def puzzles_solved(self, difficulty: Difficulty | None = None) -> int:
        """All of them, or the endings of one difficulty."""
        later = self._subjects("solved")
        return sum(
            bool(fact.details.get("points", 1) or fact.about in later)  # version 1 kept no failures
            and (not difficulty or fact.details.get("difficulty") == difficulty.value)
            for fact in self._facts.of_kind("puzzle")
        )

    def record_solution(self, puzzle: Puzzle) -> None:
        """After however many tries. Only the first moves the rating."""
        self._add("solved", str(puzzle.position))

    def record_run(self, score: int) -> None:
        if score > self.best_run:
            self._add("run", str(score), {"score": score})

    @property
    def best_run(self) -> int:
        return max((fact.details["score"] for fact in self._facts.of_kind("run")), default=0)

    @property
    def puzzle_rating(self) -> PlayerRating:
        """Each rated puzzle counts as a game against an opponent of its rating."""
        rating = FIRST_PUZZLE_RATING
        for fact in self._facts.of_kind("puzzle"):
            if fact.details.get("rating") is not None:
                rating = rating.after(fact.details["rating"], fact.details["points"])
        return rating

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.now())

    def solve_daily(self, day: date) -> None:
        self._add("daily", day.isoformat())

    def daily_solved(self, day: date | None = None) -> bool:
        """Whether the puzzle of that day, or of today, is solved."""
        return (day or self.today).isoformat() in self._subjects("daily")

    def streak(self) -> int:
        """The days in a row with their puzzle solved. It is not broken until today is over."""
        solved, days = self._subjects("daily"), 0
        last = self.today - timedelta(0 if self.daily_solved() else 1)
        while (last - timedelta(days)).isoformat() in solved:
            days += 1
        return days

    # The player's own mistakes

    def remember_mistake(self, verdict: Verdict, origin: str) -> None:
        """Keep a mistake, to come back among the puzzles."""
        review = Review(verdict.position, [verdict.move])
        review.verdicts[0] = verdict
        self._add("mistake", str(verdict.position), {"review": review.to_data(), "origin": origin})

    def record_retry(self, verdict: Verdict, solved: bool) -> None:
        """Only the player's own mistakes count, and solving one before it is due gains nothing."""
        board = str(verdict.position)
        state = self._repetitions().get(board, Repetition())
        changes = state.due <= self.now() if solved else state.run > 0
        if changes and board in self._subjects("mistake"):
            self._add("retry", f"{board} {state.tries}", {"board": board, "solved": solved})

    def mistakes(self) -> list[Mistake]:
        """A sitting's worth of those that are due, oldest first."""
        return list(islice(self._due(), SITTING))

    def days_until_return(self, verdict: Verdict | None = None) -> int | None:
        """Of that mistake, or of the next to come. `None` if none is set to return."""
        states = self._repetitions()
        boards = states.keys() & {str(verdict.position)} if verdict else states
        due = min((states[board].due for board in boards if states[board].run), default=inf)
        return None if due == inf else days_until(due, self.now())

    @property
    def mistakes_solved(self) -> int:
        """How many have been put right at least once."""
        return len({board for board, solved, _ in self._retries() if solved})

    def _due(self) -> Iterator[Mistake]:
        now = self.now()
        waiting = {board for board, state in self._repetitions().items() if state.due > now}
        for fact in self._facts.of_kind("mistake"):
            mistake = None if fact.about in waiting else self._facts.decoded(fact, _mistake)
            if mistake and mistake.verdict.sure:
                yield mistake

    def _repetitions(self) -> dict[str, Repetition]:
        states: dict[str, Repetition] = {}
        for board, solved, when in self._retries():
            states[board] = states.get(board, Repetition()).after(solved, when)
        return states

    def _retries(self) -> Iterator[tuple[str, bool, float]]:
        """Oldest first. Version 1 noted only that a mistake was `corrected`."""
        facts = self._facts.of_kind("corrected") + self._facts.of_kind("retry")
        for fact in sorted(facts, key=attrgetter("time")):
            yield fact.details.get("board", fact.about), fact.details.get("solved", True), fact.time

    def _subjects(self, kind: str) -> set[str]:
        return {fact.about for fact in self._facts.of_kind(kind)}

    def _add(self, kind: str, about: str, details: dict[str, Any] | None = None) -> None:
        self._facts.add(Fact(kind, about, details or {}, self.now()))


def _mistake(details: dict[str, Any]) -> Mistake:
    ((_, verdict),) = Review.from_data(details["review"]).evaluated()
    return Mistake(verdict, str(details["origin"]))


def _is_puzzle(details: dict[str, Any]) -> bool:
    if "points" not in details:
        return bool(Difficulty(details["difficulty"]))
    rating = details["rating"]
    return details["points"] in (0, 0.5, 1) and (rating is None or 0 <= rating < 10_000)


CHECKS: Final[Checks] = {
    "lesson": lambda details: True,
    "puzzle": _is_puzzle,
    "solved": lambda details: True,
    "run": lambda details: type(details["score"]) is int,
    "daily": lambda details: True,
    "mistake": lambda details: "review" in details,
    "corrected": lambda details: details == {},
    "retry": lambda details: isinstance(details["board"], str) and details["solved"] in (0, 1),
}
