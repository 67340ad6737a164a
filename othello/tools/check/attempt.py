"""A hand-in as the checker sees it, and one of its searches with the audit of that."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from othello.engines.driver import CancelledError
from othello.lab.narration.wording import number
from othello.model import PASS, Move
from othello.tools.check.audit import Audit, MissedCutoff
from othello.tools.check.trials import Stage, Trial

ENTRIES_A_NODE = 60  # of the log, for each node of the tree: room for many re-searches


@dataclass
class Attempt:
    """What the observer saw of one search. The counts are those of its `Log`."""

    trial: Trial
    free_pass: bool  # how it is taken to count a pass
    move: Move
    error: str
    entries: list[int]
    unit: float
    strays: int
    copies: int
    made: int
    unmade: int
    misunmade: int

    @cached_property
    def audit(self) -> Audit:
        return Audit(self.trial.tree(free_pass=self.free_pass), self.trial.test, self.entries)

    @cached_property
    def fails(self) -> bool:
        return bool(self.error or self.effect or self.misunmade) or self.is_lost

    @cached_property
    def is_lost(self) -> bool:
        """Whether the leaves that it evaluated leave its move unproved.

        It may know some from the search before, and a finished game's value without asking.
        """
        if self.error:
            return True
        knows_more = self.trial.stage is Stage.SEQUEL or self._tree_ends
        return not (knows_more or self.audit.proves(self.move))

    @cached_property
    def missed(self) -> list[MissedCutoff]:
        return [] if self._tree_ends else self.audit.missed_cutoffs(with_root=False)

    @property
    def ran_away(self) -> bool:
        return len(self.entries) > 2 * _most_entries(self.trial)

    @property
    def goes_deeper(self) -> bool:
        return self.audit.overshoots or self.audit.plies > self.trial.depth + 2

    @cached_property
    def effect(self) -> str:
        """What is wrong with its move, if anything is."""
        tree, position = self.trial.tree(free_pass=self.free_pass), self.trial.position
        if self.error or self.move in (best := tree.best_moves(self.trial.test)):
            return ""
        values, moves = tree.values(self.trial.test), tree.children[tree.root]

        def described(move: Move) -> str:
            value = values[moves[move]]
            worth = f"worth {number(value * self.unit, position.turn)}"
            if self.trial.stage is Stage.GAME_END:
                worth = f"which {'wins' if value > 0 else 'loses' if value else 'draws'}"
            return position.move_name(move) + f", {worth}" * (
                self.trial.stage is Stage.GAME_END or not tree.finished
            )

        due = max(best, key=lambda move: values[moves[move]])
        return f"It plays {described(self.move)}; minimax plays {described(due)}."

    @property
    def _tree_ends(self) -> bool:
        return bool(self.trial.tree(free_pass=self.free_pass).finished)


class Examinee:
    """The checker's side of an `Observer`. It raises `CancelledError` once the time is spent."""

    def __init__(
        self, ask: Callable[..., Any], safe: Callable[[object], str], seconds: float
    ) -> None:
        self.ask, self.safe = ask, safe
        self.is_loaded = False
        self.trial: Trial | None = None  # the one under way
        self.searches = 0
        self._seconds_left = seconds
        self._free_pass = False

    def open(self, function: str | None) -> bool:
        """Load the file with its own evaluation. True if its engine takes a depth."""
        takes_depth = bool(self.ask("open", function)["takes_depth"])
        self.is_loaded = True
        return takes_depth

    def evaluation(self, function: str | None) -> Any:
        """Load the file, and see what that function says when it is called by itself."""
        self.ask("run_file")
        self.is_loaded = True
        return self.ask("evaluation", function)

    def load(self, reading: int) -> None:
        self._spend(self.ask("load", reading))

    def search(self, trial: Trial) -> Attempt:
        """It may count a pass as a ply or not. The way that last suited it is tried first."""
        self.trial, self.searches = trial, self.searches + 1
        seen = self.ask(
            "search", str(trial.position), trial.depth, trial.test, _most_entries(trial)
        )
        self.trial = None
        self._spend(seen.pop("seconds"))
        seen |= {"error": self.safe(seen["error"]), "move": seen.get("move", PASS)}
        attempt = Attempt(trial, self._free_pass, **seen)
        if trial.tree().has_pass and not attempt.error and (attempt.fails or attempt.missed):
            other = Attempt(trial, not self._free_pass, **seen)
            if not other.fails and (attempt.fails or not other.missed):
                attempt, self._free_pass = other, other.free_pass
        return attempt

    def is_understood(self, trial: Trial) -> bool:
        return bool(self.ask("is_understood", str(trial.position), trial.depth, trial.test))

    def _spend(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left < 0:
            raise CancelledError


def _most_entries(trial: Trial) -> int:
    return ENTRIES_A_NODE * len(trial.tree()) + 3_000
