"""A hand-in, run from a private copy in a confined process that is trusted with nothing.

A `Worker` would not do, as it answers in pickles, and to read a stranger's pickle is to run it.
Here each request and each answer is a line of JSON.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from othello.formats.text import safe_text
from othello.players.outside.program import ExitedError, Program
from othello.players.player import HungError, PlayerError
from othello.players.plugins.hand_ins import HandIn
from othello.players.plugins.watch import fault, stuck_for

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
        self._program = Program(
            [*command, server.__module__, server.__name__, str(self._folder), str(copy)],
            copy.parent,
            partial(_relay, hand_in.file.name),
            LONGEST_ANSWER,
            stderr=subprocess.PIPE if prints else subprocess.DEVNULL,
            env=_environment(self._folder),
        )
        self.close = weakref.finalize(self, _end, self._program, scratch)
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
        self._program.send(json.dumps([method, *arguments]))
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
            started = time.monotonic()
            try:
                line = self._program.receive(started + LOOK_INTERVAL, cancelled)
            except ExitedError as ending:
                raise fault(file, None, f"it crashed: its process {ending}") from None
            except TimeoutError:
                silence += min(time.monotonic() - started, 1.0)  # any longer, and we were suspended
                continue
            if not line:  # a heartbeat
                silence = 0.0
                continue
            with suppress(ValueError, RecursionError):
                if isinstance(answer := json.loads(line), dict):
                    return answer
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


def _relay(label: str, line: str) -> None:
    print(safe_text(f"[{label}] {line}"), file=sys.stderr, flush=True)


def _end(program: Program, scratch: tempfile.TemporaryDirectory[str]) -> None:
    program.kill()
    scratch.cleanup()
