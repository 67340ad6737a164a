"""A user's search, checked event by event, so that the driver and the lab see only sound ones."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import perf_counter
from types import FrameType, GeneratorType
from typing import Any, NoReturn

from othello.engines import INFINITY, Limits, Result, Style, events
from othello.engines.answers import (
    MistakeError,
    as_answer,
    as_count,
    as_moves,
    as_number,
    as_played_line,
    as_variation,
    first_line,
    has_value,
    played,
    shown,
)
from othello.engines.calls import FunctionSearch
from othello.engines.events import Entry, Event, Line, Search, Variation
from othello.engines.heuristics import TRUE_VALUE
from othello.engines.score import Kind, Score, Unit
from othello.formats.text import safe_text
from othello.model import PASS, Color
from othello.model.state import State
from othello.players.player import HungError
from othello.players.plugins.plain.calls import CallWatcher
from othello.players.plugins.plain.search import PlainSearch, events_of
from othello.players.plugins.plain.tree import PlainNode, tree_of
from othello.players.plugins.plain.viewpoint import Sample, assign_values, best_line
from othello.players.plugins.watch import fault, fault_in, patience, run_user_code

BARE_YIELDS = 2  # times the patience, for which a search with no time limit may yield no event


@dataclass(frozen=True, slots=True)
class UserEngine(FunctionSearch):
    """A function whose faults are reported with their lines, and whose plain code is drawn."""

    file: Path
    draws: bool = True  # whether plain code is watched for its tree, which slows it down
    evaluate: Callable[[Any], object] | None = None
    samples: Callable[[Color], list[Sample]] = lambda turn: []  # other searches by the same code

    def __call__(self, position: State, limits: Limits) -> Search:
        if self.is_forced_pass(position):
            return PlainSearch(Line(0, (PASS,)), (), has_score=False)
        if limits.heuristic is TRUE_VALUE and self.evaluate not in (None, _leaf_value):
            with _evaluating_leaves(self.function, self.evaluate):
                return replace(self, evaluate=_leaf_value)(position, limits)
        started = perf_counter()
        answer, tree = self.run(position, limits)
        if isinstance(answer, GeneratorType):
            return _CheckedSearch(self.file, answer, position, timed=limits.seconds is not None)
        try:
            line, has_score = as_answer(answer, position), has_value(answer)
        except MistakeError as error:
            problem = f"it returned {shown(answer)}: {error}"
            raise fault(self.file, first_line(self.function), problem) from None
        if limits.seconds is not None and perf_counter() - started > limits.seconds / 2:
            # No events, since at the first the driver might see the time and drop the answer.
            return PlainSearch(line, (), has_score=has_score)
        if tree is None or line.moves[0] in tree.skipped:
            return PlainSearch(line, (), has_score=has_score)
        samples = partial(self.samples, position.turn)
        viewpoint = run_user_code(self.file, assign_values, tree, line.moves[0], samples)
        if not has_score:
            line = as_answer(Line(tree.value, best_line(tree, line.moves[0])), position)
        search = PlainSearch(line, events_of(tree, line.moves[0]), has_score=True)
        search.tree, search.viewpoint = tree, viewpoint
        return search

    def run(self, position: State, limits: Limits) -> tuple[object, PlainNode | None]:
        """What the function returns, and the tree that its calls make if they were watched."""
        arguments = self.arguments(position, limits)
        if not self.draws:
            return run_user_code(self.file, self.function, *arguments), None
        watcher = CallWatcher(position, self.file.parent, self.evaluate, patience() / 2)
        answer = run_user_code(self.file, watcher.call, self.function, *arguments)
        if watcher.root is None:
            return answer, None
        return answer, run_user_code(self.file, tree_of, watcher.root, self.evaluate)


def _leaf_value(position: State) -> float:
    return position.margin


@contextmanager
def _evaluating_leaves(*functions: object) -> Iterator[None]:
    """A typed tree has no discs to count, so its leaves stand in for these modules' `evaluate`."""
    modules = [getattr(function, "__globals__", {}) for function in functions]
    own = [(names, names["evaluate"]) for names in modules if "evaluate" in names]
    for names, _ in own:
        names["evaluate"] = _leaf_value
    try:
        yield
    finally:
        for names, evaluate in own:
            names["evaluate"] = evaluate


def as_known(result: Result, search: Search | None, style: Style) -> Result:
    """`result` without the figures that the driver made up for a search that reported none."""
    if isinstance(search, _CheckedSearch):
        return replace(result, has_score=search.has_score) if result.has_score else result
    if not isinstance(search, PlainSearch):
        return result
    result = replace(
        result, has_score=search.has_score, depth=result.depth * (style is not Style.SCAN)
    )
    if search.tree is None:
        return replace(result, nodes=0, leaves=0)
    score = result.score
    if score.is_exact:  # every leaf was a finished game, but the scale is the code's own
        score = Score.from_search(search.line.value, Unit.POINTS, exact=False)
    return replace(result, lines=(Variation(result.pv, score),))


