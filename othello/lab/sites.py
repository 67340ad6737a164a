"""Finds the line at which a search is paused, by looking into its generator."""

import inspect
from pathlib import Path
from types import CodeType, GeneratorType
from typing import Any

from othello.engines import Search
from othello.lab.record import Listing, Site

NO_SITE = -1


class SiteFinder:
    """Numbers the lines that yield. `found` collects those not seen before."""

    def __init__(self) -> None:
        self.found: list[Site] = []
        self._count = 0
        self._chain: list[Any] = []
        self._functions: dict[CodeType, tuple[Listing, dict[int, int]]] = {}
        # Hashing a code object is slow, and most searches stay in one function.
        self._code: CodeType | None = None
        self._numbers: dict[int, int] = {}

    def watch(self, search: Search) -> None:
        self._chain = [search]

    def locate(self) -> int:
        """The number of the line that has just yielded, under however many `yield from`s."""
        chain = self._chain
        try:
            # The chain of generators is kept between calls, as only its far end ever changes.
            while chain[-1].gi_frame is None:
                chain.pop()
            while type(inner := chain[-1].gi_yieldfrom) is GeneratorType:
                chain.append(inner)
        except (AttributeError, IndexError):  # an iterator that is no generator
            return NO_SITE
        frame = chain[-1].gi_frame
        if (code := frame.f_code) is not self._code:
            if code not in self._functions:
                self._functions[code] = _listing(code), {}
            self._code, self._numbers = code, self._functions[code][1]
        if (number := self._numbers.get(frame.f_lasti)) is None:
            number = self._numbers[frame.f_lasti] = self._count
            self._count += 1
            self.found.append(Site(self._functions[code][0], frame.f_lineno))
        return number


def _listing(code: CodeType) -> Listing:
    name = Path(code.co_filename).name
    try:
        lines, first = inspect.getsourcelines(code)
    except OSError:
        return Listing(name, code.co_firstlineno, ("# The source is not available.",))
    return Listing(name, first, tuple(line.rstrip().expandtabs(4) for line in lines))
