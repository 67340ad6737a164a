"""A heuristic: hold the corners, and keep your discs away from the empty squares.

othello match alphabeta:depth=3,heuristic=examples/frontier.py alphabeta:depth=3
"""

from othello.engines import Term
from othello.model import Position
from othello.model.geometry import geometry, squares_of


def evaluate(position: Position) -> float:
    """What the position is worth to the side to move."""
    return sum(term.value for term in explain(position))


def explain(position: Position) -> list[Term]:
    """Optional: the lab shows these terms at every leaf."""
    board = geometry(position.size)
    frontier = 0  # a disc beside an empty square gives the opponent moves
    for square in squares_of(position.empty):
        frontier |= board.neighbours[square]
    return [
        held("corners", 20, board.corners, position),
        held("frontier discs", -1, frontier, position),
    ]


def held(label: str, weight: int, squares: int, position: Position) -> Term:
    own, opponent = position.own & squares, position.opponent & squares
    return Term(label, weight, own.bit_count(), opponent.bit_count())
