"""A long-lived process that runs one job at a time, so that no search ever stalls an interface.

A thread would not do: a Python search holds the interpreter's lock, and frames would wait for it.
Nor would a library's pool: those cannot send updates from a job, or cancel one and keep its
process, and their processes outlive a parent that is killed.
"""

from __future__ import annotations

import ctypes
import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from multiprocessing import resource_tracker, util
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from othello.jobs.process import JobContext, Message, serve
from othello.players.plugins.watch import fault, stuck_for
from othello.players.process_group import ProcessGroup, how_it_ended

CANCEL_GRACE = 1.0  # seconds that a job may go on after a cancel before its process is replaced
POLL_BUDGET = 0.004  # seconds of one frame that may go on reading messages
SECONDS_TO_EXIT = 1.0  # for a process to stop the programs that it started
WATCHDOG_LEAD = 2.0  # seconds; the watchdog inside the process goes first, as it knows the line

T = TypeVar("T")

_SPAWNING = threading.Lock()


class Task(Generic[T]):
    """A job as the parent sees it. It changes only inside `Worker.poll`."""

    def __init__(self, number: int, job: Callable[[JobContext], T]) -> None:
        self.number = number
        self.job = job
        self.result: T | None = None
        self.error: str | None = None
        self.crashed = False  # the process died, so trying again may well work
        self.hung = False  # it was killed, stuck in the user's code
        self.cancelled = False
        self.done = False  # by a result, an error or a cancel
        self._updates: list[Any] = []

    def take_updates(self) -> list[Any]:
        """What the job has sent since the last call."""
        updates, self._updates = self._updates, []
        return updates

    def cancel(self) -> None:
        """Nothing more will arrive for this task, whatever the process still sends."""
        if not self.done:
            self.cancelled = self.done = True
            self._updates.clear()


