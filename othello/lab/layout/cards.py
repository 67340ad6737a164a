"""The tree at one step, as cards in their places. Folded subtrees are never visited.

Lengths are in pixels at ordinary size.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Final

from othello.formats.wording import with_minus
from othello.lab.narration.wording import window_text
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.facts import NodeFacts, Role, best_line, facts, value_text
from othello.lab.recording.tree import Tree
from othello.model import Move, TreePosition

SMALL_TREE: Final = 80  # nodes; a larger one is never wholly open unless the user asks
CARD_WIDTH: Final = 52
CARD_HEIGHT: Final = 44
GAP: Final = 6
SLOT: Final = CARD_WIDTH + GAP
FAMILY_GAP: Final = 16  # between cousins
FOOTER: Final = 22  # under a card, for its window or its count
COUNT_WIDTH: Final = 42
ROW_HEIGHT: Final = 82
_LETTER = 8.2  # a generous width for one character of a window

_Outline = list[tuple[float, float]]  # the left and right edge of each row of a subtree
_CHILDLESS = [(-CARD_WIDTH / 2, CARD_WIDTH / 2), (-COUNT_WIDTH / 2, COUNT_WIDTH / 2)]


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
    visits: int = 0  # the playouts through it, in a Monte Carlo search
    counted: bool = False  # a playout is being counted here at this very step
    stored: bool = False
    pruned: bool = False  # it skipped some of its moves
    best: bool = False  # on the best line so far
    chosen: bool = False  # its parent's best move so far
    active: bool = False  # on the way from the root to the node at work
    split: bool = False  # its parent is dividing or combining at this very step
    children: list[Card] = field(default_factory=list)
    x: float = 0.0  # of its centre, set by `arrange`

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
    return _CardMaker(tree, step, is_open, root).card(root, ())


def unvisited(tree: Tree, line: tuple[Move, ...], role: Role) -> Card:
    """A move that has no node. In a textbook tree the leaves below it are in view, as in a book."""
    card = Card(line, tree.label(line), role, tree.player(len(line)) == "MAX")
    if isinstance(root := tree.root, TreePosition):
        number = line[-1] if line else root.number
        if not (below := root.tree.children[number]):
            card.value = with_minus(f"{root.tree.values[number]:g}")
        elif len(root.tree.values) <= SMALL_TREE:
            card.children = [unvisited(tree, (*line, move), role) for move in below]
    return card


def hide_answer(root: Card, node: int) -> Card:
    """The same cards without a node's value, or the window and the edge that would give it away."""
    if node == NO_NODE:
        return root
    if root.node == node:
        plain = [replace(child, best=False, chosen=False, active=False) for child in root.children]
        return replace(root, value="?", window="", children=plain)
    return replace(root, children=[hide_answer(child, node) for child in root.children])


def in_focus(tree: Tree, step: int) -> set[int]:
    """The nodes worth opening at `step`: the way to the node at work, or at last the best line."""
    node = tree.current(step)
    if node != NO_NODE and tree.parent(node) == NO_NODE and tree.left(node) <= step:
        return set(best_line(tree, node, step))
    return set(tree.path(node))


class _CardMaker:
    def __init__(self, tree: Tree, step: int, is_open: Callable[[int], bool], root: int) -> None:
        self.tree, self.step, self.is_open = tree, step, is_open
        self.best = set(best_line(tree, root, step))
        self.active = {at for at in tree.path(tree.current(step)) if tree.left(at) >= step}
        self.windows = tree.uses_windows

    def card(self, node: int, line: tuple[Move, ...]) -> Card:
        tree = self.tree
        known = facts(tree, node, self.step)
        card = Card(line, tree.label(line), known.role, known.is_max, node)
        card.value, card.stored = value_text(tree, known), known.stored
        card.pruned, card.first_visit = bool(known.skipped), known.first_visit
        card.best, card.active = node in self.best, node in self.active
        if self.is_open(node):
            card.children = self._children(known, line)
        if not card.children:
            card.folded = tree.work(node, self.step) - 1
        if self.windows and card.children:
            card.window = window_text(known.window, tree.root.maximizer)
        return card

    def _children(self, known: NodeFacts, line: tuple[Move, ...]) -> list[Card]:
        tree, step = self.tree, self.step
        entered = {tree.move(child): child for child in tree.children(known.node, step)}
        at_work = tree.node_at(step) == known.node
        split = at_work and tree.kind(step) in (StepKind.DIVIDE, StepKind.COMBINE)
        cards = []
        for move in self._moves(known):
            if move in entered:
                card = self.card(entered[move], (*line, move))
            elif move in known.skipped or not known.done:
                role = Role.SKIPPED if move in known.skipped else Role.WAITING
                card = unvisited(tree, (*line, move), role)
            else:
                continue
            card.chosen, card.split = move == known.best, split
            cards.append(card)
        return cards

    def _moves(self, known: NodeFacts) -> list[Move]:
        """Every move of the node, even those to come, so that a row never shifts as it fills."""
        tree, node = self.tree, known.node
        after = tree.entered(node) + 1
        if after > tree.last or tree.kind(after) in (StepKind.LEAF, StepKind.HIT):
            return []
        if tree.kind(after) is StepKind.DIVIDE and self.step < after and tree.board:
            return []
        tried = [tree.move(child) for child in tree.children(node, tree.last)]
        in_the_end = facts(tree, node, tree.last)
        untried = in_the_end.skipped if in_the_end.done else tree.state(node).legal_moves()
        moves = list(dict.fromkeys(move for move in (*tried, *untried) if move is not None))
        # Rules drop moves before any is tried, and the survivors should not be known in advance.
        return sorted(moves) if tree.kind(after) is StepKind.RULE else moves


