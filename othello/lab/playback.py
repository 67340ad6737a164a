"""Which step of a tree is on show, and how that moves with time."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Final

from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.tree import Tree

AUTO: Final = 0.0  # whatever speed plays the whole search in SHOW_SECONDS
INSTANT: Final = float("inf")
SPEEDS: Final = (1, 2, 5, 10, 30, 100, 1_000, 10_000, INSTANT)  # steps a second
SHOW_SECONDS: Final = 3.0
SLOWEST_AUTO: Final = 3.0
READABLE: Final = 12  # steps a second; above this single steps are a blur


class Playback:
    """A place in a tree, which may still be growing, and a speed. Any manual step pauses."""

    def __init__(self, tree: Tree, speed: float = AUTO) -> None:
        self.tree = tree
        self.speed = speed
        self.playing = True
        self.until: int | None = None  # a step at which to pause, once
        self.ran_out = False  # it came to the end by playing or skipping, not by hand
        self._at = 0.0
        self._catching_up = False

    @property
    def step(self) -> int:
        return min(int(self._at), self.tree.last)

    @property
    def at_end(self) -> bool:
        return self.tree.finished and self.step == self.tree.last

    @property
    def rate(self) -> float:
        """Steps a second."""
        if self._catching_up:
            return INSTANT
        steps = self.tree.steps if self.until is None else self.until
        return self.speed or max(SLOWEST_AUTO, steps / SHOW_SECONDS)

    @property
    def blurred(self) -> bool:
        return self.playing and self.rate > READABLE

    def advance(self, seconds: float) -> None:
        if self.playing:
            ahead = self.tree.steps if self.rate == INSTANT else self.rate * seconds
            self._at = min(self._at + ahead, max(0, self.tree.last))
            self.playing, self.ran_out = not self.at_end, self.at_end
            if self.until is not None and self._at >= self.until:
                self.seek(self.until)

    def toggle(self) -> None:
        """Play or pause; at the end, play again from the start."""
        if self.at_end:
            self.seek(0)
        self.playing, self._catching_up = not self.playing, False

    def replay(self) -> None:
        self.seek(0)
        self.playing = True

    def seek(self, step: int) -> None:
        self._at = max(0, min(step, self.tree.last))
        self.playing = self.ran_out = self._catching_up = False
        self.until = None

    def skip(self) -> None:
        """Go to the end, and keep up with a search that has not ended."""
        self.seek(self.tree.last)
        self.playing = self._catching_up = not self.at_end
        self.ran_out = self.at_end

    def step_over(self) -> None:
        """Go to where the subtree that is being entered, or is next to be, is finished."""
        tree, step = self.tree, self.step
        if step >= tree.last:
            return
        node = tree.node_at(step)
        entering = tree.kind(step) is StepKind.ENTER and tree.parent(node) != NO_NODE
        if not entering:
            following = range(step + 1, tree.steps)
            turns = (at for at in following if tree.kind(at) in (StepKind.ENTER, StepKind.LEAVE))
            step = next(turns, tree.last)
            node = tree.node_at(step)
        self.seek(tree.left(node) if tree.kind(step) is StepKind.ENTER else step)

    def next_of(self, marks: Sequence[int]) -> int | None:
        """The first of `marks` (the tree's cutoffs or hits) after this step, wrapping round."""
        if not marks:
            return None
        return marks[bisect_right(marks, self.step) % len(marks)]

    def change_speed(self, notches: int) -> None:
        """One notch faster or slower than the present rate."""
        if notches > 0:
            self.speed = next((speed for speed in SPEEDS if speed > self.rate), INSTANT)
        else:
            self.speed = next((speed for speed in SPEEDS[::-1] if speed < self.rate), SPEEDS[0])
        self._catching_up = False


def speed_name(speed: float) -> str:
    if speed == AUTO:
        return "Auto"
    return "Instant" if speed == INSTANT else f"{speed:,.0f}/s"
