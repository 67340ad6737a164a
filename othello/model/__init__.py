"""The rules of Othello. Standard library only, and no input or output."""

from othello.model.board import Color, Position, perft
from othello.model.errors import OthelloError
from othello.model.game import Game
from othello.model.geometry import PASS, Move
from othello.model.mutable import MutableBoard
from othello.model.notation import move_name
from othello.model.textbook import TreePosition

__all__ = [
    "PASS",
    "Color",
    "Game",
    "Move",
    "MutableBoard",
    "OthelloError",
    "Position",
    "TreePosition",
    "move_name",
    "perft",
]
