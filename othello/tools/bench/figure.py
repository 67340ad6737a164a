"""One measured number, its target, and the ways of measuring that the sections share."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool | None:
        """Whether the target is met; `None` for a figure that has none."""
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


def p99(times: Sequence[float]) -> float:
    return sorted(times)[len(times) * 99 // 100]


def cpu_seconds(work: Callable[[], object]) -> float:
    """Those of this thread alone."""
    started = time.thread_time()
    work()
    return max(time.thread_time() - started, 1e-9)
