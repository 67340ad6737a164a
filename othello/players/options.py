"""The values of a player's options, each checked as it is read."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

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
_WORDS: dict[str, tuple[dict[str, Any], str]] = {
    "book": (_SWITCH, "on or off"),
    "order": ({order.value: order for order in Order}, "natural, best, worst or random"),
}
_A_DAY = 86_400


Options: TypeAlias = dict[str, Any]


def read_options(spec: Spec) -> Options:
    """The options that were given, each as a value of its own type."""
    for key in spec.options:
        if key not in spec.accepts:
            raise PlayerError(_why_not(spec, key))
    return {key: _value(spec, key, text) for key, text in spec.options.items()}


def bad_option(spec: Spec, key: str, wanted: str) -> PlayerError:
    return PlayerError(f"{spec.name}: {key} must be {wanted}, not {spec.options[key]!r}")


def _value(spec: Spec, key: str, text: str) -> object:
    if key in _WHOLE_NUMBERS:
        least, most = _WHOLE_NUMBERS[key]
        if text.isdecimal() and len(text) < 10 and least <= int(text) <= most:
            return int(text)
        raise bad_option(spec, key, f"a whole number from {least} to {most}")
    if key in ("time", "timeout"):
        with suppress(ValueError):
            if 0 < (seconds := float(text.removesuffix("s"))) <= _A_DAY:
                return seconds
        raise bad_option(spec, key, "a number of seconds, above 0 and up to a day, such as 0.5")
    if key in _WORDS:
        meanings, wanted = _WORDS[key]
        if text.lower() in meanings:
            return meanings[text.lower()]
        raise bad_option(spec, key, wanted)
    if key == "folder":
        path = os.path.expanduser(text.strip("\"'"))  # noqa: PTH111 - unlike Path's, it never raises
        if os.path.isdir(path):  # noqa: PTH112
            return Path(path).resolve()
        raise bad_option(spec, key, "a folder that exists")
    return text


def _why_not(spec: Spec, key: str) -> str:
    if accepted := list(spec.accepts):
        hint = suggestion(key, accepted)
        return f"{spec.name} has no option {key!r}{hint}. It takes {', '.join(accepted)}"
    expanded = spec.expanded()
    instead = f". It is short for {expanded}, which does" if key in expanded.accepts else ""
    return f"{spec.name} takes no options, so {key} does not apply{instead}"
