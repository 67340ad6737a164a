"""`run` as people call it: with an engine, its name or a plain function, on a position or game."""

import inspect
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, cast

from othello.engines import driver
from othello.engines.answers import MistakeError, as_answer, has_value
from othello.engines.catalog import ENGINES
from othello.engines.driver import Engine, Result, Style, Tap
from othello.engines.events import BareMove, Search
from othello.engines.limits import Limits
from othello.model import PASS, Game, OthelloError, Position, TreePosition
from othello.model.state import State


def run(
    engine: Engine | str | Callable[..., Any],
    position: State | Game,
    limits: Limits | None = None,
    *,
    cancelled: Callable[[], bool] | None = None,
    report: Callable[[Result], None] | None = None,
    tap: Tap | None = None,
) -> Result:
    """Search `position` and return the best that was found within the limits.

    `cancelled` is asked every few milliseconds, `report` gets the result of each finished depth,
    and `tap` wraps the engine's generator, to see its events.
    """
    if not isinstance(limits, Limits | None):
        raise TypeError(f"the limits cannot be {limits!r}: write Limits(depth=4)")
    engine, position = as_engine(engine), as_position(position)
    limits = limits or Limits()
    return driver.run(engine, position, limits, cancelled=cancelled, report=report, tap=tap)


def as_position(given: object) -> Position:
    """A position, or the one that a game has reached."""
    if isinstance(given, Game):
        return given.position
    if not isinstance(given, Position | TreePosition):
        raise TypeError(
            f"{given!r} is not a position: write Position.start(), "
            'Game.from_moves("f5d6") or TreePosition.parse("[[3,12],[2,4]]")'
        )
    return cast(Position, given)  # players hand a textbook tree on to the driver unread


@dataclass(frozen=True, slots=True)
class FunctionSearch:
    """A user's function, called as an engine's search is."""

    function: Callable[..., object]
    second: str | None  # the name of the parameter that takes the depth or the limits

    def __call__(self, position: State, limits: Limits) -> Search:
        if self.is_forced_pass(position):
            return BareMove(0, (PASS,))
        answer = self.function(*self.arguments(position, limits))
        if isinstance(answer, Generator):
            answer = yield from answer
        line = as_answer(answer, position)
        return line if has_value(answer) else BareMove(0, line.moves)

    def is_forced_pass(self, position: State) -> bool:
        """Only a generator is asked about such a move."""
        return position.must_pass and not inspect.isgeneratorfunction(self.function)

    def arguments(self, position: State, limits: Limits) -> tuple[object, ...]:
        if self.second is None:
            return (position,)
        return position, limits.plies if self.second == "depth" else limits


def as_engine(
    given: object, adapter: Callable[[Any, str | None], FunctionSearch] = FunctionSearch
) -> Engine:
    """An engine, given as itself, by its name, or as a function for `adapter` to call."""
    if isinstance(given, Engine):
        return given
    for engine in ENGINES.values():
        if given in (engine.name, engine.search):
            return engine
    if not callable(given):
        raise OthelloError(
            f"{given!r} is not an engine: write a function or one of {', '.join(ENGINES)}, "
            "and give its options as Limits(depth=4)"
        )
    name, second = getattr(given, "__name__", "function"), second_parameter(given)
    return Engine(name, name, adapter(given, second), Style.FIXED_DEPTH if second else Style.SCAN)


def second_parameter(function: Callable[..., object], *, allowed: bool = True) -> str | None:
    """The name of what the function takes after the position, if it is ours to fill."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # some functions written in C do not say
        return None
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p for p in named if p.default is p.empty]
    if not parameters or len(required) > (2 if allowed else 1):
        forms = "(position), (position, depth) or (position, limits)" if allowed else "(position)"
        raise MistakeError(f"the function must take {forms}")
    if len(named) > 1 and is_depth(named[1].name):
        return "depth"
    if len(required) == 2 or (len(named) > 1 and named[1].name == "limits"):
        return named[1].name
    return None


def is_depth(name: str) -> bool:
    """Whether a parameter of this name takes the depth."""
    return "depth" in name.lower() or name in ("d", "n", "ply", "plies", "level", "lookahead")
