"""Where undo, a change of variation and a click on the move list come to rest."""

from othello.model import PASS, Game
from othello.model.game import Node


def next_variation(game: Game) -> Node | None:
    """The next alternative to the latest move that has any, or else to the coming one."""
    upcoming = [game.node.selected] if game.node.selected else []
    for node in reversed(upcoming + game.node.path()):
        if node.parent and len(siblings := node.parent.children) > 1:
            return siblings[(siblings.index(node) + 1) % len(siblings)]
    return None


def past_passes(node: Node) -> Node:
    """Nobody wants to stop at a position whose only move is to pass."""
    while node.selected is not None and node.selected.move == PASS:
        node = node.selected
    return node
