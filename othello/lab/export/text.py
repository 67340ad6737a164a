"""Plain text: a line for each node, and a sentence for each cutoff and DP hit."""

from collections.abc import Iterator
from itertools import chain

from othello.lab.export.finished_tree import LEFT_WITH, WIN_RATES
from othello.lab.narration.outline import Rows, iteration_rows, outline, playout_rows
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import truncation, work_done
from othello.lab.recording.tree import Tree


def as_text(tree: Tree, title: str, fold: int | None = None) -> Iterator[str]:
    """Below `fold` plies, subtrees become counts."""
    yield f"{title}: {work_done(tree, tree.last)}" if tree.totals.nodes else title
    outlines = (outline(tree, root, tree.within(fold)) for root in tree.roots(tree.last))
    rows: Rows = chain(*outlines, iteration_rows(tree))
    if tree.is_monte_carlo:
        rows = playout_rows(tree, fold)
    for row in rows:
        yield (row.branches + "".join(piece.text for piece in row.pieces)).rstrip()
    if tree.is_monte_carlo or tree.uses_windows:
        yield f"({WIN_RATES if tree.is_monte_carlo else LEFT_WITH})"
    yield sentence(tree, tree.last)
    if tree.truncated:
        yield truncation(tree)
