"""The transposition table as it stands at a step: what has been stored, and what was reused."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Final, NamedTuple

from othello.lab.narration.wording import signed
from othello.lab.recording.columns import NO_NODE, StepKind
from othello.lab.recording.tree import Tree
from othello.model import Position

HITS_A_CALL: Final = 5_000  # so that no frame waits for the hits of a large search


class TableRow(NamedTuple):
    """A stored answer. `lit` is the step's kind if this very step stores it or hits it."""

    position: Position | None
    line: str  # the moves by which it was first reached
    value: str
    hits: int
    lit: StepKind | None


class TableHistory:
    """The table of one tree. A search that deepens has a new one for each depth."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._hits: dict[int, list[int]] = {}  # the steps that reuse each node's answer
        self._seen = 0

    def counts(self, step: int) -> tuple[int, int]:
        """How many answers have been stored by `step`, and how many hits there have been."""
        return len(self._so_far(self._tree.stores, step)), len(self._so_far(self._tree.hits, step))

    def rows(self, step: int, most: int) -> list[TableRow]:
        """The newest rows or, while a hit is the node at work, those round the row that it hit."""
        tree, stored = self._tree, self._so_far(self._tree.stores, step)
        for hit in tree.hits[self._seen : self._seen + HITS_A_CALL]:
            self._hits.setdefault(tree.first_visit(hit), []).append(hit)
            self._seen += 1
        if not stored:
            return []
        node, first = tree.current(step), stored.stop - most
        own = min(tree.entered(node) + 1, step)
        reused = tree.first_visit(own) if tree.kind(own) is StepKind.HIT else NO_NODE
        if reused != NO_NODE:
            first = min(first, bisect_right(tree.stores, tree.left(reused)) - 1 - most // 2)
        first = max(first, stored.start)
        indices = range(first, min(first + most, stored.stop))
        return [self._row(index, step, reused) for index in indices]

    def _row(self, index: int, step: int, reused: int) -> TableRow:
        tree, store = self._tree, self._tree.stores[index]
        node = tree.node_at(store)
        return TableRow(
            tree.board_at(tree.line(node)),
            tree.names(tree.line(node)) or "root",
            signed(tree.value(store), tree.stored_kind(store), tree.root.maximizer),
            bisect_right(self._hits.get(node, []), step),
            StepKind.HIT if node == reused else StepKind.STORE if store == step else None,
        )

    def _so_far(self, steps: Sequence[int], step: int) -> range:
        """Indices into `steps`, from the start of this depth up to `step`."""
        if (root := self._tree.root_at(step)) == NO_NODE:
            return range(0)
        return range(bisect_left(steps, self._tree.entered(root)), bisect_right(steps, step))
