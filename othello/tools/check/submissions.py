"""Finds the files to check in what a class has handed in."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from othello.model import OthelloError
from othello.players.plugins.files import ENGINE_NAMES, names_in, syntax_of


def find_submissions(path: Path) -> list[Path]:
    """A file; or those in a folder, and in each student's folder within it.

    A student's folder with no Python file is listed itself, so that nobody drops out unseen.
    """
    if os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return [path]
    if not os.path.isdir(path):  # noqa: PTH112
        raise OthelloError(f"there is no file or folder {path}")
    found = _without_helpers(_python_files(path))
    students = {folder: _handed_in(folder) for folder in _folders(path)}
    if not (found or any(students.values())):
        raise OthelloError(f"there is no .py file in the folder {path}")
    for folder, files in students.items():
        found += files or [folder]
    return found


def _handed_in(folder: Path) -> list[Path]:
    """One student's files that have an engine; if none has, all that are not helpers."""
    files = list(_all_files(folder))
    return list(filter(_has_engine, files)) or _without_helpers(files)


def _all_files(folder: Path) -> Iterator[Path]:
    yield from _python_files(folder)
    for inner in _folders(folder):
        if not inner.is_symlink():
            yield from _all_files(inner)


def _python_files(folder: Path) -> list[Path]:
    return [each for each in _entries(folder) if each.suffix.lower() == ".py" and each.is_file()]


def _folders(folder: Path) -> list[Path]:
    inner = (each for each in _entries(folder) if each.is_dir())
    return [each for each in inner if not os.path.exists(each / "pyvenv.cfg")]  # noqa: PTH110


def _entries(folder: Path) -> list[Path]:
    """Names such as `.git`, `__MACOSX` and `_helpers.py` are passed over."""
    return sorted(folder.glob("[!._]*"))


def _without_helpers(files: list[Path]) -> list[Path]:
    """Leaves out a file that has no engine and that another imports."""
    imported = {name for file in files for name in _imports(file) if name != file.stem}
    return [file for file in files if file.stem not in imported or _has_engine(file)]


def _has_engine(file: Path) -> bool:
    """One that cannot be parsed may have, and must not drop out of the report."""
    return syntax_of(file) is None or not names_in(file).isdisjoint(ENGINE_NAMES)


def _imports(file: Path) -> Iterator[str]:
    for node in ast.walk(module) if (module := syntax_of(file)) else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = getattr(node, "module", None)
            names = [source] if source else [alias.name for alias in node.names]
            yield from (name.partition(".")[0] for name in names)
