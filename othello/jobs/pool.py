"""Pools: executors for many independent jobs, which give their results in order."""

import os
import pickle
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from functools import partial
from queue import LifoQueue
from typing import Any, ParamSpec, TypeVar

from othello.jobs.process import JobContext
from othello.jobs.retrying import ATTEMPTS, RetryingJob
from othello.jobs.worker import Worker
from othello.model import OthelloError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

# Jobs handed out for each worker. One slow job holds up the results, but not the other workers.
LOOK_AHEAD = 8
# A wait without a timeout cannot be interrupted by Ctrl-C on Windows.
WAKE_EVERY = 0.2


class WorkerError(OthelloError):
    """The workers cannot be reached, or cannot finish a job."""


class Workers(Executor):
    """A pool. Its jobs must be repeatable: when a worker dies, its job is run again."""

    @property
    def size(self) -> int:
        """How many jobs can run at once."""
        return 1

    def map(  # type: ignore[override]  # no timeout, and no chunks
        self, fn: Callable[..., Value], *iterables: Iterable[Any]
    ) -> Iterator[Value]:
        """Results in order. Unlike the standard `map`, it reads its input only as it needs to."""
        pending: deque[Future[Value]] = deque()
        try:
            for arguments in zip(*iterables, strict=False):
                pending.append(self.submit(fn, *arguments))
                room = LOOK_AHEAD * max(1, self.size)
                while pending and (pending[0].done() or len(pending) >= room):
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())
        finally:
            for future in pending:
                future.cancel()

    def _result(self, future: Future[Value]) -> Value:
        while True:
            try:
                future.exception(WAKE_EVERY)
            except TimeoutError:
                self._check_still_there()
            else:
                return future.result()

    def _check_still_there(self) -> None:
        """Raise `WorkerError` if no answer can come any more."""

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        """After an error or Ctrl-C nobody wants the remaining results, so don't wait for them."""
        self.shutdown(wait=kind is None, cancel_futures=kind is not None)


class InlineWorkers(Workers):
    """A pool that runs each job in this process, as it is submitted."""

    def submit(
        self, fn: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class LocalWorkers(Workers):
    """A pool of processes on this machine, each started when needed and fed by a thread."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size, "job")
        self._abandoned = threading.Event()
        self._workers = [Worker("worker", imports_main=True) for _ in range(size)]
        self._idle: LifoQueue[Worker] = LifoQueue()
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
            self._threads.shutdown(wait, cancel_futures=cancel_futures)
        finally:
            self._abandoned.set()
            self._threads.shutdown(cancel_futures=True)
            for worker in self._workers:
                worker.close()

    def _run(self, function: Callable[[], Value]) -> Value:
        job = RetryingJob(partial(_call, pickle.dumps(function)))
        worker = self._idle.get()
        try:
            for _ in job.follow(worker):
                if self._abandoned.is_set():
                    raise CancelledError
        finally:
            self._idle.put(worker)
        if job.result is None:
            raise WorkerError(
                f"a job was tried {ATTEMPTS} times, and its worker process died each time. "
                "If memory is short, try fewer --jobs"
            )
        value: Value
        value, error = pickle.loads(job.result)
        if error is not None:
            raise error
        return value


def _call(function: bytes, context: JobContext) -> bytes:
    """A function's value and its exception. Pickling here makes a failure to pickle its own."""
    try:
        return pickle.dumps((pickle.loads(function)(), None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spare_cores() -> int:
    """Those for work that goes on while a person uses the window, which keeps one."""
    return max(1, usable_cores() - 1)
