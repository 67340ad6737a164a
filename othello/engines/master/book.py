"""The opening book and the balanced openings: two text files that `othello train` writes.

A line of the book is the moves that lead to a position (`-` for the start), the depth
searched, and each good move there with its value in discs: `f5d6 18 c3=+0.2 c5=-0.4`.
It stands for all the turned and mirrored copies of that position too.
"""

import random
from functools import cache
from pathlib import Path

from othello.engines.events import Iteration, Variation
from othello.engines.master.errors import MasterError
from othello.engines.master.geometry import SYMMETRIES, canonical
from othello.engines.score import Kind, Score, Unit
from othello.model import Move, Position, parse_move, parse_moves

BOOK = Path(__file__).parent / "data" / "book.txt"
OPENINGS = Path(__file__).parent / "data" / "openings.txt"
START = "-"
_VARIETY = 1.0  # discs: with a seed, any move this close to the best may be played


def balanced_openings() -> tuple[str, ...]:
    """Return transcripts of different 8x8 openings after which neither side is ahead."""
    return tuple(_read(OPENINGS))


def choose(position: Position, seed: int | None) -> Iteration | None:
    """Return the book's answer, or `None` if the position is not in it."""
    if position.size != 8:
        return None
    key, symmetry = canonical(position.own, position.opponent)
    if key not in _entries():
        return None
    depth, values = _entries()[key]
    best = max(values.values())
    if seed is None:
        square = max(values, key=values.__getitem__)
    else:
        good = [square for square, value in values.items() if value >= best - _VARIETY]
        square = random.Random(f"{seed} {key}").choice(good)
    score = Score(values[square], Unit.DISCS, Kind.ESTIMATE)
    return Iteration(depth, (Variation((SYMMETRIES[symmetry].index(square),), score),))


@cache
def _entries() -> dict[tuple[int, int], tuple[int, dict[Move, float]]]:
    entries = {}
    for line in _read(BOOK):
        try:
            transcript, depth, *choices = line.split()
            position = Position.start()
            for move in parse_moves(transcript.removeprefix(START)):
                position = position.play(move)
            key, symmetry = canonical(position.own, position.opponent)
            values = {
                parse_move(name): float(value) for name, value in (c.split("=") for c in choices)
            }
            if not values or not set(values) <= set(position.legal_moves()):
                raise ValueError("it has no moves, or an illegal one")
            entries[key] = int(depth), {SYMMETRIES[symmetry][m]: v for m, v in values.items()}
        except ValueError as error:
            raise MasterError(f"{BOOK} is damaged at {line[:40]!r}: {error}") from error
    return entries


def _read(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="ascii").splitlines()
    except (OSError, ValueError) as error:
        raise MasterError(f"cannot read {path}: {error}. Install the program again.") from error
