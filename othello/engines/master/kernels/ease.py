"""Move ordering for a solve, which wants not the best move but the one that is easiest to prove.

A proof needs one good move of the prover's, and an answer to every reply. So its size is a
minimum where the prover moves, and a sum where the other side does. A position's *ease* is
minus the logarithm of that size, as far as it can be guessed: a large lead is soon proved, and
so is one that leaves few replies.
"""

import numpy as np

from othello.engines.master.patterns import DISC

from . import table
from .bitboard import legal_moves, neighbours, play
from .endgame import MOST_EMPTIES, prefetch_note
from .evaluation import evaluate
from .indices import new_patterns, play_patterns
from .jit import Bits, Int, Nothing, inline, kernel
from .machine import Ints, Shorts, bit, count, first, prefetch, rest
from .move_list import (
    FIRST,
    LAST,
    endgame_priority,
    entry,
    new_move_list,
    priority_of,
    square_of,
    take_best,
)
from .worker import Worker, playable_of

_DOUBLING = 3 * DISC  # this much less ease stands for a proof twice as large
# By how far apart two eases are: how much their sum is harder than the harder of them.
_HARDER = np.rint(_DOUBLING * np.log2(1 + 0.5 ** (np.arange(1024) / _DOUBLING))).astype(np.int16)
_NEGLIGIBLE = 2 * _DOUBLING  # a reply that is this much easier than the others adds little

# The trees are larger here than in `endgame`, so mobility counts for more, now and later.
_REPLY_COST, _OUR_FRONTIER_COST, _THEIR_FRONTIER_GAIN = 40, 15, 22
# In 64ths, what a move's `endgame_priority` counts for beside the value: at the start of a line
# that is looked along, and at its end.
_FIRST_MOBILITY, _LAST_MOBILITY = 15, 56
_MUST_PASS = -400  # the same for a pass by the prover, which leaves the other side all its moves
# A move whose priority is this far below the best is not worth evaluating. The larger the
# trees, the more benefit of the doubt it gets.
_DOUBT_PER_EMPTY, _NO_DOUBT_EMPTIES = 60, 5
_ANSWER_DOUBT = 400
_HOPELESS = 3 * DISC  # so far behind that every move will be tried, in whatever order
# A *look* is a reply and an answer. The moves within reach of the easiest get one from this
# many empty squares, and another for each step more.
_LOOK_EMPTIES, _LOOK_STEP, _MOST_LOOKS = 17, 4, 3
_REACH, _REACH_PER_EMPTY = 750, 50
_RANK = 1 << 16  # a move that was looked at for longer goes before those that were not


@inline
def _list_by_mobility(
    own: Bits, opponent: Bits, empty: Bits, legal: Bits, moves: Ints, start: Int
) -> Int:
    """Add the moves to the list by their `endgame_priority`, and return the highest."""
    highest = LAST
    for index in range(start, start + count(legal)):
        square, legal = first(legal), rest(legal)
        mover, replier = play(own, opponent, square)
        left = empty ^ bit(square)
        replies = legal_moves(replier, mover, left)
        priority = endgame_priority(left, replies, square) - _REPLY_COST * count(replies)
        priority += _THEIR_FRONTIER_GAIN * count(neighbours(replier) & left)
        priority -= _OUR_FRONTIER_COST * count(neighbours(mover) & left)
        moves[index], highest = entry(priority, square), max(highest, priority)
    return highest


@inline
def _both(one: Int, other: Int) -> Int:
    """Return the ease of making two proofs."""
    return min(one, other) - _HARDER[min(abs(one - other), len(_HARDER) - 1)]


