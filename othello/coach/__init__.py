"""Hints, reviews and puzzles."""

__all__: list[str] = []
