"""A recorded Monte Carlo search: its tree at any step, as numbers, cards and sentences.

Its tree grows a node at a time in no fixed order, so `Tree` holds only its steps.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Final
from weakref import WeakKeyDictionary

from othello.engines.mcts import upper_bound
from othello.formats.wording import counted
from othello.lab.layout.cards import Card
from othello.lab.recording.columns import StepKind
from othello.lab.recording.facts import Role
from othello.lab.recording.tree import Tree
from othello.model import Move

PHASES: Final = {
    StepKind.SELECT: "Select",
    StepKind.EXPAND: "Expand",
    StepKind.SIMULATE: "Simulate",
    StepKind.BACK_UP: "Back up",
}


@dataclass(slots=True, eq=False)
class PlayoutNode:
    """A node, with every playout through it. Its wins are those of the side that moved into it."""

    number: int
    line: tuple[Move, ...]
    added: int  # the step that expands it
    children: dict[Move, PlayoutNode] = field(default_factory=dict)
    counted_at: list[int] = field(default_factory=list)  # the steps that back up through it
    running_wins: list[float] = field(default_factory=lambda: [0.0])

    def visits(self, step: int) -> int:
        return bisect_right(self.counted_at, step)

    def wins(self, step: int) -> float:
        return self.running_wins[self.visits(step)]

    def rate(self, step: int) -> str:
        """`57%`, or nothing before its first playout is counted."""
        visits = self.visits(step)
        return f"{self.wins(step) / visits:.0%}" if visits else ""

    def children_at(self, step: int) -> list[PlayoutNode]:
        return [child for child in self.children.values() if child.added <= step]

    def best_line(self, step: int) -> list[PlayoutNode]:
        """This node, its most visited child, and so on down."""
        line = [self]
        while tried := [child for child in line[-1].children.values() if child.visits(step)]:
            line.append(max(tried, key=lambda child: (child.visits(step), child.wins(step))))
        return line


class Playouts:
    """The tree that a search's playouts have grown. `playouts_of` keeps it up to date."""

    def __init__(self) -> None:
        self.root = PlayoutNode(0, (), 0)
        self.nodes = [self.root]
        self.at_work: list[PlayoutNode] = []  # for each step
        self._margin = 0.0

    def path(self, step: int) -> list[PlayoutNode]:
        """The nodes from the root down to the one at work."""
        path = [self.root]
        for move in self.at_work[step].line:
            path.append(path[-1].children[move])
        return path

    def catch_up(self, tree: Tree) -> None:
        for step in range(len(self.at_work), tree.steps):
            node, kind = self.at_work[-1] if step else self.root, tree.kind(step)
            if kind is StepKind.SELECT:
                node = self.root
                for move in tree.moves(step):
                    node = self._child(node, move, step)
            elif kind is StepKind.EXPAND:
                node = self._child(node, tree.move_at(step), step)
            elif kind is StepKind.SIMULATE:
                self._margin = tree.value(step)
            self.at_work.append(node)
            if kind is StepKind.BACK_UP:
                for ply, above in enumerate(self.path(step)):
                    margin = self._margin if ply % 2 else -self._margin
                    above.counted_at.append(step)
                    win = 1 if margin > 0 else 0.5 if margin == 0 else 0
                    above.running_wins.append(above.running_wins[-1] + win)

    def _child(self, node: PlayoutNode, move: Move, step: int) -> PlayoutNode:
        if move not in node.children:
            node.children[move] = PlayoutNode(len(self.nodes), (*node.line, move), step)
            self.nodes.append(node.children[move])
        return node.children[move]


_KNOWN: WeakKeyDictionary[Tree, Playouts] = WeakKeyDictionary()


def playouts_of(tree: Tree) -> Playouts:
    if (playouts := _KNOWN.get(tree)) is None:
        playouts = _KNOWN[tree] = Playouts()
    playouts.catch_up(tree)
    return playouts


def is_verdict(tree: Tree, step: int) -> bool:
    """Whether `step` is the last of all, when the answer matters more than the playout."""
    return tree.finished and step == tree.last and tree.kind(step) is StepKind.BACK_UP


def line_in_view(tree: Tree, step: int) -> list[PlayoutNode]:
    """The way to the node at work, or at the end the best line."""
    playouts = playouts_of(tree)
    return playouts.root.best_line(step) if is_verdict(tree, step) else playouts.path(step)


