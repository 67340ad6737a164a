"""The coach's words for each act that a rule can find.

In a template, `{mover}` and `{other}` are the sides, `{your}` and `{others}` their possessives,
and `{better}` the better move. The rest come from the finding. `{discs:disc}` is a number with its
noun, and `{discs:only disc}` says "only" of a small one.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, Final

import tomlkit

from othello.coach.causes.asides import Aside, about_best, about_played
from othello.coach.causes.comparison import Comparison, Finding
from othello.coach.causes.discs import is_corner
from othello.coach.causes.faults import Fault, Reason
from othello.coach.words import counted, only, who, whose
from othello.model import Color, move_name

_DATA: Final = Path(__file__).with_name("data")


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
def _read(name: str) -> dict[str, dict[str, Any]]:
    return tomlkit.parse((_DATA / name).read_text("utf-8")).unwrap()


@cache
def wordings() -> dict[str, Wording]:
    return {act: Wording(**each) for act, each in _read("acts.toml").items()}


def _striking(asides: Iterable[Aside], sentence: str) -> Aside | None:
    """The first aside that would add something to the sentence."""
    frames = _read("asides.toml")
    fresh = (a for a in asides if not any(word in sentence for word in frames[a.key]["unless"]))
    return next(fresh, None)


def _with_asides(finding: Finding, case: Comparison) -> tuple[Wording, Aside, Aside]:
    """The act's words, with what else must be said of the move played and of the best move."""
    words, frames = wordings()[finding.act], _read("asides.toml")
    if "wipe_out" in finding.act:
        return words, Aside(), Aside()
    if played := _striking(about_played(case), words.fault):
        does = words.fault.removeprefix("This move ").replace("Flipping", "flipping")
        words = replace(words, fault=frames[played.key]["fault"].replace("{does}", does))
    if best := _striking(about_best(case), words.remedy):
        frame = frames[best.key]
        does = re.split(r"[,:] |\.", words.remedy.removeprefix("{better} "))[0]
        words = replace(words, remedy=frame["remedy"].replace("{does}", does))
        if "kind" in frame and case.is_midgame and "corner" not in finding.squares:
            words = replace(words, kind=frame["kind"], idea=frame["idea"])
    return words, played or Aside(), best or Aside()


def worded(finding: Finding, case: Comparison, you: Color | None) -> Reason:
    """Every square that a sentence names is marked on that sentence's board."""
    words, played, best = _with_asides(finding, case)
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
        **{aside.key: aside.squares.bit_count() for aside in (played, best) if aside.key},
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
        squares=finding.played.squares | played.squares | named(words.fault),
        line=case.played.moves[1 : finding.played.plies],
        better_squares=finding.best.squares | best.squares | named(words.remedy),
        better_line=finding.best.supposed or case.best.moves[1 : finding.best.plies],
    )
