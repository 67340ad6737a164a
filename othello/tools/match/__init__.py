"""Matches: pairs of games from one opening, refereed here, and the rating that follows."""

from othello.tools.match.elo import Rating
from othello.tools.match.match import Match
from othello.tools.match.openings import Opening, default_openings, read_openings
from othello.tools.match.referee import GameReport
from othello.tools.match.standings import Standings

__all__ = [
    "GameReport",
    "Match",
    "Opening",
    "Rating",
    "Standings",
    "default_openings",
    "read_openings",
]
