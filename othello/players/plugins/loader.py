"""Importing a user's file, and making an `Engine` or a `Heuristic` of what is in it."""

import builtins
import inspect
import io
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from functools import lru_cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from othello.engines import Engine, Heuristic, Limits, Style, Term
from othello.engines.answers import MistakeError, as_answer, as_number, first_line, shown
from othello.engines.calls import second_parameter
from othello.engines.events import Iteration
from othello.engines.score import WIN
from othello.formats.text import safe_text
from othello.model import Color, Game
from othello.model.board import Board
from othello.players.player import PlayerError
from othello.players.plugins.checked import UserEngine
from othello.players.plugins.entry import as_called, find_engine, find_function, public_functions
from othello.players.plugins.evaluation.boards import as_position
from othello.players.plugins.files import ENGINE_NAMES, HEURISTIC_NAMES, named_searches
from othello.players.plugins.plain.viewpoint import Sample
from othello.players.plugins.watch import fault, run_user_code

# Given a file's source, its path and the names of its new module, to which it may add.
Compiler: TypeAlias = Callable[[bytes, Path, dict[str, Any]], CodeType]

_folders: dict[Path, Compiler] = {}  # of the files that have been loaded
_modules: dict[str, Compiler] = {}  # those that the last file imported from its folder

AMBIGUOUS = "it is not clear which function chooses the move"
MISSING = "there is no {} in it"
SECONDS_TO_DEEPEN = 1.0
SAMPLE_OPENING = "f5d6c3d3c4f4f6f3"


def load_engine(
    file: Path, function: str | None = None, *, draws: bool = True, compiler: Compiler | None = None
) -> Engine:
    """The file's engine, or the `function` of that name. See `import_file` for `compiler`."""
    module = import_file(file, compiler)
    if (found := find_engine(module, function)) is None:
        raise fault(file, None, _why_no_engine(file, module, function))
    with _at_definition(file, found):
        search = checked_search(*as_called(found), module)
    if search.second == "depth" and search.evaluate:
        search = replace(search, samples=partial(_samples, file, function, module))
    style = getattr(module, "STYLE", None)
    if not isinstance(style, Style):
        style = Style.SCAN if search.second is None else Style.FIXED_DEPTH
        if getattr(module, "Iteration", None) is Iteration:
            style = Style.DEEPENING
    summary = (module.__doc__ or "").strip().partition("\n")[0]
    deepens = style in (Style.DEEPENING, Style.SELF_TIMED)
    seconds = SECONDS_TO_DEEPEN if deepens else None
    return Engine(file.stem, file.stem, replace(search, draws=draws), style, summary, seconds)


def _why_no_engine(file: Path, module: ModuleType, function: str | None) -> str:
    if function:
        return f"{MISSING.format(function)}: define {function}(position, depth)"
    others = [n for n in public_functions(module) if n not in (*HEURISTIC_NAMES, "explain")]
    if others:
        example = (named_searches(file) or others)[0]
        return f"{AMBIGUOUS}. Name one, as in {file.name}:function={example}"
    advice = "define choose(position, depth)"
    if find_function(module, HEURISTIC_NAMES, ()):
        advice += f". To use it as a heuristic, write alphabeta:heuristic={file.name}"
    return f"there is no engine in it: {advice}"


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
def _samples(file: Path, function: str | None, module: ModuleType, turn: Color) -> list[Sample]:
    """Two small searches by a new copy of `module`, which show how it means its values."""
    position = Game.from_moves(SAMPLE_OPENING + "e6" * (turn is Color.WHITE)).position
    samples, rng = [], random.getstate()
    with suppress(PlayerError, MistakeError), redirect_stdout(io.StringIO()):
        search = load_engine(file, function, compiler=as_written).search
        assert isinstance(search, UserEngine)
        for depth in (2, 3):
            answer, tree = search.run(position, Limits(depth=depth))
            samples += [(tree, as_answer(answer, position).moves[0])] if tree else []
    random.setstate(rng)
    return samples


def load_heuristic(file: Path) -> Heuristic:
    module = import_file(file)
    found = find_function(module, HEURISTIC_NAMES, ENGINE_NAMES)
    if found is None:
        raise fault(file, None, "there is no heuristic in it: define evaluate(position)")
    with _at_definition(file, found):
        second_parameter(found, allowed=False)
    explain = getattr(module, "explain", None)
    return Heuristic(
        file.stem, partial(_value, file, found), explain and partial(_terms, file, explain)
    )


