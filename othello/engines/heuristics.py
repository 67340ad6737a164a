"""Estimates of what an unfinished position is worth to the side to move."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Final, NamedTuple

from othello.engines.score import Unit, final_value
from othello.engines.weights import weight_regions
from othello.model.bitboards import legal_squares_of_both
from othello.model.board import Board
from othello.model.geometry import geometry

CORNER_WORTH: Final = 25  # in moves: a corner outweighs any likely lead in mobility
_REGION_NAMES = {
    1000: "corners",
    10: "edges",
    2: "centre corners",
    1: "centre",
    -10: "beside a corner",
    -15: "second ring",
}


class Term(NamedTuple):
    """One thing that a heuristic counts for both sides."""

    label: str
    weight: float
    own: float
    opponent: float

    @property
    def value(self) -> float:
        return self.weight * (self.own - self.opponent)


class Share(NamedTuple):
    """A part of `master`'s value, in discs. It has squares if it is that of a part of the board."""

    label: str
    value: float
    squares: int = 0


@dataclass(frozen=True, slots=True)
class Heuristic:
    """A named evaluation. Searches call `evaluate`; `explain` gives the terms of its value."""

    name: str
    evaluate: Callable[[Board], float]
    explain: Callable[[Board], list[Term]] | None = None
    unit: Unit = Unit.POINTS
    final_value: Callable[[float], float] = final_value  # of a finished game, from its margin


def discs(board: Board) -> int:
    """The lead in discs. True at the end of the game, and misleading until then."""
    return board.own.bit_count() - board.opponent.bit_count()


def regional(board: Board) -> int:
    """The sum of the weights of the mover's squares, less that of the opponent's."""
    own, opponent = board.own, board.opponent
    total = 0
    for weight, region in weight_regions(board.size):
        total += weight * ((own & region).bit_count() - (opponent & region).bit_count())
    return total


def mobility(board: Board) -> int:
    """The lead in corners, which never flip, and in moves: with few, one soon plays a bad one."""
    own, opponent, size = board.own, board.opponent, board.size
    corners = geometry(size).corners
    own_moves, opponent_moves = legal_squares_of_both(own, opponent, size)
    corner_lead = (own & corners).bit_count() - (opponent & corners).bit_count()
    return CORNER_WORTH * corner_lead + own_moves.bit_count() - opponent_moves.bit_count()


def _held(label: str, weight: int, region: int, board: Board) -> Term:
    own, opponent = board.own & region, board.opponent & region
    return Term(label, weight, own.bit_count(), opponent.bit_count())


def _explain_discs(board: Board) -> list[Term]:
    return [_held("discs", 1, geometry(board.size).everything, board)]


def _explain_regional(board: Board) -> list[Term]:
    regions = weight_regions(board.size)
    return [_held(_REGION_NAMES[weight], weight, region, board) for weight, region in regions]


def _explain_mobility(board: Board) -> list[Term]:
    own_moves, opponent_moves = legal_squares_of_both(board.own, board.opponent, board.size)
    return [
        _held("corners", CORNER_WORTH, geometry(board.size).corners, board),
        Term("moves", 1, own_moves.bit_count(), opponent_moves.bit_count()),
    ]


DISCS: Final = Heuristic("discs", discs, _explain_discs)
REGIONAL: Final = Heuristic("regional", regional, _explain_regional)
MOBILITY: Final = Heuristic("mobility", mobility, _explain_mobility)
HEURISTICS: Final = {heuristic.name: heuristic for heuristic in (MOBILITY, REGIONAL, DISCS)}
# A textbook tree knows what each node is worth, so "best first" is there the perfect order.
TRUE_VALUE: Final = Heuristic("true value", attrgetter("margin"), final_value=lambda margin: margin)
