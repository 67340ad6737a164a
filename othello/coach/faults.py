"""What a reason is, and the facts about a move that reasons are worked out from."""

from dataclasses import dataclass
from enum import Enum

from othello.coach.verdict import Verdict
from othello.coach.words import who
from othello.model import Color, Move, move_name


class Fault(Enum):
    """The kinds of reason, each with its heading."""

    ALLOWS_WIPE_OUT = "Allows a wipe-out"
    MISSES_WIPE_OUT = "Misses a wipe-out"
    GIVES_CORNER = "Gives up a corner"
    MISSES_CORNER = "Passes up a corner"
    X_SQUARE = "A risky X-square"
    C_SQUARE = "A risky C-square"
    PARITY = "Loses parity"
    MOBILITY = "Runs short of moves"
    WALL = "Builds a wall"
    STABILITY = "Passes up stable discs"
    FREEDOM = "Frees the opponent"
    FRONTIER = "Exposes too many discs"
    UNNAMED = "There was a better move"


@dataclass(frozen=True, slots=True)
class Reason:
    """`fault` never names the better move, and `remedy` does. The rest is what to draw.

    The drawing is on the board after the move: `squares` to tint, and a `line` to number.
    """

    kind: Fault
    fault: str
    remedy: str
    squares: int = 0
    line: tuple[Move, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.fault} {self.remedy}".strip()


class Case:
    """A verdict, with the boards and the words that every rule needs."""

    def __init__(self, verdict: Verdict, you: Color | None) -> None:
        self.position, self.size, self.color = (
            verdict.position,
            verdict.position.size,
            verdict.color,
        )
        self.played, self.best = verdict.played, verdict.best
        self.move, self.best_move = verdict.move, verdict.best_move
        self.after = self.position.play(self.move)
        self.instead = self.position.play(self.best_move)
        self.name, self.better = self.square(self.move), self.square(self.best_move)
        self.mover, self.other = who(self.color, you), who(self.color.other, you)
        self.others = "your" if self.color.other is you else f"{self.other}'s"

    def square(self, move: Move) -> str:
        return move_name(move, self.size)
