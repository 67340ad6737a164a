"""Running the user's code so that nothing it does can hang or end the program.

A search that involves such code runs in a thread, and the caller is its watchdog. Python cannot
stop a thread that is asleep, but the watchdog can abandon it, on any system and from any thread.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from othello.engines.driver import CancelledError
from othello.formats.text import safe_text
from othello.players.player import HungError, PlayerError

Value = TypeVar("Value")

PATIENCE = 10.0  # seconds that the user's code may run without handing control back
LOOK_INTERVAL = 0.02
SECONDS_TO_UNWIND = 0.05
LONGEST_MESSAGE = 500  # characters


class _Abandoned(SystemExit):
    """The exception that ends a thread that nobody waits for. `except Exception` lets it by."""


def watched(
    work: Callable[[], Value],
    cancelled: Callable[[], bool] | None = None,
    patience: float | None = None,
    progress: Callable[[], object] = lambda: None,
) -> Value:
    """Do `work`, which may call `run_user_code`. `cancelled` is asked while that code is stuck.

    The patience starts again whenever `progress` gives something new.
    """
    outcome: Future[Value] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    _WatchedThread(attempt, patience or PATIENCE, progress).start_and_watch(cancelled)
    return outcome.result()


def run_user_code(file: Path, function: Callable[..., Value], *arguments: Any) -> Value:
    """Call a function from `file`. Whatever goes wrong becomes a `PlayerError` that says where."""
    thread = threading.current_thread()
    if not isinstance(thread, _WatchedThread):
        return watched(lambda: run_user_code(file, function, *arguments))
    outermost = thread.inside is None  # the user's engine may call the user's heuristic
    if outermost:
        thread.enter(file)
    try:
        return function(*arguments)
    except (PlayerError, _Abandoned):
        raise
    except BaseException as error:
        raise _explain(file, error) from error
    finally:
        if outermost:
            thread.leave()


def patience() -> float:
    """The seconds for which the user's code may keep control, in this thread."""
    return getattr(threading.current_thread(), "patience", PATIENCE)


def any_thread_stuck() -> bool:
    """Whether a thread that was abandoned is still in the user's code."""
    threads = threading.enumerate()
    return any(isinstance(thread, _WatchedThread) and thread.inside for thread in threads)


def stuck_for(seconds: float) -> str:
    return f"it ran for {seconds:g} s without yielding or returning"


def fault(
    file: Path | str, line: int | None, problem: str, kind: type[PlayerError] = PlayerError
) -> PlayerError:
    """An error in the user's file. Its words may be the file's own, so they are made safe."""
    place = f"{file}, line {line}" if line else file
    return kind(safe_text(f"{place}: {problem[:LONGEST_MESSAGE]}"))


def fault_in(
    file: Path,
    frames: Iterable[tuple[FrameType, int]],
    problem: str,
    kind: type[PlayerError] = PlayerError,
) -> PlayerError:
    """An error placed at the innermost of the frames that is in `file`, or in a file beside it."""
    for frame, line in reversed(list(frames)):
        source = Path(frame.f_code.co_filename)
        if source.parent == file.parent:
            return fault(source, line, problem, kind)
    return fault(file, None, problem, kind)


def _explain(file: Path, error: BaseException) -> PlayerError:
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_absolute():
        return fault(error.filename, error.lineno, f"{type(error).__name__}: {error.msg}")
    if isinstance(error, SystemExit):
        problem = "it tried to end the program with exit()"
    else:
        problem = f"{type(error).__name__}: {error}".removesuffix(": ")
    return fault_in(file, traceback.walk_tb(error.__traceback__), problem)


class _WatchedThread(threading.Thread):
    """A thread that holds a lock except in the user's code, so its watchdog acts only then."""

    def __init__(
        self, target: Callable[[], None], patience: float, progress: Callable[[], object]
    ) -> None:
        super().__init__(target=target, daemon=True)
        self.patience = patience
        self.inside: Path | None = None
        self._since = 0.0
        self._progress, self._reached = progress, progress()
        self._stdout = sys.stdout
        self._abandoned = False
        self._lock = threading.Lock()
        self._lock.acquire()

    def enter(self, file: Path) -> None:
        if self._abandoned:
            raise _Abandoned
        self.inside, self._since = file, time.monotonic()
        sys.stdout = sys.stderr  # a stray print must not end up among the results
        self._lock.release()

    def leave(self) -> None:
        self._lock.acquire()
        self.inside = None
        if self._abandoned:
            raise _Abandoned
        sys.stdout = self._stdout

    def start_and_watch(self, cancelled: Callable[[], bool] | None) -> None:
        """Start the thread, and return once it has finished."""
        self.start()
        try:
            while self.is_alive():
                self.join(LOOK_INTERVAL)
                if self._lock.acquire(blocking=False):
                    try:
                        self._look(cancelled)
                    finally:
                        self._lock.release()
        except BaseException:
            self._abandon()
            raise

    def _look(self, cancelled: Callable[[], bool] | None) -> None:
        if (reached := self._progress()) != self._reached:
            self._reached, self._since = reached, time.monotonic()
        seconds = time.monotonic() - self._since
        if self.inside is None or seconds < LOOK_INTERVAL:
            return  # the driver is getting its turns, and can stop the search more gently
        if cancelled and cancelled():
            self._abandoned = True
            raise CancelledError
        if seconds > self.patience:
            self._abandoned = True
            frame = sys._current_frames().get(self.ident or 0)
            frames = list(traceback.walk_stack(frame))[::-1] if frame else []
            raise fault_in(self.inside, frames, stuck_for(self.patience), HungError)

    def _abandon(self) -> None:
        """Raise an exception in the thread, which takes effect at its next line of Python."""
        self._abandoned = True
        if self.is_alive():
            ident = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Abandoned))
            self.join(SECONDS_TO_UNWIND)
        sys.stdout = self._stdout