def _value(file: Path, evaluate: Callable[[Board], object], board: Board) -> float:
    answer = run_user_code(file, evaluate, as_position(board))
    try:
        value = as_number(answer)
    except MistakeError as error:
        raise fault(file, first_line(evaluate), f"it must return a number: {error}") from None
    if abs(value) >= WIN:
        problem = f"it returned {value}, but values of {WIN:,} and beyond mean a finished game"
        raise fault(file, first_line(evaluate), problem)
    return value


def _terms(file: Path, explain: Callable[[Board], Any], board: Board) -> list[Term]:
    terms = run_user_code(file, explain, as_position(board))
    try:
        return [Term(safe_text(str(label)), *map(as_number, numbers)) for label, *numbers in terms]
    except (MistakeError, TypeError, ValueError):
        problem = f"it must return a list of Term(label, weight, own, opponent), not {shown(terms)}"
        raise fault(file, first_line(explain), problem) from None


def as_written(source: bytes, file: Path, names: dict[str, Any]) -> CodeType:
    return compile(source, file, "exec")


def import_file(file: Path, compiler: Compiler | None = None) -> ModuleType:
    """With a `compiler`, the file and those that it imports run again, and remember nothing."""
    try:
        source = file.read_bytes()
    except OSError as error:
        raise fault(file, None, f"it cannot be read ({error.strerror})") from None
    if b"\0" in source:
        raise fault(file, None, "it is UTF-16, or not text at all: save it as UTF-8")
    return _execute.__wrapped__(file, source, compiler) if compiler else _execute(file, source)


@lru_cache(maxsize=16)
def _execute(file: Path, source: bytes, compiler: Compiler = as_written) -> ModuleType:
    """Keyed by the source too: a file runs once, and again whenever it has been edited."""
    module = ModuleType(f"othello_plugin_{file.stem}")
    module.__file__ = str(file)
    # Standard input carries the user's moves, and the usual exit() and quit() would close it.
    replaced = {"input": _no_input, "exit": sys.exit, "quit": sys.exit}
    vars(module)["__builtins__"] = vars(builtins) | replaced
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    _import_from(file.parent, compiler)
    run_user_code(file, lambda: exec(compiler(source, file, vars(module)), vars(module)))
    return module


def _import_from(folder: Path, compiler: Compiler) -> None:
    """Lets a file import the files beside it, and no other student's of the same name.

    Earlier files keep the modules that they hold; only Python's memory of the names goes.
    """
    while _modules:
        sys.modules.pop(_modules.popitem()[0], None)
    _folders[folder] = compiler
    if _HelperFinder not in sys.meta_path:
        sys.meta_path.insert(0, _PackageFinder)
        sys.meta_path.append(_HelperFinder)  # last, so that a `random.py` there hides nothing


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
        if path or folder not in _folders:
            return None
        return _helper_spec(name, [str(folder)], _folders[folder])


class _PackageFinder:
    """Finds the files inside a package that `_HelperFinder` found."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: object = None) -> ModuleSpec | None:
        compiler = _modules.get(name.rpartition(".")[0])
        return _helper_spec(name, path, compiler) if compiler else None


def _helper_spec(name: str, path: list[str], compiler: Compiler) -> ModuleSpec | None:
    if spec := PathFinder.find_spec(name, path):
        _modules[name] = compiler
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = _HelperLoader(name, spec.loader.path, compiler)
    return spec


class _HelperLoader(SourceFileLoader):
    """Compiles a helper as the file that imports it was compiled."""

    def __init__(self, name: str, path: str, compiler: Compiler) -> None:
        super().__init__(name, path)
        self._compiler = compiler

    def exec_module(self, module: ModuleType) -> None:
        exec(self._compiler(self.get_data(self.path), Path(self.path), vars(module)), vars(module))


def _no_input(prompt: object = "") -> str:
    raise EOFError("an engine cannot read input")


@contextmanager
def _at_definition(file: Path, function: object) -> Iterator[None]:
    """Places a mistake at the first line of `function`."""
    try:
        yield
    except MistakeError as error:
        raise fault(file, first_line(function), str(error)) from None
