"""The tree at one step, as the cards that are on show. Folded subtrees are never visited."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from othello.lab.facts import Facts, Role, best_line, facts, uses_windows, value_text
from othello.lab.record import NO_NODE, Act
from othello.lab.tree import Tree
from othello.lab.wording import window_text
from othello.model import Move


@dataclass(slots=True)
class Card:
    """A node, or a move that has none. `line` names it, and is the same at every step."""

    line: tuple[Move, ...]
    label: str
    role: Role
    is_max: bool
    node: int = NO_NODE
    value: str = ""
    window: str = ""
    first_visit: int = NO_NODE  # of a hit
    folded: int = 0  # how many nodes are hidden under it
    stored: bool = False
    pruned: bool = False  # it skipped some of its moves
    best: bool = False  # on the best line so far
    chosen: bool = False  # its parent's best move so far
    active: bool = False  # on the way from the root to the node at work
    split: bool = False  # its parent is dividing or combining at this very step
    children: list[Card] = field(default_factory=list)
    x: float = 0.0  # of its centre, set by `layout.arrange`

    @property
    def row(self) -> int:
        return len(self.line)

    def walk(self) -> Iterator[Card]:
        """This card and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()


def picture(tree: Tree, step: int, is_open: Callable[[int], bool], root: int | None = None) -> Card:
    """The cards at `step`, with the children of every node that `is_open`."""
    root = tree.root_at(step) if root is None else root
    return _Painter(tree, step, is_open, root).card(root, ())


def in_focus(tree: Tree, step: int) -> set[int]:
    """The nodes worth opening at `step`: the way to the node at work, or at last the best line."""
    node = tree.current(step)
    if node != NO_NODE and tree.columns.parent[node] == NO_NODE and tree.columns.left[node] <= step:
        return set(best_line(tree, node, step))
    return set(tree.path(node))


class _Painter:
    def __init__(self, tree: Tree, step: int, is_open: Callable[[int], bool], root: int) -> None:
        self.tree, self.step, self.is_open = tree, step, is_open
        self.best = set(best_line(tree, root, step))
        self.active = {at for at in tree.path(tree.current(step)) if tree.columns.left[at] >= step}
        self.windows = uses_windows(tree)

    def card(self, node: int, line: tuple[Move, ...]) -> Card:
        tree = self.tree
        known = facts(tree, node, self.step)
        card = Card(line, tree.name(line[-1]) if line else "root", known.role, known.is_max, node)
        card.value, card.stored = value_text(tree, known), known.stored
        card.pruned, card.first_visit = bool(known.skipped), known.first_visit
        card.best, card.active = node in self.best, node in self.active
        if self.is_open(node):
            card.children = self._children(known, line)
        else:
            card.folded = tree.size(node, self.step) - 1
        if self.windows and card.children:
            card.window = window_text(known.window, tree.root.turn)
        return card

    def _children(self, known: Facts, line: tuple[Move, ...]) -> list[Card]:
        tree, step = self.tree, self.step
        entered = {tree.move(child): child for child in tree.children(known.node, step)}
        at_work = tree.columns.node[step] == known.node
        split = at_work and tree.act(step) in (Act.DIVIDE, Act.COMBINE)
        cards = []
        for move in self._moves(known):
            if move in entered:
                card = self.card(entered[move], (*line, move))
            elif move in known.skipped or not known.done:
                role = Role.SKIPPED if move in known.skipped else Role.WAITING
                card = Card((*line, move), tree.name(move), role, not known.is_max)
            else:
                continue
            card.chosen, card.split = move == known.best, split
            cards.append(card)
        return cards

    def _moves(self, known: Facts) -> list[Move]:
        """Every move of the node, even those to come, so that a row never shifts as it fills."""
        tree, node = self.tree, known.node
        after = tree.columns.entered[node] + 1
        if after > tree.last or tree.act(after) in (Act.LEAF, Act.HIT):
            return []
        if tree.act(after) is Act.DIVIDE and self.step < after:
            return []
        tried = [tree.move(child) for child in tree.children(node, tree.last)]
        in_the_end = facts(tree, node, tree.last)
        untried = in_the_end.skipped if in_the_end.done else tree.position(node).legal_moves()
        moves = list(dict.fromkeys(move for move in (*tried, *untried) if move is not None))
        # Rules drop moves before any is tried, and the survivors should not be known in advance.
        return sorted(moves) if tree.act(after) is Act.RULE else moves
