"""Move ordering for the midgame. Nothing else saves as many nodes."""

from othello.engines.master.patterns import DISC, INFINITY

from . import table
from .bitboard import play
from .indices import new_patterns, play_patterns
from .jit import Bits, Int, Nothing, inline, kernel
from .machine import Ints, Shorts, count, first, prefetch, rest
from .move_list import entry, quick_priority
from .shallow import shallow_search
from .worker import Worker, playable_of

# Moves this far below the window need no finer ranking. Above it there is no such limit:
# the more a move wins by, the quicker the proof.
_FAR_BELOW = 12 * DISC
_MOBILITY = 6  # in sixteenths, what leaving few replies counts for beside the value


@kernel
def rank_by_value(
    worker: Worker,
    patterns: Shorts,
    own: Bits,
    opponent: Bits,
    legal: Bits,
    depth: Int,
    alpha: Int,
    moves: Ints,
    start: Int,
) -> Nothing:
    """Add the `legal` moves to the list, from index `start`, each with its priority."""
    child, length = new_patterns(), count(legal)
    # The larger the tree, the more a mistake costs and the deeper we look.
    plies, floor = max(0, min(3, (depth - 9) // 3)), max(alpha - _FAR_BELOW, -INFINITY)
    for index in range(start, start + length):
        square, legal = first(legal), rest(legal)
        mover, replier = play(own, opponent, square)
        prefetch(table.bucket_of(worker, replier, mover))
        priority = _MOBILITY * quick_priority(mover, replier, playable_of(worker), square)
        if length > 1:
            play_patterns(child, patterns, square, opponent ^ replier)
            priority -= 16 * shallow_search(worker, child, replier, mover, plies, -INFINITY, -floor)
        moves[index] = entry(priority, square)


@inline
def known_cutoff(
    worker: Worker, own: Bits, opponent: Bits, legal: Bits, depth: Int, confidence: Int
) -> Int:
    """Return the most that the table already promises for any of the moves."""
    best = -INFINITY
    while legal:
        square, legal = first(legal), rest(legal)
        mover, replier = play(own, opponent, square)
        bucket = table.bucket_of(worker, replier, mover)
        facts = table.probe(bucket, table.key_of(worker, replier, mover))
        if table.is_enough(facts, depth - 1, confidence):
            best = max(best, -table.upper_bound(facts))
    return best
