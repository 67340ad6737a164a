"""Spawned processes on this machine.

The standard `ProcessPoolExecutor` fails every job when one worker dies, and cannot stop a running
one. Here each process has a thread that feeds it, and that replaces it if it dies.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import LifoQueue

from othello.players.outside.program import stop_all_programs
from othello.tools.jobs.workers import Arguments, Value, WorkerError, Workers

ATTEMPTS = 3  # a job that has lost this many workers is probably what kills them
SECONDS_TO_LEAVE = 1.0

_SPAWN = multiprocessing.get_context("spawn")


class LocalWorkers(Workers):
    """Processes are started as they are needed, and end when this one does, however it ends."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, "job", initializer=_block_interrupts)
        self._workers = [_Worker() for _ in range(size)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    @property
    def size(self) -> int:
        return len(self._workers)

    def submit(
        self, fn: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        return self._threads.submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Without `wait`, jobs that are running are abandoned."""
        try:
            self._threads.shutdown(wait, cancel_futures=cancel_futures or not wait)
        finally:
            for worker in self._workers:
                worker.dismiss()
            for worker in self._workers:
                worker.see_out()

    def _run(self, job: Callable[[], Value]) -> Value:
        worker = self._idle.get()
        try:
            succeeded, answer = pickle.loads(worker.ask(pickle.dumps(job)))
        finally:
            self._idle.put(worker)
        if not succeeded:
            raise answer
        value: Value = answer
        return value


class _Worker:
    """One process, seen from its parent."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: multiprocessing.process.BaseProcess | None = None
        self._dismissed = False

    def ask(self, job: bytes) -> bytes:
        for _ in range(ATTEMPTS):
            self._start_if_needed()
            try:
                self._pipe.send_bytes(job)
                return self._pipe.recv_bytes()
            except (EOFError, OSError):
                self.see_out()
        raise WorkerError(
            f"a job was tried {ATTEMPTS} times, and its worker process died each time. "
            "If memory is short, try fewer --jobs"
        )

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._process is not None:
                self._lifeline.close()

    def see_out(self) -> None:
        with self._lock:
            if self._process is not None:
                self._lifeline.close()
                self._process.join(SECONDS_TO_LEAVE)
                self._process.kill()
                self._process.join()
                self._process = None

    def _start_if_needed(self) -> None:
        with self._lock:
            if self._dismissed:
                raise CancelledError
            if self._process is not None:
                return
            self._pipe, far_pipe = _SPAWN.Pipe()
            far_lifeline, self._lifeline = _SPAWN.Pipe(duplex=False)
            process = _SPAWN.Process(target=_serve, args=(far_pipe, far_lifeline), daemon=True)
            with far_pipe, far_lifeline:
                process.start()
            self._process = process


def _block_interrupts() -> None:
    """Children inherit this, so that Ctrl-C gets no traceback from one that is still starting."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # its first start would unblock the signal again
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Connection, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    _leave()


def _answer(job: bytes) -> bytes:
    try:
        return pickle.dumps((True, pickle.loads(job)()))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((False, error))


def _leave_when_cut(lifeline: Connection) -> None:
    """Nothing is ever sent on the lifeline: it wakes us when the parent closes it, or dies."""
    wait([lifeline])
    _leave()


def _leave() -> None:
    stop_all_programs()
    os._exit(0)
