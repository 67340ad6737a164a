"""A hand-in, run from a private copy in a confined process that is trusted with nothing.

A `Worker` would not do, as it answers in pickles, and to read a stranger's pickle is to run it.
Here each request and each answer is a line of JSON.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from othello.engines.driver import CancelledError
from othello.formats.text import safe_text
from othello.jobs.user_code import LONGEST_LINE
from othello.players.outside.program import listen
from othello.players.player import HungError, PlayerError
from othello.players.plugins.hand_ins import HandIn
from othello.players.plugins.watch import fault, stuck_for
from othello.players.process_group import ProcessGroup, how_it_ended

LONGEST_ANSWER = 2**24  # bytes
SECONDS_TO_START = 60.0  # on a machine that is very busy
LOOK_INTERVAL = 0.05

_PACKAGES = str(Path(__file__).parents[2])
# The rest of the environment may hold the teacher's secrets.
_KEPT = ("PATH", "PYTHONHOME", "PYTHONUSERBASE", "HOME", "APPDATA", "SYSTEMROOT", "LD_LIBRARY_PATH")


class ConfinedProcess:
    """The parent's end. `server` names a class, which is made with the copy's path and `ask`ed."""

    def __init__(self, hand_in: HandIn, server: type, *, prints: bool = False) -> None:
        self._hand_in = hand_in
        # On a cluster, the folder for copies is on another machine.
        above = hand_in.scratch if hand_in.scratch and hand_in.scratch.is_dir() else None
        scratch = tempfile.TemporaryDirectory(
            prefix="othello-", dir=above, ignore_cleanup_errors=True
        )
        self._folder = Path(scratch.name).resolve()
        copy = hand_in.copy_to(self._folder)
        command = [sys.executable, "-P", "-m", "othello.jobs.confined_child"]
        self._process = process = subprocess.Popen(
            [*command, server.__module__, server.__name__, self._folder, copy],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if prints else subprocess.DEVNULL,
            cwd=copy.parent,
            env=_environment(self._folder),
            start_new_session=True,
        )
        self.close = weakref.finalize(self, _end, process, ProcessGroup(process.pid), scratch)
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_read, args=(process.stdout, self._answers), daemon=True).start()
        if prints:
            listen(process.stderr, partial(_relay, hand_in.file.name), LONGEST_LINE)
        self._receive(SECONDS_TO_START, None)

    @property
    def is_alive(self) -> bool:
        return self.close.alive

    def ask(
        self,
        method: str,
        *arguments: object,
        patience: float,
        cancelled: Callable[[], bool] | None = None,
    ) -> Any:
        """What the server's method returns. It is a stranger's word, so check it before use.

        The process is killed if it is silent for `patience` seconds, which only C code can cause.
        """
        assert self._process.stdin is not None
        with suppress(OSError):  # its death is met below
            self._process.stdin.write(json.dumps([method, *arguments]).encode() + b"\n")
            self._process.stdin.flush()
        try:
            answer = self._receive(patience, cancelled)
        except BaseException:
            self.close()
            raise
        if "error" not in answer:
            return answer.get("value")
        if answer.get("hung"):
            self.close()
        raise (HungError if answer.get("hung") else PlayerError)(self.as_handed_in(answer["error"]))

    def as_handed_in(self, text: object) -> str:
        """A message of the process's, made safe, with the hand-in's own paths for the copy's."""
        home = self._hand_in.home or self._hand_in.file.parent
        prefix = f"{home}{os.sep}" if home.parts else ""
        text = str(text)[:2000].replace(f"{self._folder}{os.sep}", "\0")
        # A report is handed on, and Python's own errors name the files of whatever was imported.
        for place in sorted(filter(os.path.isabs, [*sys.path, _PACKAGES]), key=len, reverse=True):
            text = text.replace(f"{place}{os.sep}", "")
        return safe_text(text.replace("\0", prefix))

    def _receive(self, patience: float, cancelled: Callable[[], bool] | None) -> dict[str, Any]:
        silence, file = 0.0, self._hand_in.file
        while silence < patience:
            if cancelled and cancelled():
                raise CancelledError
            started = time.monotonic()
            try:
                line = self._answers.get(timeout=LOOK_INTERVAL)
            except Empty:
                silence += min(time.monotonic() - started, 1.0)  # any longer, and we were suspended
                continue
            if line == b"\n":  # a heartbeat
                silence = 0.0
                continue
            with suppress(ValueError, RecursionError):
                if isinstance(answer := json.loads(line), dict):
                    return answer
            with suppress(subprocess.TimeoutExpired):
                ending = how_it_ended(self._process.wait(1))
                raise fault(file, None, f"it crashed: its process {ending}")
            raise fault(file, None, "its process gave an answer that cannot be read")
        raise fault(file, None, stuck_for(round(patience)), HungError)


def _environment(scratch: Path) -> dict[str, str]:
    names = {name: value for name, value in os.environ.items() if name in _KEPT}
    names |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    return names | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONHASHSEED": "0",  # so that the order of a set of names, and so a verdict, repeats
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }


def _read(stream: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with stream:
        while (line := stream.readline(LONGEST_ANSWER)).endswith(b"\n") and answers.qsize() < 100:
            answers.put(line)
    answers.put(b"")


def _relay(label: str, line: str) -> None:
    print(safe_text(f"[{label}] {line}"), file=sys.stderr, flush=True)


def _end(
    process: subprocess.Popen[bytes], group: ProcessGroup, scratch: tempfile.TemporaryDirectory[str]
) -> None:
    group.kill()
    process.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin is not None
        process.stdin.close()
    scratch.cleanup()