class Worker:
    """The parent's end of a worker process, which starts with the first job."""

    def __init__(self, name: str, *, imports_main: bool = False) -> None:
        """With `imports_main`, its jobs may be functions of the script that is running."""
        self._imports_main = imports_main
        self.name = name
        self.busy_with = ""  # something slow that cannot be cancelled, such as compiling
        self._process: BaseProcess | None = None
        self._group: ProcessGroup | None = None  # with whatever the user's code starts in it
        self._connection: Connection[Any, Any] | None = None
        self._lifeline: Connection[Any, Any] | None = None  # the process exits when this closes
        self._numbers = count(1)
        self._ready = False
        self._running: Task[Any] | None = None
        self._waiting: Task[Any] | None = None
        self._cancelled_at: float | None = None
        self._user_files = ""  # those that the running job has said that it runs
        self._patience = self._silence = self._last_look = 0.0
        self._stuck = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def idle(self) -> bool:
        return self._running is None and (self._waiting is None or self._waiting.done)

    def submit(self, job: Callable[[JobContext], T]) -> Task[T]:
        """Run `job`, which must pickle, in place of whatever was asked for before."""
        for earlier in (self._running, self._waiting):
            if earlier is not None:
                earlier.cancel()
        task = self._waiting = Task(next(self._numbers), job)
        self._exchange(read=False)
        return task

    def poll(self, seconds: float = 0) -> bool:
        """Move messages both ways, after waiting up to `seconds` for one. True if any arrived."""
        if seconds and self._connection is not None:
            with suppress(OSError):  # a broken pipe is met again below
                self._connection.poll(seconds)
        return self._exchange(read=True)

    def close(self) -> None:
        for task in (self._running, self._waiting):
            if task is not None:
                task.cancel()
        self._discard_process(SECONDS_TO_EXIT if self._ready else 0)

    def _exchange(self, *, read: bool) -> bool:
        try:
            arrived = read and (self._read_messages() | self._watch_user_code())
            self._enforce_cancel()
            self._start_waiting_task()
        except (EOFError, OSError) as error:
            self._give_up_on_process(error)
            return True
        return arrived

    def _read_messages(self) -> bool:
        arrived = False
        deadline = time.perf_counter() + POLL_BUDGET
        while self._connection and time.perf_counter() < deadline and self._connection.poll():
            number, message, payload = self._connection.recv()
            self._silence, self._last_look = 0.0, time.monotonic()
            if message is not Message.HEARTBEAT:
                self._deliver(number, message, payload)
                arrived = True
        return arrived

    def _watch_user_code(self) -> bool:
        """Kill a process that has fallen silent in the user's code. True if it had."""
        task, process, connection = self._running, self._process, self._connection
        if not (self._user_files and task and process and connection):
            return False
        if not process.is_alive() and not connection.poll():
            raise EOFError  # a child of its own keeps the pipe open
        now = time.monotonic()
        self._silence += min(now - self._last_look, 1.0)  # any longer, and we were suspended
        self._last_look = now
        if self._silence <= self._patience + WATCHDOG_LEAD:
            return False
        if not task.done:
            task.error = str(fault(self._user_files, None, stuck_for(self._patience)))
            task.hung = task.done = True
        self._discard_process(0)
        return True

    def _deliver(self, number: int, message: Message, payload: Any) -> None:
        if message is Message.READY:
            self._ready = True
        elif message is Message.BUSY:
            self.busy_with = payload
        elif message is Message.USER_CODE:
            self._user_files, self._patience = payload
        elif message is Message.STUCK:
            self._stuck = True
        task = self._running
        if task is None or task.number != number:
            return
        if message in (Message.RESULT, Message.ERROR):
            self._running, self._cancelled_at, self._user_files = None, None, ""
            if self._stuck:
                self._discard_process()
        if task.done:
            return  # an answer to an old request
        if message is Message.UPDATE:
            task._updates.append(payload)
        elif message is Message.RESULT:
            task.result, task.done = payload, True
        elif message is Message.ERROR:
            task.error, task.done = payload, True

    def _enforce_cancel(self) -> None:
        if self._connection is None or self._running is None or not self._running.cancelled:
            return
        now = time.monotonic()
        if self._cancelled_at is None:
            self._connection.send(None)
            self._cancelled_at = now
        elif self.busy_with or self._connection.poll():
            self._cancelled_at = now
        elif now - self._cancelled_at > CANCEL_GRACE:
            self._discard_process()

    def _start_waiting_task(self) -> None:
        task = self._waiting
        if task is None or task.done or self._running is not None:
            return
        if self._connection is None:
            self._spawn()
        elif self._ready:
            self._connection.send((task.number, task.job))
            self._running, self._waiting = task, None

    def _spawn(self) -> None:
        multiprocessing.current_process().daemon = False  # or else a worker could not start one
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        process = context.Process(None, serve, self.name, (theirs, their_lifeline), daemon=True)
        with (
            theirs,
            their_lifeline,
            _SPAWNING,
            _safe_path(),
            _interrupts_blocked(),
            _main_hidden(not self._imports_main),
        ):
            process.start()
            assert process.pid is not None
            self._process, self._connection, self._group = process, ours, ProcessGroup(process.pid)

    def _give_up_on_process(self, error: Exception) -> None:
        # A task that was only waiting goes to the next process, unless this one never started.
        lost = self._running if self._ready else self._waiting
        files, process = self._user_files, self._process
        self._discard_process(SECONDS_TO_EXIT)
        if lost is not None and not lost.done:
            cause = f" ({error})" if str(error) else ""
            lost.error = f"the {self.name} process stopped unexpectedly{cause}"
            if files and process:
                ending = how_it_ended(process.exitcode or 0)
                lost.error = str(fault(files, None, f"it crashed: its process {ending}"))
            lost.crashed = lost.done = True

    def _discard_process(self, seconds_to_exit: float = 0.1) -> None:
        for pipe in (self._lifeline, self._connection):
            if pipe is not None:
                with suppress(OSError):
                    pipe.close()
        if self._process and self._group:
            self._process.join(seconds_to_exit if self._process.is_alive() else 0)
            self._group.kill()
            self._process.kill()
            self._process.join()
        self._process = self._connection = self._running = self._cancelled_at = None
        self._ready, self.busy_with = False, ""
        self._user_files, self._stuck = "", False


class WorkerPair(NamedTuple):
    """The two workers of an interface."""

    player: Worker  # chooses moves
    analyst: Worker  # compiles, and feeds the bar, the heatmap and reviews

    def first_idle(self) -> Worker | None:
        return next((worker for worker in (self.analyst, self.player) if worker.idle), None)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Start Python with `-P`, or a `signal.py` in the working folder would be run as it starts.

    `multiprocessing` has no public way to pass a flag. `PYTHONSAFEPATH` would not do: outside
    engines would inherit it, and `-E`, with which pipx starts Python, switches it off.
    """
    flags = vars(util)["_args_from_interpreter_flags"]
    if not getattr(sys, "frozen", False):  # the built folder has a fixed path, and takes no flags
        vars(util)["_args_from_interpreter_flags"] = lambda: [*flags(), "-P"]
    try:
        yield
    finally:
        vars(util)["_args_from_interpreter_flags"] = flags


@contextmanager
def _main_hidden(hidden: bool) -> Iterator[None]:
    """A new process imports the running script, and so runs it again unless that guards itself."""
    main = sys.modules["__main__"]
    if hidden:
        sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A child inherits this, so Ctrl-C reaches only the parent, even while the child starts."""
    if sys.platform == "win32":
        ignore_ctrl_c = partial(ctypes.windll.kernel32.SetConsoleCtrlHandler, None)
        ignore_ctrl_c(True)
        restore = partial(ignore_ctrl_c, False)
    else:
        resource_tracker.ensure_running()  # its first start would unblock the signal again
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        restore = partial(signal.pthread_sigmask, signal.SIG_SETMASK, before)
    try:
        yield
    finally:
        restore()
