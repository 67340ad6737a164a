"""Time controls and a two-sided game clock."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from othello.model.board import Color
from othello.model.errors import NotationError

LONGEST_GAP = 1.0  # seconds
LONGEST_CONTROL = 1_000_000 * 3600
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_AMOUNT = r"(\d{1,10}(?:\.\d+)?)\s*([hms]?)"
_CONTROL = re.compile(rf"{_AMOUNT}(?:\s*\+\s*{_AMOUNT})?")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Seconds for the whole game, and seconds added after each ply."""

    base: float
    increment: float = 0.0

    @classmethod
    def parse(cls, text: str) -> TimeControl:
        """Read `5m+3s`, `90s` or `1h`. Bare numbers are minutes plus seconds, as in `5+3`."""
        match = _CONTROL.fullmatch(text.strip().lower())
        if match is not None:
            base = float(Decimal(match[1]) * _SECONDS_IN[match[2] or "m"])
            increment = float(Decimal(match[3] or 0) * _SECONDS_IN[match[4] or "s"])
            if base > 0 and max(base, increment) < LONGEST_CONTROL:
                return cls(base, increment)
        raise NotationError(f"{text!r} is not a time control: write it like 5m, 90s or 5m+3s")

    def __str__(self) -> str:
        base = f"{_plain(self.base / 60)}m" if self.base % 60 == 0 else f"{_plain(self.base)}s"
        return f"{base}+{_plain(self.increment)}s" if self.increment else base


def _plain(number: float) -> str:
    """A number with no exponent, which `parse` could not read."""
    return format(Decimal(repr(float(number))).normalize(), "f")


class AwakeTime:
    """A time source that stands still while the program is suspended, or the computer sleeps.

    It knows of that by a long gap between two readings, so it must be read often.
    """

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._read_at = now()
        self._asleep = 0.0

    def __call__(self) -> float:
        before, self._read_at = self._read_at, self._now()
        if self._read_at - before > LONGEST_GAP:
            self._asleep += self._read_at - before
        return self._read_at - self._asleep


class Clock:
    """Counts down for one side at a time. `now` can be replaced, so that tests need not wait."""

    def __init__(
        self,
        control: TimeControl,
        now: Callable[[], float] = time.monotonic,
        remaining: dict[Color, float] | None = None,
        white: TimeControl | None = None,
    ) -> None:
        """`control` is for both sides, unless `white` has one of its own."""
        self.controls = {Color.BLACK: control, Color.WHITE: white or control}
        self._now = now
        self._banked = dict(remaining or {side: self.controls[side].base for side in Color})
        self.running: Color | None = None  # whose time is running; only `run` changes it
        self._since = 0.0

    @property
    def flagged(self) -> Color | None:
        """The side that has run out of time, if any."""
        return next((color for color in Color if self.remaining(color) == 0), None)

    def remaining(self, color: Color) -> float:
        spent = self._now() - self._since if color is self.running else 0.0
        return max(0.0, self._banked[color] - spent)

    def run(self, color: Color | None) -> None:
        """Let the time of `color` run from now on, with no increment for anyone."""
        if color is self.running:
            return
        if self.running is not None:
            self._banked[self.running] = self.remaining(self.running)
        self.running, self._since = color, self._now()

    def pause(self) -> None:
        self.run(None)

    def press(self, color: Color) -> None:
        """`color` has moved: start the other side, and add the increment unless it was too late."""
        self.run(color.other)
        if self._banked[color] > 0:
            self._banked[color] += self.controls[color].increment

    def stop_at(self, color: Color, seconds: float) -> None:
        """Pause, and give `color` exactly `seconds`: for a move that was timed somewhere else."""
        self.pause()
        self._banked[color] = max(0.0, seconds)
