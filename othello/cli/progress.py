"""A progress bar on standard error, drawn only when that is a terminal."""

import sys
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn


class ProgressBar:
    """While it shows, whatever is printed appears above it. It leaves nothing behind."""

    def __init__(self, label: str, total: int | None = None, unit: str = "") -> None:
        out_of = "" if total is None else f"/{total:,}"
        self._shown = sys.stderr.isatty()
        self._bar = Progress(
            TextColumn(label, markup=False),
            BarColumn(bar_width=24),
            TextColumn(f"{{task.completed:,}}{out_of} {unit}".rstrip(), markup=False),
            TimeRemainingColumn(compact=True),
            TextColumn("{task.fields[note]}", markup=False),
            console=Console(file=sys.stderr, soft_wrap=True),
            refresh_per_second=4,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # results bound for a file must still get there
        )
        self._task = self._bar.add_task(label, total=total, note="")

    def advance(self, steps: int = 1, note: str = "") -> None:
        self._bar.update(self._task, advance=steps, note=note)

    def update(self, done: int, note: str = "") -> None:
        self._bar.update(self._task, completed=done, note=note)

    def __enter__(self) -> Self:
        if self._shown:
            self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._shown:
            self._bar.stop()
