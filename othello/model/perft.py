"""Counting the leaves of the game tree, the standard check of a move generator."""

from othello.model.board import Position


def perft(position: Position, depth: int) -> int:
    """The number of lines `depth` plies long. A pass is a ply, and a finished game is a leaf."""
    if depth == 0 or not (moves := position.legal_moves()):
        return 1
    if depth == 1:
        return len(moves)
    return sum(perft(position.play(move), depth - 1) for move in moves)
