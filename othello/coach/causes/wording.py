"""The coach's words for each act that a rule can find.

In a template, `{mover}` and `{other}` are the sides, `{your}` and `{others}` their possessives,
and `{better}` the better move. The rest come from the finding. `{discs:disc}` is a number with its
noun, and `{discs:only disc}` says "only" of a small one.
"""

from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, Final

import tomlkit

from othello.coach.causes.asides import aside
from othello.coach.causes.comparison import Comparison, Finding
from othello.coach.causes.discs import is_corner
from othello.coach.causes.faults import Fault, Reason
from othello.coach.words import counted, only, who, whose
from othello.model import Color, move_name

_DATA: Final = Path(__file__).with_name("data")
_SAYS_ENOUGH: Final = ("offers", "X-square", "diagonal")  # such a remedy needs no aside


@dataclass(frozen=True, slots=True)
class Wording:
    kind: str
    headline: str
    fault: str
    remedy: str
    idea: str


class _Counting(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("only "):
            return only(value, format_spec.removeprefix("only "))
        return counted(value, format_spec) if format_spec else str(value)


@cache
def _read(name: str) -> dict[str, dict[str, str]]:
    return tomlkit.parse((_DATA / name).read_text("utf-8")).unwrap()


@cache
def wordings() -> dict[str, Wording]:
    return {act: Wording(**each) for act, each in _read("acts.toml").items()}


def _with_aside(finding: Finding, case: Comparison) -> tuple[Wording, int]:
    """The words with what else must be said of the better move, and the squares that show it."""
    words, found, corner = wordings()[finding.act], aside(case), finding.squares.get("corner")
    if found is None or (corner is not None and found.squares >> corner & 1):
        return words, 0
    if "wipe_out" in finding.act or any(word in words.remedy for word in _SAYS_ENOUGH):
        return words, 0
    frame = _read("asides.toml")[found.key]
    remedy = frame["remedy"].replace("{does}", words.remedy.removeprefix("{better} "))
    if case.is_midgame and corner is None:
        words = replace(words, **frame)
    return replace(words, remedy=remedy), found.squares


def worded(finding: Finding, case: Comparison, you: Color | None) -> Reason:
    """Every square that a sentence names is marked on that sentence's board."""
    words, marked = _with_aside(finding, case)
    if is_corner(case.played.move, case.size):
        words = replace(words, fault=words.fault.replace("This move", "Taking this corner"))
    squares = {**finding.squares, "better": case.best.move}
    values = {
        "mover": who(case.color, you),
        "other": who(case.opponent, you),
        "your": whose(case.color, you),
        "others": whose(case.opponent, you),
        "own": case.color.name.lower(),
        "their": case.opponent.name.lower(),
        **{name: move_name(square, case.size) for name, square in squares.items()},
        **finding.details,
    }

    def named(template: str) -> int:
        return sum({1 << square for name, square in squares.items() if f"{{{name}}}" in template})

    fill = partial(_Counting().format, **values)
    return Reason(
        Fault[words.kind.upper()],
        headline=fill(words.headline),
        fault=fill(words.fault),
        remedy=fill(words.remedy),
        idea=fill(words.idea),
        squares=finding.played.squares | named(words.fault),
        line=case.played.moves[1 : finding.played.plies],
        better_squares=finding.best.squares | marked | named(words.remedy),
        better_line=finding.best.supposed or case.best.moves[1 : finding.best.plies],
    )
