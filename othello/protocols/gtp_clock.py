"""GTP's clock: main time, then periods of byo-yomi in which a number of moves must be made."""

from dataclasses import dataclass, field

from othello.model import Color
from othello.players import TimeLeft


@dataclass(slots=True)
class GtpClock:
    """Keeps its own count, since a controller need not send `time_left`. All zeros is no limit."""

    main: float = 0.0
    period: float = 0.0
    stones: int = 0
    # Seconds left, and moves to make in them; no moves means that this is still the main time.
    left: dict[Color, tuple[float, int]] = field(default_factory=dict)

    def restart(self) -> None:
        self.left.clear()

    def time_left(self, color: Color) -> TimeLeft | None:
        if (state := self._state(color)) is None:
            return None
        seconds, stones = state
        if stones:
            return TimeLeft(seconds / stones, seconds / stones)
        a_move = self.period / self.stones if self.stones else 0.0
        return TimeLeft(seconds + a_move, a_move)

    def spend(self, color: Color, spent: float) -> None:
        if (state := self._state(color)) is None:
            return
        seconds, stones = state
        seconds -= spent
        if stones == 0 and seconds < 0 and self.stones:  # the move ran over into the first period
            seconds, stones = self.period + seconds, self.stones
        if stones == 1:
            self.left[color] = (self.period or max(0.0, seconds), self.stones or 1)
        else:
            self.left[color] = (max(0.0, seconds), max(0, stones - 1))

    def _state(self, color: Color) -> tuple[float, int] | None:
        if self.period and not self.stones:  # this is how GTP says that there is no limit
            return None
        if color in self.left:
            return self.left[color]
        if self.main:
            return self.main, 0
        return (self.period, self.stones) if self.period else None
