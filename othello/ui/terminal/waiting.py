"""Waiting for the worker processes, with a spinner where there is a terminal to show one."""

import time
from collections.abc import Callable

from othello.app.services import Services
from othello.ui.terminal.output import NOTICE, Output

POLL_INTERVAL = 0.003


def wait(
    output: Output, services: Services, label: str | Callable[[], str], done: Callable[[], bool]
) -> None:
    """Poll the workers until `done`, which is also where the caller lets time pass."""
    started, announced = time.monotonic(), ""
    with output.progress((lambda: label) if isinstance(label, str) else label) as tick:
        while True:
            arrived = services.poll()
            if done():
                return
            if services.busy_with != announced and time.monotonic() - started > 2:
                announced = services.busy_with
                if announced:
                    output.say(announced, NOTICE)
            tick()
            if not arrived:
                time.sleep(POLL_INTERVAL)