@kernel
def _ease(
    worker: Worker,
    patterns: Shorts,
    other: Bits,
    prover: Bits,
    looks: Int,
    floor: Int,
    ceiling: Int,
) -> Int:
    """Add up the proofs after each reply of the `other` side, and the prover's easiest answer.

    It goes on so for a number of `looks`. Like a search, it cuts short what could not bring the
    total between `floor` and `ceiling`.
    """
    empty = playable_of(worker) & ~(other | prover)
    legal = legal_moves(other, prover, empty)
    if not legal:
        return -evaluate(worker, patterns, other, prover)
    replies, answers, length = new_move_list(), new_move_list(), count(legal)
    replied, answered = new_patterns(), new_patterns()
    _list_by_mobility(other, prover, empty, legal, replies, 0)
    total = FIRST
    for index in range(length):
        reply = take_best(replies, index, length)
        opponent, own = play(other, prover, reply)
        left = empty ^ bit(reply)
        play_patterns(replied, patterns, reply, prover ^ own)
        legal, enough = legal_moves(own, opponent, left), min(ceiling, total) + _NEGLIGIBLE
        least = _list_by_mobility(own, opponent, left, legal, answers, 0) - _ANSWER_DOUBT
        easiest = LAST if legal else evaluate(worker, replied, own, opponent) + _MUST_PASS
        for tried in range(count(legal)):
            answer = take_best(answers, tried, count(legal))
            if easiest >= enough or priority_of(answers[tried]) < least:
                break
            mover, replier = play(own, opponent, answer)
            play_patterns(answered, replied, answer, opponent ^ replier)
            if looks > 1:
                ease = _ease(
                    worker, answered, replier, mover, looks - 1, max(floor, easiest), enough
                )
            else:
                ease = _LAST_MOBILITY * priority_of(answers[tried]) >> 6
                ease -= evaluate(worker, answered, replier, mover)
            easiest = max(easiest, ease)
        total = _both(total, easiest)
        if total <= floor:
            break
    return total


@kernel
def rank_by_ease(
    worker: Worker,
    patterns: Shorts,
    own: Bits,
    opponent: Bits,
    legal: Bits,
    alpha: Int,
    moves: Ints,
    start: Int,
) -> Nothing:
    """Add the `legal` moves to the list, from index `start`, each with its priority."""
    empty, end = playable_of(worker) & ~(own | opponent), start + count(legal)
    empties, child, mobility = count(empty), new_patterns(), new_move_list()

    # Step 1. Rank each move by the replies that it leaves.
    least = _list_by_mobility(own, opponent, empty, legal, moves, start)
    least -= _DOUBT_PER_EMPTY * (empties - _NO_DOUBT_EMPTIES)
    if end == start + 1:
        return

    # Step 2. Add the values of those that leave few enough.
    best = LAST
    for index in range(start, end):
        square, priority = square_of(moves[index]), priority_of(moves[index])
        mover, replier = play(own, opponent, square)
        if empties > MOST_EMPTIES + 1:
            prefetch(table.bucket_of(worker, replier, mover))
        else:
            prefetch_note(worker, replier, mover)
        if priority >= least:
            play_patterns(child, patterns, square, opponent ^ replier)
            value = -evaluate(worker, child, replier, mover)
            best, mobility[square] = max(best, value), _FIRST_MOBILITY * priority >> 6
            ease = value + (_LAST_MOBILITY * priority >> 6)
            moves[index] = entry(_RANK + ease + mobility[square], square)
    if best < alpha - _HOPELESS:
        return

    # Step 3. The larger the tree, the more a mistake costs, and the further we look.
    steps = (empties - _LOOK_EMPTIES) // _LOOK_STEP
    for looks in range(1, min(_MOST_LOOKS, steps + 1) + 1):
        reach, rivals = (_REACH + _REACH_PER_EMPTY * (empties - _LOOK_EMPTIES)) // looks, 0
        for index in range(start, end):
            take_best(moves, index, end)
            rivals += priority_of(moves[index]) >= priority_of(moves[start]) - reach
        if rivals == 1:
            return
        floor = LAST
        for index in range(start, start + rivals):
            square = square_of(moves[index])
            mover, replier = play(own, opponent, square)
            play_patterns(child, patterns, square, opponent ^ replier)
            ease = _ease(worker, child, replier, mover, looks, floor - mobility[square], FIRST)
            floor = max(floor, ease + mobility[square])
            moves[index] = entry(_RANK * (looks + 1) + ease + mobility[square], square)
