"""Watches plain code run, and notes the calls and returns that carry a position."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from time import thread_time
from types import CodeType, FrameType
from typing import Any, NamedTuple

from othello.model import PASS, Move, MutableBoard, Position, TreePosition
from othello.model.state import State

MOST_VISITS = 200_000
LINES_KEPT = 12  # after a return: enough to reach the comparison and the cutoff

STATES = Position, TreePosition
_MOVE_NAMES = ("move", "m", "mv", "square", "action")
_OUR_PACKAGE = Path(__file__).parents[2]


class CodeLine(NamedTuple):
    code: CodeType
    number: int


@dataclass(slots=True, eq=False)
class Visit:
    """A call that was handed a position a move further on. Helpers given the same one are in it."""

    position: State
    moves: tuple[Move, ...]  # from the visit above: one, or two where a pass was stepped over
    code: CodeType | None = None
    arguments: dict[str, Any] = field(default_factory=dict)
    began: int = 0  # on the same count as `made`
    result: object = None
    evaluation: object = None  # what the file's `evaluate` said of the position, if it was asked
    is_evaluate: bool = False  # whether the call is itself one of `evaluate`
    below: list[Visit] = field(default_factory=list)
    made: dict[State, int] = field(default_factory=dict)  # what `play` gave here, and when
    called_at: CodeLine | None = None
    returned_at: CodeLine | None = None
    lines_after: list[CodeLine] = field(default_factory=list)  # those that ran once it returned


class CallWatcher:
    """A trace function for one call of the user's engine. `root` is `None` if it saw too much."""

    def __init__(
        self, position: State, folder: Path, evaluate: Callable[..., Any] | None, seconds: float
    ) -> None:
        self.root: Visit | None = Visit(position, ())
        self._open = [self.root]
        self._frames: list[FrameType | None] = [None]  # of each open visit
        self._folder = folder
        self._evaluate = getattr(evaluate and inspect.unwrap(evaluate), "__code__", None)
        self._evaluating = False
        self._is_users: dict[str, bool] = {}
        self._lines: list[CodeLine] = []
        self._ticks, self._visits = count(1), 0
        self._deadline = thread_time() + seconds

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        earlier = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(earlier)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if self._evaluating:
            return None
        code = frame.f_code
        if (is_users := self._is_users.get(code.co_filename)) is None:
            is_users = self._in_users_file(code.co_filename)
        if not is_users and code is not self._evaluate:
            if code.co_name != "play":
                return None
            frame.f_trace_lines = False
            return self._in_play
        arguments = _arguments(frame)
        if not self._carries_on(frame, arguments) or code is not self._evaluate:
            return self._in_users_code
        self._evaluating, frame.f_trace_lines = True, False
        self._open[-1].is_evaluate |= code is self._open[-1].code
        return self._in_evaluate

    def _in_users_file(self, name: str) -> bool:
        if (known := self._is_users.get(name)) is None:
            file = Path(name)
            installed = "site-packages" in file.parts or file.is_relative_to(_OUR_PACKAGE)
            below = file.is_relative_to(self._folder) and not installed
            known = self._is_users[name] = below or file.parent == self._folder
        return known

    def _carries_on(self, frame: FrameType, arguments: dict[str, Any]) -> bool:
        """Whether a call is about the present position or the next, for which a visit begins."""
        here, same = self._open[-1], False
        for position in [*_positions_among(arguments)] or _shared_boards(frame):
            if position == here.position:
                same = True
            elif moves := moves_between(here.position, position):
                self._begin(Visit(position, moves, frame.f_code, arguments), frame)
                return True
        if same and (move := _move_to_make(frame.f_code, arguments, here.position)) is not None:
            self._begin(Visit(here.position.play(move), (move,), frame.f_code, arguments), frame)
            return True
        if same and len(self._open) == 1 and frame.f_code is not self._evaluate:
            # The root's window, if it has one, is with the last call that takes as much as any.
            here.arguments = max(arguments, here.arguments, key=len)
        if same and (here.code is None or here.code.co_flags & inspect.CO_VARARGS):
            here.code, here.arguments = frame.f_code, arguments  # it is inside a decorator
        return same

    def _begin(self, visit: Visit, frame: FrameType) -> None:
        caller = frame.f_back
        while caller and (
            caller.f_code.co_name[0] == "<"  # a lambda or a comprehension: show what holds it
            or caller.f_code.co_flags & inspect.CO_VARARGS
            or not self._in_users_file(caller.f_code.co_filename)
        ):
            caller = caller.f_back
        visit.called_at = CodeLine(caller.f_code, caller.f_lineno) if caller else None
        visit.began, self._lines = next(self._ticks), []
        self._open[-1].below.append(visit)
        self._open.append(visit)
        self._frames.append(frame)
        self._visits += 1
        if self._visits % 256 == 0 and (
            self._visits > MOST_VISITS or thread_time() > self._deadline
        ):
            sys.settrace(None)
            self.root = None

    def _in_users_code(self, frame: FrameType, event: str, result: object) -> Any:
        if event == "line":
            if len(self._lines) < LINES_KEPT:
                self._lines.append(CodeLine(frame.f_code, frame.f_lineno))
        elif event == "return":
            visit = self._open[-1]
            if frame.f_code is visit.code:
                visit.returned_at = CodeLine(frame.f_code, frame.f_lineno)
            if frame is self._frames[-1]:
                visit.result, self._lines = result, visit.lines_after
                self._open.pop()
                self._frames.pop()
        return self._in_users_code

    def _in_evaluate(self, frame: FrameType, event: str, result: object) -> Any:
        if event == "return":
            self._evaluating, self._open[-1].evaluation = False, result
            self._in_users_code(frame, event, result)
        return self._in_evaluate

    def _in_play(self, frame: FrameType, event: str, result: object) -> Any:
        if event == "return" and isinstance(result, STATES):
            self._open[-1].made[result] = next(self._ticks)
        return self._in_play


