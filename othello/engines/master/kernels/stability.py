"""Discs that can never be turned again, and the bound that they put on the score."""

from typing import Any

from .bitboard import INSIDE, ONE_STEP, RAYS_DOWN, RAYS_UP, STEPS, with_room
from .jit import Bits, Int, inline, rule
from .lanes import Lanes
from .machine import count

# Seldom are all of a side's discs stable, so the count pays only with this much to spare.
_USUALLY_LOOSE = 24


@rule
def _held(builder: Any, anchors: Bits, empty: Bits) -> Bits:
    """Find the squares whose every line is full, or has an edge or an anchor next to them."""
    open_lines = Lanes.repeat(builder, empty)
    for distance, steps in STEPS.items():
        from_below = (open_lines << steps) & with_room(RAYS_DOWN, distance)
        from_above = (open_lines >> steps) & with_room(RAYS_UP, distance)
        open_lines |= from_below | from_above
    firm = Lanes.repeat(builder, anchors)
    return (~(open_lines & INSIDE) | (firm << ONE_STEP) | (firm >> ONE_STEP)).intersection()


@inline
def stable_discs(discs: Bits, others: Bits, playable: Bits) -> Bits:
    """Return discs that keep their colour to the end: most of them, and never a wrong one."""
    empty = playable & ~(discs | others)
    stable = discs & _held(~playable, empty)
    while stable:
        grown = discs & _held(stable | ~playable, empty)
        if not grown ^ stable:
            break
        stable = grown
    return stable


@inline
def score_ceiling(own: Bits, opponent: Bits, playable: Bits, alpha: Int) -> Int:
    """Return a margin that `own` cannot exceed, if there is hope that it is `alpha` or less."""
    area = count(playable)
    if area - 2 * count(opponent) > alpha - _USUALLY_LOOSE:
        return area
    return area - 2 * count(stable_discs(opponent, own, playable))
