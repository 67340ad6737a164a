"""The far end of a `ConfinedProcess`: it confines itself, and then answers until it is killed."""

import json
import os
import sys
import threading
import time
from importlib import import_module
from pathlib import Path

from othello.model import OthelloError
from othello.players.player import HungError
from othello.players.plugins.confinement import confine

HEARTBEAT_INTERVAL = 0.25  # seconds


def serve(module: str, name: str, scratch: str, file: str) -> None:
    server = getattr(import_module(module), name)(Path(file))
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    confine(Path(scratch))
    sending, busy = threading.Lock(), threading.Event()

    def send(line: str) -> None:
        with sending:
            answers.write(f"{line}\n")

    def beat() -> None:
        """It stops when a call into C keeps the interpreter's lock, which no thread can see."""
        while busy.wait():
            time.sleep(HEARTBEAT_INTERVAL)
            send("")

    answers.reconfigure(newline="\n")
    threading.Thread(target=beat, daemon=True).start()
    send("{}")
    for method, *arguments in map(json.loads, requests):
        busy.set()
        try:
            answer = {"value": getattr(server, method)(*arguments)}
        except OthelloError as error:
            answer = {"error": str(error), "hung": isinstance(error, HungError)}
        busy.clear()
        send(json.dumps(answer))
    os._exit(0)  # whatever threads the hand-in has started


if __name__ == "__main__":
    serve(*sys.argv[1:])
