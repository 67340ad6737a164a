"""How a match stands, for the player that was named first."""

from collections import Counter
from dataclasses import dataclass, field

from othello.model.outcome import Termination
from othello.tools.match.elo import Rating, rate
from othello.tools.match.referee import GameReport, TimeUsed


@dataclass(slots=True)
class PlayerTotals:
    """What is counted for each of the two players."""

    effort: TimeUsed = field(default_factory=TimeUsed)
    losses: Counter[Termination] = field(default_factory=Counter)


class Standings:
    """The running totals of a match."""

    def __init__(self) -> None:
        self.first, self.second = PlayerTotals(), PlayerTotals()
        self.file_failed = False
        self._points: list[float] = []
        self._discs = 0
        self._hashes: list[int] = []

    def add(self, report: GameReport) -> None:
        """Games must be added in order, since neighbours form a pair."""
        color, outcome = report.fixture.first_player, report.outcome
        self._points.append(report.points)
        self._discs += (outcome.black - outcome.white) * color
        self._hashes.append(hash((color, report.fixture.opening.start, report.transcript)))
        self.file_failed |= report.file_failed
        for record, side in ((self.first, color), (self.second, color.other)):
            record.effort.add(report.efforts[side])
            if outcome.winner is side.other:
                record.losses[outcome.termination] += 1

    @property
    def games(self) -> int:
        return len(self._points)

    @property
    def wins(self) -> int:
        return self.second.losses.total()

    @property
    def losses(self) -> int:
        return self.first.losses.total()

    @property
    def draws(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def score(self) -> float:
        """The share of the points, with a draw worth half."""
        return (self.wins + self.draws / 2) / max(1, self.games)

    @property
    def mean_margin(self) -> float:
        """In discs, by the official score."""
        return self._discs / max(1, self.games)

    @property
    def repeats(self) -> int:
        """Games that were move for move the same as an earlier one, and so told nothing new."""
        return self.games - len(set(self._hashes))

    def rating(self) -> Rating:
        pairs = [slice(game, game + 2) for game in range(0, self.games, 2)]
        different = len({tuple(self._hashes[pair]) for pair in pairs}) / max(1, len(pairs))
        return rate([self._points[pair] for pair in pairs], different)
