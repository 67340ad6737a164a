"""Where undo, redo and a click on the move list come to rest."""

from othello.model import PASS, Color, Game, Node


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


def past_passes(node: Node) -> Node:
    """Nobody wants to stop at a position whose only move is to pass."""
    while node.selected is not None and node.selected.move == PASS:
        node = node.selected
    return node
