"""Plain text: a line for each node, and a sentence for each cutoff and DP hit."""

from collections.abc import Iterator
from itertools import chain

from othello.lab.outline import iteration_rows, outline
from othello.lab.sentences import sentence
from othello.lab.summaries import truncation, work_done
from othello.lab.tree import Tree


def as_text(tree: Tree, title: str, fold: int | None = None) -> Iterator[str]:
    """Below `fold` plies, subtrees become counts."""
    yield f"{title}: {work_done(tree, tree.last)}"
    outlines = (outline(tree, root, tree.within(fold)) for root in tree.roots(tree.last))
    for row in chain(*outlines, iteration_rows(tree)):
        yield (row.branches + "".join(piece.text for piece in row.pieces)).rstrip()
    yield sentence(tree, tree.last)
    if tree.truncated:
        yield truncation(tree)
