"""Reviews written out: as one self-contained HTML page, or as plain text."""

from othello.coach.review.report.page import game_section, page
from othello.coach.review.report.text import (
    headline,
    moves_table,
    overview_lines,
    players_table,
    sides_table,
    title,
)

__all__ = [
    "game_section",
    "headline",
    "moves_table",
    "overview_lines",
    "page",
    "players_table",
    "sides_table",
    "title",
]
