"""Lets a function of `Tables` run in another process, to which only `Weights` can be sent."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from othello.engines.master.weights import Tables, Weights

Answer = TypeVar("Answer")

_latest: tuple[Weights, Tables] | None = None


def with_tables(
    function: Callable[..., Answer], weights: Weights, item: Any, **fixed: Any
) -> Answer:
    """Call `function(tables, item, **fixed)`, spreading the weights out only when they are new."""
    global _latest
    if _latest is None or not _are_equal(_latest[0], weights):
        _latest = weights, Tables(weights)
    return function(_latest[1], item, **fixed)


def _are_equal(one: Weights, other: Weights) -> bool:
    return np.array_equal(one.at_knots, other.at_knots) and np.array_equal(
        one.error_model, other.error_model
    )
