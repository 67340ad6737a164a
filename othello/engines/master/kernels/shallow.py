"""Plain alpha-beta for the last few plies, where a table costs more than it saves."""

from othello.engines.master.patterns import DISC, INFINITY
from othello.model.geometry import geometry, squares_of

from . import SIDE
from .bitboard import final_margin, legal_moves, play
from .evaluation import evaluate
from .indices import change_sides, new_patterns, play_patterns
from .jit import Bits, Int, bits, inline, kernel
from .machine import Shorts, bit, count, first, rest
from .move_list import entry, new_move_list, quick_priority, take_best
from .worker import Worker, playable_of

_BESIDE_CORNERS = bits(
    sum(geometry(SIDE).neighbours[s] for s in squares_of(geometry(SIDE).corners))
)


@inline
def _best_leaf(
    worker: Worker, patterns: Shorts, own: Bits, opponent: Bits, moves: Bits, beta: Int
) -> Int:
    """Search one ply deep, leaving the squares beside the corners for last."""
    child = new_patterns()
    best = -INFINITY
    while moves and best < beta:
        safer = moves & ~_BESIDE_CORNERS
        square = first(safer if safer else moves)
        moves ^= bit(square)
        mover, replier = play(own, opponent, square)
        play_patterns(child, patterns, square, opponent ^ replier)
        best = max(best, -evaluate(worker, child, replier, mover))
    return best


@kernel
def shallow_search(
    worker: Worker, patterns: Shorts, own: Bits, opponent: Bits, depth: Int, alpha: Int, beta: Int
) -> Int:
    """Return the minimax value at `depth`, or a bound if it is outside the window.

    A pass uses no depth, so that all leaves have the same number of discs.
    """
    if depth == 0:
        return evaluate(worker, patterns, own, opponent)
    worker.nodes += 1
    playable = playable_of(worker)
    child = new_patterns()
    legal = legal_moves(own, opponent, playable)
    if not legal:
        if not legal_moves(opponent, own, playable):
            return DISC * final_margin(own, opponent, count(playable & ~(own | opponent)))
        change_sides(child, patterns)
        return -shallow_search(worker, child, opponent, own, depth, -beta, -alpha)
    if depth == 1:
        return _best_leaf(worker, patterns, own, opponent, legal, beta)

    moves, length = new_move_list(), count(legal)
    for index in range(length):
        square, legal = first(legal), rest(legal)
        mover, replier = play(own, opponent, square)
        if depth == 2:
            priority = quick_priority(mover, replier, playable, square)
        else:
            play_patterns(child, patterns, square, opponent ^ replier)
            priority = -evaluate(worker, child, replier, mover)
        moves[index] = entry(priority, square)

    best = -INFINITY
    for index in range(length):
        square = take_best(moves, index, length)
        mover, replier = play(own, opponent, square)
        play_patterns(child, patterns, square, opponent ^ replier)
        floor = max(alpha, best)
        best = max(best, -shallow_search(worker, child, replier, mover, depth - 1, -beta, -floor))
        if best >= beta:
            break
    return best
