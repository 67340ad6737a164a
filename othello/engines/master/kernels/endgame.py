"""The exact solver for the last twelve empty squares. It needs no evaluation.

Like `last_moves`, it counts in whole discs and only tests whether the final margin is
above `alpha`: a window of no width prunes the most, and a few tests find the value.
These trees are too small to wait for main memory, so in place of the shared table each
thread keeps a few *notes* of its own, and the newest always wins the slot.
"""

import numpy as np

from othello.engines.master.geometry import NO_MOVE
from othello.engines.master.patterns import INFINITY

from . import table
from .bitboard import final_margin, legal_moves, play
from .jit import Bits, Int, Nothing, Word, inline, kernel
from .last_moves import UNPLAYED, likeliest, new_sets_by_square, odd_quadrants, quadrant_of, solve_4
from .machine import Words, bit, count, first, prefetch, rest, words_at
from .move_list import FIRST, LAST, endgame_priority, entry, new_move_list, square_of, take_best
from .stability import score_ceiling
from .worker import NOTES, Worker, playable_of

FEWEST_EMPTIES = 5
"""`solve` needs at least this many empty squares."""
MOST_EMPTIES = 12
"""From here down, ordering by the evaluation costs more than it saves."""
# The smallest trees are the most numerous. They keep to a corner of the notes, which stays in
# the fastest cache, so that they do not crowd out the larger ones either.
_SMALL_TREE_EMPTIES = 8
_FEW_SLOTS, _ALL_SLOTS = np.uint64((1 << 11) - 1), np.uint64(NOTES - 1)


@inline
def _note(worker: Worker, key: Word, empties: Int) -> Words:
    """Return a position's slot. The salt is taken out of its key, so that a search repeats."""
    slots = _FEW_SLOTS if empties <= _SMALL_TREE_EMPTIES else _ALL_SLOTS
    return words_at(worker.notes[(key ^ worker.salt) & slots].ctypes.data)


@inline
def prefetch_note(worker: Worker, own: Bits, opponent: Bits) -> Nothing:
    """Send for the note of a larger tree, which is seldom in the fastest cache."""
    prefetch(_note(worker, table.key_of(worker, own, opponent), MOST_EMPTIES))


@inline
def _noted_answer(worker: Worker, facts: Int, alpha: Int) -> Int:
    """Return the bound in a note if it settles the test, or else `UNPLAYED`."""
    bound = table.lower_bound(facts)
    if bound <= alpha:
        bound = table.upper_bound(facts)
        if bound > alpha:
            return UNPLAYED
    worker.hits += 1
    return bound


@inline
def _noted_gain(worker: Worker, mover: Bits, replier: Bits, empties: Int) -> Int:
    """Return what a note promises for the move just made, at the least."""
    key = table.key_of(worker, replier, mover)
    note = _note(worker, key, empties)
    return -table.upper_bound(np.int64(note[0])) if note[1] == key else -INFINITY


@inline
def _write(note: Words, key: Word, alpha: Int, best: Int, square: Int) -> Nothing:
    """Note what a test returned."""
    is_high = best > alpha
    facts = table.pack(best, INFINITY, square) if is_high else table.pack(-INFINITY, best, NO_MOVE)
    note[0], note[1] = facts, key


@kernel
def _solve_5(worker: Worker, own: Bits, opponent: Bits, alpha: Int, moves: Bits) -> Int:
    """Test the score with five squares left, where sorting costs more than it saves."""
    worker.nodes += 1
    empty = playable_of(worker) & ~(own | opponent)
    ceiling = score_ceiling(own, opponent, playable_of(worker), alpha)
    if ceiling <= alpha:
        return ceiling
    if not moves:
        replies = legal_moves(opponent, own, empty)
        if not replies:
            return final_margin(own, opponent, 5)
        return -_solve_5(worker, opponent, own, -alpha - 1, replies)
    key = table.key_of(worker, own, opponent)
    note = _note(worker, key, count(empty))
    known = _noted_answer(worker, np.int64(note[0]), alpha) if note[1] == key else UNPLAYED
    if known != UNPLAYED:
        return known
    best, odd = UNPLAYED, odd_quadrants(empty)
    while moves:
        square = likeliest(moves, empty, odd)
        moves ^= bit(square)
        mover, replier = play(own, opponent, square)
        left, now_odd = empty ^ bit(square), odd ^ quadrant_of(square)
        best = max(best, -solve_4(worker, replier, mover, -alpha - 1, left, now_odd))
        if best > alpha:
            break
    _write(note, key, alpha, best, square)
    return best


@kernel
def _solve_sorted(worker: Worker, own: Bits, opponent: Bits, alpha: Int, legal: Bits) -> Int:
    """Test the score, trying first the `legal` moves that should leave the smallest trees."""
    worker.nodes += 1
    empty = playable_of(worker) & ~(own | opponent)
    key = table.key_of(worker, own, opponent)
    note = _note(worker, key, count(empty))
    facts = np.int64(note[0]) if note[1] == key else table.NOT_FOUND

    # Step 1. The opponent's stable discs may already rule out a score above alpha.
    ceiling = score_ceiling(own, opponent, playable_of(worker), alpha)
    if ceiling <= alpha:
        return ceiling

    # Step 2. Pass, or end the game.
    if not legal:
        replies = legal_moves(opponent, own, empty)
        if not replies:
            return final_margin(own, opponent, count(empty))
        return -_solve_sorted(worker, opponent, own, -alpha - 1, replies)

    # Step 3. The note, if there is one, may settle it.
    known = _noted_answer(worker, facts, alpha)
    if known != UNPLAYED:
        return known

    # Step 4. Rank the moves, unless one is already known to be enough. Keep their flips and
    # replies, and keep the best one in hand.
    moves, length, in_hand = new_move_list(), count(legal), entry(LAST, 0)
    flips_of, replies_to = new_sets_by_square(), new_sets_by_square()
    for index in range(length):
        square, legal = first(legal), rest(legal)
        mover, replier = play(own, opponent, square)
        left = empty ^ bit(square)
        known = _noted_gain(worker, mover, replier, count(left))
        if known > alpha:
            worker.hits += 1
            return known
        replies = legal_moves(replier, mover, left)
        flips_of[square], replies_to[square] = opponent ^ replier, replies
        priority = endgame_priority(left, replies, square)
        move = entry(FIRST if square == table.best_move(facts) else priority, square)
        moves[index], in_hand = min(in_hand, move), max(in_hand, move)

    # Step 5. Try them until one beats alpha.
    best = UNPLAYED
    for index in range(length):
        square = take_best(moves, index, length) if index else square_of(in_hand)
        flipped, replies = flips_of[square], replies_to[square]
        mover, replier = own | flipped | bit(square), opponent ^ flipped
        if count(empty) == FEWEST_EMPTIES + 1:
            best = max(best, -_solve_5(worker, replier, mover, -alpha - 1, replies))
        else:
            best = max(best, -_solve_sorted(worker, replier, mover, -alpha - 1, replies))
        if best > alpha:
            break
    _write(note, key, alpha, best, square)
    return best


@inline
def solve(worker: Worker, own: Bits, opponent: Bits, alpha: Int) -> Int:
    """Return a lower bound above `alpha` if the final margin is above it, or else an upper one."""
    legal = legal_moves(own, opponent, playable_of(worker))
    if count(playable_of(worker) & ~(own | opponent)) == FEWEST_EMPTIES:
        return _solve_5(worker, own, opponent, alpha, legal)
    return _solve_sorted(worker, own, opponent, alpha, legal)
