"""How the lower levels see a board: what they have learned to care about, and how surely."""

from dataclasses import dataclass, replace
from functools import cache

from othello.engines import Heuristic, Term
from othello.model.bitboards import legal_squares_of_both
from othello.model.board import Board
from othello.model.geometry import geometry, squares_of

NOISE = "noise"  # the term that is a level's random error


@dataclass(frozen=True, slots=True, kw_only=True)
class Evaluation:
    """A level's heuristic: points for each thing counted, and a random error, `noise`, either way.

    Noise can swap two moves that are close in value but not two that are far apart, which is how
    people err. It depends only on the seed and the board, so a search always agrees with itself.
    """

    discs: int = 0
    corners: int = 0
    x_squares: int = 0  # diagonally next to an empty corner
    c_squares: int = 0  # on the edge next to an empty corner
    moves: int = 0
    noise: int = 0
    seed: int = 0

    def heuristic(self, name: str) -> Heuristic:
        return Heuristic(name, self, self.explain)

    def __call__(self, board: Board) -> float:
        total = 0
        for _, weight, own, opponent in self._counts(board):
            total += weight * (own - opponent)
        return total

    def explain(self, board: Board) -> list[Term]:
        return [Term(*count) for count in self._counts(board) if count[1]]

    def _counts(self, board: Board) -> list[tuple[str, int, int, int]]:
        own, opponent, size = board.own, board.opponent, board.size
        corners = geometry(size).corners
        x_squares, c_squares = _next_to(corners & ~(own | opponent), size)
        own_moves, opponent_moves = legal_squares_of_both(own, opponent, size)
        # The difference of two random numbers: small errors are common and large ones rare.
        rest, draw = divmod(hash((self.seed, own, opponent)), self.noise + 1)
        return [
            ("discs", self.discs, own.bit_count(), opponent.bit_count()),
            ("corners", self.corners, *_held(corners, own, opponent)),
            ("X-squares", self.x_squares, *_held(x_squares, own, opponent)),
            ("C-squares", self.c_squares, *_held(c_squares, own, opponent)),
            ("moves", self.moves, own_moves.bit_count(), opponent_moves.bit_count()),
            (NOISE, min(1, self.noise), draw, rest % (self.noise + 1)),
        ]


def with_seed(heuristic: Heuristic, seed: int | None) -> Heuristic:
    """The same evaluation with another game's noise. Any other heuristic stays as it is."""
    if isinstance(heuristic.evaluate, Evaluation):
        return replace(heuristic.evaluate, seed=seed or 0).heuristic(heuristic.name)
    return heuristic


def _held(region: int, own: int, opponent: int) -> tuple[int, int]:
    return (own & region).bit_count(), (opponent & region).bit_count()


@cache
def _next_to(corners: int, size: int) -> tuple[int, int]:
    """The X-squares and the C-squares of a set of corners."""
    board = geometry(size)
    around = sum(board.neighbours[corner] for corner in squares_of(corners))
    inner_rows = board.everything >> 2 * size << size
    x_squares = around & board.inner_columns & inner_rows
    return x_squares, around ^ x_squares
