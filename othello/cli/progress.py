"""A progress bar on standard error, drawn only when that is a terminal."""

import sys
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn


class ProgressBar:
    """While it shows, whatever is printed appears above it. It leaves nothing behind."""

    def __init__(self, label: str, total: int | None = None, unit: str = "") -> None:
        self._total, self._unit = total, unit
        self._done, self._note = 0, ""
        self._shown = sys.stderr.isatty()
        self._bar = Progress(
            TextColumn(label, markup=False),
            BarColumn(bar_width=24),
            TextColumn("{task.fields[count]}", markup=False),
            TimeRemainingColumn(compact=True),
            TextColumn("{task.fields[note]}", markup=False),
            console=Console(file=sys.stderr, soft_wrap=True),
            refresh_per_second=4,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # results bound for a file must still get there
        )
        self._task = self._bar.add_task(label, total=total, count=self._count(), note="")

    def advance(self, steps: int = 1, note: str | None = None) -> None:
        self.update(self._done + steps, note=note)

    def update(self, done: int, note: str | None = None) -> None:
        """Say how much is done. The note stays as it was unless one is given."""
        self._done = done
        self._note = self._note if note is None else note
        self._bar.update(self._task, completed=done, count=self._count(), note=self._note)

    def _count(self) -> str:
        out_of = "" if self._total is None else f"/{self._total:,}"
        return f"{self._done:,}{out_of} {self._unit}".rstrip()

    def __enter__(self) -> Self:
        if self._shown:
            self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._shown:
            self._bar.stop()
