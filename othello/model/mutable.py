"""The make-and-unmake board, for searches that backtrack."""

from othello.model.board import Board, Color, Position
from othello.model.geometry import PASS, Move


class MutableBoard(Board):
    """A board changed in place. To undo a move it is enough to know which discs it flipped."""

    __slots__ = ("opponent", "own", "size", "turn")
    size: int
    own: int
    opponent: int
    turn: Color

    def __init__(self, position: Board) -> None:
        self.size, self.turn = position.size, position.turn
        self.own, self.opponent = position.own, position.opponent

    @property
    def position(self) -> Position:
        """The board as it stands. Unlike the board, this can be kept, or be a table's key."""
        return Position(self.size, self.own, self.opponent, self.turn)

    def make(self, move: Move) -> int:
        """Play `move`, and return the set of discs that it flipped, which `unmake` needs."""
        if not (flips := self.flips(move)):
            self.position.play(move)  # raises IllegalMoveError, unless it is a forced pass
        self._toggle(move, flips)
        self._swap_sides()
        return flips

    def unmake(self, move: Move, flips: int) -> None:
        """Take back the last move that was made."""
        self._swap_sides()
        self._toggle(move, flips)

    def _toggle(self, move: Move, flips: int) -> None:
        """Exclusive or is its own inverse, so this both places a disc and lifts it."""
        if move != PASS:
            self.own ^= flips | 1 << move
            self.opponent ^= flips

    def _swap_sides(self) -> None:
        self.own, self.opponent, self.turn = self.opponent, self.own, self.turn.other
