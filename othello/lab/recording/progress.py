"""How far a running search has got."""

from othello.model import Move
from othello.model.state import State

PLIES = 3  # any deeper move is too small a part of the whole to count towards progress


class ProgressEstimate:
    """An estimate from the moves that the search has tried near the root.

    Every move of a node counts alike, so it lags where the first takes most of the work.
    """

    def __init__(self, root: State) -> None:
        self._root = root
        self._line: list[tuple[Move, int]] = []  # each move, and how many siblings came before it

    def enter(self, ply: int, move: Move | None) -> None:
        """The search has entered a node, `PLIES` deep at most."""
        before = self._line[ply - 1][1] + 1 if 0 < ply <= len(self._line) else 0
        self._line[max(0, ply - 1) :] = [] if move is None else [(move, before)]

    @property
    def share(self) -> float:
        """Of the tree under the latest root, from 0 to 1."""
        position, done, whole = self._root, 0.0, 1.0
        for move, before in self._line:
            if move not in (moves := position.legal_moves()):
                break
            whole /= len(moves)
            done += whole * min(before, len(moves) - 1)  # an engine may search a move twice
            position = position.play(move)
        return done
