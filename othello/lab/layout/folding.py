"""Decides what is unfolded, so that a tree of any size shows as a few readable rows."""

import math
from dataclasses import dataclass
from typing import Final

from othello.lab.layout.cards import (
    CARD_HEIGHT,
    FOOTER,
    ROW_HEIGHT,
    SLOT,
    SMALL_TREE,
    Card,
    arrange,
    in_focus,
    picture,
)
from othello.lab.recording.columns import NO_NODE
from othello.lab.recording.facts import best_line, facts
from othello.lab.recording.tree import Tree
from othello.model import Move, OthelloError

MOST_UNFOLDED: Final = 400
BLUR_ROWS: Final = 5  # in fast play, deeper rows would only flicker
DRIFT: Final = 600  # the width within which rows may follow their parents sideways
SMALLEST: Final = 0.76  # the least zoom at which a card can hold its labels
EASY: Final = 0.78  # and the least at which they can be read with ease


@dataclass(frozen=True, slots=True)
class Scene:
    """Cards in their places. `link` is a table hit and its first visit, when both are on show."""

    root: Card
    cards: list[Card]
    left: float
    right: float
    rows: int
    current: Card | None
    link: tuple[Card, Card] | None
    steady: bool  # its extent is the same at every step


class Folds:
    """What the user has selected, folded and unfolded in one tree."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.selected = NO_NODE
        self.by_hand: dict[int, bool] = {}  # whether each such node is open
        self._scene: tuple[object, Scene] | None = None
        self._whole: tuple[int, Scene] | None = None

    def selection(self, step: int) -> int:
        """The selected node, if it is part of the picture at `step`."""
        tree, node = self.tree, self.selected
        if node == NO_NODE or tree.entered(node) > step:
            return NO_NODE
        return node if tree.path(node)[0] == tree.root_at(step) else NO_NODE

    def select(self, node: int) -> None:
        """Selecting a node opens the way to it, and its best line."""
        self.selected = node
        for above in self.tree.path(node):
            if self.by_hand.get(above) is False:
                del self.by_hand[above]

    def toggle(self, card: Card) -> None:
        if card.node != NO_NODE:
            self.by_hand[card.node] = not card.children

    def unfold_all(self, step: int) -> None:
        """Everything under the selected node, or under the root."""
        top = max(self.selection(step), self.tree.root_at(step))
        size = 0 if top == NO_NODE else self.tree.size(top, self.tree.last)
        if size > MOST_UNFOLDED:
            raise OthelloError(
                f"{size:,} nodes are too many to read at once: select a smaller branch first"
            )
        self.by_hand |= dict.fromkeys([*self.tree.path(top), *range(top, top + size)], True)

    def reset(self) -> None:
        self.selected = NO_NODE
        self.by_hand.clear()

    def scene(
        self, step: int, room: float, height: float = math.inf, *, blurred: bool = False
    ) -> Scene | None:
        """`room` is the width on offer. There is no scene until there is a node."""
        tree = self.tree
        if (root := tree.root_at(step)) == NO_NODE:
            return None
        key = step, room, height, blurred, self.selected, dict(self.by_hand), tree.finished
        if self._scene is None or self._scene[0] != key:
            self._scene = key, self._build(root, step, room, height, blurred)
        return self._scene[1]

    def _build(self, root: int, step: int, room: float, height: float, blurred: bool) -> Scene:
        tree, subject = self.tree, self.selection(step)
        if subject == NO_NODE:
            subject, focus = tree.current(step), in_focus(tree, step)
            if blurred:
                subject = tree.path(subject)[:BLUR_ROWS][-1]
                focus = set(sorted(focus)[: BLUR_ROWS - 1])
            elif subject == root:
                focus = self._as_far_as_fits(sorted(focus), room, height)
        else:
            focus = {*tree.path(subject), *best_line(tree, subject, step)}
        first_visit = NO_NODE if blurred else facts(tree, subject, step).first_visit
        focus |= set(tree.path(first_visit)[:-1])
        whole = self._whole_tree(root)
        if whole and (whole.right - whole.left) * EASY > room:
            whole = None

        def is_open(node: int) -> bool:
            return self.by_hand.get(node, whole is not None or node in focus)

        top = picture(tree, step, is_open, root)
        cards = list(top.walk())
        places: dict[tuple[Move, ...], float] = {c.line: c.x for c in whole.cards} if whole else {}
        if whole and all(card.line in places for card in cards):
            # A small tree grows into the places that its cards will have at the end.
            for card in cards:
                card.x = places[card.line]
            left, right, rows = whole.left, whole.right, whole.rows
        else:
            left, right = arrange(top, min(room, DRIFT))
            rows, whole = max(card.row for card in cards) + 1, None
        by_node = {card.node: card for card in cards if card.node != NO_NODE}
        linked = subject in by_node and first_visit in by_node
        link = (by_node[subject], by_node[first_visit]) if linked else None
        current = next(by_node[node] for node in tree.path(subject)[::-1] if node in by_node)
        return Scene(top, cards, left, right, rows, current, link, whole is not None)

    def _as_far_as_fits(self, line: list[int], room: float, height: float) -> set[int]:
        """A best line is opened only so far as it stays readable; the rest is a click away."""
        most_rows = (height / EASY - CARD_HEIGHT - FOOTER) / ROW_HEIGHT
        for row, node in enumerate(line[1:], start=2):
            moves = len(self.tree.state(node).legal_moves())
            if row > most_rows or moves * SLOT * (EASY + SMALLEST) / 2 > room:
                return set(line[: row - 1])
        return set(line)

    def _whole_tree(self, root: int) -> Scene | None:
        tree = self.tree
        if tree.left(root) > tree.last or tree.size(root, tree.last) > SMALL_TREE:
            return None
        if self._whole is None or self._whole[0] != root:
            top = picture(tree, tree.last, lambda node: True, root)
            left, right = arrange(top)
            cards = list(top.walk())
            rows = max(card.row for card in cards) + 1
            self._whole = root, Scene(top, cards, left, right, rows, None, None, steady=True)
        return self._whole[1]