def moves_played(tree: Tree, step: int) -> tuple[Move, ...]:
    """The moves from the root to the board that goes with `step`: a simulation's is its end."""
    if is_verdict(tree, step):
        return line_in_view(tree, step)[:2][-1].line
    line = playouts_of(tree).at_work[step].line
    return (*line, *tree.moves(step)) if tree.kind(step) is StepKind.SIMULATE else line


def playout_card(tree: Tree, node: PlayoutNode, step: int) -> Card:
    """With its win rate and its visits at `step`."""
    label, rate = tree.label(node.line), node.rate(step) if node.line else ""
    is_max = len(node.line) % 2 == 0
    return Card(node.line, label, Role.BRANCH, is_max, node.number, rate, visits=node.visits(step))


def playout_picture(tree: Tree, step: int, is_open: Callable[[PlayoutNode], bool]) -> Card:
    """The cards at `step`, with the children of every node that `is_open`."""
    playouts = playouts_of(tree)
    best = playouts.root.best_line(step)
    active = [] if is_verdict(tree, step) else playouts.path(step)

    def card(node: PlayoutNode) -> Card:
        made = playout_card(tree, node, step)
        made.best, made.active = node in best, node in active
        if is_open(node):
            children = sorted(node.children_at(step), key=lambda child: child.line)
            made.children = [card(child) for child in children]
        return made

    return card(playouts.root)


def by_visits(
    node: PlayoutNode, step: int, plies: int | None
) -> Iterator[tuple[PlayoutNode, tuple[bool, ...]]]:
    """The nodes to `plies` deep, most visited first, each with which on its way come last."""
    waiting: list[tuple[PlayoutNode, tuple[bool, ...]]] = [(node, ())]
    while waiting:
        node, lasts = waiting.pop()
        yield node, lasts
        if plies is None or len(lasts) < plies:
            below = node.children_at(step)
            below.sort(key=lambda child: (-child.visits(step), -child.wins(step)))
            waiting += [(child, (*lasts, child is below[-1])) for child in reversed(below)]


def playout_sentence(tree: Tree, step: int) -> str:
    """What happens at a step of a playout."""
    playouts, kind = playouts_of(tree), tree.kind(step)
    if is_verdict(tree, step):
        return _verdict(tree, playouts.root, step)
    path = playouts.path(step)
    node = path[-1]
    if kind is StepKind.SELECT:
        text = _selection(tree, path, step)
    elif kind is StepKind.EXPAND:
        text = f"{tree.names(node.line[-1:])}, a move not tried here before, joins the tree."
    elif kind is StepKind.SIMULATE:
        moves = len(tree.moves(step))
        how = f"after {counted(moves, 'random move')}" if moves else "the game is over already, and"
        text = f"{how} {playout_result(tree, step)}."
    else:
        first = path[:2][-1]
        text = (
            f"each node on the way counts this game. {tree.names(first.line) or 'The root'} has "
            f"now won {first.wins(step):g} of {first.visits(step):,} for {tree.root.turn}."
        )
    return f"{PHASES[kind]}: {text}"


def playout_result(tree: Tree, step: int) -> str:
    """`Black wins by 6`, for a step that simulates."""
    margin = tree.value(step)
    winner = tree.root.turn if margin > 0 else tree.root.turn.other
    return f"{winner} wins by {abs(margin):g}" if margin else "it is a draw"


def _selection(tree: Tree, path: list[PlayoutNode], step: int) -> str:
    if len(path) == 1:
        return "the root still has a move that was never tried, so the playout starts there."
    root, first = path[:2]
    name, then = tree.names(first.line), tree.names(path[-1].line[1:])
    text = f"{name} is the only move"
    if len(root.children_at(step)) > 1 and (visits := first.visits(step)):
        rate = first.wins(step) / visits
        bonus = upper_bound(first.wins(step), visits, root.visits(step)) - rate
        text = (
            f"{name} ranks first, with a win rate of {rate:.2f} plus {bonus:.2f} "
            f"for having had {visits:,} of {counted(root.visits(step), 'playout')}"
        )
    return f"{text}; then {then}." if then else f"{text}."


def _verdict(tree: Tree, root: PlayoutNode, step: int) -> str:
    best = root.best_line(step)[:2][-1]
    if tree.truncated:
        return f"Of the first {root.visits(step):,} playouts, {tree.names(best.line)} had the most."
    return (
        f"{tree.root.turn} chooses {tree.names(best.line)}: it had the most playouts, "
        f"{best.visits(step):,} of {root.visits(step):,}, and won {best.rate(step)} of them."
    )