def arrange(root: Card, room: float = 0) -> tuple[float, float]:
    """Set every card's `x`, and return the left and right edge of the whole.

    Parents are centred over their children. A row that holds one family alone may slide sideways
    to stay within `room`, so that a deep path is no wider than its widest row.
    """
    _pack(root)
    root.x = 0
    family = [root]
    half = max(room, *(_width(row) for row in rows(root) if _one_family(row))) / 2
    while len(parents := [card for card in family if card.children]) == 1:
        family = parents[0].children
        left, right = family[0].x - CARD_WIDTH / 2, family[-1].x + CARD_WIDTH / 2
        centre = parents[0].x
        if sum(bool(card.children) for card in family) <= 1:
            centre = min(max(centre, -half - left), half - right)
        for card in family:
            card.x += centre
    for parent in parents:
        _settle(parent)
    ends = (card for row in rows(root) for card in (row[0], row[-1]))
    edges = [(card.x - _reach(card), card.x + _reach(card)) for card in ends]
    return min(left for left, _ in edges), max(right for _, right in edges)


def in_a_row(cards: list[Card]) -> list[Card]:
    """The same cards, side by side about the centre line."""
    for column, card in enumerate(cards):
        card.x = (column - (len(cards) - 1) / 2) * SLOT
    return cards


def rows(root: Card) -> Iterator[list[Card]]:
    """The cards of each depth, left to right."""
    row = [root]
    while row:
        yield row
        row = [child for card in row for child in card.children]


def window_width(card: Card) -> float:
    wide = card.window.count("∞") + card.window.count("W")
    return (len(card.window) + wide / 2) * _LETTER + 8 if card.window else 0


def _reach(card: Card) -> float:
    return max(CARD_WIDTH, window_width(card)) / 2


def _one_family(row: list[Card]) -> bool:
    return row[0].line[:-1] == row[-1].line[:-1]


def _width(family: list[Card]) -> float:
    return family[-1].x - family[0].x + CARD_WIDTH


def _pack(card: Card) -> _Outline:
    """Place each child relative to `card`, as close to its left neighbour as their subtrees allow.

    Outlines alternate between cards and the footers under them, since a window may be wider than
    its card and need only clear the other footers.
    """
    if not card.children:
        return _CHILDLESS
    below: _Outline = []
    before: Card | None = None
    for child in card.children:
        outline = _pack(child)
        if before and not (before.children or child.children):  # the usual case, and a quick one
            child.x = before.x + SLOT
        else:
            gaps = (GAP, 0, *[FAMILY_GAP, 0] * len(outline))
            needs = zip(below, outline, gaps, strict=False)
            child.x = max((taken[1] + gap - wanted[0] for taken, wanted, gap in needs), default=0)
        for depth, (left, right) in enumerate(outline):
            if depth < len(below):
                below[depth] = below[depth][0], right + child.x
            else:
                below.append((left + child.x, right + child.x))
        before = child
    middle = card.children[-1].x / 2
    for child in card.children:
        child.x -= middle
    footer = max(COUNT_WIDTH, window_width(card) + 2) / 2
    own = [(-CARD_WIDTH / 2, CARD_WIDTH / 2), (-footer, footer)]
    return own + [(left - middle, right - middle) for left, right in below]


def _settle(parent: Card) -> None:
    """Turn places relative to a parent into absolute ones."""
    for child in parent.children:
        child.x += parent.x
        _settle(child)
