"""Plain text: a line for each node, and a sentence for each cutoff and table hit."""

from collections.abc import Iterator
from itertools import chain

from othello.lab.outline import iteration_rows, outline
from othello.lab.record import NO_NODE
from othello.lab.sentences import sentence, truncation, work_done
from othello.lab.tree import Tree


def as_text(tree: Tree, title: str, fold: int | None = None) -> Iterator[str]:
    """Below `fold` plies, subtrees become counts."""

    def is_open(node: int) -> bool:
        return fold is None or len(tree.path(node)) <= fold

    yield f"{title}: {work_done(tree, tree.last)}"
    outlines = (outline(tree, root, is_open) for root in tree.children(NO_NODE, tree.last))
    for row in chain(*outlines, iteration_rows(tree)):
        yield (row.branches + "".join(piece.text for piece in row.pieces)).rstrip()
    yield sentence(tree, tree.last)
    if tree.truncated:
        yield truncation(tree)
