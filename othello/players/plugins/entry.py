"""Finds the function in a user's module that chooses a move, and works out how to call it."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from inspect import Parameter
from types import CodeType, ModuleType

from othello.engines.answers import MistakeError
from othello.engines.calls import is_depth, second_parameter
from othello.model import Position
from othello.players.plugins.files import ENGINE_NAMES, HEURISTIC_NAMES, METHOD_NAMES

_COLOR_NAMES = ("color", "colour", "player", "me", "side", "turn", "my_color", "my_colour")

Function = Callable[..., object]


def find_engine(module: ModuleType, name: str | None = None) -> Function | None:
    """The function of that name; or else one with a usual name, a class, or the only function."""
    contents = vars(module)
    if name is not None:
        return contents[name] if callable(contents.get(name)) else None
    usual = [contents[each] for each in ENGINE_NAMES if callable(contents.get(each))]
    if usual and usual[0] is contents.get("search"):  # it may be the recursion behind `choose`
        callers = [each for each in usual[1:] if each is not contents.get("play")]
        usual = [each for each in callers if _calls(each, "search")] or usual
    classes = [each for each in contents.values() if _is_own(each, module) and _method_of(each)]
    found: list[Function] = [*usual, *classes[::-1]]
    return found[0] if found else find_function(module, (), HEURISTIC_NAMES)


def find_function(
    module: ModuleType, names: Sequence[str], other_kind: Sequence[str]
) -> Function | None:
    """What goes by one of the usual names, or else the file's only public function."""
    contents = vars(module)
    for name in names:
        found: Function | None = contents.get(name)
        if callable(found):
            return found
    public = public_functions(module)
    return contents[public[0]] if len(public) == 1 and public[0] not in other_kind else None


def public_functions(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if inspect.isfunction(value) and _is_own(value, module) and name[0] != "_"
    ]


def as_called(found: Function) -> tuple[Function, str | None]:
    """A function of a position and at most one thing more, and what that is: see `FunctionSearch`.

    A class is made anew for each search. Parameters are told apart by their names.
    """
    if isinstance(found, type) and (method := _method_of(found)):
        return _through_class(found, method)
    parameters = _parameters(found)
    takes_color = not set(_required(parameters[1:])).isdisjoint(_COLOR_NAMES)
    if not takes_color or len(_unknown(parameters)) != 1:
        return found, second_parameter(found)

    def choose(position: Position, depth: int = 0) -> object:
        return found(**_arguments(parameters, position, depth))

    return choose, "depth" if _takes_depth(parameters) else None


def _through_class(kind: type, method: str) -> tuple[Function, str | None]:
    to_make, to_ask = _parameters(kind), _method_parameters(kind, method)
    code = getattr(inspect.unwrap(vars(kind).get("__init__", object)), "__code__", None)
    attributes = [
        name for name in (*vars(kind), *(code.co_names if code else ())) if is_depth(name)
    ]
    is_told = _takes_depth([*to_make, *to_ask])

    def choose(position: Position, depth: int = 0) -> object:
        player = kind(**_arguments(to_make, position, depth))
        for name in () if is_told else attributes:
            if type(getattr(player, name, None)) is int:
                setattr(player, name, depth)
        return getattr(player, method)(**_arguments(to_ask, position, depth))

    return choose, "depth" if is_told or attributes else None


def _method_of(kind: object) -> str | None:
    """The method that chooses a move, if this is a class with one that we can call."""
    if not isinstance(kind, type):
        return None
    names = (name for name in METHOD_NAMES if callable(getattr(kind, name, None)))
    return next((name for name in names if len(_unknown(_method_parameters(kind, name))) < 2), None)


def _method_parameters(kind: type, name: str) -> list[Parameter]:
    is_bound = isinstance(inspect.getattr_static(kind, name), staticmethod | classmethod)
    return _parameters(getattr(kind, name))[0 if is_bound else 1 :]


def _parameters(function: Function) -> list[Parameter]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def _arguments(parameters: list[Parameter], position: Position, depth: int) -> dict[str, object]:
    if len(unknown := _unknown(parameters)) > 1:
        raise MistakeError(f"cannot tell what to pass for the parameter {unknown[1]}")
    arguments: dict[str, object] = dict.fromkeys(unknown, position)
    arguments |= {each.name: position.turn for each in parameters if each.name in _COLOR_NAMES}
    return arguments | {each.name: depth for each in parameters if is_depth(each.name)}


def _unknown(parameters: list[Parameter]) -> list[str]:
    """Those that need a value, and are neither the depth nor the colour. One is the position."""
    return [name for name in _required(parameters) if not (name in _COLOR_NAMES or is_depth(name))]


def _required(parameters: list[Parameter]) -> list[str]:
    return [each.name for each in parameters if each.default is each.empty]


def _takes_depth(parameters: list[Parameter]) -> bool:
    return any(is_depth(each.name) for each in parameters)


def _is_own(value: object, module: ModuleType) -> bool:
    return callable(value) and getattr(value, "__module__", None) == module.__name__


def _calls(function: Function, name: str) -> bool:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and name in _names_in(code)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
