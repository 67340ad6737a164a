"""The four colours of a search. They mean the same in the window, the terminal and every export."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Final

from othello.lab.recording.columns import StepKind


class Activity(Enum):
    """What a colour stands for. Each value is its name in a legend."""

    RECURSION = "node"
    HEURISTIC = "leaf"
    PRUNING = "pruned"
    TABLE = "DP hit"


_ACTIVITIES: Final = {
    StepKind.LEAF: Activity.HEURISTIC,
    StepKind.SIMULATE: Activity.HEURISTIC,
    StepKind.CUTOFF: Activity.PRUNING,
    StepKind.RULE: Activity.PRUNING,
    StepKind.STOP: Activity.PRUNING,
    StepKind.HIT: Activity.TABLE,
    StepKind.STORE: Activity.TABLE,
}
# On white, colours that are dark enough for text make muddy tints, and orange lines look brown.
_PASTELS: Final = dict(zip(Activity, ("#6fb1ff", "#62d68f", "#ffa752", "#c79bff"), strict=True))
_BRIGHT_ORANGE: Final = "#e56f00"  # 3:1 on white


def activity_of(kind: StepKind) -> Activity:
    return _ACTIVITIES.get(kind, Activity.RECURSION)


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of one medium: paper, or a theme of the window."""

    ground: str
    text: str
    muted: str
    border: str
    inks: Mapping[Activity, str]  # for text
    is_dark: bool = False
    signs: tuple[str, str] = "▲", "▼"  # before the move of a MAX node, and of a MIN node

    def stroke(self, activity: Activity) -> str:
        """For lines and marks."""
        is_brown = activity is Activity.PRUNING and not self.is_dark
        return _BRIGHT_ORANGE if is_brown else self.inks[activity]

    def tint(self, activity: Activity, strength: float) -> str:
        """For a background."""
        if self.is_dark:
            return mixed(self.ground, self.inks[activity], strength)
        return mixed(self.ground, _PASTELS[activity], 2.2 * strength)


@cache
def mixed(first: str, second: str, share: float) -> str:
    """The colour `share` of the way from `first` to `second`."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


PAPER: Final = Palette(
    ground="#ffffff",
    text="#1b1f24",
    muted="#5c6570",
    border="#cdd1cd",
    inks=dict(zip(Activity, ("#1a5fc0", "#14703f", "#b34000", "#7239c2"), strict=True)),
    signs=("▲ ", "▼ "),
)
