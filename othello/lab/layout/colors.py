"""The four colours of a search. They mean the same in the window, the terminal and every export."""

from enum import Enum
from typing import Final

from othello.lab.recording.columns import StepKind


class Hue(Enum):
    """A meaning, with its label and its colour on paper. Each interface has its own shades."""

    RECURSION = ("node", "#1a5fc0")
    HEURISTIC = ("leaf", "#14703f")
    PRUNING = ("pruned", "#c25400")
    TABLE = ("DP hit", "#7239c2")

    def __init__(self, label: str, on_light: str) -> None:
        self.label, self.on_light = label, on_light


_HUES: Final = {
    StepKind.LEAF: Hue.HEURISTIC,
    StepKind.SIMULATE: Hue.HEURISTIC,
    StepKind.CUTOFF: Hue.PRUNING,
    StepKind.RULE: Hue.PRUNING,
    StepKind.STOP: Hue.PRUNING,
    StepKind.HIT: Hue.TABLE,
    StepKind.STORE: Hue.TABLE,
}


def hue_of(kind: StepKind) -> Hue:
    return _HUES.get(kind, Hue.RECURSION)
