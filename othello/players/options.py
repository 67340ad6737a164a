"""The values of a player's options, each checked as it is read."""

import math
import os
from pathlib import Path

from othello.engines import Order
from othello.engines.limits import MOST_PLAYOUTS
from othello.players.levels import STRENGTHS
from othello.players.player import PlayerError
from othello.players.spec import Spec, suggestion

_WHOLE_NUMBERS = {
    "depth": (1, 256),
    "threads": (1, 256),
    "table": (1, 65_536),
    "exact": (0, 64),
    "playouts": (1, MOST_PLAYOUTS),
    "test": (0, 999_999),
    "rating": (0, STRENGTHS[-1].elo),
}
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_A_DAY = 86_400


class Options:
    """A reader of one player's options. Each method gives `None` for one that is not there."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        for key in spec.options:
            if key not in spec.accepts:
                raise PlayerError(self._why_not(key))

    def whole_number(self, key: str) -> int | None:
        if (text := self._spec.options.get(key)) is None:
            return None
        least, most = _WHOLE_NUMBERS[key]
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise self.bad(key, f"a whole number from {least} to {most}")
        return int(text)

    def seconds(self, key: str) -> float | None:
        if (text := self._spec.options.get(key)) is None:
            return None
        try:
            seconds = float(text.removesuffix("s"))
        except ValueError:
            seconds = math.nan
        if not 0 < seconds <= _A_DAY:
            raise self.bad(key, "a number of seconds, above 0 and up to a day, such as 0.5")
        return seconds

    def switch(self, key: str) -> bool | None:
        if (text := self._spec.options.get(key)) is None:
            return None
        if text.lower() not in _SWITCH:
            raise self.bad(key, "on or off")
        return _SWITCH[text.lower()]

    def folder(self) -> Path | None:
        if (text := self._spec.options.get("folder")) is None:
            return None
        path = os.path.expanduser(text.strip("\"'"))  # noqa: PTH111 - unlike Path's, it never raises
        if not os.path.isdir(path):  # noqa: PTH112
            raise self.bad("folder", "a folder that exists")
        return Path(path).resolve()

    def order(self) -> Order:
        try:
            return Order(self._spec.options.get("order", Order.NATURAL.value).lower())
        except ValueError:
            raise self.bad("order", "natural, best, worst or random") from None

    def bad(self, key: str, wanted: str) -> PlayerError:
        value = self._spec.options[key]
        return PlayerError(f"{self._spec.name}: {key} must be {wanted}, not {value!r}")

    def _why_not(self, key: str) -> str:
        name, accepted = self._spec.name, list(self._spec.accepts)
        if accepted:
            hint = suggestion(key, accepted)
            return f"{name} has no option {key!r}{hint}. It takes {', '.join(accepted)}"
        expanded = self._spec.expanded()
        instead = f". It is short for {expanded}, which does" if key in expanded.accepts else ""
        return f"{name} takes no options, so {key} does not apply{instead}"
