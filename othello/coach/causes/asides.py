"""What a player sees first in either move, such as a corner that it takes.

A reason that is about something else must still mention it, or it seems to have overlooked it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from othello.coach.causes.comparison import GAP, NEARLY_OUT, Comparison
from othello.coach.causes.discs import (
    edge_flips,
    empty_corner_beside,
    is_corner,
    is_wedge,
    passed,
    safe_x_square,
)
from othello.model import PASS
from othello.model.geometry import geometry


class Aside(NamedTuple):
    """A key in `asides.toml`, and the squares to mark, which its sentence may count."""

    key: str = ""
    squares: int = 0


def _loud_flips(case: Comparison) -> int:
    """The frontier discs that the move played flips, if they are many more than the best move's."""
    loud, quiet = case.frontiers
    is_loud = loud.bit_count() >= max(1, quiet.bit_count()) + GAP
    return loud if is_loud and case.is_midgame else 0


def about_played(case: Comparison) -> Iterator[Aside]:
    """The most striking first."""
    corners = case.played.after.legal_squares() & geometry(case.size).corners
    if opened := corners & ~case.threats & ~case.best.after.legal_squares():
        yield Aside("opens_corner", opened)
    played = case.played
    risky, other = (empty_corner_beside(line.move, case.position) for line in (played, case.best))
    is_safe = played.safe_at(0) >> played.move & 1
    if risky is not None and other is None and not (is_safe or case.is_late):
        yield Aside("beside_corner", 1 << risky)
    if loud := _loud_flips(case):
        yield Aside("loud", loud)


def about_best(case: Comparison) -> Iterator[Aside]:
    """The most striking first."""
    yield from _at_a_corner(case)
    played, best = case.played, case.best
    if is_wedge(case.position, best.move):
        yield Aside("wedges", 1 << best.move)
    taken = edge_flips(case.position, best.move)
    if taken and not taken & (best.changed(1) | best.changed(3) | played.flipped):
        yield Aside("captures", taken)
    left, given = best.safe_at(1), played.safe_at(1)
    if left.bit_count() <= min(NEARLY_OUT, given.bit_count() - GAP) and not best.corners(1, 2):
        yield Aside("squeezes", left)
    if _loud_flips(case):
        yield Aside("quiet", case.frontiers[1])


def _at_a_corner(case: Comparison) -> Iterator[Aside]:
    played, best = case.played, case.best
    if is_corner(best.move, case.size):
        yield Aside("takes_corner", 1 << best.move)
    if best.reply != PASS and case.offered >> best.reply & 1:
        yield Aside("gives_corner", 1 << best.reply)
    for corner in best.corners(2, 3):
        is_attacked = passed(best.after).flips(corner) and not case.position.flips(corner)
        if is_attacked and corner != played.at(2):
            yield Aside("wins_corner", 1 << corner)
    diagonal = safe_x_square(case.position, best.move)
    if diagonal and not diagonal & best.changed(1):
        yield Aside("safe_x_square", diagonal & best.after.opponent)
