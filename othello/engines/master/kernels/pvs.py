"""The main search: principal variation search with a table and Multi-ProbCut.

It serves the midgame and the endgame alike: a search is a solve when its depth equals the
number of empty squares, and a proof when its confidence is also `CERTAIN`. Near the leaves
it hands over to `shallow` or `endgame`.
"""

import numpy as np

from othello.engines.master.geometry import NO_MOVE
from othello.engines.master.patterns import DISC, INFINITY
from othello.engines.master.probcut import (
    CERTAIN,
    COLUMNS,
    PROBE_DEPTH,
    PROBE_ERROR,
    STANDARD_ERRORS,
    STATIC_ERROR,
)

from . import SQUARES, log, table, team
from .bitboard import final_margin, legal_moves, play
from .ease import rank_by_ease
from .endgame import FEWEST_EMPTIES, MOST_EMPTIES, solve
from .evaluation import evaluate, is_near_wipe_out
from .indices import change_sides, new_patterns, play_patterns
from .jit import Bits, Int, inline, kernel, recursive_step
from .machine import Ints, Shorts, bit, count, prefetch, shorts_at
from .move_list import FIRST, LAST, entry, new_move_list, take_best
from .ordering import known_cutoff, rank_by_value
from .shallow import shallow_search
from .stability import score_ceiling
from .worker import Worker, playable_of

_SHALLOW_DEPTH = 2  # from here down, the table costs more than it saves
_LOOK_UP_CHILDREN_EMPTIES = MOST_EMPTIES + 2  # the first whose children are in the table
_TENTHS_OF_ERROR = np.array([round(10 * errors) for errors in STANDARD_ERRORS])
_BOLDEST = np.int64(0)  # not a plain 0, for which Numba would compile `search` a second time
# The evaluation alone cuts at this many quarters of the margin that its error would give a
# probe. It costs next to nothing, so there is less to gain by taking a risk with it.
_STATIC_QUARTERS = 7
_NO_CUT = 2 * INFINITY


@inline
def _errors(worker: Worker, depth: Int, empties: Int) -> Shorts:
    """Return the row of ProbCut's table for a search."""
    return shorts_at(worker.errors + 2 * COLUMNS * ((SQUARES + 1) * empties + depth))


@inline
def _is_plain(own: Bits, opponent: Bits, lead: Int, errors: Shorts, confidence: Int) -> bool:
    """Say whether the evaluation is so far from the window that no search is needed."""
    margin = errors[STATIC_ERROR] * _TENTHS_OF_ERROR[confidence] * _STATIC_QUARTERS // 40
    return bool(abs(lead) > margin and not is_near_wipe_out(own, opponent))


@recursive_step
def _probable_cut(
    worker: Worker,
    patterns: Shorts,
    own: Bits,
    opponent: Bits,
    depth: Int,
    empties: Int,
    alpha: Int,
    confidence: Int,
) -> Int:
    """Return `alpha` or `alpha + 1` if a cheaper look shows which way the node will fail."""
    errors = _errors(worker, depth, empties)
    # Final scores are even, so in a solve the line to cross is the odd one between two.
    line = alpha // (2 * DISC) * (2 * DISC) + DISC if depth == empties else alpha
    lead = evaluate(worker, patterns, own, opponent) - line
    looks_high = lead > 0
    if _is_plain(own, opponent, lead, errors, confidence):
        return alpha + looks_high

    # Probe only on the side to which the evaluation leans.
    margin = errors[PROBE_ERROR] * _TENTHS_OF_ERROR[confidence] // 10
    bar = line + margin if looks_high else line - margin
    if depth > _SHALLOW_DEPTH and abs(bar) < SQUARES * DISC:
        probe = np.int64(errors[PROBE_DEPTH])
        is_high = search(worker, patterns, own, opponent, probe, bar, bar + 1, _BOLDEST) > bar
        if is_high == looks_high:
            return alpha + looks_high
    return _NO_CUT


