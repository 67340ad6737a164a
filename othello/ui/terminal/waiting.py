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

    def doing() -> str:
        return services.busy_with or (label if isinstance(label, str) else label())

    started, explained = time.monotonic(), output.console.is_terminal  # by its spinner
    with output.progress(doing) as tick:
        while True:
            arrived = services.poll()
            if done():
                return
            if services.busy_with and not explained and time.monotonic() - started > 2:
                output.say(services.busy_with, NOTICE)
                explained = True
            tick()
            if not arrived:
                time.sleep(POLL_INTERVAL)
