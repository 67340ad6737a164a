"""The rules on two sets of squares, with one vector lane for each of the four lines."""

from typing import Any

from othello.model.geometry import geometry

from . import SIDE, SQUARES
from .jit import Bits, Int, bits, inline, instruction, rule
from .lanes import Lanes, lanes_table
from .machine import bit, count, sets_by_square

# The lanes: along a row, a column, a diagonal and the other diagonal.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
ONE_STEP = [SIDE * down + right for down, right in DIRECTIONS]
STEPS = {n: [n * step for step in ONE_STEP] for n in (1, 2, 4, 8) if n < SIDE}
"""By distance. Shifts by each in turn reach across the grid."""

CORNERS = bits(geometry(SIDE).corners)
NO_SQUARES = bits(0)
_NOT_LAST_COLUMN = bits(sum(1 << s for s in range(SQUARES) if s % SIDE < SIDE - 1))
_COLUMN, _ROW = bits(1), bits(SIDE)


def _ray(square: int, down: int, right: int) -> int:
    row, column = divmod(square, SIDE)
    path = ((row + down * steps, column + right * steps) for steps in range(1, SIDE))
    return sum(1 << (SIDE * y + x) for y, x in path if 0 <= y < SIDE and 0 <= x < SIDE)


def with_room(rays: list[list[int]], steps: int) -> list[int]:
    """For each lane, the squares from which the ray is at least `steps` long."""
    lanes = zip(*rays, strict=True)
    return [sum(1 << s for s, ray in enumerate(lane) if ray.bit_count() >= steps) for lane in lanes]


# From each square to the edge: towards higher squares, and towards lower ones.
RAYS_UP = [[_ray(s, y, x) for y, x in DIRECTIONS] for s in range(SQUARES)]
RAYS_DOWN = [[_ray(s, -y, -x) for y, x in DIRECTIONS] for s in range(SQUARES)]
_UP, _DOWN = lanes_table(RAYS_UP), lanes_table(RAYS_DOWN)
# Where a disc has a neighbour on both sides. Masking with this stops a shift from
# wrapping round from one edge of the board to the other.
INSIDE = [a & b for a, b in zip(with_room(RAYS_UP, 1), with_room(RAYS_DOWN, 1), strict=True)]

around = sets_by_square("around", geometry(SIDE).neighbours)


@rule
def _beyond_runs(builder: Any, own: Bits, opponent: Bits) -> Bits:
    """Find the squares just past a run of opposing discs that starts beside one's own."""
    start = Lanes.repeat(builder, own)
    between = Lanes.repeat(builder, opponent) & INSIDE
    pairs_up = between & (between << ONE_STEP)
    pairs_down = pairs_up >> ONE_STEP
    up = between & (start << ONE_STEP)
    down = between & (start >> ONE_STEP)
    up |= between & (up << ONE_STEP)
    down |= between & (down >> ONE_STEP)
    for _ in range(SIDE // 2 - 2):  # runs of up to four discs, then up to six, and so on
        up |= pairs_up & (up << STEPS[2])
        down |= pairs_down & (down >> STEPS[2])
    return ((up << ONE_STEP) | (down >> ONE_STEP)).union()


@inline
def legal_moves(own: Bits, opponent: Bits, playable: Bits) -> Bits:
    """Return the moves of `own`. A small board is the `playable` middle of the grid."""
    return _beyond_runs(own, opponent) & playable & ~(own | opponent)


@rule
def flips(builder: Any, own: Bits, opponent: Bits, square: Int) -> Bits:
    """Return the discs that a move on an empty square turns: none if it is illegal."""
    mine, theirs = Lanes.repeat(builder, own), Lanes.repeat(builder, opponent)

    # Upwards a run ends at the lowest square that is not theirs; subtraction finds it.
    ray = Lanes.look_up(builder, "rays_up", _UP, square)
    ends = ray & ~theirs
    anchor = ends & ~ends.minus_one() & mine
    up = (anchor.minus_one() & ray).where_any(anchor)

    # Downwards it ends at the highest such square. Smearing that hides all below it,
    # and it is mine if I have a higher square on the ray than any empty one.
    ray = Lanes.look_up(builder, "rays_down", _DOWN, square)
    ends = ray & ~theirs
    hidden = ends
    for steps in STEPS.values():
        hidden |= hidden >> steps
    down = (ray & ~hidden).where_higher(ray & mine, ends & ~mine)
    return (up | down).union()


@inline
def play(own: Bits, opponent: Bits, square: Int) -> tuple[Bits, Bits]:
    """Return the discs after a legal move: the mover's, and then the other side's."""
    flipped = flips(own, opponent, square)
    return own | flipped | bit(square), opponent ^ flipped


@instruction
def neighbours(builder: Any, discs: Bits) -> Bits:
    """Return the squares from which one of the discs might some day be turned."""
    inside = Lanes.repeat(builder, discs) & INSIDE
    return ((inside << ONE_STEP) | (inside >> ONE_STEP)).union()


@inline
def touching(squares: Bits) -> Bits:
    """Return every square that has one of these next to it, in any of the eight directions."""
    sideways = (squares & _NOT_LAST_COLUMN) << _COLUMN | (squares >> _COLUMN) & _NOT_LAST_COLUMN
    rows = sideways | squares
    return sideways | rows << _ROW | rows >> _ROW


@inline
def final_margin(own: Bits, opponent: Bits, empties: Int) -> Int:
    """Score a finished game in discs. The empty squares go to the winner."""
    margin = count(own) - count(opponent)
    if margin > 0:
        return margin + empties
    return margin - empties if margin < 0 else 0
