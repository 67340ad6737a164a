"""Where undo, a change of variation and a click on the move list come to rest."""

from othello.model import PASS, Color, Game
from othello.model.game import Node


def last_placed(node: Node) -> Node | None:
    """The latest move up to `node` that is not a pass."""
    return next((each for each in reversed(node.path()) if each.move != PASS), None)


def last_choice(game: Game, by: Color | None) -> Node | None:
    """The latest position in which `by`, or else anyone, placed a disc."""
    for node in reversed(game.node.path()):
        if node.move != PASS and node.parent and by in (None, node.parent.position.turn):
            return node.parent
    return None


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
