"""Files that the user names for output. Every one is written here, so that none destroys another.

A file that is in the way is kept under a numbered name: `games.pgn` becomes `games.1.pgn`.
"""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

from othello.files.atomic import write_atomically
from othello.model import OthelloError

Source: TypeAlias = str | os.PathLike[str] | int | None  # an input's path or descriptor, if any

# On Windows, `nul.pgn` is a device that keeps nothing, and `a:b.pgn` is a hidden part of `a`.
_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com[1-9]|lpt[1-9]) *\.", re.IGNORECASE)
_FORBIDDEN_SIGN = re.compile(r'[<>:"|?*]')


class SaveError(OthelloError):
    """A file that could not be written. What was there before is as it was."""


class SavedFile(NamedTuple):
    """Where a file was written, and where the one that it replaced now is."""

    path: Path
    kept: Path | None = None

    @property
    def notice(self) -> str:
        """What the user must be told even by a command that is otherwise silent."""
        return f"the old {self.path.name} is kept as {self.kept.name}" if self.kept else ""

    def __str__(self) -> str:
        return f"Saved {self.path}; {self.notice}." if self.kept else f"Saved {self.path}"


def check_output(path: Path, inputs: Iterable[Source] = ()) -> None:
    """Refuse what `save_file` would, and any of the command's `inputs`, before the work is done."""
    if sys.platform == "win32" and (fault := _fault_on_windows(path.name)):
        raise SaveError(f"cannot write {path}: {fault}")
    with _explained(path):
        if path.is_dir():
            raise SaveError(f"cannot write {path}: it is a folder, so name a file in it")
        if not path.parent.is_dir():
            raise SaveError(f"cannot write {path}: there is no folder {path.parent}")
        if any(is_same_file(path, source) for source in inputs):
            raise SaveError(f"that would overwrite {path}, which is an input: choose another name")
        if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise SaveError(f"cannot write {path}: it is read-only")
        if not _is_device(path) and not os.access(path.resolve().parent, os.W_OK):
            raise SaveError(f"cannot write {path}: its folder is read-only")


def save_file(path: Path, content: str | bytes) -> SavedFile:
    """Write the whole of `content` or none of it. Show the result, or at least its `notice`."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    check_output(path)
    with _explained(path):
        if _is_device(path):
            path.write_bytes(data)
            return SavedFile(path)
        kept = _reserve_name(path.resolve()) if _would_lose(path, data) else None
        try:
            write_atomically(path, data, keep_old_as=kept)
        except BaseException:
            if kept and not kept.stat().st_size:
                kept.unlink()
            raise
    return SavedFile(path, kept)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise SaveError(f"cannot make the folder {path}: {cause}") from None


def append_to(saved: SavedFile, text: str) -> None:
    """Add the whole of `text` or none of it, so that a full disk leaves no half of a game."""
    with _explained(saved.path):
        size = saved.path.stat().st_size
        try:
            with saved.path.open("ab") as file:
                file.write(text.encode("utf-8"))
        except BaseException:
            with suppress(OSError):
                os.truncate(saved.path, size)
            raise


def is_same_file(one: Source, other: Source) -> bool:
    """Whether both are one file on a disk, under whatever names or links."""
    try:
        first, second = (os.stat("" if each is None else each) for each in (one, other))  # noqa: PTH116
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(first.st_mode) and os.path.samestat(first, second)


def _fault_on_windows(name: str) -> str:
    if device := _DEVICE_NAME.match(name):
        return f"Windows keeps the name {device[1]} for a device"
    sign = _FORBIDDEN_SIGN.search(name)
    return f"Windows allows no {sign[0]} in a file's name" if sign else ""


def _is_device(path: Path) -> bool:
    """A pipe or `/dev/null` is written to, and must never be replaced."""
    return path.exists() and not path.is_file()


def _would_lose(path: Path, data: bytes) -> bool:
    size = path.stat().st_size if path.exists() else 0
    return size > 0 and (size != len(data) or path.read_bytes() != data)


def _reserve_name(path: Path) -> Path:
    """The first numbered name that is free, taken at once so that no other writer gets it."""
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    while True:
        with suppress(FileExistsError):
            (name := next(names)).touch(exist_ok=False)
            return name


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:  # the last is a loop of links
        cause = getattr(error, "strerror", None) or error
        raise SaveError(f"cannot write {path}: {cause}") from None
