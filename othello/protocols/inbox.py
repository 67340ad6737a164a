"""Lines that are read while the engine thinks, so that a `ping` can stop it."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic

from othello.protocols.channel import Channel

# How long a search may go on once one of these is waiting. A script that sends all its lines at
# once and then ends still gets its answers, and a program that has gone leaves nothing running.
PATIENCE = {"ping": 0.05, "quit": 2.0}
_MOST_WAITING = 1000


class Inbox:
    """The end of the input counts as `quit`."""

    def __init__(self, channel: Channel) -> None:
        self._waiting: deque[tuple[str, str]] = deque()
        self._changed = threading.Condition()
        threading.Thread(target=self._listen, args=(channel,), daemon=True).start()

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """Each command before `quit`: its first word in lower case, and the rest of its line."""
        while True:
            with self._changed:
                # With a timeout, Ctrl-C gets through on Windows too.
                while not self._changed.wait_for(lambda: self._waiting, timeout=0.5):
                    pass
                command = self._waiting.popleft()
                self._changed.notify()
            if command[0] == "quit":
                return
            yield command

    def interruption(self) -> Callable[[], bool]:
        """For a search that starts now: a function that says whether it must stop."""
        started = monotonic()

        def must_stop() -> bool:
            with self._changed:
                waits = [PATIENCE[word] for word, _ in self._waiting if word in PATIENCE]
            return bool(waits) and monotonic() - started >= min(waits)

        return must_stop

    def _listen(self, channel: Channel) -> None:
        try:
            with suppress(OSError):
                for line in filter(None, channel.lines()):
                    word, *rest = line.split(maxsplit=1)
                    if word.lower() == "quit":
                        break
                    self._put(word.lower(), "".join(rest))
        finally:
            self._put("quit", "")

    def _put(self, word: str, rest: str) -> None:
        with self._changed:
            self._changed.wait_for(lambda: len(self._waiting) < _MOST_WAITING)
            self._waiting.append((word, rest))
            self._changed.notify()
