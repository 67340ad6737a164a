"""Backtracking: minimax on one board. Each move is made, explored and unmade, with no copies.

Russell and Norvig, Artificial Intelligence: A Modern Approach, under "backtracking search".
"""

from operator import gt, lt
from typing import Any

from othello.engines.events import Enter, Improve, Leave, Line, Make, Search, Unmake
from othello.engines.limits import Limits
from othello.engines.problem import Problem
from othello.engines.score import INFINITY
from othello.model import Move, MutableBoard, Position
from othello.model.state import State


def search(position: State, limits: Limits) -> Search:
    board = MutableBoard(position) if isinstance(position, Position) else TreeCursor(position)
    return backtrack(InPlace(position, limits), board, limits.plies)


def backtrack(
    problem: Problem, board: "MutableBoard | TreeCursor", depth: int, via: Move | None = None
) -> Search:
    """The best line from `board`, and its value for MAX. The board ends as it began."""
    yield Enter(via)
    if depth == 0 or not (moves := problem.moves(board)):
        leaf = problem.judge(board)
        yield leaf
        yield Leave(leaf.value)
        return Line(leaf.value)

    is_max = problem.is_max(board)
    is_better = gt if is_max else lt
    best = Line(-INFINITY if is_max else INFINITY)
    for move in moves:
        flips = board.make(move)
        yield Make(move, flips)
        line = yield from backtrack(problem, board, depth - 1, move)
        board.unmake(move, flips)
        yield Unmake(move, flips)
        if is_better(line.value, best.value):
            best = line.after(move)
            yield Improve(move, best.value)
    yield Leave(best.value)
    return best


class InPlace(Problem):
    """Sorting the moves copies no board either."""

    def value_after(self, state: Any, move: Move) -> float:
        flips = state.make(move)
        value = self.judge(state).value
        state.unmake(move, flips)
        return value


class TreeCursor:
    """A textbook tree has no board to change, so this goes down to a node and back up."""

    def __init__(self, root: State) -> None:
        self._path = [root]

    def make(self, move: Move) -> int:
        self._path.append(self._path[-1].play(move))
        return 0

    def unmake(self, move: Move, flips: int) -> None:
        self._path.pop()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._path[-1], name)
