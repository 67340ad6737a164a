"""Finds what a class has handed in, and makes the private copy from which each hand-in runs."""

import ast
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from othello.model import OthelloError
from othello.players.player import PlayerError
from othello.players.plugins.files import (
    HEURISTIC_NAMES,
    named_searches,
    names_an_engine,
    names_in,
    syntax_of,
)

MOST_BYTES = 50_000_000  # of one hand-in
_DATA = (".json", ".csv", ".toml", ".txt", ".dat", ".npy", ".npz", ".pkl")
_CLUTTER = ("__pycache__", "__macosx", "__init__.py", "thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class HandIn:
    """One student's file, with the other files that are the same student's."""

    file: Path
    others: tuple[Path, ...] = ()
    home: Path | None = None  # the student's own folder, if there is one
    problem: str = ""  # why it cannot be run at all, and what to change
    scratch: Path | None = None  # where its private copies are made

    def is_at(self, file: Path) -> bool:
        return not self.problem and self.file.resolve() == file

    def copy_to(self, folder: Path) -> Path:
        """Returns the copy of `file`."""
        home, sources = self.home or self.file.parent, (self.file, *self.others)
        try:
            if sum(each.stat().st_size for each in sources) > MOST_BYTES:
                raise PlayerError(f"{self.file}: its files exceed {MOST_BYTES // 10**6} MB")
            for source in sources:
                copy = folder / source.relative_to(home)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)
        except OSError as error:
            raise PlayerError(f"{self.file}: it cannot be read ({error.strerror})") from None
        return folder / self.file.relative_to(home)


def find_hand_ins(
    path: Path, functions: Collection[str] = (), ignored: Callable[[Path], bool] = lambda _: False
) -> list[HandIn]:
    """A file; or all that is in a folder, and in each student's folder within it.

    Only helpers go unlisted, so that nobody drops out unseen. `functions` are an assignment's.
    """
    finder = _Finder(functions, ignored)
    if os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return [finder.among_classmates(path)]
    if not os.path.isdir(path):  # noqa: PTH112
        raise OthelloError(f"there is no file or folder {path}")
    if not (found := finder.in_class(path)):
        raise OthelloError(f"there is no .py file in the folder {path}")
    return found


@contextmanager
def with_scratch(hand_ins: Iterable[HandIn]) -> Iterator[list[HandIn]]:
    """The same, with a folder for their copies that goes even if a worker was killed."""
    with TemporaryDirectory(prefix="othello-", ignore_cleanup_errors=True) as folder:
        yield [replace(each, scratch=Path(folder)) for each in hand_ins]


@dataclass(frozen=True, slots=True)
class _Finder:
    functions: Collection[str]
    ignored: Callable[[Path], bool]

    def in_class(self, folder: Path) -> list[HandIn]:
        entries = self._entries(folder)
        files = [self.among_classmates(each) for each in entries if not each.is_dir()]
        found = files + [each for e in entries if e.is_dir() for each in self._in_own_folder(e)]
        helpers = {other for each in files for other in each.others}
        return [
            HandIn(each.file, problem="It is a link: hand in the file itself.")
            if each.file.is_symlink()
            else each
            for each in sorted(found, key=lambda each: [p.casefold() for p in each.file.parts])
            if each.file not in helpers and not any(h.is_relative_to(each.file) for h in helpers)
        ]

    def among_classmates(self, file: Path) -> HandIn:
        """It may take along what it imports or names, but never what could be a hand-in."""
        if not _is_python(file):
            return _not_python(file)
        wanted, taken = [file], [file]
        while wanted:
            for other in _referred_to(wanted.pop(), file.parent):
                if other not in taken and not other.is_symlink() and not self._is_engine(other):
                    taken.append(other)
                    wanted += [other] * _is_python(other)
        return HandIn(file, tuple(taken[1:]))

    def _in_own_folder(self, home: Path) -> list[HandIn]:
        """One student's files that have an engine; if none has, all that are not helpers."""
        files = [] if home.is_symlink() else list(self._all_files(home))
        if not (code := list(filter(_is_python, files))):
            held = f", only {', '.join(each.name for each in files[:3])}" if files else ""
            return [HandIn(home, problem=f"There is no .py file in this folder{held}.")]
        imported = {other for file in code for other in _referred_to(file, file.parent)}
        engines = [each for each in code if self._is_engine(each)]
        mains = engines or [each for each in code if each not in imported] or code
        needed = [each for each in files if _is_python(each) or each.suffix.lower() in _DATA]
        return [
            HandIn(main, tuple(each for each in needed if each != main), home) for main in mains
        ]

    def _is_engine(self, file: Path) -> bool:
        """One that cannot be parsed may be, and must not drop out of the report."""
        if not _is_python(file):
            return False
        is_named = names_an_engine(file) or not names_in(file).isdisjoint(self.functions)
        module = syntax_of(file)
        is_starter = len(named_searches(file)) > 2  # a helper may well hold one or two
        return is_named or is_starter or module is None or _has_nameless_engine(module)

    def _all_files(self, folder: Path) -> Iterator[Path]:
        for each in self._entries(folder):
            if not each.is_symlink():
                yield from self._all_files(each) if each.is_dir() else [each]
        if (package := folder / "__init__.py").is_file() and not package.is_symlink():
            yield package

    def _entries(self, folder: Path) -> list[Path]:
        """Without hidden files, virtual environments, and what systems leave behind."""
        return [
            each
            for each in sorted(folder.glob("[!.]*"))
            if each.name.lower() not in _CLUTTER
            and not self.ignored(each)
            and not os.path.exists(each / "pyvenv.cfg")  # noqa: PTH110
        ]


def _is_python(file: Path) -> bool:
    return file.suffix.lower() == ".py" and file.is_file()


def _has_nameless_engine(module: ast.Module) -> bool:
    """Whether its only public function plays moves, and is not a helper's recursion."""
    public = [f for f in module.body if isinstance(f, ast.FunctionDef) and f.name[0] != "_"]
    if len(public) != 1 or public[0].name in HEURISTIC_NAMES:
        return False
    plays = any(getattr(node, "attr", "") in ("play", "make") for node in ast.walk(module))
    return plays and all(getattr(node, "id", "") != public[0].name for node in ast.walk(public[0]))


def _not_python(file: Path) -> HandIn:
    suffixes = [each.lower() for each in file.suffixes]
    advice = "hand in the code as a .py file"
    if ".py" in suffixes:
        advice = f"rename it {file.name[: file.name.lower().rindex('.py')]}.py"
    elif ".ipynb" in suffixes:
        advice = "export the notebook as a Python script"
    elif ".zip" in suffixes:
        advice = "unpack it into a folder of its own"
    return HandIn(file, problem=f"It is not a .py file: {advice}.")


def _referred_to(file: Path, folder: Path) -> Iterator[Path]:
    """The modules and packages in `folder` that the file imports, and the data that it names."""
    for node in ast.walk(module) if (module := syntax_of(file)) else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = getattr(node, "module", None)
            for name in [source] if source else [alias.name for alias in node.names]:
                top = folder / name.partition(".")[0]
                yield from filter(_is_python, [top.with_suffix(".py")])
                if (top / "__init__.py").is_file() and not top.is_symlink():
                    yield from filter(_is_python, top.rglob("*.py"))
        elif isinstance(node, ast.Constant) and isinstance(name := node.value, str):
            is_data = name.lower().endswith(_DATA) and not name.lower().endswith(".txt")  # or code
            if is_data and name == Path(name).name and os.path.isfile(folder / name):  # noqa: PTH113
                yield folder / name
