"""Serving GTP and NBoard."""

__all__: list[str] = []