@inline
def _small_tree(
    worker: Worker,
    patterns: Shorts,
    own: Bits,
    opponent: Bits,
    depth: Int,
    alpha: Int,
    beta: Int,
    confidence: Int,
) -> Int:
    """Search a tree that is small enough for a specialist, or else return `_NO_CUT`."""
    empties = count(playable_of(worker) & ~(own | opponent))
    if depth > 0 and beta > alpha + 1:
        return _NO_CUT  # the best line is recorded, and so goes through the table
    if depth == empties and FEWEST_EMPTIES <= empties <= MOST_EMPTIES:
        return DISC * solve(worker, own, opponent, alpha // DISC)
    if depth > _SHALLOW_DEPTH:
        return _NO_CUT
    if depth == _SHALLOW_DEPTH and depth < empties and confidence < CERTAIN:
        lead = evaluate(worker, patterns, own, opponent) - alpha
        if _is_plain(own, opponent, lead, _errors(worker, depth, empties), confidence):
            return alpha + (lead > 0)
    return shallow_search(worker, patterns, own, opponent, depth, alpha, beta)


@inline
def _known_answer(
    worker: Worker,
    own: Bits,
    opponent: Bits,
    legal: Bits,
    facts: Int,
    depth: Int,
    alpha: Int,
    confidence: Int,
) -> Int:
    """Answer a test by the table or by stable discs, or else return `_NO_CUT`."""
    if table.is_enough(facts, depth, confidence):
        if table.lower_bound(facts) > alpha:
            worker.hits += 1
            return table.lower_bound(facts)
        if table.upper_bound(facts) <= alpha:
            worker.hits += 1
            return table.upper_bound(facts)
    if depth == count(playable_of(worker) & ~(own | opponent)):
        ceiling = DISC * score_ceiling(own, opponent, playable_of(worker), alpha // DISC)
        if ceiling <= alpha:
            return ceiling
        if depth >= _LOOK_UP_CHILDREN_EMPTIES:
            known = known_cutoff(worker, own, opponent, legal, depth, confidence)
            if known > alpha:
                return known
    return _NO_CUT


@inline
def _list_known_move(moves: Ints, legal: Bits, facts: Int, depth: Int, wants_ease: bool) -> Bits:
    """Start the list with the table's move, and return the moves that are still to be listed.

    A midgame search's move is good but seldom the easiest to prove, so a solve ranks afresh.
    """
    square = table.best_move(facts)
    if square == NO_MOVE or (wants_ease and not table.is_enough(facts, depth, _BOLDEST)):
        return legal
    moves[0] = entry(FIRST, square)
    return legal & ~bit(square)


@kernel
def search(
    worker: Worker,
    patterns: Shorts,
    own: Bits,
    opponent: Bits,
    depth: Int,
    alpha: Int,
    beta: Int,
    confidence: Int,
) -> Int:
    """Return the value if it is inside the window, or else a bound on the side where it is.

    `depth` is at most the number of empty squares, and a pass does not use any.
    """
    playable = playable_of(worker)
    empties = count(playable & ~(own | opponent))
    is_solve, is_test = depth == empties, beta == alpha + 1

    # Step 1. Leave small trees to the specialists.
    cut = _small_tree(worker, patterns, own, opponent, depth, alpha, beta, confidence)
    if cut != _NO_CUT:
        return cut
    if team.is_interrupted(worker):
        return 0
    worker.nodes += 1
    bucket, key = table.bucket_of(worker, own, opponent), table.key_of(worker, own, opponent)
    prefetch(bucket)

    # Step 2. Pass, or end the game.
    child = new_patterns()
    legal = legal_moves(own, opponent, playable)
    if not legal:
        if not legal_moves(opponent, own, playable):
            return DISC * final_margin(own, opponent, empties)
        change_sides(child, patterns)
        return -search(worker, child, opponent, own, depth, -beta, -alpha, confidence)

    # Step 3. Try to answer a test without searching: by the table, stable discs or ProbCut.
    facts = table.probe(bucket, key)
    if is_test:
        cut = _known_answer(worker, own, opponent, legal, facts, depth, alpha, confidence)
        if cut == _NO_CUT and confidence < CERTAIN:
            cut = _probable_cut(worker, patterns, own, opponent, depth, empties, alpha, confidence)
            facts = table.probe(bucket, key)  # the probe may have found a good move
        if cut != _NO_CUT:
            return cut

    is_shared, task = team.is_shared(worker, depth, empties), team.task_of(key, depth)
    if is_shared:
        worker.path[empties] = task

    # Step 4. The table's move goes first. The others are ranked only if it is not enough.
    moves, length = new_move_list(), count(legal)
    others = _list_known_move(moves, legal, facts, depth, is_solve and is_test)
    listed = length - count(others)

    best, best_square, tried = -INFINITY, NO_MOVE, 0
    is_logged = log.is_wanted(worker, depth, empties)
    while tried < length and best < beta:
        floor = max(alpha, best)
        if tried == listed:
            if is_solve:
                rank_by_ease(worker, patterns, own, opponent, others, floor, moves, tried)
            else:
                rank_by_value(worker, patterns, own, opponent, others, depth, floor, moves, tried)
            listed = length
        square = take_best(moves, tried, listed)
        mover, replier = play(own, opponent, square)

        # Step 5. Put off, once, a later move that another thread is in.
        if is_shared and tried > 0 and moves[tried] > entry(LAST, SQUARES - 1):
            reply = team.task_of(table.key_of(worker, replier, mover), depth - 1)
            if team.is_taken(worker, reply, empties - 1):
                moves[tried] = entry(LAST, square)
                continue

        # Step 6. Expect a later move to be no better, which a test shows cheaply. Only the
        # first move, and one that passes the test, is searched for its value.
        play_patterns(child, patterns, square, opponent ^ replier)
        below, value, ceiling = depth - 1, floor + 1, floor + 1
        nodes, hits = worker.nodes, worker.hits
        if is_test or tried > 0:
            value = -search(worker, child, replier, mover, below, -ceiling, -floor, confidence)
        if not is_test and floor < value and (value < beta or tried == 0):
            if is_logged and tried > 0:
                log.write(worker, depth, square, floor, ceiling, value, nodes, hits)
            nodes, hits, ceiling = worker.nodes, worker.hits, beta
            value = -search(worker, child, replier, mover, below, -ceiling, -floor, confidence)
        if team.is_interrupted(worker):
            break
        if is_logged:
            log.write(worker, depth, square, floor, ceiling, value, nodes, hits)
        if value > best:
            best, best_square = value, square
        tried += 1

    # Step 7. Remember the answer, unless the search was cut short.
    if not team.is_interrupted(worker):
        table.store(worker, bucket, key, depth, confidence, alpha, beta, best, best_square)
    if is_shared:
        team.leave(worker, task, empties)
        if team.answers_recall(worker, empties):
            return search(worker, patterns, own, opponent, depth, alpha, beta, confidence)
    return best
