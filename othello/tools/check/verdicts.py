"""What can be asked of a hand-in, and what can be said of it."""

from dataclasses import dataclass
from enum import Enum

from othello.model import Move
from othello.tools.check.trials import Trial

UNWRITTEN = "Not written yet."  # the message for a function of the starter, as handed out


class Algorithm(Enum):
    """What a file is meant to be. Each value is a choice of `--as`, and a built-in engine."""

    GREEDY = "greedy"
    MINIMAX = "minimax"
    ALPHA_BETA = "alphabeta"
    MEMO = "memo"
    DP = "dp"
    BACKTRACKING = "backtracking"

    @property
    def prunes(self) -> bool:
        return self in (Algorithm.ALPHA_BETA, Algorithm.DP)

    @property
    def has_table(self) -> bool:
        return self in (Algorithm.MEMO, Algorithm.DP)


class Verdict(Enum):
    PASS = "pass"
    FAIL = "fail"
    UNCHECKED = "unchecked"


class FaultKind(Enum):
    """What is wrong with a file. Each value is its `kind` in `--json`."""

    SIGN = "sign"
    WINDOW = "window"
    EXTREME = "min-max"
    LEAF = "leaf"
    CUTOFF = "cutoff"
    NO_PRUNING = "no-pruning"
    MISSED_CUTOFF = "missed-cutoff"
    DEPTH = "depth"
    PASS = "pass"
    GAME_END = "game-end"
    TIE = "tie"
    MEMORY = "memory"
    NO_TABLE = "no-table"
    COPIES = "copies"
    UNMAKE = "unmake"
    VALUE = "value"
    MOVE = "move"
    EVALUATE = "evaluate"
    FILE = "file"
    CRASH = "crash"
    HANG = "hang"


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong with a file and, where that is known, the search and the node that show it."""

    kind: FaultKind
    message: str
    trial: Trial | None = None
    node: tuple[Move, ...] | None = None  # the moves from the root
    line: int | None = None
    effect: str = ""  # what it does to the move, if anything
    test: int | None = None  # the evaluation that the lab must give the file, to show the same


@dataclass(frozen=True, slots=True)
class Report:
    """The result of one check. With neither a fault nor a reason, everything was found right."""

    fault: Fault | None = None
    reason: str = ""  # why it is unchecked, and what to change
    notes: tuple[str, ...] = ()  # remarks that leave the verdict as it is
    searches: int = 0
    work: float | None = None  # its nodes over those of the built-in engine

    @property
    def verdict(self) -> Verdict:
        if self.fault:
            return Verdict.FAIL
        return Verdict.UNCHECKED if self.reason else Verdict.PASS
