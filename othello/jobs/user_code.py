"""Prepares a worker process to run the user's files, which may print, fork, hang or crash."""

import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from othello.formats.text import safe_text

LONGEST_LINE = 4096  # bytes; a longer one is broken
SECONDS_TO_DRAIN = 1.0
FILES_VARIABLE = "OTHELLO_USER_FILES"  # in the environment, for `user_child`
_DRAINED = b"\0drained\0\n"


def prepare_process() -> None:
    """Let the user's code start processes of its own, and make sure that they end with this one."""
    multiprocessing.current_process().daemon = False
    if sys.platform == "win32":
        sys.modules["__main__"].__spec__ = find_spec("othello.jobs.user_child")
        return
    # A fork has the user's module already, which no new interpreter could import by its name.
    multiprocessing.set_start_method("fork", force=True)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.setsid()  # a group of its own, which the parent kills as one
    if sys.platform == "linux" and (parent := multiprocessing.parent_process()):
        import fcntl

        # A call into C can keep our threads from seeing the parent die, so the kernel is to act.
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)


def name_files(files: Iterable[Path]) -> None:
    """Say which of the user's files a process that is started from now on is to load."""
    os.environ[FILES_VARIABLE] = os.pathsep.join(map(str, files))


class LabelledOutput(io.RawIOBase):
    """All that this process prints, passed to standard error as plain lines that name the file.

    It takes over the descriptors as well as Python's streams, and leaves nothing to read.
    """

    def __init__(self) -> None:
        self.label = ""
        self._encoding = sys.stderr.encoding if sys.stderr else "utf-8"
        self._sink = os.dup(2)
        self._drained = threading.Event()
        source, self._pipe = os.pipe()
        os.dup2(self._pipe, 1)
        os.dup2(self._pipe, 2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=self._relay, args=(source,), daemon=True).start()
        # Python's own output needs no thread, so the last line before a crash is not lost.
        self._stream = sys.stdout = sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(self), "utf-8", "replace", line_buffering=True
        )

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        for line in bytes(data).decode("utf-8", "replace").splitlines():
            text = safe_text(f"[{self.label}] {line}") + "\n"
            with suppress(OSError):
                os.write(self._sink, text.encode(self._encoding, "replace"))
        return len(data)

    def drain(self) -> None:
        """Return once all that has been printed so far is out."""
        with suppress(ValueError):  # the user's code has closed it
            self._stream.flush()
        self._drained.clear()
        os.write(self._pipe, _DRAINED)
        self._drained.wait(SECONDS_TO_DRAIN)

    def _relay(self, source: int) -> None:
        with os.fdopen(source, "rb") as lines:
            while line := lines.readline(LONGEST_LINE):
                self.write(line.removesuffix(_DRAINED))
                if line.endswith(_DRAINED):
                    self._drained.set()
