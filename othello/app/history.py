"""Where undo, redo, a change of variation and a click on the move list come to rest."""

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


def redo_to_turn_of(game: Game, color: Color | None) -> bool:
    """Redo a move, and the replies to it until it is `color`'s turn. False at the line's end."""
    if not game.redo():
        return False
    while color not in (None, game.position.turn) and game.redo():
        pass
    return True


def _last_branch(game: Game) -> Node | None:
    """The latest move, up to the next one, that has an alternative."""
    upcoming = [game.node.selected] if game.node.selected else []
    nodes = reversed(upcoming + game.node.path())
    return next((node for node in nodes if node.parent and len(node.parent.children) > 1), None)


def next_variation(game: Game) -> Node | None:
    """The next alternative to the latest move that has any."""
    if (node := _last_branch(game)) is None or node.parent is None:
        return None
    siblings = node.parent.children
    return siblings[(siblings.index(node) + 1) % len(siblings)]


def past_passes(node: Node) -> Node:
    """Nobody wants to stop at a position whose only move is to pass."""
    while node.selected is not None and node.selected.move == PASS:
        node = node.selected
    return node
