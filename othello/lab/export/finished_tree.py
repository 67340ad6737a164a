"""Which cards a drawing of a finished search shows, and the notes that go with them."""

from typing import Final

from othello.lab.layout.cards import Card, picture
from othello.lab.playouts import by_visits, playout_picture, playouts_of
from othello.lab.recording.columns import StepKind
from othello.lab.recording.tree import Tree
from othello.model import OthelloError

READABLE_NODES: Final = 2_000
LEFT_WITH: Final = "α, β: the window when the node was left"
WIN_RATES: Final = "%: playouts won by the side that made the move"


def whole_picture(tree: Tree, fold: int | None = None) -> list[Card]:
    """The finished tree of every depth searched. Below `fold` plies, subtrees become counts."""
    if tree.is_monte_carlo:
        return [_playout_picture(tree, fold)]
    roots, is_open = tree.roots(tree.last), tree.within(fold)
    if not roots:
        raise OthelloError("this player reports no nodes to draw: use --format text or jsonl")
    shown, waiting = 0, roots.copy()
    while waiting:
        if is_open(node := waiting.pop()):
            waiting += tree.children(node, tree.last)
        if (shown := shown + 1) > READABLE_NODES:
            raise _too_large(tree, fold)
    # A depth that was cut off is drawn as it stood just before.
    step = tree.last - (tree.kind(tree.last) is StepKind.STOP)
    pictures = [picture(tree, step, is_open, root) for root in roots]
    if step == tree.last:  # a search that has ended has no node at work
        pictures[-1].active = False
    return pictures


def _playout_picture(tree: Tree, fold: int | None) -> Card:
    """Unless told how deep to go, the best line with the moves beside it: the rest is thin."""
    root = playouts_of(tree).root
    if fold is None:
        return playout_picture(tree, tree.last, root.best_line(tree.last).__contains__)
    if sum(1 for _ in by_visits(root, tree.last, fold)) > READABLE_NODES:
        raise _too_large(tree, fold)
    return playout_picture(tree, tree.last, lambda node: len(node.line) < fold)


def _too_large(tree: Tree, fold: int | None) -> OthelloError:
    return OthelloError(
        f"this tree has {tree.totals.nodes:,} nodes, and a drawing of more than "
        f"{READABLE_NODES:,} cannot be read: search less deeply, show only its top with "
        f"--fold {2 if fold is None else max(1, fold - 1)}, or use --format text or html"
    )


def notes_on(cards: list[Card]) -> list[str]:
    """What the footers of these cards mean."""
    notes = []
    if any(card.window for card in cards):
        notes.append("α, β: the window so far" if any(card.active for card in cards) else LEFT_WITH)
    if any(card.folded for card in cards):
        notes.append("a count under a node: the nodes folded into it")
    if any(card.visits for card in cards):
        notes += [WIN_RATES, "beneath: playouts through it"]
    return notes
