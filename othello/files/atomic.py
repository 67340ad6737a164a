"""Writing a file so that a crash leaves either the old one or the new, and never half of one."""

import os
import secrets
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

_TEMPORARY = f".*.{'[0-9a-f]' * 8}.tmp"
_ABANDONED_AFTER = 600  # seconds; a younger file may be another running copy's
_TRIES_WHILE_OPEN, _SECONDS_BETWEEN_TRIES = 20, 0.025


def write_atomically(path: Path, content: str | bytes, *, keep_old_as: Path | None = None) -> None:
    """Write beside `path`, flush to the disk, then rename. Raises `OSError` if any step fails.

    It is for the program's own files. One that the user names goes through `saving.save_file`.
    """
    path = path.resolve()  # write through a link, rather than replacing it
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.tmp")
    try:
        with temporary.open("wb") as file:
            with suppress(OSError):  # a private file stays private, where the disk has such things
                shutil.copymode(path, temporary)
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if keep_old_as:
            _rename(path, keep_old_as)
        _rename(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while either file is open, as it briefly is in a worker or a virus scan."""
    for _ in range(_TRIES_WHILE_OPEN if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(_SECONDS_BETWEEN_TRIES)
    source.replace(target)


def remove_leftovers(folder: Path) -> None:
    """Delete the temporary files of writes that were killed half-way."""
    with suppress(OSError):
        for path in folder.glob(_TEMPORARY):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()
