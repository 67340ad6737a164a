"""How often the coach names a cause for an error, and which causes it names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from othello.coach import Review, explain
from othello.coach.causes.faults import Fault
from othello.coach.review.verdict import Grade
from othello.tools.bench.figure import Figure
from othello.tools.bench.reviewed import beginners_reviews, file_reviews

BEGINNERS_GAMES: Final = 80


def measure(games: Path | None = None) -> Iterator[Figure]:
    yield from rates("level 3 v 5", beginners_reviews(BEGINNERS_GAMES), target=70)
    if games:
        yield from rates("file", file_reviews(games), target=60)


def rates(name: str, reviews: Iterable[Review], target: float) -> Iterator[Figure]:
    """As percentages of the mistakes and blunders."""
    errors = [v for review in reviews for _, v in review.evaluated() if v.grade >= Grade.MISTAKE]
    yield Figure(f"{name}: mistakes and blunders", len(errors))
    if not errors:
        return
    kinds = Counter(reason.kind for reason in map(explain, errors) if reason)
    named = 100 * (1 - kinds.pop(Fault.UNNAMED, 0) / len(errors))
    yield Figure(f"{name}: any cause", named, "%", at_least=target)
    for fault, count in kinds.most_common():
        yield Figure(f"{name}: {fault.name.lower()}", 100 * count / len(errors), "%")
