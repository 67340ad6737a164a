"""Writes the program's own files, and keeps trying those that the disk refused."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from othello.files.atomic import write_atomically
from othello.files.folders import data_folder
from othello.files.saving import SaveError

RETRY_INTERVAL: Final = 2.0  # seconds


class _Failure(NamedTuple):
    write: Callable[[], None]
    content: bytes | None  # only if it is essential
    cause: str


class Writer:
    """Nothing here raises when a write fails: `warn` is told the cause, and the write is kept.

    Games and progress are essential: the user must know until they are saved. Settings and
    reviews are retried just the same, but are not worth holding anybody up for.
    """

    def __init__(self, warn: Callable[[str], None] = lambda cause: None) -> None:
        self._warn = warn
        self._failed: dict[Path, _Failure] = {}
        self._tried_at = 0.0

    @property
    def unsaved(self) -> dict[Path, bytes]:
        """The essential files that are not on the disk as they should be."""
        return {path: each.content for path, each in self._failed.items() if each.content}

    @property
    def cause(self) -> str:
        """Why something essential is unsaved, in the system's words. Empty if nothing is."""
        return next((each.cause for each in self._failed.values() if each.content), "")

    def write(self, path: Path, content: bytes, *, essential: bool = True) -> None:
        self.attempt(path, lambda: write_atomically(path, content), content if essential else None)

    def attempt(self, path: Path, write: Callable[[], None], content: bytes | None = None) -> None:
        """Call `write`, which replaces any failed write of `path`. `content` makes it essential."""
        try:
            write()
        except OSError as error:
            cause = error.strerror or str(error)
            if not self._failed:
                self._warn(cause)
            self._failed[path] = _Failure(write, content, cause)
            self._tried_at = time.monotonic()
        else:
            self.forget(path)

    def forget(self, path: Path) -> None:
        self._failed.pop(path, None)

    def retry(self) -> bool:
        """True if everything essential is now saved."""
        for path, failure in list(self._failed.items()):
            self.attempt(path, failure.write, failure.content)
        return not self.cause

    def poll(self) -> bool:
        """Retry, if it is time to. True if that has just saved the last essential file."""
        if not self._failed or time.monotonic() - self._tried_at < RETRY_INTERVAL:
            return False
        was_unsaved = bool(self.cause)
        return self.retry() and was_unsaved

    def save_elsewhere(self, folder: Path) -> Path:
        """Write what is unsaved to a new folder in `folder`, laid out as the data folder is."""
        place = folder / time.strftime("othello-%Y%m%d-%H%M%S")
        unsaved = self.unsaved
        try:
            for path, content in unsaved.items():
                write_atomically(place / path.relative_to(data_folder()), content)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise SaveError(f"cannot save in {folder}: {cause}") from None
        for path in unsaved:
            self.forget(path)
        return place
