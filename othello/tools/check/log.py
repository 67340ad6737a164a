"""The record of one search: which positions it made, and which it evaluated.

It is taken where the search meets the board, so it is the same for every style of code.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from othello.model import PASS, Move, MutableBoard, Position
from othello.model.board import Board
from othello.players.plugins.evaluation.boards import as_position
from othello.players.plugins.evaluation.survey import RunawayError
from othello.players.plugins.plain.calls import moves_between

# An entry is two numbers: a node, and a move or one of these. A move makes the next node.
LISTED = -2  # the node's legal moves were asked for
EVALUATED = -3

_PLAY, _LEGAL_MOVES = Position.play, Board.legal_moves
_MAKE, _UNMAKE = MutableBoard.make, MutableBoard.unmake


class Log:
    """The root is node 0. A position that is made twice is two nodes."""

    def __init__(self, root: Position, most: int, is_paused: Callable[[], bool]) -> None:
        self.entries: list[int] = []
        self.strays = 0  # positions used that no move was seen to lead to
        self.copies = 0  # positions and boards made beyond the root's moves
        self.made = self.unmade = self.misunmade = 0  # moves, on a `MutableBoard`
        self._most, self._is_paused = 2 * most, is_paused
        self._positions, self._parents = [root], [0]  # which keeps each `id` in use
        self._by_id, self._latest = {id(root): 0}, {root: 0}
        self._last = 0
        self._before: dict[MutableBoard, list[Position]] = {}  # each board, before each open move
        self._busy = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        """While this lasts, the boards' own methods write the log."""
        hooks: list[tuple[Any, str, object, object]] = [
            (Position, "play", _PLAY, _as_method(self._play, _PLAY)),
            (Board, "legal_moves", _LEGAL_MOVES, _as_method(self._legal_moves, _LEGAL_MOVES)),
            (MutableBoard, "make", _MAKE, _as_method(self._make, _MAKE)),
            (MutableBoard, "unmake", _UNMAKE, _as_method(self._unmake, _UNMAKE)),
        ]
        for kind, name, _, hook in hooks:
            setattr(kind, name, hook)
        try:
            yield
        finally:
            for kind, name, original, _ in hooks:
                setattr(kind, name, original)

    def evaluated(self, board: Board) -> None:
        if (node := self._node(board)) is None:
            self.strays += 1
        else:
            self._write(node, EVALUATED)

    def plies(self) -> int:
        """The most discs that it has placed."""
        return self._positions[0].empties - min(each.empties for each in self._positions)

    def positions_made(self) -> set[Position]:
        return set(self._positions)

    def positions_evaluated(self) -> set[Position]:
        entries = zip(self.entries[::2], self.entries[1::2], strict=True)
        return {self._positions[node] for node, what in entries if what == EVALUATED}

    def _legal_moves(self, board: Board) -> list[Move]:
        if not self._is_paused() and (node := self._by_id.get(id(board))) is not None:
            self._write(node, LISTED)
        return _LEGAL_MOVES(board)

    def _play(self, position: Position, move: Move | str) -> Position:
        after = _PLAY(position, move)
        if not (self._busy or self._is_paused()):
            self.copies += bool(self._step(position, move, after))
        return after

    def _make(self, board: MutableBoard, move: Move) -> int:
        before, self._busy = board.position, True
        try:
            flips = _MAKE(board, move)
        finally:
            self._busy = False
        if not self._is_paused():
            parent = self._step(before, move, board.position)
            is_new = board not in self._before
            self.copies += bool(is_new and parent and self._parents[parent])
            self._before.setdefault(board, []).append(before)
            self.made += 1
        return flips

    def _unmake(self, board: MutableBoard, move: Move, flips: int) -> None:
        _UNMAKE(board, move, flips)
        if not self._is_paused():
            earlier = self._before.get(board)
            self.misunmade += not earlier or earlier.pop() != board.position
            self.unmade += 1

    def _step(self, before: Position, move: Move | str, after: Position) -> int | None:
        """Notes a move, and returns the node that it was made at."""
        if (parent := self._node(before)) is None:
            self.strays += 1
        else:
            self._add(parent, move if type(move) is int else before.as_move(move), after)
        return parent

    def _add(self, parent: int, move: Move, position: Position) -> int:
        node = self._by_id[id(position)] = self._latest[position] = len(self._positions)
        self._positions.append(position)
        self._parents.append(parent)
        self._write(parent, move)
        return node

    def _write(self, node: int, what: int) -> None:
        self.entries += node, what
        self._last = node
        if len(self.entries) > self._most:
            raise RunawayError

    def _node(self, board: Board) -> int | None:
        if (node := self._by_id.get(id(board))) is not None:
            return node
        position = as_position(board)
        node = self._latest.get(position)
        return node if node is not None else self._made_by_hand(position)

    def _made_by_hand(self, position: Position) -> int | None:
        """A position built with `with_turn`, or from `flips`, is a child of a recent node."""
        recent = [len(self._positions) - 1, self._last]
        while recent[-1]:
            recent.append(self._parents[recent[-1]])
        self._busy = True
        try:
            for node in recent:
                if moves := moves_between(self._positions[node], position):
                    for move in moves:
                        node = self._add(node, move, _PLAY(self._positions[node], move))
                    self.copies += moves != (PASS,)
                    return node
        finally:
            self._busy = False
        return None


def _as_method(hook: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    """A bound method would not be bound again. A profiler is to see the original's name."""

    def method(*arguments: Any, **keywords: Any) -> Any:
        return hook(*arguments, **keywords)

    method.__code__ = method.__code__.replace(co_name=original.__name__)
    return method
