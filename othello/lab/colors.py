"""The four colours of a search. They mean the same in the window, the terminal and every export."""

from enum import Enum
from typing import Final

from othello.lab.record import Act


class Hue(Enum):
    """A meaning, with its label and its colour on a dark ground and on a light one."""

    RECURSION = ("recursion", "#6cb2ff", "#175fc4")
    HEURISTIC = ("heuristic value", "#5fd38d", "#146c38")
    PRUNING = ("pruned", "#ffa94d", "#a84a00")
    TABLE = ("DP table", "#c9a0ff", "#7a35c9")

    def __init__(self, label: str, on_dark: str, on_light: str) -> None:
        self.label, self.on_dark, self.on_light = label, on_dark, on_light


_HUES: Final = {
    Act.LEAF: Hue.HEURISTIC,
    Act.CUTOFF: Hue.PRUNING,
    Act.RULE: Hue.PRUNING,
    Act.STOP: Hue.PRUNING,
    Act.HIT: Hue.TABLE,
    Act.STORE: Hue.TABLE,
}


def hue_of(act: Act) -> Hue:
    return _HUES.get(act, Hue.RECURSION)
