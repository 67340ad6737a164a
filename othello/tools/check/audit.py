"""Checks the log of one search against the whole game tree.

A right move is not enough, for it may be luck. The leaves that the search evaluated must prove that
move the best, whatever the other leaves are worth. So an unsound cutoff, or a table hit that takes
a bound for a value, is caught even where it happens to do no harm.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from othello.model import PASS, Move
from othello.tools.check.game_tree import GameTree
from othello.tools.check.log import EVALUATED, LISTED

OUTSIDE = -1  # the node of the game tree for a position beyond the search's depth

_Bounds = tuple[float, float]
_UNKNOWN = -math.inf, math.inf


class MissedCutoff(NamedTuple):
    """A move that was searched although the window had closed. Values are for MAX."""

    line: tuple[Move, ...]  # to the node that should have stopped
    move: Move
    alpha: float
    beta: float


@dataclass(slots=True)
class _Open:
    """A node on the way to the latest leaf."""

    node: int
    searched: dict[Move, float] = field(default_factory=dict)  # its earlier moves, with values


class Audit:
    """One search. Its nodes are those of the log, and `_twin` gives each one's in the game tree."""

    def __init__(self, tree: GameTree, test: int, entries: Sequence[int]) -> None:
        self._tree, self._test = tree, test
        self._entries = list(zip(entries[::2], entries[1::2], strict=True))
        self._parent, self._move, self._twin, self._ply = [0], [PASS], [tree.root], [0]
        self._evaluated: set[int] = set()
        self._expanded: set[int] = set()
        for node, what in self._entries:
            if what == EVALUATED:
                self._evaluated.add(node)
            elif what != LISTED:
                twin = self._twin[node]
                self._twin.append(twin if twin < 0 else tree.children[twin].get(what, OUTSIDE))
                self._parent.append(node)
                self._move.append(what)
                self._ply.append(self._ply[node] + 1)
                self._expanded.add(node)

    @property
    def nodes(self) -> int:
        """The positions that it expanded or evaluated, each as often as it made them."""
        return len(self._expanded | self._evaluated)

    @property
    def plies(self) -> int:
        """How far it went."""
        return max(self._ply)

    @property
    def overshoots(self) -> bool:
        """Whether it evaluated a position beyond its depth, not counting a pass made there."""
        beyond = (node for node in self._evaluated if self._twin[node] == OUTSIDE)
        return any(self._move[node] != PASS for node in beyond)

    @cached_property
    def leaves(self) -> set[int]:
        """The game tree's leaves whose values it was given. One may be asked for after a pass."""
        passed = (self._parent[node] for node in self._evaluated if self._move[node] == PASS)
        twins = {self._twin[node] for node in (*self._evaluated, *passed)} - {OUTSIDE}
        return {twin for twin in twins if not self._tree.children[twin]}

    @property
    def prunes(self) -> bool:
        return len(self.leaves) < sum(not children for children in self._tree.children)

    def proves(self, move: Move) -> bool:
        """Whether `move` is a best one, whatever the leaves that it did not evaluate are worth."""
        bounds = self._bounds()
        moves = self._tree.children[self._tree.root]
        return all(bounds[moves[move]][0] >= bounds[moves[m]][1] for m in moves if m != move)

    def reuses(self, move: Move) -> bool:
        """Whether its proof needs what it learnt of an inner node by another order of moves."""
        tree, values = self._tree, self._tree.values(self._test)
        lines: dict[tuple[int | None, Move], int] = {}  # one node for a line that is made again
        merged = [0]
        for parent, played in zip(self._parent[1:], self._move[1:], strict=True):
            merged.append(lines.setdefault((merged[parent], played), len(lines) + 1))

        def bounds(line: int | None, twin: int) -> _Bounds:
            if not (children := tree.children[twin]):
                return (values[twin], values[twin]) if twin in self.leaves else _UNKNOWN
            if line not in expanded:
                return _UNKNOWN
            below = [bounds(lines.get((line, m)), child) for m, child in children.items()]
            return _best(below, tree.is_max[twin])

        expanded = {line for line, _ in lines}
        spans = {m: bounds(lines.get((0, m)), twin) for m, twin in tree.children[tree.root].items()}
        return any(spans[move][0] < spans[other][1] for other in spans if other != move)

    def missed_cutoffs(self, *, with_root: bool) -> list[MissedCutoff]:
        """The moves that were searched after the true values of earlier ones closed the window.

        No sound search with a window has any, whatever its order of moves, its null windows or its
        table. Without `with_root`, each of the root's moves may start with a full window.
        """
        tree, twins, values = self._tree, self._twin, self._tree.values(self._test)
        # A search that evaluates inner nodes does so to sort moves, and may sort the leaves too.
        sorts = any(twins[n] >= 0 and tree.children[twins[n]] for n in self._evaluated)
        path, missed = [_Open(0)], []
        played: dict[int, set[Move]] = {}
        earlier: dict[int, set[Move]] = {}  # played at a node before its moves were listed again
        for node, what in self._entries:
            if what == LISTED:
                earlier[node] = set(played.get(node, ()))
            elif what != EVALUATED:
                played.setdefault(node, set()).add(what)
                if what in earlier.get(node, ()):  # the node is searched again, from the start
                    del earlier[node]
                    if self._ply[node] < len(path) and path[self._ply[node]].node == node:
                        path[self._ply[node] :] = [_Open(node)]
            elif twins[node] >= 0 and not tree.children[twins[node]]:
                way = self._way_from(path, node)
                if not way:
                    continue
                ply, move = self._ply[way[0]] - 1, self._move[way[0]]
                fork = path[ply]
                if len(path) > ply + 1 and (last := self._move[path[ply + 1].node]) != move:
                    fork.searched[last] = values[twins[path[ply + 1].node]]
                    if move in fork.searched:
                        fork.searched.clear()
                    elif not (sorts and len(way) == 1):
                        alpha, beta = self._window(path[0 if with_root else 1 : ply + 1])
                        if alpha >= beta:
                            line = tuple(self._move[each.node] for each in path[1 : ply + 1])
                            missed.append(MissedCutoff(line, move, alpha, beta))
                path[ply + 1 :] = map(_Open, way)
        return missed

    def _way_from(self, path: list[_Open], node: int) -> list[int]:
        """The nodes down to `node`, from where it leaves `path`."""
        way = []
        while self._ply[node] >= len(path) or path[self._ply[node]].node != node:
            way.append(node)
            node = self._parent[node]
        return way[::-1]

    def _window(self, path: list[_Open]) -> _Bounds:
        alpha, beta = _UNKNOWN
        for each in path:
            if self._tree.is_max[self._twin[each.node]]:
                alpha = max([alpha, *each.searched.values()])
            else:
                beta = min([beta, *each.searched.values()])
        return alpha, beta

    def _bounds(self) -> list[_Bounds]:
        tree, values = self._tree, self._tree.values(self._test)
        bounds: list[_Bounds] = [_UNKNOWN] * len(tree)
        for leaf in self.leaves:
            bounds[leaf] = values[leaf], values[leaf]
        for node in sorted(set(self._twin) - {OUTSIDE}):
            if children := tree.children[node]:
                bounds[node] = _best([bounds[n] for n in children.values()], tree.is_max[node])
        return bounds


def _best(children: list[_Bounds], is_max: bool) -> _Bounds:
    lows, highs = zip(*children, strict=True)
    return (max(lows), max(highs)) if is_max else (min(lows), min(highs))
