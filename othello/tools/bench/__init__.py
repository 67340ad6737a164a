"""Benchmarks. Each section is a module with a `measure` generator."""