def _arguments(frame: FrameType) -> dict[str, Any]:
    code, values = frame.f_code, frame.f_locals
    named = code.co_argcount + code.co_kwonlyargcount
    arguments = {name: values.get(name) for name in code.co_varnames[:named]}
    rest = values.get(code.co_varnames[named]) if code.co_flags & inspect.CO_VARARGS else None
    if type(rest) is tuple:
        arguments |= {str(index): value for index, value in enumerate(rest)}
    return arguments


def _positions_among(arguments: dict[str, Any]) -> Iterator[State]:
    """The arguments that are positions; failing those, any that an object holds, as `self` may."""
    direct = [state for value in arguments.values() if (state := _as_state(value))]
    yield from direct
    for holder in () if direct else arguments.values():
        slots = getattr(type(holder), "__slots__", ()) or getattr(type(holder), "_fields", ())
        held = [getattr(holder, name, None) for name in slots]
        for value in (*held, *getattr(holder, "__dict__", {}).values()):
            latest = value[-1] if type(value) is list and value else value  # of a stack of them
            if state := _as_state(latest):
                yield state


def _shared_boards(frame: FrameType) -> list[State]:
    """For a search whose one board is a variable of the function around it."""
    boards = (frame.f_locals.get(name) for name in frame.f_code.co_freevars)
    return [board.position for board in boards if isinstance(board, MutableBoard)]


def _as_state(value: object) -> State | None:
    if isinstance(value, MutableBoard):
        return value.position if hasattr(value, "opponent") else None
    return value if isinstance(value, STATES) else None


def _move_to_make(code: CodeType, arguments: dict[str, Any], position: State) -> Move | None:
    """For a search that is handed a position and a move, and makes that move itself."""
    if code.co_name not in code.co_names:  # it does not call itself
        return None
    moves = (arguments[name] for name in _MOVE_NAMES if type(arguments.get(name)) is int)
    return next((move for move in moves if move in position.legal_moves()), None)


def moves_between(before: State, after: State) -> tuple[Move, ...]:
    """A move, perhaps with the forced pass before or after it; nothing if there is no such way."""
    if not (isinstance(before, Position) and isinstance(after, Position)):
        return tuple(move for move in before.legal_moves() if before.play(move) == after)
    added = (after.own | after.opponent) ^ (before.own | before.opponent)
    if added.bit_count() > 1:
        return ()
    square = added.bit_length() - 1
    if before.flips(square):
        child = before.play(square)
        if child == after:
            return (square,)
        return (square, PASS) if child.must_pass and child.play(PASS) == after else ()
    if not before.must_pass:
        return ()
    passed = before.play(PASS)
    if passed.flips(square):
        return (PASS, square) if passed.play(square) == after else ()
    return (PASS,) if passed == after else ()
