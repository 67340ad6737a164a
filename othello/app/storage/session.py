"""The `session` key of a save: who plays the game, their clocks, and how it was left.

Only a save in the user's own folder is read for it, so an opened or pasted game can never start
an engine.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, fields, replace
from typing import Final

from othello.app.match import MOST_GAMES, BestOf, tidy_name
from othello.app.setup import Aid, Help, Setup
from othello.model import Color
from othello.model.clock import TimeControl

VERSION: Final = 1


@dataclass
class StoredClock:
    """All in seconds. `black` and `white` are what each has left."""

    base: float
    increment: float
    black: float
    white: float
    white_base: float | None = None  # only if White has a clock of its own
    white_increment: float | None = None

    def __post_init__(self) -> None:
        if any(seconds and seconds < 0 for seconds in vars(self).values()):
            raise ValueError(self)


@dataclass(kw_only=True)
class Session:
    """The keys with defaults are missing from the saves of earlier releases."""

    black: str
    white: str
    seed: int
    rated: bool
    study: bool
    paused: bool
    browsing: bool
    clock: StoredClock | None
    helped: Help | None = None
    aids: list[Aid] = field(default_factory=list)
    dp: bool | None = None
    prune: bool | None = None
    depth: int | None = None
    deepened: bool = False
    rating: int | None = None
    match: BestOf | None = None
    id: str = ""  # the game's name in the record, whatever its file is called

    def __post_init__(self) -> None:
        if self.depth is not None and self.depth < 1:
            raise ValueError(self)

    @classmethod
    def of(
        cls, setup: Setup, remaining: dict[Color, float] | None, paused: bool, browsing: bool
    ) -> Session:
        clock = None
        if setup.time and remaining:
            black, white = (round(remaining[color], 3) for color in Color)
            clock = StoredClock(setup.time.base, setup.time.increment, black, white)
            if own := setup.white_time:
                clock.white_base, clock.white_increment = own.base, own.increment
        return cls(
            **{name: getattr(setup, name) for name in _SAME_AS_IN_SETUP},
            paused=paused,
            browsing=browsing,
            clock=clock,
            aids=sorted(setup.aids, key=lambda aid: aid.value),
            match=setup.match,
        )

    @property
    def setup(self) -> Setup:
        clock, time, white_time = self.clock, None, None
        if clock:
            time = TimeControl(clock.base, clock.increment)
        if clock and clock.white_base:
            white_time = TimeControl(clock.white_base, clock.white_increment or 0)
        return Setup(
            **{name: getattr(self, name) for name in _SAME_AS_IN_SETUP},
            time=time,
            white_time=white_time,
            aids=frozenset(self.aids),
            match=self.match and checked_match(self.match),
        )

    @property
    def remaining(self) -> dict[Color, float] | None:
        clock = self.clock
        return {Color.BLACK: clock.black, Color.WHITE: clock.white} if clock else None


_SAME_AS_IN_SETUP: Final = {each.name for each in fields(Setup)} - {
    "time",
    "white_time",
    "aids",
    "match",
}


def checked_match(match: BestOf) -> BestOf:
    if not (match.number <= match.games <= MOST_GAMES and re.fullmatch(r"[\w-]{1,64}", match.id)):
        raise ValueError(match)
    return replace(match, names=(tidy_name(match.names[0]), tidy_name(match.names[1])))
