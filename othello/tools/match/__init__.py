"""Matches: pairs of games from one opening, refereed here, and the rating that follows."""
