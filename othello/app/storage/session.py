"""The `session` key of a save: who plays the game, their clocks, and how it was left.

Only a save in the user's own folder is read for it, so an opened or pasted game can never start
an engine.
"""

from __future__ import annotations

import re
from dataclasses import astuple, dataclass, replace
from typing import Any, Final

from othello.app.match import MOST_GAMES, BestOf, tidy_name
from othello.app.setup import Setup
from othello.files.versioned import structure, unstructure
from othello.model import Color
from othello.model.clock import TimeControl

VERSION: Final = 1
_IN_EVERY_RELEASE: Final = {"black", "white", "seed", "rated", "study"}  # of the setup's fields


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

    @classmethod
    def of(cls, setup: Setup, remaining: dict[Color, float] | None) -> StoredClock | None:
        if not (setup.time and remaining):
            return None
        black, white = (round(remaining[color], 3) for color in Color)
        own = astuple(setup.white_time) if setup.white_time else ()
        return cls(setup.time.base, setup.time.increment, black, white, *own)


@dataclass
class Session:
    """In a save, the fields of `setup` stand beside the others, and `clock` has its times."""

    setup: Setup
    paused: bool
    browsing: bool
    clock: StoredClock | None
    id: str = ""  # the game's name in the record, whatever its file is called

    @classmethod
    def read(cls, data: dict[str, Any]) -> Session:
        """Call it in `reading`."""
        session = structure(data | {"setup": data}, cls, VERSION)
        setup, clock, time, white_time = session.setup, session.clock, None, None
        if _IN_EVERY_RELEASE - data.keys() or (setup.depth is not None and setup.depth < 1):
            raise ValueError(data)
        if clock:
            time = TimeControl(clock.base, clock.increment)
        if clock and clock.white_base:
            white_time = TimeControl(clock.white_base, clock.white_increment or 0)
        match = setup.match and _checked(setup.match)
        session.setup = replace(setup, time=time, white_time=white_time, match=match)
        return session

    def to_data(self) -> dict[str, Any]:
        data = unstructure(self, VERSION)
        data |= data.pop("setup") | {"aids": sorted(aid.value for aid in self.setup.aids)}
        del data["time"], data["white_time"]
        return data

    @property
    def remaining(self) -> dict[Color, float] | None:
        clock = self.clock
        return {Color.BLACK: clock.black, Color.WHITE: clock.white} if clock else None


def _checked(match: BestOf) -> BestOf:
    if not (match.number <= match.games <= MOST_GAMES and re.fullmatch(r"[\w-]{1,64}", match.id)):
        raise ValueError(match)
    return replace(match, names=(tidy_name(match.names[0]), tidy_name(match.names[1])))
