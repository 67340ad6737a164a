"""Importing a user's file, and making an `Engine` or a `Heuristic` of what is in it."""

import builtins
import inspect
import io
import random
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from othello.engines import Engine, Heuristic, Limits, Style, Term
from othello.engines.answers import MistakeError, as_answer, as_number, first_line, shown
from othello.engines.calls import second_parameter
from othello.engines.events import Iteration
from othello.engines.score import WIN
from othello.formats.text import safe_text
from othello.model import Board, Color, Game, Position
from othello.players.player import PlayerError
from othello.players.plugins.checked import UserEngine
from othello.players.plugins.files import ENGINE_NAMES, HEURISTIC_NAMES
from othello.players.plugins.plain.viewpoint import Sample
from othello.players.plugins.watch import fault, run_user_code

_folders: set[Path] = set()  # of the files that have been loaded
_modules: set[str] = set()  # those that the last file imported from its folder

SECONDS_TO_DEEPEN = 1.0
SAMPLE_OPENING = "f5d6c3d3c4f4f6f3"


def load_engine(file: Path, *, draws: bool = True, afresh: bool = False) -> Engine:
    """The file's engine. `afresh` runs the file again, so that it remembers nothing."""
    module = import_file(file, afresh=afresh)
    found = _find(module, ENGINE_NAMES, HEURISTIC_NAMES)
    if found is None:
        advice = "define choose(position, depth)"
        if _find(module, HEURISTIC_NAMES, ()):
            advice += f". To use it as a heuristic, write alphabeta:heuristic={file.name}"
        raise fault(file, None, f"there is no engine in it: {advice}")
    with _at_definition(file, found):
        search = checked_search(found, second_parameter(found), module)
    if search.second == "depth" and search.evaluate:
        search = replace(search, samples=partial(_samples, file, module))
    style = getattr(module, "STYLE", None)
    if not isinstance(style, Style):
        style = Style.SCAN if search.second is None else Style.FIXED_DEPTH
        if getattr(module, "Iteration", None) is Iteration:
            style = Style.DEEPENING
    summary = (module.__doc__ or "").strip().partition("\n")[0]
    deepens = style in (Style.DEEPENING, Style.SELF_TIMED)
    seconds = SECONDS_TO_DEEPEN if deepens else None
    return Engine(file.stem, file.stem, replace(search, draws=draws), style, summary, seconds)


def checked_search(
    function: Callable[..., object], second: str | None, module: ModuleType | None = None
) -> UserEngine:
    """The search of a function in a file's `module`, or of one that a notebook has defined."""
    names = vars(module) if module else getattr(function, "__globals__", {})
    source = getattr(getattr(function, "__code__", None), "co_filename", repr(function))
    evaluate = names.get("evaluate")
    code = getattr(callable(evaluate) and inspect.unwrap(evaluate), "__code__", None)
    evaluate = evaluate if code is not None and code.co_argcount == 1 else None
    return UserEngine(
        function, second, Path(names["__file__"] if module else source), evaluate=evaluate
    )


@lru_cache(maxsize=4)
def _samples(file: Path, module: ModuleType, turn: Color) -> list[Sample]:
    """Two small searches by a new copy of `module`, which show how it means its values."""
    position = Game.from_moves(SAMPLE_OPENING + "e6" * (turn is Color.WHITE)).position
    samples, rng = [], random.getstate()
    with suppress(PlayerError, MistakeError), redirect_stdout(io.StringIO()):
        search = load_engine(file, afresh=True).search
        assert isinstance(search, UserEngine)
        for depth in (2, 3):
            answer, tree = search.run(position, Limits(depth=depth))
            samples += [(tree, as_answer(answer, position).moves[0])] if tree else []
    random.setstate(rng)
    return samples


def load_evaluate(file: Path) -> Callable[[Position], object] | None:
    """The `evaluate` of a new copy of the file, as it is: it may rate finished games too."""
    evaluate = getattr(import_file(file, afresh=True), "evaluate", None)
    if not callable(evaluate):
        return None
    with _at_definition(file, evaluate):
        second_parameter(evaluate, allowed=False)
    return evaluate  # type: ignore[no-any-return]


def load_heuristic(file: Path) -> Heuristic:
    module = import_file(file)
    found = _find(module, HEURISTIC_NAMES, ENGINE_NAMES)
    if found is None:
        raise fault(file, None, "there is no heuristic in it: define evaluate(position)")
    with _at_definition(file, found):
        second_parameter(found, allowed=False)
    explain = getattr(module, "explain", None)
    return Heuristic(
        file.stem, partial(_value, file, found), explain and partial(_terms, file, explain)
    )


