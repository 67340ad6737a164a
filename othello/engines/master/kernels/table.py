"""The transposition table, shared by all threads without a lock.

A bucket is one cache line of four entries, and an entry is two words: the facts, and the
position's key XORed with them. If two threads write at once the words no longer agree,
and the entry simply matches nothing. The bucket comes from one hash and the 64-bit key
from another, so a false match is expected once in 2**62 look-ups.
"""

import numpy as np

from othello.engines.master.geometry import NO_MOVE
from othello.engines.master.patterns import INFINITY
from othello.engines.master.shared_table import BUCKET_BYTES, GENERATIONS

from .jit import Bits, Int, Nothing, Word, inline
from .machine import Words, high_product, word_of, words_at
from .wide import WORDS
from .worker import Worker

_BUCKET_WORDS = 8

# Any odd numbers with well-mixed bits would do.
_A, _B = np.uint64(0xD1B54A32D192ED03), np.uint64(0xAEF17502108EF2D9)
_C, _D = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xDB4F0B9175AE2165)

# The facts, from the lowest bit: lower bound (16 bits), upper bound (16), move (9),
# confidence (3), depth (8), generation (12). A position that is not there reads as this:
NOT_FOUND = (-INFINITY & 0xFFFF) | INFINITY << 16 | NO_MOVE << 32


@inline
def lower_bound(facts: Int) -> Int:
    """Return what the position is worth at least."""
    return np.int64(np.int16(facts))


@inline
def upper_bound(facts: Int) -> Int:
    """Return what the position is worth at most."""
    return np.int64(np.int16(facts >> 16))


@inline
def best_move(facts: Int) -> Int:
    """Return the move that was best, or `NO_MOVE`."""
    return (facts >> 32) & 0x1FF


@inline
def is_enough(facts: Int, depth: Int, confidence: Int) -> bool:
    """Say whether the bounds come from a search at least this deep and this careful."""
    return bool((facts >> 44) & 0xFF >= depth and (facts >> 41) & 7 >= confidence)


@inline
def _mix(word: Word, factor: Word) -> Word:
    return (word * factor) ^ high_product(word, factor)


@inline
def _digest(squares: Bits) -> Word:
    """Hash a set to one word. One that fits a word stays as it is."""
    digest = word_of(squares, 0)
    for index in range(1, WORDS):
        digest = _mix(digest ^ _C, _D) + word_of(squares, index)
    return digest


@inline
def key_of(worker: Worker, own: Bits, opponent: Bits) -> Word:
    """Return the number that stands for a position."""
    return _mix(_mix(_digest(own), _A) ^ _digest(opponent), _B) ^ worker.salt


@inline
def bucket_of(worker: Worker, own: Bits, opponent: Bits) -> Words:
    """Return the only place where a position can be."""
    index = high_product(_digest(own) * _C + _digest(opponent) * _D, worker.buckets)
    return words_at(worker.table + BUCKET_BYTES * np.int64(index))


@inline
def pack(lower: Int, upper: Int, move: Int) -> Int:
    """Return the facts without those about the search that found them."""
    return (lower & 0xFFFF) | (upper & 0xFFFF) << 16 | move << 32


@inline
def probe(bucket: Words, key: Word) -> Int:
    """Return the facts about a position, or `NOT_FOUND`."""
    found: Int = NOT_FOUND
    for slot in range(0, _BUCKET_WORDS, 2):
        facts = bucket[slot]
        found = np.int64(facts) if facts ^ bucket[slot + 1] == key else found
    return found


@inline
def store(
    worker: Worker,
    bucket: Words,
    key: Word,
    depth: Int,
    confidence: Int,
    alpha: Int,
    beta: Int,
    value: Int,
    move: Int,
) -> Nothing:
    """Record what a search with the window (`alpha`, `beta`) returned."""
    lower = value if value > alpha else -INFINITY
    upper = value if value < beta else INFINITY
    effort = depth << 3 | confidence

    # Take the position's own entry, or else the one that was cheapest to find.
    cheapest: Int = 1 << 20
    for slot in range(0, _BUCKET_WORDS, 2):
        old = np.int64(bucket[slot])
        old_effort = (old >> 41) & 0x7FF
        if np.uint64(old) ^ bucket[slot + 1] == key:
            if old_effort > effort:
                return
            if old_effort == effort and lower_bound(old) <= upper and lower <= upper_bound(old):
                lower, upper = max(lower, lower_bound(old)), min(upper, upper_bound(old))
            if value <= alpha and best_move(old) != NO_MOVE:
                move = best_move(old)  # when all moves fail, none has proved itself best
            cheapest = slot
            break
        is_current = (old >> 52) & (GENERATIONS - 1) == worker.generation
        cheapest = min(cheapest, (old_effort if is_current else 0) << 3 | slot)

    facts = pack(lower, upper, move) | effort << 41
    word = np.uint64(facts) | np.uint64(worker.generation) << np.uint64(52)
    bucket[cheapest & 7] = word
    bucket[(cheapest & 7) + 1] = word ^ key
