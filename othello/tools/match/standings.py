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


@dataclass(kw_only=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """The share of the points, with a draw worth half."""
        return (self.wins + self.draws / 2) / max(1, self.games)


class Standings(Tally):
    """The running totals of a match."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = PlayerTotals(), PlayerTotals()
        self.file_failed = False
        self._points: list[float] = []
        self._discs = 0
        self._hashes: list[int] = []

    def add(self, report: GameReport) -> None:
        """Games must be added in order, since neighbours form a pair."""
        color, outcome = report.fixture.first_player, report.outcome
        self.wins += outcome.winner is color
        self.draws += outcome.winner is None
        self.losses += outcome.winner is color.other
        self._points.append(report.points)
        self._discs += (outcome.black - outcome.white) * color
        self._hashes.append(hash((color, report.fixture.opening.start, report.transcript)))
        self.file_failed |= report.file_failed
        for record, side in ((self.first, color), (self.second, color.other)):
            record.effort.add(report.efforts[side])
            if outcome.winner is side.other:
                record.losses[outcome.termination] += 1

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