def _value(file: Path, evaluate: Callable[[Board], object], board: Board) -> float:
    answer = run_user_code(file, evaluate, _as_position(board))
    try:
        value = as_number(answer)
    except MistakeError as error:
        raise fault(file, first_line(evaluate), f"it must return a number: {error}") from None
    if abs(value) >= WIN:
        problem = f"it returned {value}, but values of {WIN:,} and beyond mean a finished game"
        raise fault(file, first_line(evaluate), problem)
    return value


def _terms(file: Path, explain: Callable[[Board], Any], board: Board) -> list[Term]:
    terms = run_user_code(file, explain, _as_position(board))
    try:
        return [Term(safe_text(str(label)), *map(as_number, numbers)) for label, *numbers in terms]
    except (MistakeError, TypeError, ValueError):
        problem = f"it must return a list of Term(label, weight, own, opponent), not {shown(terms)}"
        raise fault(file, first_line(explain), problem) from None


def _as_position(board: Board) -> Position:
    """Backtracking's one board is not for a heuristic to change."""
    if isinstance(board, Position):
        return board
    return Position(board.size, board.own, board.opponent, board.turn)


def import_file(file: Path, *, afresh: bool = False) -> ModuleType:
    try:
        source = file.read_bytes()
    except OSError as error:
        raise fault(file, None, f"it cannot be read ({error.strerror})") from None
    if b"\0" in source:
        raise fault(file, None, "it is UTF-16, or not text at all: save it as UTF-8")
    return _execute.__wrapped__(file, source) if afresh else _execute(file, source)


@lru_cache(maxsize=16)
def _execute(file: Path, source: bytes) -> ModuleType:
    """Keyed by the source too: a file runs once, and again whenever it has been edited."""
    module = ModuleType(f"othello_plugin_{file.stem}")
    module.__file__ = str(file)
    # Standard input carries the user's moves, and the usual exit() and quit() would close it.
    replaced = {"input": _no_input, "exit": sys.exit, "quit": sys.exit}
    vars(module)["__builtins__"] = vars(builtins) | replaced
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    with _importing_from(file.parent):
        run_user_code(file, lambda: exec(compile(source, file, "exec"), vars(module)))
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Lets a file import the files beside it, and no other student's of the same name.

    Earlier files keep the modules that they hold; only Python's memory of the names goes.
    """
    while _modules:
        sys.modules.pop(_modules.pop(), None)
    _folders.add(folder)
    if _HelperFinder not in sys.meta_path:
        sys.meta_path.append(_HelperFinder)  # last, so that a `random.py` there hides nothing
    before = set(sys.modules)
    try:
        yield
    finally:
        _modules.update(name for name in set(sys.modules) - before if _is_from(folder, name))


class _HelperFinder:
    """Finds a file beside the user's code for that code alone.

    On the import path, a stray `scipy.py` there would be run by a library that looks for SciPy.
    """

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        callers = (frame.f_globals for frame, _ in traceback.walk_stack(sys._getframe(1)))
        importer = next((each for each in callers if each.get("__package__") != "importlib"), {})
        folder = Path(importer.get("__file__") or "").parent
        for _ in filter(None, (importer.get("__package__") or "").split(".")):
            folder = folder.parent
        return (
            PathFinder.find_spec(name, [str(folder)]) if folder in _folders and not path else None
        )


def _is_from(folder: Path, name: str) -> bool:
    top = name.partition(".")[0]
    file = Path(getattr(sys.modules.get(name), "__file__", None) or "")
    return top != "othello" and (file == folder / f"{top}.py" or file.is_relative_to(folder / top))


def _no_input(prompt: object = "") -> str:
    raise EOFError("an engine cannot read input")


def _find(module: ModuleType, names: Sequence[str], other_kind: Sequence[str]) -> Any:
    """What goes by one of the usual names, or else the file's only public function."""
    contents = vars(module)
    for name in names:
        if callable(found := contents.get(name)):
            return found
    functions = [
        value
        for name, value in contents.items()
        if inspect.isfunction(value) and value.__module__ == module.__name__ and name[0] != "_"
    ]
    return functions[0] if len(functions) == 1 and functions[0].__name__ not in other_kind else None


@contextmanager
def _at_definition(file: Path, function: object) -> Iterator[None]:
    """Places a mistake at the first line of `function`."""
    try:
        yield
    except MistakeError as error:
        raise fault(file, first_line(function), str(error)) from None
