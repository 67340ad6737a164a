"""A search made visible, without a window: recorded, laid out, told in sentences and exported."""

from othello.lab.recording.tree import record_search

__all__ = ["record_search"]
