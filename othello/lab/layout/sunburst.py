"""The layout of a sunburst: a whole search's nodes as arcs, with one ring for each ply.

The circle is all that minimax would search. Each node shares its angle equally among its legal
moves, in their natural order. So a line of play has the same place whatever the algorithm, and
whatever a search skips is left empty.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from othello.lab.layout.cards import Card
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import Role, child_by, facts, value_text
from othello.lab.recording.tree import Tree
from othello.model import Move
from othello.model.state import State

RAYS: Final = 4096  # directions in which the tree is followed; finer than any screen's pixels
MOST_RINGS: Final = 18
SLICE: Final = 400  # steps or positions looked at in one call, so that no frame waits for them
PLACES_KEPT: Final = 600  # nodes whose arc and position are remembered
SAMPLE: Final = 1_500  # positions of one ply from which minimax's size is worked out


class Arc(NamedTuple):
    """A node or a skipped move: its ring, and the share of the circle from `start` to `end`."""

    ply: int
    start: float
    end: float
    role: Role = Role.BRANCH
    step: int = 0  # from which it is part of the picture

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def rays(self) -> tuple[int, int]:
        """The first ray that crosses it, and the first beyond it."""
        return round(self.start * RAYS), round(self.end * RAYS)

    def part(self, index: int, parts: int, role: Role = Role.BRANCH, step: int = 0) -> "Arc":
        """The arc of one of its moves."""
        width = (self.end - self.start) / parts
        start = self.start + index * width
        return Arc(self.ply + 1, start, start + width, role, step)


CIRCLE: Final = Arc(0, 0.0, 1.0)


class SunburstLayout:
    """The arcs of the subtree of `top`, found a few at a time while the tree may still grow.

    A node that no ray crosses is left out, so a million nodes cost little more than ten thousand.
    """

    def __init__(self, tree: Tree, top: int) -> None:
        self.tree, self.top = tree, top
        self.position = tree.state(top)
        self.rings = 1
        self.minimax_nodes = 0  # under `top` and to the same depth; 0 until that is known
        self.estimated = False  # whether that count comes from a sample
        # Plain tuples, which the garbage collector ignores: so many objects would stall a frame.
        self._arcs: list[tuple[int, float, float, str, int]] = []
        self._horizon = 0  # the shallowest ply at which a heuristic was asked
        self._deepest = 0
        self._places = {top: (CIRCLE, self.position)}
        self._walking, self._walked = self._walk(top, self.position, CIRCLE), False
        self._counting: Iterator[None] | None = None

    @property
    def depth(self) -> int:
        """How many rings a skipped move would have filled."""
        return min(self._horizon or self.rings, self.rings)

    def advance(self, most: int | None = SLICE) -> bool:
        """Do a little more of the work, or with `None` all. True if there is more to draw."""
        before = len(self._arcs), self.minimax_nodes
        for waiting in islice(self._walking, most):
            if waiting:
                break
        if self._counting is None and (depth := self._horizon or self._deepest * self._walked):
            self._counting = self._count_minimax(depth)
        for _ in islice(self._counting or (), most if self._walked else most and most // 4):
            pass
        return before != (len(self._arcs), self.minimax_nodes)

    def arcs(self, first: int = 0) -> list[Arc]:
        """Those found so far, from the `first` on. A later one replaces one in the same place."""
        found = self._arcs[first:]
        return [Arc(ply, start, end, Role(role), step) for ply, start, end, role, step in found]

    def arc_of(self, node: int) -> Arc | None:
        """Where `node` lies; `None` if it is not under `top`, or its move is illegal."""
        if len(self._places) > PLACES_KEPT:
            self._places = {self.top: self._places[self.top]}
        if node not in self._places and node > self.top:
            parent, move = self.tree.parent(node), self.tree.move(node)
            if (above := self.arc_of(parent)) is not None:
                position = self._places[parent][1]
                if move in (moves := position.legal_moves()):
                    arc = above.part(moves.index(move), len(moves))
                    self._places[node] = arc, position.play(move)
        return self._places[node][0] if node in self._places else None

    def card_at(self, ply: int, share: float, step: int) -> tuple[Card, Arc]:
        """What lies in a ring at an angle: a node, or the nearest move above that has none."""
        tree, node, position, arc = self.tree, self.top, self.position, CIRCLE
        known = facts(tree, node, step)
        while arc.ply < ply and known.role is Role.BRANCH and (moves := position.legal_moves()):
            index = int((share - arc.start) / (arc.end - arc.start) * len(moves))
            move = moves[index := min(max(index, 0), len(moves) - 1)]
            arc, position = arc.part(index, len(moves)), position.play(move)
            if (child := child_by(tree, node, move, step)) == NO_NODE:
                role = Role.SKIPPED if move in known.skipped or known.done else Role.WAITING
                return Card((*tree.line(node), move), tree.name(move), role, not known.is_max), arc
            node, known = child, facts(tree, child, step)
        line = tuple(tree.line(node))
        value = value_text(tree, known)
        return Card(line, tree.label(line), known.role, known.is_max, node, value), arc

    def _walk(self, node: int, position: State, arc: Arc) -> Iterator[bool]:
        """It yields at each step, and yields True while it is waiting for the search."""
        tree, step = self.tree, self.tree.entered(node)
        moves: list[Move] = []
        self._deepest = max(self._deepest, arc.ply)
        self.rings = min(max(1, self._deepest), MOST_RINGS)
        while (step := step + 1) < tree.left(node):
            while step > tree.last:
                yield True
            yield False
            kind = tree.kind(step)
            if kind is StepKind.ENTER:
                moves = moves or position.legal_moves()
                child, move = tree.node_at(step), tree.move_at(step)
                if part := self._add(arc, moves, move, Role.BRANCH, step):
                    yield from self._walk(child, position.play(move), part)
                while tree.left(child) > tree.last:
                    yield True
                step = tree.left(child)
            elif kind is StepKind.CUTOFF or kind is StepKind.RULE:
                moves = moves or position.legal_moves()
                for move in tree.moves(step):
                    self._add(arc, moves, move, Role.SKIPPED, step)
            elif kind is StepKind.HIT:
                self._keep(arc, Role.HIT)
            elif kind is StepKind.LEAF:
                self._keep(arc, Role.LEAF)
                if not tree.is_final(step):
                    self._horizon = min(self._horizon or arc.ply, arc.ply)
        self._walked = node == self.top

    def _add(self, above: Arc, moves: list[Move], move: Move, role: Role, step: int) -> Arc | None:
        if move not in moves:  # a student's engine may report anything
            return None
        arc = above.part(moves.index(move), len(moves), role, step)
        first, beyond = arc.rays
        if first == beyond:
            return None
        self._keep(arc, role)
        return arc

    def _keep(self, arc: Arc, role: Role) -> None:
        self._arcs.append((arc.ply, arc.start, arc.end, role.value, arc.step))

    def _count_minimax(self, depth: int) -> Iterator[None]:
        for count in count_minimax(self.position, depth):
            self.minimax_nodes, self.estimated = count
            yield


def count_minimax(root: State, depth: int) -> Iterator[tuple[int, bool]]:
    """The nodes that minimax would search, and whether that is an estimate: 0 until the last.

    It goes ply by ply: exactly while the positions are few, and then from a sample of them.
    """
    rng, total, estimated = random.Random(0), 1.0, False
    level, weight = Counter([root]), 1.0
    for plies_left in range(depth, 0, -1):
        below: Counter[State] = Counter()
        children = []
        for position, paths in level.items():
            moves = position.legal_moves()
            total += weight * paths * len(moves)
            children += [(position, move, paths) for move in moves if plies_left > 1]
            yield 0, estimated
        if len(children) > SAMPLE:
            weight, estimated = weight * len(children) / SAMPLE, True
            children = rng.sample(children, SAMPLE)
        for position, move, paths in children:
            below[position.play(move)] += paths
            yield 0, estimated
        level = below
    yield round(float(f"{total:.2g}") if estimated else total), estimated


def share_of_minimax(layout: SunburstLayout, step: int) -> tuple[str, str]:
    """`2.8%` and `of minimax’s 5,468 nodes`; nothing while that is not known."""
    tree, whole = layout.tree, layout.minimax_nodes
    if not whole or tree.truncated:
        return "", ""
    percent = 100 * tree.size(layout.top, step) / whole
    if layout.estimated and percent > 90 and not (tree.cutoffs or tree.hits):
        return "", ""  # it is minimax, and the sample's error would look like a saving
    share = f"{percent:.0f}%" if percent >= 9.95 else f"{percent:.1f}%"
    size = f"{'estimated ' * layout.estimated}{whole:,}"
    return share if percent >= 0.05 else "<0.1%", f"of minimax’s {size} nodes"
