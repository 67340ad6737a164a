"""Habits: what a player did that cost most, in one game and across many."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from enum import Enum
from statistics import fmean
from typing import Any, Final, NamedTuple

from othello.coach.causes.faults import ErrorTheme
from othello.coach.causes.reasons import explain
from othello.coach.progress.facts import Checks, Fact, FactStore
from othello.coach.review.accuracy import discs_lost
from othello.coach.review.game_review import Review
from othello.coach.review.verdict import Grade, Verdict
from othello.coach.words import amount, listed, sentence, who
from othello.engines.score import Unit
from othello.model import Color

RECENT: Final = 10  # the most games that are compared with as many before them
FEWEST_TO_COMPARE: Final = 3
CLEAR_CHANGE: Final = 0.25  # of the earlier cost, and at least a point: less is likely to be chance
FEWEST_TIMES: Final = 2  # once is no habit
MOST_LISTED: Final = 5
GRABBING_SHARE: Final = 2 / 3  # of the turns on which some moves flip more than others
ENDING_SHARE: Final = 1 / 3  # of the squares: with no more empty, it is time to take discs
FEWEST_GRABS: Final = 5


class Habit(Enum):
    """Something that a player does. Its value is stored and, but for the first, is a theme's."""

    GRABBING = "grabbing", "Grabbing discs", "Flip few discs until the board is nearly full."
    OPENING = "opening", "Leaving the centre early", "Stay near the middle at first."
    CORNERS = "corners", "Losing corners", "Before you move, ask who gets the next corner."
    X_AND_C_SQUARES = (
        "x-and-c-squares",
        "Playing next to corners",
        "Stay off the squares beside an empty corner.",
    )
    MOBILITY = (
        "mobility",
        "Falling behind in moves",
        "Count how many moves each side will have next.",
    )
    FRONTIER = (
        "frontier",
        "Playing loud moves",
        "Flip fewer frontier discs (next to empty squares).",
    )
    TEMPO = "tempo", "Wasting safe moves", "Count both sides' safe moves, and keep one in hand."
    ACCESS = "access", "Giving away quiet moves", "Ask which square your opponent wants next."
    EDGES = "edges", "Giving up edges", "On each edge, look for a gap or a capture."
    DIAGONALS = "diagonals", "Losing long diagonals", "Watch who holds each long diagonal."
    SACRIFICE = "sacrifice", "Missing sacrifices", "Ask what you would get in return for a corner."
    STABILITY = (
        "stability",
        "Giving up stable discs",
        "Go for discs that can never be flipped back.",
    )
    PARITY = "parity", "Giving up last moves", "Aim to play the last move in each empty region."

    heading: str
    advice: str

    def __new__(cls, value: str, heading: str = "", advice: str = "") -> "Habit":
        habit = object.__new__(cls)
        habit._value_, habit.heading, habit.advice = value, heading, advice
        return habit

    @property
    def theme(self) -> ErrorTheme:
        """Whose lesson teaches better."""
        return ErrorTheme.MOBILITY if self is Habit.GRABBING else ErrorTheme(self.value)


class GameHabit(NamedTuple):
    kind: Habit
    evidence: str


def _grabs(review: Review, color: Color) -> tuple[set[int], int]:
    """The plies on which a side flipped the most discs, and how often it had that choice."""
    grabs, choices = set(), 0
    for ply, verdict in review.evaluated(color):
        position = verdict.position
        flips = {move: position.flips(move).bit_count() for move in position.legal_moves()}
        is_early = position.empties > ENDING_SHARE * position.size**2
        if is_early and not verdict.dealt and len(set(flips.values())) > 1:
            choices += 1
            if flips[verdict.move] == max(flips.values()):
                grabs.add(ply)
    return grabs, choices


def _flips_more(verdict: Verdict) -> bool:
    played, best = (verdict.position.flips(move) for move in (verdict.move, verdict.best_move))
    return played.bit_count() > best.bit_count()


def habits(review: Review, color: Color) -> dict[Habit, dict[int, float]]:
    """The discs lost at each ply, by habit, the costliest first. Doubtful estimates are left out.

    For a side that nearly always flips the most, that is the habit wherever the best flips fewer.
    """
    grabs, choices = _grabs(review, color)
    is_grabber = len(grabs) >= max(FEWEST_GRABS, GRABBING_SHARE * choices)
    costs: dict[Habit, dict[int, float]] = defaultdict(dict)
    for ply, verdict in review.evaluated(color):
        if verdict.grade < Grade.INACCURACY or not verdict.sure:
            continue
        if is_grabber and ply in grabs and _flips_more(verdict):
            costs[Habit.GRABBING][ply] = discs_lost(verdict)
        elif (reason := explain(verdict)) and reason.kind.theme:
            costs[Habit(reason.kind.theme.value)][ply] = discs_lost(verdict)
    return dict(sorted(costs.items(), key=lambda each: -sum(each[1].values())))


def main_habit(
    review: Review, color: Color, you: Color | None = None, name: Callable[[Color], str] = str
) -> GameHabit | None:
    """The costliest that shows more than once, with a sentence on when it did."""
    repeated = (each for each in habits(review, color).items() if len(each[1]) >= FEWEST_TIMES)
    if (found := next(repeated, None)) is None:
        return None
    habit, costs = found
    shown = [each.whole_loss for ply, each in review.evaluated(color) if ply in costs]
    worst, side = amount(max(shown), Unit.DISCS), who(color, you, name)
    if habit is Habit.GRABBING:
        grabs, choices = _grabs(review, color)
        done = f"{side} flipped the most discs on {len(grabs)} of {choices} turns before the ending"
    elif len(costs) > MOST_LISTED:
        done = f"{side} made this error {len(costs)} times"
    else:
        moves = listed([str(review.number(ply)) for ply in costs])
        done = f"{side} made this error at moves {moves}"
    # A sum would mislead: a lead that is lost and given back can be lost again.
    price = f". The worst one cost about {worst}" if review.in_discs else ""
    return GameHabit(habit, sentence(done + price))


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
    """The latest `games`: their accuracy, and the points of it that each habit cost."""

    games: int
    accuracy: Trend
    costs: dict[Habit, Trend]  # costliest first


class HabitHistory:
    """The accuracy and the habits of each of the player's own games that has been reviewed."""

    def __init__(self, facts: FactStore) -> None:
        self._facts = facts

    def remember(self, review: Review, color: Color, accuracy: float) -> None:
        """A habit's cost is its share of the points of accuracy that were lost."""
        lost = sum(discs_lost(verdict) for _, verdict in review.evaluated(color)) or 1
        costs = {
            habit.value: round((100 - accuracy) * sum(discs.values()) / lost, 2)
            for habit, discs in habits(review, color).items()
        }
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
            Habit(name): trend(*([g["costs"].get(name, 0) for g in gs] for gs in (recent, earlier)))
            for name, _ in totals.most_common()
        }
        accuracy = trend(*([game["accuracy"] for game in part] for part in (recent, earlier)))
        return HabitReport(len(recent), accuracy, costs)


def _is_sound(details: dict[str, Any]) -> bool:
    costs = {Habit(name): cost for name, cost in dict(details["costs"]).items()}
    figures = [details["accuracy"], *costs.values()]
    return isinstance(details["costs"], dict) and all(0 <= each <= 100 for each in figures)


CHECKS: Final[Checks] = {"review": _is_sound}
