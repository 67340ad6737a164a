"""Another program, spoken to in lines of text, that may hang or die at any moment."""

import atexit
import io
import os
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from typing import IO, Any

import psutil

from othello.engines.driver import CancelledError
from othello.players.player import PlayerError
from othello.players.process_group import ProcessGroup, how_it_ended

POLL_INTERVAL = 0.01  # seconds between looks at the cancel flag
SECONDS_TO_QUIT = 0.5
LONGEST_LINE, MOST_UNREAD = 2**16, 2**26  # bytes; they bound what a babbling program can take up
# Windows's way to a session of its own: a hidden console, and a pause until it is in our group.
_NO_WINDOW, _SUSPENDED = 0x08000000, 0x4

_running: set["Program"] = set()


class ExitedError(PlayerError):
    """The program ended while an answer was due."""


def split_command(command: str) -> list[str]:
    """The words of a command. Quotes group them; on Windows a backslash is just a backslash."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""
    try:
        return list(words)
    except ValueError:
        raise PlayerError(f"the command {command!r} has a quote that is never closed") from None


def find_program(name: str, folder: Path | None) -> str:
    """The path of a program: in its folder, if it has one, and otherwise as a shell finds it."""
    name = os.path.expanduser(name)  # noqa: PTH111 - Path drops a "./"
    found = (folder and _which(str(folder / name))) or _which(name)
    if found is None:
        where = f" in {folder} or elsewhere" if folder else ""
        raise PlayerError(f"there is no program {name!r} to run{where}: check its path")
    return os.path.abspath(found)  # noqa: PTH100 - resolving a link would leave a virtualenv


def _which(name: str) -> str | None:
    """Given a path with a folder in it, Python 3.11 does not try Windows's endings."""
    endings = ("", ".exe", ".bat", ".cmd") if sys.platform == "win32" else ("",)
    return next(filter(None, (shutil.which(name + ending) for ending in endings)), None)


@atexit.register
def stop_all_programs() -> None:
    """For a process that is about to end: a program that hangs would otherwise outlive it."""
    for program in list(_running):
        program.kill()


class Program:
    """A running program. Errors are phrased to follow its name: "exited with status 1".

    Its standard error goes to `relay`, if there is one. `options` are those of `subprocess.Popen`.
    """

    def __init__(
        self,
        words: list[str],
        folder: Path | None = None,
        relay: Callable[[str], None] | None = None,
        longest_line: int = LONGEST_LINE,
        **options: Any,
    ) -> None:
        try:
            self._process = subprocess.Popen(
                words,
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for us to handle, and its children die with it
                creationflags=_NO_WINDOW | _SUSPENDED if sys.platform == "win32" else 0,
                **{"stderr": subprocess.PIPE, **options},
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise PlayerError(f"could not be started ({words[0]}: {reason})") from None
        self._group = ProcessGroup(self._process.pid)
        if sys.platform == "win32":
            psutil.Process(self._process.pid).resume()
        self._lines: Queue[str] = Queue()
        self._most_unread = MOST_UNREAD // longest_line
        self._last_complaint: deque[str] = deque(maxlen=1)
        self._listener = _listen(self._process.stdout, self._keep, longest_line)
        self._error_listener = _listen(self._process.stderr, relay or self._complain, LONGEST_LINE)
        _running.add(self)

    def send(self, line: str) -> None:
        """A program that has died is found out by the next `receive`, which can say more."""
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.write(f"{line}\n".encode())
            self._process.stdin.flush()

    def receive(self, deadline: float, cancelled: Callable[[], bool] | None = None) -> str:
        """The next line. Raises `TimeoutError` once `time.monotonic` passes the deadline."""
        while time.monotonic() < deadline:
            if cancelled and cancelled():
                raise CancelledError
            with suppress(Empty):
                return self._lines.get(timeout=POLL_INTERVAL)
            if not self._listener.is_alive() and self._lines.empty():
                raise ExitedError(self._how_it_ended())
        raise TimeoutError

    def cpu_seconds(self) -> float | None:
        """The processor time used by it and its children; `None` if the system will not say."""
        try:
            program = psutil.Process(self._process.pid)
            family = [program, *program.children(recursive=True)]
            # User and system time: each one's own, and that of its children that have ended.
            return sum(sum(each.cpu_times()[:4]) for each in family)
        except psutil.Error:
            return None

    def quit(self) -> None:
        """Ask it to leave, and insist if it does not."""
        self.send("quit")
        self._close_input()
        self._listener.join(SECONDS_TO_QUIT)
        self.kill()

    def kill(self) -> None:
        if self not in _running:
            return
        self._group.kill()
        with suppress(OSError):
            self._process.kill()
        _running.discard(self)
        self._process.wait()
        self._close_input()

    def _close_input(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()

    def _keep(self, line: str) -> None:
        while self._lines.qsize() >= self._most_unread and self in _running:
            time.sleep(POLL_INTERVAL)
        self._lines.put(line.strip())

    def _complain(self, line: str) -> None:
        if line := line.strip():
            self._last_complaint.append(line)

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._error_listener.join(SECONDS_TO_QUIT)
        return how_it_ended(status) + "".join(
            f", saying {line[:200]!r}" for line in self._last_complaint
        )


def _listen(
    stream: IO[bytes] | None, keep: Callable[[str], None], longest: int
) -> threading.Thread:
    """Pipes cannot be read with a timeout on every system, so a thread does the waiting."""

    def read() -> None:
        with stream or io.BytesIO() as lines:
            while line := lines.readline(longest):
                keep(line.decode("utf-8", "replace").rstrip("\r\n"))

    listener = threading.Thread(target=read, daemon=True)
    listener.start()
    return listener
