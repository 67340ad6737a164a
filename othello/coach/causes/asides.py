"""What a player sees first in the better move, such as a corner that it offers.

A reason that is about something else must still mention it, or it seems to have overlooked it.
"""

from typing import Final, NamedTuple

from othello.coach.causes.comparison import Comparison
from othello.coach.causes.discs import edge_flips, is_corner, safe_x_square
from othello.coach.causes.sacrifices import wedge_after

LONG_RUN: Final = 3  # discs along an edge


class Aside(NamedTuple):
    """A key in `asides.toml`, and the squares to mark."""

    key: str
    squares: int


def aside(case: Comparison) -> Aside | None:
    played, best = case.played, case.best
    if is_corner(best.move, case.size):
        return Aside("takes_corner", 1 << best.move)
    if case.offered:
        is_wedged = wedge_after(case.position, best.move) is not None
        return Aside("offers_for_wedge" if is_wedged else "offers_corner", case.offered)
    if best.corners(1, 2) and best.reply not in played.corners(1):
        return Aside("leaves_corner", 1 << best.reply)
    for corner in best.corners(0, 3):
        if not case.position.flips(corner) and corner != played.at(2):
            return Aside("wins_corner", 1 << corner)
    diagonal = safe_x_square(case.position, best.move)
    if diagonal and not diagonal & best.changed(1):
        return Aside("safe_x_square", diagonal & best.after.opponent)
    lost = edge_flips(best.after, best.reply)
    if lost.bit_count() >= LONG_RUN and not lost & (played.changed(1) | played.changed(3)):
        return Aside("offers_edge", lost)
    return None
