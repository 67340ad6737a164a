"""Turning or mirroring a whole game, in the three ways that leave the usual start as it is."""

import re
from enum import Enum

from othello.formats.sgf import moved_marks
from othello.model import PASS, Game, Move, Position, move_name
from othello.model.game import walk
from othello.model.geometry import symmetries, usual_first_move

_SQUARES = re.compile(r"(?<![A-Za-z0-9/=])(?:[A-Za-z][0-9]{1,2})+(?![A-Za-z0-9])")  # not in a link


class Symmetry(Enum):
    """Each value is an index into `symmetries`."""

    HALF = 4
    DIAGONAL = 1
    OTHER_DIAGONAL = 5

    def label(self, size: int) -> str:
        if self is Symmetry.HALF:
            return "Turn half round"
        last = size * size - 1
        ends = (0, last) if self is Symmetry.DIAGONAL else (last - size + 1, size - 1)
        return "Mirror along {}–{}".format(*(move_name(square, size) for square in ends))

    def square(self, move: Move, size: int) -> Move:
        return PASS if move == PASS else symmetries(size)[self.value][move]

    def position(self, position: Position) -> Position:
        return position.transformed(symmetries(position.size)[self.value])


def transform_game(game: Game, symmetry: Symmetry) -> None:
    """In place, with every variation, and the squares that its comments name."""
    size = game.size
    names = {move_name(n, size): move_name(symmetry.square(n, size), size) for n in range(size**2)}

    def rename(word: re.Match[str]) -> str:
        squares = re.findall("[a-z][0-9]+", word[0].lower())
        text = "".join(map(names.__getitem__, squares)) if names.keys() >= {*squares} else word[0]
        return text.upper() if word[0].isupper() else text

    for node in walk(game.root):
        node.position = symmetry.position(node.position)
        node.move = symmetry.square(node.move, size)
        node.extras = moved_marks(node.extras, size, symmetry.square)
        node.comment = _SQUARES.sub(rename, node.comment)


def normalising(game: Game) -> Symmetry | None:
    """What makes the game begin with f5, or its like on another board. `None` if nothing does."""
    size, root = game.size, game.root
    if root.position != Position.start(size) or not root.children:
        return None
    usual = usual_first_move(size)
    return next(
        (each for each in Symmetry if each.square(root.children[0].move, size) == usual), None
    )
