"""The exact solver for the last dozen empty squares. It needs no evaluation.

Like `last_moves`, it counts in whole discs and only tests whether the final margin is
above `alpha`: a window of no width prunes the most, and a few tests find the value.
"""

from othello.engines.master.kernels import table
from othello.engines.master.kernels.bitboard import final_margin, flips, legal_moves
from othello.engines.master.kernels.jit import Bits, Int, kernel
from othello.engines.master.kernels.last_moves import (
    QUADRANT_OF,
    UNPLAYED,
    odd_quadrants,
    solve_4,
)
from othello.engines.master.kernels.machine import bit, count, first, prefetch, rest
from othello.engines.master.kernels.move_list import (
    FIRST,
    entry,
    new_move_list,
    quick_promise,
    take_best,
)
from othello.engines.master.kernels.stability import score_ceiling
from othello.engines.master.kernels.worker import NO_MOVE, Worker
from othello.engines.master.patterns import DISC
from othello.engines.master.probcut import CERTAIN

_FEW_EMPTIES = 6  # from here down, sorting and the table cost more than they save
_ODD_QUADRANT_PROMISE = DISC


@kernel
def solve_few(worker: Worker, own: Bits, opponent: Bits, alpha: Int, empty: Bits, odd: Bits) -> Int:
    """Test the score, ordering the moves by the parity of their quadrants alone."""
    if count(empty) == 4:
        return solve_4(worker, own, opponent, alpha, empty, odd)
    worker.nodes += 1
    ceiling = score_ceiling(own, opponent, worker.playable, alpha)
    if ceiling <= alpha:
        return ceiling
    moves = legal_moves(own, opponent, empty)
    if not moves:
        if not legal_moves(opponent, own, empty):
            return final_margin(own, opponent, count(empty))
        return -solve_few(worker, opponent, own, -alpha - 1, empty, odd)
    best = UNPLAYED
    while moves:
        square = first(moves & odd if moves & odd else moves)
        moves ^= bit(square)
        flipped = flips(own, opponent, square)
        mover, replier = own | flipped | bit(square), opponent ^ flipped
        left, now_odd = empty ^ bit(square), odd ^ QUADRANT_OF[square]
        best = max(best, -solve_few(worker, replier, mover, -alpha - 1, left, now_odd))
        if best > alpha:
            break
    return best


@kernel
def solve(worker: Worker, own: Bits, opponent: Bits, alpha: Int) -> Int:
    """Test the score, trying first the moves that leave the fewest replies."""
    playable = worker.playable
    empty = playable & ~(own | opponent)
    empties, odd = count(empty), odd_quadrants(empty)
    if empties <= _FEW_EMPTIES:
        return solve_few(worker, own, opponent, alpha, empty, odd)
    worker.nodes += 1

    # Step 1. The opponent's stable discs may already rule out a score above alpha.
    ceiling = score_ceiling(own, opponent, playable, alpha)
    if ceiling <= alpha:
        return ceiling

    # Step 2. Pass, or end the game.
    legal = legal_moves(own, opponent, empty)
    if not legal:
        if not legal_moves(opponent, own, empty):
            return final_margin(own, opponent, empties)
        return -solve(worker, opponent, own, -alpha - 1)

    # Step 3. Ask the table.
    bucket, key = table.bucket_of(worker, own, opponent), table.key_of(worker, own, opponent)
    facts = table.probe(bucket, key)
    if table.is_enough(facts, empties, CERTAIN):
        if table.lower_bound(facts) > DISC * alpha:
            return table.lower_bound(facts) // DISC
        if table.upper_bound(facts) <= DISC * alpha:
            return table.upper_bound(facts) // DISC

    # Step 4. Judge the moves, while the children's table entries are on their way.
    moves, length = new_move_list(), count(legal)
    for index in range(length):
        square, legal = first(legal), rest(legal)
        flipped = flips(own, opponent, square)
        mover, replier = own | flipped | bit(square), opponent ^ flipped
        if empties > _FEW_EMPTIES + 1:
            prefetch(table.bucket_of(worker, replier, mover))
        promise = quick_promise(mover, replier, playable, square)
        promise += _ODD_QUADRANT_PROMISE if odd & bit(square) else 0
        moves[index] = entry(FIRST if square == table.best_move(facts) else promise, square)

    # Step 5. Try them until one beats alpha.
    best, best_square = UNPLAYED, NO_MOVE
    for index in range(length):
        square = take_best(moves, index, length)
        flipped = flips(own, opponent, square)
        value = -solve(worker, opponent ^ flipped, own | flipped | bit(square), -alpha - 1)
        if value > best:
            best, best_square = value, square
            if best > alpha:
                break
    floor = DISC * alpha
    table.store(worker, bucket, key, empties, CERTAIN, floor, floor + 1, DISC * best, best_square)
    return best
