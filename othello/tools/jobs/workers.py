"""What all the executors share: results in order, and only so much work handed out at once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any, ParamSpec, TypeVar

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
    """An executor whose jobs must be repeatable: when a worker dies, its job is run again."""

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
    """Runs each job in this process, as it is submitted."""

    def submit(
        self, fn: Callable[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Value]:
        future: Future[Value] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future
