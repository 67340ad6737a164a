"""Carrying a line that was tried on a copy of a game back into the game itself."""

from collections.abc import Iterable

from othello.model import Game, Node


def graft(game: Game, line: Iterable[Node]) -> bool:
    """Add `line`, which runs from the start, without moving the game's place. True if it is new."""
    node, grown = game.root, False
    for step in line:
        if node.conceded:
            break
        child = next((each for each in node.children if each.move == step.move), None)
        if child is None:
            child, grown = Node(step.position, step.move, node), True
            node.children.append(child)
            node.selected = node.selected or child
        node = child
    return grown
