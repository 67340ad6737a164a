"""A verdict on every move of a game, what the verdicts add up to, and their reports."""
