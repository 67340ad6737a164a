"""A search made visible, without a window: recorded, laid out, told in sentences and exported."""

from othello.lab.record import Batch
from othello.lab.recorder import Recorder
from othello.lab.tree import Tree, record_search

__all__ = ["Batch", "Recorder", "Tree", "record_search"]
