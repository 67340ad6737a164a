"""Reviewed games with their players' names, and each player's totals over many games."""

from __future__ import annotations

from dataclasses import dataclass, field

from othello.coach.openings import opening_name
from othello.coach.review.game_review import Review
from othello.coach.review.summary import MoveTotals
from othello.formats.results import margin_of
from othello.model import Color
from othello.model.game import GameInfo


@dataclass(frozen=True, slots=True)
class ReviewedGame:
    """A review with its game's details. `result` is `34-30`, `1-0` or empty."""

    number: int  # its place in its file
    review: Review
    info: GameInfo
    result: str

    @property
    def opening(self) -> str:
        name = opening_name(self.review.positions)
        return name and f"{name} opening"

    def points(self, color: Color) -> float:
        """One for a win and a half for a draw; none if the result is not known."""
        margin = margin_of(self.result, 1)
        return 0.5 if margin == 0 else float((margin or 0) * color > 0)


@dataclass(slots=True)
class ReviewedPlayer:
    """One player's totals over several games."""

    games: int = 0
    points: float = 0
    moves: MoveTotals = field(default_factory=MoveTotals)

    def add(self, game: ReviewedGame, color: Color) -> None:
        self.games += 1
        self.points += game.points(color)
        self.moves.add(game.review, color)


class ReviewTotals:
    """Totals by name. The games themselves are not kept, so an archive of any length fits."""

    def __init__(self) -> None:
        self._players: dict[str, ReviewedPlayer] = {}

    def add(self, game: ReviewedGame) -> None:
        for color in Color:
            self._players.setdefault(game.info.name(color), ReviewedPlayer()).add(game, color)

    def ranked(self) -> dict[str, ReviewedPlayer]:
        """Most points first, and then by name."""
        return dict(sorted(self._players.items(), key=lambda item: (-item[1].points, item[0])))
