"""One number for a position, the same however the board is turned or mirrored.

It is a Zobrist hash, taken a byte of the board at a time for all eight symmetries at once. The
least of the eight is the key. Keys are stored in the archive, so they must never change.
A key has 63 bits: with 140,000 games, a lookup meets a collision about once in 10^12.
"""

import hashlib
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from othello.model import PASS, Move, Position
from othello.model.geometry import symmetries, usual_first_move


def hashes(positions: Sequence[Position]) -> NDArray[np.int64]:
    """A row for each position, and a column for each of the `symmetries`. All are of one size."""
    size = positions[0].size
    area, (table, turns) = size * size, _tables(size)
    boards = (own | opponent << area for _, own, opponent, _ in positions)
    packed = b"".join([board.to_bytes(len(table), "little") for board in boards])
    columns = np.frombuffer(packed, np.uint8).reshape(-1, len(table)).T
    result = turns[np.array([turn < 0 for _, _, _, turn in positions], np.intp)]
    for values, column in zip(table, columns, strict=True):
        result ^= values[column]
    return result


def keys_of(positions: Sequence[Position]) -> list[int]:
    return list(hashes(positions).min(axis=1).tolist()) if positions else []


def alike_moves(position: Position) -> list[list[Move]]:
    """The legal moves, in groups that are one move because the board is symmetric.

    The first of a group is the one that players name: f5, or its like, before any other.
    """
    size, turned = position.size, hashes([position])[0]
    keeping = [
        each for each, same in zip(symmetries(size), turned == turned[0], strict=True) if same
    ]
    usual = usual_first_move(size)
    groups: dict[Move, list[Move]] = {}
    for move in sorted(position.legal_moves(), key=lambda move: move != usual):
        least = move if move == PASS else min(each[move] for each in keeping)
        groups.setdefault(least, []).append(move)
    return list(groups.values())


@cache
def _tables(size: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The hashes of each value of each byte of the two bitboards, and of each side to move."""
    area = size * size
    noise = hashlib.shake_128(f"othello {size}".encode()).digest(8 * (2 * area + 2))
    numbers = (np.frombuffer(noise, "<u8") >> 1).astype(np.int64)  # SQLite's integers are signed
    squares = np.array(symmetries(size)).T
    bits = numbers[np.concatenate([squares, squares + area])].reshape(-1, 1, 8, 8)
    is_set = (np.arange(256)[:, None] >> np.arange(8) & 1)[:, :, None]
    return np.bitwise_xor.reduce(bits * is_set, axis=2), numbers[-2:, None].repeat(8, axis=1)
