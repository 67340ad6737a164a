"""Finding the user's files, without running them."""

import ast
import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Final

from othello.engines.calls import is_depth
from othello.players.player import PlayerError

# What the function in a file may be called, in order of preference.
ENGINE_NAMES: Final = ("search", "choose", "choose_move", "best_move", "get_move", "play")
METHOD_NAMES: Final = (*ENGINE_NAMES[1:-1], "get_best_move", "select_move", "get_action", "search")
HEURISTIC_NAMES: Final = ("evaluate", "heuristic", "evaluation", "score")
# The searches of the starter assignment, the likeliest to play well first.
ALGORITHM_NAMES: Final[Sequence[str]] = (
    "alphabeta",
    "dp",
    "minimax",
    "memo",
    "backtracking",
    "greedy",
)


def find_file(name: str, folder: Path | None) -> Path | None:
    """The file that a path, or a name in `folder`, stands for. A missing `.py` is an error."""
    is_path = name.lower().endswith(".py")
    places = [Path(os.path.expanduser(name))] if is_path else []  # noqa: PTH111 - never raises
    if folder is not None and name:
        places.append(folder / (name if is_path else f"{name}.py"))
    for place in places:
        with suppress(OSError):
            if place.is_file():
                return place.resolve()
    if is_path:
        also = f", nor one in {folder}" if folder and not places[0].is_absolute() else ""
        raise PlayerError(f"there is no file {name}{also}")
    return None


def engine_files(folder: Path | None) -> list[Path]:
    """The `.py` files in a folder, but for those that hold only a heuristic."""
    return list(filter(holds_engine, _files_in(folder)))


def heuristic_files(folder: Path | None) -> list[Path]:
    return list(filter(holds_heuristic, _files_in(folder)))


def holds_engine(file: Path) -> bool:
    """An engine's function may have any name, so only a heuristic's name tells against it."""
    return names_an_engine(file) or not holds_heuristic(file)


def names_an_engine(file: Path) -> bool:
    """Whether it has a function, or a class with a method, of one of the usual names."""
    module = syntax_of(file)
    classes = [each for each in module.body if isinstance(each, ast.ClassDef)] if module else []
    methods = {getattr(member, "name", "") for each in classes for member in each.body}
    return not (names_in(file).isdisjoint(ENGINE_NAMES) and methods.isdisjoint(METHOD_NAMES[:-1]))


def named_searches(file: Path) -> list[str]:
    """Its functions that are named for an algorithm, unless they only serve a usual engine."""
    defined = _definitions(file)
    uses = {
        name: {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        for name, statement in defined.items()
    }
    searches = [name for name in ALGORITHM_NAMES if name in defined]
    if not names_an_engine(file):
        return searches
    wanted = [
        name
        for name, statement in defined.items()
        if name in ENGINE_NAMES or isinstance(statement, ast.ClassDef)
    ]
    helpers = {name for name in searches if name in uses[name]}  # a recursion that nothing calls
    while wanted:
        found = uses.get(wanted.pop(), set()) - helpers
        helpers |= found
        wanted += found
    return [name for name in searches if name not in helpers]


def holds_heuristic(file: Path) -> bool:
    return bool(names_in(file).intersection(HEURISTIC_NAMES))


def has_plain_heuristic(file: Path) -> bool:
    """Whether another search can evaluate leaves like it: by a function of the position alone."""
    return holds_heuristic(file) and not _after_the_position(file, HEURISTIC_NAMES)


def ignores_limits(file: Path) -> bool:
    """Whether its search takes a depth at most, so that no heuristic or move order reaches it."""
    second = _after_the_position(file, ENGINE_NAMES)
    return second is not None and (not second or is_depth(second))


def _after_the_position(file: Path, names: Sequence[str]) -> str | None:
    """The second parameter, if any, of the first of `names` in it. `None` if that is no `def`."""
    defined = _definitions(file)
    function = next((defined[name] for name in names if name in defined), None)
    if not isinstance(function, ast.FunctionDef):
        return None
    parameters = *function.args.posonlyargs, *function.args.args
    return parameters[1].arg if len(parameters) > 1 else ""


def _files_in(folder: Path | None) -> list[Path]:
    """A name such as `_helpers.py` is passed over."""
    return sorted(filter(os.path.isfile, folder.glob("[!._]*.py"))) if folder else []


def names_in(file: Path) -> set[str]:
    return set(_definitions(file))


def _definitions(file: Path) -> dict[str, ast.stmt]:
    """The names that it gives to functions, classes and variables at its top level."""
    defined: dict[str, ast.stmt] = {}
    for statement in module.body if (module := syntax_of(file)) else ():
        match statement:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                defined[name] = statement
            case ast.Assign(targets=targets):
                defined |= {each.id: statement for each in targets if isinstance(each, ast.Name)}
    return defined


def syntax_of(file: Path) -> ast.Module | None:
    """`None` for a file that cannot be read or parsed. Loading it will say why."""
    try:
        return parsed(file.read_bytes())
    except OSError:
        return None


@lru_cache(maxsize=64)
def parsed(source: bytes | str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
