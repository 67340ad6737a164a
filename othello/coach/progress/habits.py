"""Habits: the theme whose errors cost a player most, in one game and across many."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final, NamedTuple

from othello.coach.causes.faults import ErrorTheme
from othello.coach.causes.reasons import explain
from othello.coach.progress.facts import Checks, Fact, FactStore
from othello.coach.review.accuracy import move_accuracy
from othello.coach.review.game_review import Review
from othello.coach.review.verdict import Grade
from othello.model import Color

RECENT: Final = 10  # the most games that are compared with as many before them
FEWEST_TO_COMPARE: Final = 3
CLEAR_CHANGE: Final = 0.25  # of the earlier cost, and at least a point: less is likely to be chance


class Habit(NamedTuple):
    """A theme's errors in one game. `cost` is in points of the game's accuracy."""

    theme: ErrorTheme
    plies: tuple[int, ...]
    cost: float


def habits(review: Review, color: Color) -> list[Habit]:
    """The themes of a side's errors, costliest first. Doubtful estimates are left out."""
    scored = [(ply, v, move_accuracy(v)) for ply, v in review.evaluated(color)]
    counted = sum(score is not None for *_, score in scored)
    costs: dict[ErrorTheme, dict[int, float]] = defaultdict(dict)
    for ply, verdict, score in scored:
        if score is not None and verdict.grade >= Grade.INACCURACY and verdict.sure:
            reason = explain(verdict)
            if reason and reason.kind.theme:
                costs[reason.kind.theme][ply] = (100 - score) / counted
    found = (Habit(theme, tuple(each), sum(each.values())) for theme, each in costs.items())
    return sorted(found, key=lambda habit: -habit.cost)


class Trend(NamedTuple):
    """A mean for each game: over the latest games, and over as many before if there are enough."""

    recent: float
    earlier: float | None

    @property
    def direction(self) -> int | None:
        """1 if it has clearly risen, -1 if fallen, 0 if neither; `None` if it is too soon."""
        if self.earlier is None:
            return None
        change = self.recent - self.earlier
        return 0 if abs(change) < max(1, CLEAR_CHANGE * self.earlier) else 1 if change > 0 else -1


class HabitReport(NamedTuple):
    """The latest `games`: their accuracy, and the points of it that each theme cost."""

    games: int
    accuracy: Trend
    costs: dict[ErrorTheme, Trend]  # costliest first


class HabitHistory:
    """The accuracy and the habits of each of the player's own games that has been reviewed."""

    def __init__(self, facts: FactStore) -> None:
        self._facts = facts

    def remember(self, review: Review, color: Color, accuracy: float) -> None:
        costs = {habit.theme.value: round(habit.cost, 2) for habit in habits(review, color)}
        details = {"accuracy": round(accuracy, 2), "costs": costs}
        self._facts.add(Fact("review", f"{color} {review.positions[0]} {review.moves}", details))

    def report(self) -> HabitReport | None:
        """`None` until a game has been reviewed."""
        games = [fact.details for fact in self._facts.of_kind("review")[-2 * RECENT :]]
        if not games:
            return None
        half = len(games) // 2 if len(games) >= 2 * FEWEST_TO_COMPARE else 0
        recent, earlier = (games[-half:], games[-2 * half : -half]) if half else (games, [])

        def trend(now: Sequence[float], before: Sequence[float]) -> Trend:
            return Trend(fmean(now), fmean(before) if before else None)

        totals: Counter[str] = sum((Counter(game["costs"]) for game in recent), Counter())
        costs = {
            ErrorTheme(name): trend(
                *([g["costs"].get(name, 0) for g in gs] for gs in (recent, earlier))
            )
            for name, _ in totals.most_common()
        }
        accuracy = trend(*([game["accuracy"] for game in part] for part in (recent, earlier)))
        return HabitReport(len(recent), accuracy, costs)


def _is_sound(details: dict[str, Any]) -> bool:
    costs = {ErrorTheme(name): cost for name, cost in dict(details["costs"]).items()}
    figures = [details["accuracy"], *costs.values()]
    return isinstance(details["costs"], dict) and all(0 <= each <= 100 for each in figures)


CHECKS: Final[Checks] = {"review": _is_sound}
