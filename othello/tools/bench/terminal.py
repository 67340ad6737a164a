"""The full screen's start-up, its answer to a key and its idle cost, seen from a terminal."""

import os
import re
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from othello.model import OthelloError
from othello.tools.bench.apart import import_path
from othello.tools.bench.figure import Figure, p99
from othello.tools.bench.window import MIDGAME

STARTS, KEYS, IDLE_SECONDS = 5, 400, 10
PATIENCE = 60  # seconds
ESCAPE, DOWN = "\x1b", "\x1b[B"
# A line of the screen is sent whole. This is the number of one that has the board's cursor in it.
_CURSOR_LINE = re.compile(r"\x1b\[(\d+);1H(?:(?!\x1b\[\d+;\d+H).)*48;2;47;111;208")


class Terminal:
    """Our end of a pseudo-terminal, and the program that runs in it."""

    def __init__(self, descriptor: int, process: subprocess.Popen[bytes]) -> None:
        self.descriptor, self.process = descriptor, process
        self.received = ""

    def send(self, keys: str) -> None:
        self.received = ""
        os.write(self.descriptor, keys.encode())

    def receive(self, seconds: float) -> None:
        if select.select([self.descriptor], [], [], seconds)[0]:
            with suppress(OSError):  # the program has ended
                self.received += os.read(self.descriptor, 2**16).decode(errors="ignore")

    def wait_for(self, words: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while words not in self.received:
            if time.monotonic() > deadline:
                raise OthelloError(f"{words!r} never came on the screen")
            self.receive(0.1)

    def wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.receive(left)


@contextmanager
def in_a_terminal(*flags: str, **environment: str) -> Iterator[Terminal]:
    """`othello play`, at 80x24 and in full colour."""
    if sys.platform == "win32":
        raise OthelloError("it needs a pseudo-terminal, which Python does not have on Windows")
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "othello", "play", *flags],
        env=os.environ | import_path() | usual | {"NO_COLOR": ""} | environment,
        preexec_fn=lambda: os.login_tty(theirs),
    )
    os.close(theirs)
    try:
        yield Terminal(ours, process)
    finally:
        process.kill()
        process.wait()
        with suppress(OSError):
            os.close(ours)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        starts = [_start_up(folder) for _ in range(STARTS)]
        yield Figure("start to first screen, median", statistics.median(starts), "s", at_most=0.7)
        for keys, where in (("", ""), ("a", ", search shown")):
            times, name = _key_times(folder, keys), f"key while an engine thinks{where}"
            yield Figure(f"{name}, median", times[KEYS // 2], "ms")
            yield Figure(f"{name}, p99", p99(times), "ms", at_most=50)
        yield Figure("idle in a timed game", _idle_share(folder), "% of a core", at_most=2)


def _start_up(folder: str) -> float:
    started = time.perf_counter()
    with in_a_terminal(OTHELLO_CONFIG_DIR=folder) as terminal:
        terminal.wait_for("Play a friend")
        return time.perf_counter() - started


def _key_times(folder: str, first_keys: str) -> list[float]:
    """Milliseconds from each press of Down until the cursor is drawn on another row, sorted."""
    engine = "deepening:time=5"
    flags = "--black", engine, "--white", engine, "--moves", MIDGAME
    with in_a_terminal(*flags, OTHELLO_CONFIG_DIR=folder) as terminal:
        terminal.wait_for("thinking")
        for key in (ESCAPE, *first_keys):
            terminal.send(key)
            terminal.wait(0.5)
        times, before = [], set[str]()
        for _ in range(KEYS):
            started = time.perf_counter()
            terminal.send(DOWN)
            while not set(_CURSOR_LINE.findall(terminal.received)) - before:
                if time.perf_counter() - started > PATIENCE:
                    raise OthelloError("the cursor did not move")
                terminal.receive(0.1)
            times.append(1000 * (time.perf_counter() - started))
            terminal.wait(0.04)
            before = set(_CURSOR_LINE.findall(terminal.received)) - before
    return sorted(times)


def _idle_share(folder: str) -> float:
    flags = "--white", "hard", "--time", "10m", "--moves", MIDGAME
    with in_a_terminal(*flags, OTHELLO_CONFIG_DIR=folder) as terminal:
        terminal.wait_for("Black to move")
        terminal.wait(4)  # for the clock to start
        process = psutil.Process(terminal.process.pid)
        process.cpu_percent()
        terminal.wait(IDLE_SECONDS)
        return process.cpu_percent()
