"""What can be changed about the computer's search in a game: its depth, pruning and DP."""

from dataclasses import replace
from typing import Final, NamedTuple

from othello.app.controller import Controller
from othello.app.setup import LEAST_DP_DEPTH, Setup
from othello.formats.wording import counted
from othello.model import Color
from othello.players.spec import Spec

DEEPEST: Final = 8  # plies; beyond this a Python search takes minutes


class Change(NamedTuple):
    """The game's setup after a request, and what to say of it; or why it cannot be done."""

    setup: Setup
    news: str = ""
    changes_moves: bool = False
    refusal: str = ""


class Switchboard:
    """The settings of the computer's search as the game stands now."""

    def __init__(self, controller: Controller) -> None:
        self._setup, self._color = controller.setup, controller.engine_color
        self.name = self._setup.name(self._color) if self._color else ""
        spec = self._searcher(self._setup)
        self.depth = spec.depth
        self.prune, self.dp = spec.switches or (False, False)
        self.has_switches = spec.at_depth(LEAST_DP_DEPTH).switches is not None
        self._looks_ahead = spec.switches is not None

    def toggle_dp(self) -> Change:
        if not self.has_switches:
            return self._refuse("has no DP to switch")
        setup = replace(self._setup, dp=not self.dp, deepened=not self.dp)
        depth = self._searcher(setup).depth or 0
        ahead = f"{counted(depth, 'move')} ahead"
        if self.dp and depth != self.depth:
            news = f"DP is off, and {self.name} looks {ahead} again."
        elif self.dp:
            news = "DP is off: the search works out every position afresh."
        elif depth != self.depth:
            news = f"DP is on, and {self.name} now looks {ahead}, so that DP has work to save."
        else:
            news = "DP is on: the search remembers positions, and chooses the same moves."
        return self._change(setup, news)

    def toggle_prune(self) -> Change:
        if not self._looks_ahead:
            return self._refuse("has no pruning to switch")
        news = "Pruning is on: the search skips what cannot matter, and chooses the same moves."
        if self.prune:
            news = "Pruning is off: the search follows every line, and chooses the same moves."
        return self._change(replace(self._setup, prune=not self.prune), news)

    def change_depth(self, by: int) -> Change:
        if self.depth is None:
            return self._refuse("has no depth to change")
        depth = self.depth + by
        if depth < 1 or (by > 0 and depth > DEEPEST):
            return self._refuse(f"looks from 1 to {DEEPEST} moves ahead here")
        news = f"{self.name} now looks {counted(depth, 'move')} ahead."
        return self._change(replace(self._setup, depth=depth, deepened=False), news)

    def _searcher(self, setup: Setup) -> Spec:
        return Spec.parse(setup.searcher(self._color or Color.BLACK))

    def _change(self, setup: Setup, news: str) -> Change:
        return Change(setup, news, self._searcher(setup).depth != self.depth)

    def _refuse(self, why: str) -> Change:
        refusal = f"{self.name} {why}" if self._color else "no computer is playing"
        return Change(self._setup, refusal=refusal)
