"""Whatever chooses a move.

An engine is one generator: it takes a position and limits, yields events, and returns its best
line. `run` drains it; the lab records it. There is no second copy of any algorithm for display.
"""

from othello.engines.calls import run
from othello.engines.catalog import ENGINES
from othello.engines.driver import Engine, Result, Style
from othello.engines.events import Cutoff, Enter, Improve, Leaf, Leave, Line, Search
from othello.engines.heuristics import Heuristic, Term
from othello.engines.limits import Limits, Order
from othello.engines.problem import Problem
from othello.engines.score import INFINITY

__all__ = [
    "ENGINES",
    "INFINITY",
    "Cutoff",
    "Engine",
    "Enter",
    "Heuristic",
    "Improve",
    "Leaf",
    "Leave",
    "Limits",
    "Line",
    "Order",
    "Problem",
    "Result",
    "Search",
    "Style",
    "Term",
    "run",
]
