"""The coach's words for each act that a rule can find.

In a template, `{mover}` and `{other}` are the sides, `{your}` and `{others}` their possessives,
and `{better}` the better move. The rest come from the finding. `{discs:disc}` is a number with its
noun, and `{discs:only disc}` says "only" of a small one.
"""

from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, Final

import tomlkit

from othello.coach.causes.comparison import Comparison, Finding
from othello.coach.causes.faults import Fault, Reason
from othello.coach.words import counted, only, who, whose
from othello.model import Color, move_name

_FILE: Final = Path(__file__).with_name("data") / "acts.toml"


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
def wordings() -> dict[str, Wording]:
    acts = tomlkit.parse(_FILE.read_text("utf-8")).unwrap()
    return {act: Wording(**each) for act, each in acts.items()}


def worded(finding: Finding, case: Comparison, you: Color | None) -> Reason:
    """Every square that a sentence names is marked on that sentence's board."""
    words, squares = wordings()[finding.act], {**finding.squares, "better": case.best.move}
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
        better_squares=finding.best.squares | named(words.remedy),
        better_line=finding.best.supposed or case.best.moves[1 : finding.best.plies],
    )
