"""Matches, benchmarks and the training run."""
