"""Measuring in a process of its own, so that its start-up and its memory are nobody else's."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from importlib import import_module

from othello.tools.bench.figure import Figure


def import_path() -> dict[str, str]:
    """For a child's environment: our own, which leaves out the working folder."""
    return {"PYTHONPATH": os.pathsep.join(sys.path)}


def start_python(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    ours = import_path() | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | ours)


def figures_from(measure: Callable[[], Iterable[Figure]]) -> Iterator[Figure]:
    """What `measure` yields in another process."""
    with start_python(__name__, measure.__module__, measure.__name__) as child:
        assert child.stdout is not None
        for line in child.stdout:
            yield Figure(**json.loads(line))
    if child.returncode:
        raise RuntimeError(f"{measure.__module__} failed")


if __name__ == "__main__":
    for figure in getattr(import_module(sys.argv[1]), sys.argv[2])():
        print(json.dumps(asdict(figure)), flush=True)
