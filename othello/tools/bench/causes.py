"""How often the coach names a cause, and whether each cause tells an error from a good move."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from othello.coach import Review
from othello.coach.causes.faults import Fault
from othello.coach.causes.reasons import reasons
from othello.coach.review.verdict import Grade, Verdict
from othello.tools.bench.figure import Figure
from othello.tools.bench.reviewed import beginners_reviews, file_reviews

BEGINNERS_GAMES: Final = 80
LEAST_RATIO: Final = 2


def measure(games: Path | None = None) -> Iterator[Figure]:
    yield from rates("level 3 v 5", beginners_reviews(BEGINNERS_GAMES), target=85)
    if games:
        yield from rates("file", file_reviews(games), target=75)


def rates(name: str, reviews: Iterable[Review], target: float) -> Iterator[Figure]:
    """Over mistakes and blunders: as they were, and with the played and the best move swapped."""
    errors = [v for review in reviews for _, v in review.evaluated() if v.grade >= Grade.MISTAKE]
    yield Figure(f"{name}: mistakes and blunders", len(errors))
    if not errors:
        return
    real = _shares(errors)
    swapped = _shares([Verdict(each.position, each.best, each.played) for each in errors])
    yield Figure(f"{name}: any cause", real[None], "%", at_least=target)
    yield Figure(f"{name}: any cause, swapped", swapped[None], "%")
    for fault in Fault:
        if fault is not Fault.UNNAMED:
            label, least = f"{name}: {fault.name.lower()}", LEAST_RATIO * swapped[fault]
            yield Figure(label, real[fault], "%", at_least=round(least, 6))
            yield Figure(f"{label}, swapped", swapped[fault], "%")


def _shares(verdicts: list[Verdict]) -> dict[Fault | None, float]:
    """The percentage for which each cause holds, and under `None` that for which any does."""
    counts: Counter[Fault | None] = Counter()
    for verdict in verdicts:
        if kinds := {reason.kind for reason in reasons(verdict)}:
            counts.update([*kinds, None])
    return {kind: round(100 * counts[kind] / len(verdicts), 6) for kind in (*Fault, None)}
