"""Reviews written out: as one self-contained HTML page, or as plain text."""

from othello.coach.report.page import game_section, page
from othello.coach.report.text import headline, moves_table, players_table, sides_table

__all__ = ["game_section", "headline", "moves_table", "page", "players_table", "sides_table"]
