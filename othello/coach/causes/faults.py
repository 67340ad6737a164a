"""The kinds of error that the coach can name, the themes that they belong to, and a reason."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from othello.model import Move


class ErrorTheme(Enum):
    """A part of the game that has a lesson of its own. Its value is stored, so never changes."""

    OPENING = "opening"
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
        return _HEADINGS.get(self, self.value.capitalize())


_HEADINGS: Final = {
    ErrorTheme.OPENING: "The opening",
    ErrorTheme.X_AND_C_SQUARES: "X- and C-squares",
    ErrorTheme.FRONTIER: "Quiet moves",
    ErrorTheme.SACRIFICE: "Sacrifices",
    ErrorTheme.STABILITY: "Stable discs",
}


class Fault(Enum):
    """The kinds of reason. `othello review --json` gives their names."""

    ALLOWS_WIPE_OUT = auto()
    MISSES_WIPE_OUT = auto()
    GIVES_CORNER = auto()
    MISSES_CORNER = auto()
    X_SQUARE = auto()
    C_SQUARE = auto()
    SACRIFICE = auto()
    DIAGONAL = auto()
    WEDGE = auto()
    LOSES_EDGE = auto()
    STABILITY = auto()
    MOBILITY = auto()
    FREEDOM = auto()
    LOUD_MOVE = auto()
    TEMPO = auto()
    PASS = auto()
    KEY_SQUARE = auto()
    GIVES_ACCESS = auto()
    LOSES_ACCESS = auto()
    PARITY = auto()
    LEAVES_CENTRE = auto()
    UNNAMED = auto()

    @property
    def theme(self) -> ErrorTheme | None:
        return next((theme for theme, faults in _FAULTS.items() if self in faults), None)


_FAULTS: Final = {
    ErrorTheme.OPENING: (Fault.LEAVES_CENTRE,),
    ErrorTheme.CORNERS: (Fault.GIVES_CORNER, Fault.MISSES_CORNER),
    ErrorTheme.X_AND_C_SQUARES: (Fault.X_SQUARE, Fault.C_SQUARE),
    ErrorTheme.MOBILITY: (
        Fault.MOBILITY,
        Fault.FREEDOM,
        Fault.ALLOWS_WIPE_OUT,
        Fault.MISSES_WIPE_OUT,
    ),
    ErrorTheme.FRONTIER: (Fault.LOUD_MOVE,),
    ErrorTheme.TEMPO: (Fault.TEMPO, Fault.PASS),
    ErrorTheme.ACCESS: (Fault.KEY_SQUARE, Fault.GIVES_ACCESS, Fault.LOSES_ACCESS),
    ErrorTheme.EDGES: (Fault.WEDGE, Fault.LOSES_EDGE),
    ErrorTheme.DIAGONALS: (Fault.DIAGONAL,),
    ErrorTheme.SACRIFICE: (Fault.SACRIFICE,),
    ErrorTheme.STABILITY: (Fault.STABILITY,),
    ErrorTheme.PARITY: (Fault.PARITY,),
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why one move is worse than another, and what to show on the board.

    `fault` is a sentence about the worse move and `remedy` one about the better; each can be read
    alone, and together they name three squares at most. `idea` is the remedy as a hint, with no
    square in it. `line` follows the worse move, and `squares` are tinted at its end. `better_line`
    and `better_squares` are the same for the better move.
    """

    kind: Fault
    headline: str
    fault: str
    remedy: str
    idea: str = ""
    squares: int = 0
    line: tuple[Move, ...] = ()
    better_squares: int = 0
    better_line: tuple[Move, ...] = ()

    @property
    def text(self) -> str:
        return f"{self.fault} {self.remedy}"