class _CheckedSearch(Generator[Event, None, Line]):
    """A user's generator with its events checked. As a class, it can show the user's frames.

    The lab follows `gi_yieldfrom` to light the line of source that yielded.
    """

    def __init__(
        self, file: Path, search: "GeneratorType[Any, Any, Any]", root: State, *, timed: bool
    ) -> None:
        self._file, self._search, self._root = file, search, root
        self._outermost = search.gi_frame  # kept, as it knows the line of the `return`
        self._open: list[State] = []
        self._selected: State | None = None  # where a playout has got to in its tree
        self._nodes = 0
        self._root_value = 0.0
        self.has_score = False  # whether it has given any value
        self._idle_limit = INFINITY if timed else BARE_YIELDS * patience()
        self._idle_since: float | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._search, name)

    def send(self, value: None) -> Event:
        finished, item = run_user_code(self._file, _step, self._search)
        try:
            if finished:
                raise StopIteration(self._answer(item))
            return self._checked(item)
        except MistakeError as error:
            what = "it returned" if finished else "it yielded"
            thing = type(item).__name__ if isinstance(item, Event | Line) else shown(item)
            raise fault_in(self._file, self._frames(), f"{what} {thing}: {error}") from None

    def throw(self, kind: Any, value: Any = None, traceback: Any = None) -> NoReturn:
        self.close()
        raise kind if value is None else value

    def close(self) -> None:
        if self._search.gi_frame is not None:
            run_user_code(self._file, self._search.close)

    def _frames(self) -> list[tuple[FrameType, int]]:
        frames = [self._outermost]
        search = self._search.gi_yieldfrom
        while isinstance(search, GeneratorType):
            frames.append(search.gi_frame)
            search = search.gi_yieldfrom
        return [(frame, frame.f_lineno) for frame in frames if frame is not None]

    def _answer(self, answer: object) -> Line:
        if self._open:
            raise MistakeError(f"{len(self._open)} Enter still had no Leave")
        self.has_score |= has_value(answer)
        return as_answer(answer, self._root, self._root_value)

    def _checked(self, event: object) -> Event:
        if event is None:  # a bare `yield` says only that it is still at work
            self._stop_if_endless()
            return events.Progress(self._nodes)
        self._idle_since = None
        self.has_score |= isinstance(event, events.Leave | events.Iteration | events.BackUp)
        match event:
            case events.Enter():
                return self._enter(event)
            case events.Progress(nodes):
                self._nodes = as_count(nodes)
                return events.Progress(self._nodes)
            case events.Iteration(depth, lines):
                return events.Iteration(as_count(depth), self._variations(lines))
            case events.Select() | events.Expand() | events.Simulate() | events.BackUp():
                return self._in_playout(event)
        if not isinstance(event, Event):
            raise MistakeError("that is not an event, such as Enter, Leaf or Leave")
        if not self._open:
            raise MistakeError("no node is open. Each starts with an Enter and ends with one Leave")
        if isinstance(event, events.Leave):
            self._open.pop()
            self._root_value = as_number(event.value)
            return events.Leave(self._root_value)
        return _inside_node(event, self._open[-1])

    def _stop_if_endless(self) -> None:
        self._idle_since = self._idle_since or perf_counter()
        if perf_counter() - self._idle_since > self._idle_limit:
            problem = f"it went on yielding nothing for {self._idle_limit:g} s, without returning"
            raise fault_in(self._file, self._frames(), problem, HungError)

    def _enter(self, event: events.Enter) -> events.Enter:
        if self._open:
            move, position = played(event.move, self._open[-1])
        elif event.move is None:
            move, position = None, self._root
        else:
            raise MistakeError("the search must start at the root, with Enter(None)")
        self._open.append(position)
        self._nodes += 1
        return events.Enter(move, as_number(event.alpha), as_number(event.beta))

    def _in_playout(self, event: Event) -> Event:
        if isinstance(event, events.Select):
            self._selected = self._root
        if (position := self._selected) is None:
            raise MistakeError("no playout is under way. Each starts with a Select")
        match event:
            case events.Select(moves):
                line, self._selected = as_played_line(moves, position)
                return events.Select(line)
            case events.Expand(move):
                move, self._selected = played(move, position)
                return events.Expand(move)
            case events.Simulate(moves, margin):
                return events.Simulate(as_played_line(moves, position)[0], as_number(margin))
        self._selected = None
        return events.BackUp(as_answer(getattr(event, "best", None), self._root))

    def _variations(self, lines: object) -> tuple[Variation, ...]:
        if not (isinstance(lines, tuple | list) and lines and all(map(_is_variation, lines))):
            raise MistakeError("it needs one or more Variation(moves, Score(...))")
        return tuple(Variation(as_variation(moves, self._root), score) for moves, score in lines)


def _step(search: Generator[object, None, object]) -> tuple[bool, object]:
    try:
        return False, next(search)
    except StopIteration as end:
        return True, end.value


def _is_variation(line: object) -> bool:
    if not (isinstance(line, Variation) and isinstance(line.score, Score)):
        return False
    return abs(as_number(line.score.value)) < float("inf")


def _inside_node(event: Event, position: State) -> Event:
    """The event with its fields in their proper types."""
    match event:
        case events.Leaf(value, final, note):
            return events.Leaf(as_number(value), bool(final), safe_text(str(note)))
        case events.Improve(move, value, alpha, beta):
            return events.Improve(played(move, position)[0], *map(as_number, (value, alpha, beta)))
        case events.Cutoff(moves) | events.Divide(moves):
            return type(event)(as_moves(moves, position))
        case events.Combine(move, value):
            return events.Combine(played(move, position)[0], as_number(value))
        case events.Make(move, flips) | events.Unmake(move, flips):
            return type(event)(played(move, position)[0], flips)
        case events.Rule(text, kept, dropped):
            return events.Rule(
                safe_text(str(text)), as_moves(kept, position), as_moves(dropped, position)
            )
        case events.Hit(Entry(Line(value, moves), Kind() as kind, serial)) | events.Store(
            Entry(Line(value, moves), Kind() as kind, serial)
        ):
            return type(event)(Entry(Line(as_number(value), moves), kind, as_count(serial)))
    raise MistakeError("it needs an Entry(line, kind, serial), as Table.store returns")
