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
    """The kinds of reason, each with its theme. `othello review --json` gives their names."""

    ALLOWS_WIPE_OUT = auto(), ErrorTheme.MOBILITY
    MISSES_WIPE_OUT = auto(), ErrorTheme.MOBILITY
    GIVES_CORNER = auto(), ErrorTheme.CORNERS
    MISSES_CORNER = auto(), ErrorTheme.CORNERS
    X_SQUARE = auto(), ErrorTheme.X_AND_C_SQUARES
    C_SQUARE = auto(), ErrorTheme.X_AND_C_SQUARES
    SACRIFICE = auto(), ErrorTheme.SACRIFICE
    DIAGONAL = auto(), ErrorTheme.DIAGONALS
    WEDGE = auto(), ErrorTheme.EDGES
    LOSES_EDGE = auto(), ErrorTheme.EDGES
    STABILITY = auto(), ErrorTheme.STABILITY
    MOBILITY = auto(), ErrorTheme.MOBILITY
    FREEDOM = auto(), ErrorTheme.MOBILITY
    LOUD_MOVE = auto(), ErrorTheme.FRONTIER
    TEMPO = auto(), ErrorTheme.TEMPO
    PASS = auto(), ErrorTheme.TEMPO
    KEY_SQUARE = auto(), ErrorTheme.ACCESS
    GIVES_ACCESS = auto(), ErrorTheme.ACCESS
    LOSES_ACCESS = auto(), ErrorTheme.ACCESS
    PARITY = auto(), ErrorTheme.PARITY
    LEAVES_CENTRE = auto(), ErrorTheme.OPENING
    UNNAMED = auto(), None

    def __init__(self, _: int, theme: ErrorTheme | None) -> None:
        self.theme = theme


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
