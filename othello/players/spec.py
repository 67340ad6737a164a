"""A player as text, `name` or `name:key=value,key=value`: taken apart, changed and put together."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Final, NamedTuple

from othello.engines import ENGINES, Style
from othello.engines.limits import DEFAULT_DEPTH
from othello.players.levels import CLASSICS, EXPERTS, LEARNERS
from othello.players.player import PlayerError

TREE_OPTIONS: Final = ("depth", "time", "heuristic", "order")
FILE_OPTIONS: Final = (*TREE_OPTIONS, "timeout", "function", "test")
# The options of each built-in player. Any other name is that of a file, and takes FILE_OPTIONS.
BUILT_IN: Final[dict[str, tuple[str, ...]]] = {
    **{name: () if kind.style is Style.SCAN else TREE_OPTIONS for name, kind in ENGINES.items()},
    "mcts": ("playouts", "time"),
    "master": ("depth", "time", "threads", "table", "exact", "book"),
    **dict.fromkeys([*CLASSICS, *LEARNERS, *EXPERTS], ()),
    "adaptive": ("rating",),
    "gtp": ("time", "timeout", "folder", "command"),
    "nboard": ("depth", "time", "timeout", "folder", "command"),
}


class Switches(NamedTuple):
    """The two ways in which a fixed-depth search can save work. Neither changes its move."""

    prune: bool
    dp: bool


_SEARCHES: Final = {
    Switches(prune=False, dp=False): "minimax",
    Switches(prune=True, dp=False): "alphabeta",
    Switches(prune=False, dp=True): "memo",
    Switches(prune=True, dp=True): "dp",
}
_SWITCHES: Final = {
    **{name: switches for switches, name in _SEARCHES.items()},
    **dict.fromkeys(("backtracking", "dnc"), Switches(prune=False, dp=False)),
}

# The heuristic with which each player that looks no further than its own move would look ahead.
_LOOKING_AHEAD: Final = {"greedy": "discs", "regional": "regional"}

_FILE = re.compile(r"(.*?\.py)(?::(.*))?", re.IGNORECASE | re.DOTALL)
_COMMAND = re.compile(r"(?:^|,)\s*command\s*=", re.IGNORECASE)
# A comma ends an option, unless it is inside the path of a file.
_OPTION = re.compile(r"[^,=]*=[^=]*?\.py\s*(?=,|$)|[^,]+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Spec:
    """A player's name and options, as text. `parse_player` checks the values and finds files."""

    name: str
    options: dict[str, str] = field(default_factory=dict, hash=False)

    @classmethod
    def parse(cls, text: str) -> Spec:
        name, _, rest = (part.strip() for part in text.partition(":"))
        if name.lower() in BUILT_IN:
            name = name.lower()
        elif file := _FILE.fullmatch(text.strip()):  # its path may hold a colon, as in C:\mine.py
            name, rest = file[1], file[2] or ""
        return cls(name, _options(rest, text))

    def __str__(self) -> str:
        keys = sorted(self.options, key=lambda key: key == "command")
        options = ",".join(f"{key}={self.options[key]}" for key in keys)
        return f"{self.name}:{options}" if options else self.name

    @property
    def accepts(self) -> tuple[str, ...]:
        """The options that apply to this name."""
        return BUILT_IN.get(self.name, FILE_OPTIONS)

    def expanded(self) -> Spec:
        """Easy, Medium, Hard and the lower levels as the engines that they are."""
        if self.name in CLASSICS:
            return Spec.parse(CLASSICS[self.name])
        if self.name in LEARNERS:
            depth = LEARNERS[self.name].depth
            return Spec("alphabeta", {"depth": str(depth), "heuristic": self.name})
        return self

    def with_name(self, name: str) -> Spec:
        """Another engine, with those of the options that apply to it."""
        accepted = Spec(name).accepts
        options = self.expanded().options
        return Spec(name, {key: value for key, value in options.items() if key in accepted})

    @property
    def switches(self) -> Switches | None:
        """`None` for a player that is not one of the classic fixed-depth searches."""
        return _SWITCHES.get(self.expanded().name)

    def switched(self, *, prune: bool | None = None, dp: bool | None = None) -> Spec:
        """The search with these switches, and the same options. `None` leaves one as it is."""
        if (now := self.switches) is None:
            return self
        wanted = Switches(now.prune if prune is None else prune, now.dp if dp is None else dp)
        return self if wanted == now else self.with_name(_SEARCHES[wanted])

    @property
    def depth(self) -> int | None:
        """The plies that a Python player looks ahead; `None` if it has no such number to change."""
        spec = self.expanded()
        if "depth" in spec.options and "heuristic" in spec.accepts:
            return int(depth) if (depth := spec.options["depth"]).isdecimal() else None
        return DEFAULT_DEPTH if spec.switches else 1 if spec.name in _LOOKING_AHEAD else None

    def at_depth(self, depth: int) -> Spec:
        """The same evaluation, looking that far ahead."""
        if self.depth in (None, depth):
            return self
        if heuristic := _LOOKING_AHEAD.get(self.expanded().name):
            return Spec("alphabeta", {"depth": str(depth), "heuristic": heuristic})
        return self.with_options(depth=depth)

    def with_options(self, **changes: object) -> Spec:
        """The same engine with options set, or removed where the value is `None`."""
        spec = self.expanded()
        merged = {**spec.options, **changes}
        return Spec(spec.name, {key: str(new) for key, new in merged.items() if new is not None})


def suggestion(word: str, choices: list[str]) -> str:
    """The end of an error message, if `word` looks like a misspelling of one of the choices."""
    close = get_close_matches(word.lower(), choices, n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def _options(text: str, whole: str) -> dict[str, str]:
    text, *command = _COMMAND.split(text, maxsplit=1)
    options: dict[str, str] = {}
    for option in filter(str.strip, _OPTION.findall(text)):
        key, equals, value = (part.strip() for part in option.partition("="))
        if not (key and equals):
            raise PlayerError(
                f"in the player {whole!r}, {option.strip()!r} is not an option: write key=value, "
                "as in alphabeta:depth=6 or gtp:command=PROGRAM"
            )
        if key.lower() in options:
            raise PlayerError(f"in the player {whole!r}, {key} is given twice")
        options[key.lower()] = value
    return options | {"command": command[0].strip()} if command else options


def style_of(spec: Spec) -> Style | None:
    """The style of a built-in engine; `None` for a level, a file or a program."""
    return ENGINES[spec.name].style if spec.name in ENGINES else None
