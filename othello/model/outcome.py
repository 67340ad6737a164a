"""How a game ended, and its official score."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from othello.model.board import Color, Position


class Termination(Enum):
    """Why a game ended."""

    FULL_BOARD = "full board"
    NO_MOVES = "no moves"
    WIPE_OUT = "wipe-out"
    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"  # an engine that hung, died or moved illegally


@dataclass(frozen=True, slots=True)
class Outcome:
    """The end of a game. `black` and `white` are the official score: they add up to the board."""

    termination: Termination
    black: int
    white: int

    @classmethod
    def on_board(cls, position: Position) -> Outcome | None:
        """The outcome if neither side can move. The empty squares go to the winner."""
        if position.empties and not position.is_over:
            return None
        if not (position.own and position.opponent):
            termination = Termination.WIPE_OUT
        else:
            termination = Termination.NO_MOVES if position.empties else Termination.FULL_BOARD
        area = position.size**2
        black = (area + position.margin * position.turn) // 2
        return cls(termination, black, area - black)

    @classmethod
    def conceded(cls, loser: Color, termination: Termination, size: int) -> Outcome:
        """A game lost away from the board, in which the winner takes every square."""
        black = 0 if loser is Color.BLACK else size * size
        return cls(termination, black, size * size - black)

    @property
    def winner(self) -> Color | None:
        if self.black == self.white:
            return None
        return Color.BLACK if self.black > self.white else Color.WHITE

    @property
    def score(self) -> str:
        """The official score, Black first: `53-11`."""
        return f"{self.black}-{self.white}"
