"""The kinds of error that the coach can name, the themes that they belong to, and a reason."""

from dataclasses import dataclass
from enum import Enum
from typing import Final

from othello.model import Move


class ErrorTheme(Enum):
    """A part of the game that has a lesson of its own. Its value is stored, so never changes."""

    CORNERS = "corners"
    X_AND_C_SQUARES = "x-and-c-squares"
    MOBILITY = "mobility"
    FRONTIER = "frontier"
    TEMPO = "tempo"
    ACCESS = "access"
    EDGES = "edges"
    DIAGONALS = "diagonals"
    SACRIFICE = "sacrifice"
    STABILITY = "stability"
    PARITY = "parity"

    @property
    def heading(self) -> str:
        return _HABITS[self][0]

    @property
    def advice(self) -> str:
        """The habit that prevents such errors."""
        return _HABITS[self][1]


_HABITS: Final = {
    ErrorTheme.CORNERS: ("Corners", "Before you move, ask who gets the next corner."),
    ErrorTheme.X_AND_C_SQUARES: (
        "X- and C-squares",
        "Stay off the squares beside an empty corner.",
    ),
    ErrorTheme.MOBILITY: ("Mobility", "Keep many moves, and leave your opponent few."),
    ErrorTheme.FRONTIER: ("Quiet moves", "Flip discs on the inside, away from empty squares."),
    ErrorTheme.TEMPO: ("Tempo", "Count both sides' safe moves, and keep one in hand."),
    ErrorTheme.ACCESS: ("Access", "Ask which square your opponent wants next."),
    ErrorTheme.EDGES: ("Edges", "Look for gaps on an edge before you play on it."),
    ErrorTheme.DIAGONALS: ("Diagonals", "Watch who holds each long diagonal."),
    ErrorTheme.SACRIFICE: ("Sacrifices", "Ask what you would get in return for a corner."),
    ErrorTheme.STABILITY: ("Stable discs", "Go for discs that can never be flipped back."),
    ErrorTheme.PARITY: ("Parity", "Aim to play the last move in each empty region."),
}


class Fault(Enum):
    """The kinds of reason, each with its heading."""

    ALLOWS_WIPE_OUT = "Allows a wipe-out"
    MISSES_WIPE_OUT = "Misses a wipe-out"
    GIVES_CORNER = "Gives up a corner"
    MISSES_CORNER = "Passes up a corner"
    X_SQUARE = "A risky X-square"
    C_SQUARE = "A risky C-square"
    PARITY = "Loses the last move (parity)"
    MOBILITY = "Keeps fewer moves"
    WALL = "Builds a wall"
    STABILITY = "Costs stable discs"
    FREEDOM = "Gives the opponent more moves"
    FRONTIER = "Exposes too many discs"
    LOUD_MOVE = "A loud move"
    TEMPO = "Loses the race for safe moves"
    PASS = "Loses a turn"
    KEY_SQUARE = "Gives up a key square"
    GIVES_ACCESS = "Opens a good square"
    LOSES_ACCESS = "Loses access"
    WEDGE = "Loses the fight for a wedge"
    UNBALANCED_EDGE = "An unbalanced edge"
    LOSES_EDGE = "Loses an edge"
    LOSES_MIDDLE = "Loses the middle"
    DIAGONAL = "Loses a diagonal"
    SACRIFICE = "Misses a sacrifice"
    UNNAMED = "There was a better move"

    @property
    def theme(self) -> ErrorTheme | None:
        return next((theme for theme, faults in _FAULTS.items() if self in faults), None)


_FAULTS: Final = {
    ErrorTheme.CORNERS: (Fault.GIVES_CORNER, Fault.MISSES_CORNER),
    ErrorTheme.X_AND_C_SQUARES: (Fault.X_SQUARE, Fault.C_SQUARE),
    ErrorTheme.MOBILITY: (
        Fault.MOBILITY,
        Fault.FREEDOM,
        Fault.ALLOWS_WIPE_OUT,
        Fault.MISSES_WIPE_OUT,
    ),
    ErrorTheme.FRONTIER: (Fault.LOUD_MOVE, Fault.WALL, Fault.FRONTIER),
    ErrorTheme.TEMPO: (Fault.TEMPO, Fault.PASS),
    ErrorTheme.ACCESS: (Fault.KEY_SQUARE, Fault.GIVES_ACCESS, Fault.LOSES_ACCESS),
    ErrorTheme.EDGES: (Fault.WEDGE, Fault.UNBALANCED_EDGE),
    ErrorTheme.DIAGONALS: (Fault.DIAGONAL,),
    ErrorTheme.SACRIFICE: (Fault.SACRIFICE,),
    ErrorTheme.STABILITY: (Fault.STABILITY, Fault.LOSES_EDGE, Fault.LOSES_MIDDLE),
    ErrorTheme.PARITY: (Fault.PARITY,),
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why one move is worse than another, and what to show on the board.

    `fault` is about the worse move and `remedy` about the better; each can be read alone. `idea`
    is the remedy as a hint, with no square in it. `line` follows the worse move, and `squares` are
    tinted at its end. `better_line` and `better_squares` are the same for the better move.
    """

    kind: Fault
    fault: str
    remedy: str
    squares: int = 0
    line: tuple[Move, ...] = ()
    better_squares: int = 0
    better_line: tuple[Move, ...] = ()
    idea: str = ""
    weight: float = 0  # roughly what such a fault is worth in discs: the heaviest reason is given

    @property
    def text(self) -> str:
        return f"{self.fault} {self.remedy}".strip()
