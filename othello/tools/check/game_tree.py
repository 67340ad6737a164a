"""The right answers: every position within a search's reach, and its minimax value."""

import math
from typing import NamedTuple

from othello.model import PASS, Move, Position
from othello.players.plugins.evaluation.substitute import level


class Bounds(NamedTuple):
    """What a tree may hold. One that is no use as a trial is given up at once."""

    nodes: float = math.inf
    passes: bool = True
    ends: bool = True


class OutOfBoundsError(Exception):
    pass


_TREES: dict[tuple[Position, int, bool], "GameTree"] = {}  # which serve a whole class


class GameTree:
    """Nodes are numbers, children before parents. Move orders that transpose share a node.

    Textbooks differ on whether a pass uses up a ply; with `free_pass` it does not.
    """

    def __init__(self, root: Position, depth: int, free_pass: bool, bounds: Bounds) -> None:
        self.positions: list[Position] = []
        self.children: list[dict[Move, int]] = []
        self.finished: set[int] = set()
        self.has_pass = False
        self._nodes: dict[tuple[Position, int], int] = {}
        self._free_pass, self._bounds = free_pass, bounds
        self._values: dict[tuple[int, bool], list[float]] = {}
        self.root = self._add(root, depth)
        self._nodes.clear()
        self.is_max = [each.turn is root.turn for each in self.positions]

    def __len__(self) -> int:
        return len(self.positions)

    def values(self, test: int, *, hopeful: bool = False) -> list[float]:
        """For MAX. A file may give a win any positive value, so finished games have two.

        With `hopeful` each is the highest that it could be, and otherwise the lowest.
        """
        if (values := self._values.get((test, hopeful))) is None:
            values = self._values[test, hopeful] = []
            for node, (children, is_max) in enumerate(zip(self.children, self.is_max, strict=True)):
                position, side = self.positions[node], 1 if is_max else -1
                if children:
                    values.append((max if is_max else min)(values[n] for n in children.values()))
                elif node in self.finished:
                    values.append(_result(side * position.margin, hopeful))
                else:
                    values.append(side * level(position, test))
        return values

    def best_moves(self, test: int) -> list[Move]:
        """Those that no other move is sure to beat."""
        moves, low = self.children[self.root], self.values(test)
        high = self.values(test, hopeful=True) if self.finished else low
        return [move for move, child in moves.items() if high[child] >= low[self.root]]

    def _add(self, position: Position, depth: int) -> int:
        if (node := self._nodes.get((position, depth))) is not None:
            return node
        moves, (most, passes, ends) = position.legal_moves(), self._bounds
        self.has_pass |= moves == [PASS]
        if len(self.positions) > most or self.has_pass > passes or not (moves or ends):
            raise OutOfBoundsError
        left = depth if self._free_pass and moves == [PASS] else depth - 1
        self.children.append({m: self._add(position.play(m), left) for m in moves} if depth else {})
        node = self._nodes[position, depth] = len(self.positions)
        self.positions.append(position)
        if not moves:
            self.finished.add(node)
        return node


def _result(margin: int, hopeful: bool) -> float:
    if margin > 0:
        return math.inf if hopeful else 0.5
    return 0 if margin == 0 else -0.5 if hopeful else -math.inf


def game_tree(
    root: Position, depth: int, free_pass: bool, bounds: Bounds | None = None
) -> GameTree:
    key = root, depth, free_pass
    if bounds or key not in _TREES:
        _TREES[key] = GameTree(*key, bounds or Bounds())
    return _TREES[key]
