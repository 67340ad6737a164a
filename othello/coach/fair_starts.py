"""Starts that make a game fairer, or fresher."""

import random
from typing import Final

from othello.engines import ENGINES, Limits, master, run
from othello.model import PASS, Color, Move, OthelloError, Position
from othello.model.notation import parse_moves

BALANCED_WITHIN: Final = 1  # point of the mobility heuristic
LOOK: Final = Limits(depth=3)  # a few milliseconds a try, so that a menu need not wait
TRIES: Final = 60


def handicap_start(size: int, color: Color, corners: int) -> Position:
    """The start with up to four corners given to `color`, opposite ones first."""
    if not 0 <= corners <= 4:
        raise OthelloError(f"a handicap is from 0 to 4 corners, not {corners}")
    last = size * size - 1
    gift = sum(1 << square for square in (0, last, size - 1, last - size + 1)[:corners])
    start = Position.start(size)
    if color is start.turn:
        return start._replace(own=start.own | gift)
    return start._replace(opponent=start.opponent | gift)


def balanced_opening(size: int = 8, seed: int | None = None) -> tuple[Move, ...]:
    """Random moves after which neither side is ahead, or else the most level of many tries."""
    rng = random.Random(seed)
    if size == 8:  # these were found once, by a deeper search than there is time for here
        return tuple(parse_moves(rng.choice(master.balanced_openings())))
    tried: dict[tuple[Move, ...], float] = {}
    for _ in range(TRIES):
        position = Position.start(size)
        moves: tuple[Move, ...] = ()
        while len(moves) < min(8, 2 * (size - 3)) and (choices := position.legal_moves()):
            moves += (rng.choice(choices),)
            position = position.play(moves[-1])
        if PASS in moves or not position.legal_squares() or moves in tried:
            continue
        tried[moves] = abs(run(ENGINES["alphabeta"], position, LOOK).score.value)
        if tried[moves] <= BALANCED_WITHIN:
            break
    return min(tried, key=tried.__getitem__, default=())
