"""The tree of plain code, as events once the code has returned."""

import ast
import linecache
from collections.abc import Generator, Iterable, Iterator
from functools import cache
from types import CodeType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from othello.engines import INFINITY, Cutoff, Enter, Improve, Leaf, Leave, Line
from othello.engines.events import Entry, Event, Hit, Iteration, Progress, Store, Variation
from othello.engines.score import Kind, Score, Unit
from othello.model import Move
from othello.players.plugins.files import parsed
from othello.players.plugins.plain.calls import CodeLine
from othello.players.plugins.plain.tree import PlainNode, numbers_in
from othello.players.plugins.plain.viewpoint import Viewpoint

HUGE = 9_999  # what a student may write for infinity

PlacedEvent: TypeAlias = tuple[Event, CodeLine | None]
_Kinds: TypeAlias = tuple[type[ast.stmt], ...]

_WINDOW_NAMES = (("alpha", "beta"), ("α", "β"), ("a", "b"))
_ASSIGNMENT = ast.Assign, ast.AnnAssign
_EXIT = ast.Break, ast.Return


class _Frame(NamedTuple):
    """As much of a frame as the lab reads to light a line."""

    f_code: CodeType
    f_lineno: int
    f_lasti: int


class PlainSearch(Generator[Event, None, Line]):
    """Events that stand for a function that has already returned. It passes for a generator."""

    gi_yieldfrom = None

    def __init__(self, line: Line, events: Iterable[PlacedEvent], *, has_score: bool) -> None:
        self.line = line
        self.has_score = has_score  # whether the line's value is the code's own
        self.tree: PlainNode | None = None  # if the events are those of a real search
        self.viewpoint: Viewpoint | None = None
        self._events = iter(events)
        self._place: CodeLine | None = None

    @property
    def gi_frame(self) -> _Frame | None:
        return self._place and _Frame(*self._place, self._place.number)

    def send(self, value: None) -> Event:
        if (placed := next(self._events, None)) is None:
            raise StopIteration(self.line)
        event, self._place = placed
        return event

    def throw(self, kind: Any, value: Any = None, traceback: Any = None) -> NoReturn:
        raise kind if value is None else value


def events_of(root: PlainNode, chosen: Move) -> Iterator[PlacedEvent]:
    """A tree that has its values, as events, each with the line of source that it stands for."""
    reused = {node.first_visit for node in root.walk() if node.first_visit}
    entries: dict[PlainNode, Entry] = {}
    windows = _WindowReader()
    statements = cache(_statements)

    def after(child: PlainNode, kinds: _Kinds, otherwise: CodeLine | None) -> CodeLine | None:
        """The first line of some kind that ran after `child` had returned; or else its call."""
        if child.visit is None or (call := child.visit.called_at) is None:
            return otherwise
        wanted = {at.lineno for at in statements(call.code.co_filename) if isinstance(at, kinds)}
        later = (
            line for line in child.visit.lines_after if line.code is call.code and line != call
        )
        return next((line for line in later if line.number in wanted), call)

    def search(node: PlainNode, line: CodeLine | None) -> Iterator[PlacedEvent]:
        visit = node.visit
        alpha, beta = window = windows.of(node) or (-INFINITY, INFINITY)
        line = (visit and visit.called_at) or line
        end = (visit and visit.returned_at) or line
        yield Enter(node.move, *window), line or _first_line(node)
        if node.first_visit in entries:
            entry = entries[node.first_visit]
            yield Hit(entry._replace(line=Line(node.value))), end
        elif not node.children:
            yield Leaf(node.value, node.position.is_over), end
        best: PlainNode | None = None
        for child in node.children:
            yield from search(child, end)
            better = best is None or child.value * node.side > best.value * node.side
            if node is root:  # of equals, the code may prefer a later one
                better = child.move == chosen or (better and not (best and best.move == chosen))
            if better and child.move is not None:
                best = child
                if windows.found and node.is_max:
                    alpha = max(alpha, child.value)
                elif windows.found:
                    beta = min(beta, child.value)
                yield Improve(child.move, child.value, alpha, beta), after(child, _ASSIGNMENT, end)
        if node.skipped:
            yield Cutoff(node.skipped), after(node.children[-1], _EXIT, end)
        if node in reused:
            bound = Kind.LOWER if node.is_max else Kind.UPPER
            kind = bound if node.skipped else Kind.EXACT
            entries[node] = Entry(Line(node.value), kind, len(entries))
            yield Store(entries[node]), end
        yield Leave(node.value), end

    for earlier in root.earlier:
        yield from search(earlier, None)
        moves = (max(earlier.children, key=lambda child: child.value).move or 0,)
        score = Score.from_search(earlier.value, Unit.POINTS, exact=False)
        yield Iteration(_height(earlier), (Variation(moves, score),)), _first_line(earlier)
    yield from search(root, None)
    if root.earlier:  # the code entered its root only once
        yield Progress(sum(1 for _ in root.walk()) - len(root.earlier)), None


def _height(node: PlainNode) -> int:
    return max((1 + _height(child) for child in node.children), default=0)


def _first_line(node: PlainNode) -> CodeLine | None:
    return CodeLine(node.code, node.code.co_firstlineno) if node.code else None


def _statements(file: str) -> list[ast.stmt]:
    """Those that keep a value or end a search. `linecache` has a notebook's cells too."""
    linecache.checkcache(file)
    module = parsed("".join(linecache.getlines(file)))
    return [
        at for at in (ast.walk(module) if module else ()) if isinstance(at, _ASSIGNMENT + _EXIT)
    ]


class _WindowReader:
    """Finds alpha and beta among a function's arguments: by name, or as the two that start huge."""

    def __init__(self) -> None:
        self.found = False
        self._names: dict[CodeType | None, tuple[str, ...]] = {}

    def of(self, node: PlainNode) -> tuple[float, float] | None:
        """The window that the node was given, as MAX sees it."""
        arguments = node.visit.arguments if node.visit else {}
        numbers = {name: value for name, value in arguments.items() if type(value) in (int, float)}
        names: tuple[str, ...] | None
        names = next((pair for pair in _WINDOW_NAMES if set(pair) <= numbers.keys()), None)
        if names is None:
            huge = tuple(name for name, value in numbers.items() if abs(value) >= HUGE)
            if len(huge) == 2:
                self._names.setdefault(node.code, huge)
            names = self._names.get(node.code)
        if names is None or not set(names) <= numbers.keys():
            return None
        self.found = True
        low, high = (numbers_in(numbers[name]).get(None, 0.0) for name in names)
        return (low, high) if node.sign > 0 else (-high, -low)
