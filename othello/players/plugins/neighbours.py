"""Lets a user's file import the files beside it, and no other student's of the same name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_folders: list[str] = []  # those added to `sys.path`, the latest first
_modules: set[str] = set()  # those that the last file imported from its folder


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Earlier files keep the modules that they hold; only Python's memory of the names goes."""
    while _modules:
        sys.modules.pop(_modules.pop(), None)
    if str(folder) in _folders or str(folder) not in sys.path:
        others = [each for each in _folders if each != str(folder)]
        installed = [each for each in sys.path if each not in _folders]
        _folders[:] = str(folder), *others
        sys.path[:] = installed + _folders  # last, so that a `random.py` there hides nothing
    before = set(sys.modules)
    try:
        yield
    finally:
        _modules.update(name for name in set(sys.modules) - before if _is_from(folder, name))


def _is_from(folder: Path, name: str) -> bool:
    top = name.partition(".")[0]
    file = Path(getattr(sys.modules.get(name), "__file__", None) or "")
    return top != "othello" and (file == folder / f"{top}.py" or file.is_relative_to(folder / top))
