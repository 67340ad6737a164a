"""Which line of an engine's source yielded each event."""

import linecache
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path
from types import CodeType, GeneratorType
from typing import Any

from othello.engines.events import Search
from othello.lab.recording.columns import Listing, SourceLine

NO_LINE = -1


class LineFinder:
    """Finds and numbers the lines at which a search yields. `found` collects the new ones."""

    def __init__(self) -> None:
        self.found: list[SourceLine] = []
        self._count = 0
        self._listings: dict[CodeType, Listing] = {}
        self._numbers: dict[CodeType, dict[int, int]] = {}

    def follow(self, search: Search) -> Iterator[int]:
        """Each time it is asked, the number of the line at which `search` has just yielded."""
        if hasattr(search, "gi_frame"):
            return self._follow(search)
        # A plain function has no line that yields.
        code = getattr(search, "gi_code", None)
        return repeat(NO_LINE if code is None else self._new_site(code, code.co_firstlineno))

    def _follow(self, generator: Any) -> Iterator[int]:
        # This runs for every event, so the chain of `yield from`s is kept from one to the next.
        outer: list[Any] = []
        code, numbers = None, {}
        while True:
            while (frame := generator.gi_frame) is None and outer:
                generator = outer.pop()
            while type(inner := generator.gi_yieldfrom) is GeneratorType:
                outer.append(generator)
                generator, frame = inner, inner.gi_frame
            if frame is None:
                yield NO_LINE
                continue
            if frame.f_code is not code:  # hashing one is slow, and most searches have only one
                code = frame.f_code
                numbers = self._numbers.setdefault(code, {})
            if (number := numbers.get(frame.f_lasti)) is None:
                number = numbers[frame.f_lasti] = self._new_site(frame.f_code, frame.f_lineno)
            yield number

    def _new_site(self, code: CodeType, line: int) -> int:
        if code not in self._listings:
            self._listings[code] = _listing(code)
        self.found.append(SourceLine(self._listings[code], line))
        self._count += 1
        return self._count - 1


def _listing(code: CodeType) -> Listing:
    # Not `inspect.getsource`: its first call goes through every module, on the engine's clock.
    linecache.checkcache(code.co_filename)
    first = code.co_firstlineno
    last = max(end or first for _, end, _, _ in code.co_positions())
    lines = linecache.getlines(code.co_filename)[first - 1 : last] or ["# No source was found."]
    name = Path(code.co_filename).name
    return Listing(name, first, tuple(line.rstrip().expandtabs(4) for line in lines))
