"""Matches, benchmarks and the training run."""

__all__: list[str] = []
