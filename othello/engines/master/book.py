"""The opening books and the balanced openings: text files that `othello train` writes.

A line of a book is a board with `X` to move, the depth searched, and the moves with their
values in discs, best first: `---...--- 18 c3=+0.2 c5=-0.4`. It stands for all the turned and
mirrored copies of that position too. On 8x8 every legal move is listed. On 6x6 the depth
is the number of empty squares, so the values are proved, and some lines have only the best.
"""

import random
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from othello.engines.events import Iteration, Variation
from othello.engines.master.errors import MasterError
from othello.engines.master.geometry import canonical, from_grid, playable, symmetries, to_grid
from othello.engines.master.shipped import DATA
from othello.engines.score import Kind, Score, Unit
from othello.model import PASS, Move, Position, move_name
from othello.model.geometry import squares_of
from othello.model.notation import parse_move

BOOKS = {8: DATA / "book.txt", 6: DATA / "book-6x6.txt"}
OPENINGS = DATA / "openings.txt"
FROM_BOOK = "from the opening book"
"""The `reason` of a result that the book gave."""
PROVED_EMPTIES = 23
"""The 6x6 book has every position with this many empty squares that a perfect player can meet."""
_VARIETY = 1.0  # discs: with a seed, any move this close to the best may be played


def balanced_openings() -> tuple[str, ...]:
    """Return transcripts of different 8x8 openings after which neither side is ahead."""
    return tuple(_read(OPENINGS))


def book_values(position: Position) -> Iteration | None:
    """Return the moves that the book has values for, best first, or `None` if it has none.

    Each comes with the book's best play after it. A proved value is `Kind.EXACT`.
    """
    depth, values = _look_up(position)
    if not values:
        return None
    kind = Kind.EXACT if depth == position.empties else Kind.ESTIMATE
    lines = (
        Variation((move, *_best_play(position.play(move))), Score(value, Unit.DISCS, kind))
        for move, value in values.items()
    )
    return Iteration(depth, tuple(lines))


def choose(position: Position, lines: int, seed: int | None) -> Iteration | None:
    """Return the book's answer to a search for so many `lines`, if it has that many."""
    known = book_values(position)
    if known is None or len(known.lines) < min(lines, len(position.legal_moves())):
        return None
    best = known.lines[0].score
    # The proofs go on only after the first move listed, so there is no choice among them.
    if lines > 1 or seed is None or best.is_exact:
        return Iteration(known.depth, known.lines[:lines])
    good = [line for line in known.lines if line.score.value >= best.value - _VARIETY]
    return Iteration(known.depth, (random.Random(f"{seed} {key_of(position)}").choice(good),))


def with_proofs(searched: Iteration, known: Iteration) -> Iteration:
    """Put the book's proved lines in place of a search's estimates. No other move is better."""
    proved, best = {line.moves[0] for line in known.lines}, known.lines[0].score.value
    others = (
        Variation(moves, replace(score, value=min(score.value, best)))
        for moves, score in searched.lines
        if moves[0] not in proved
    )
    lines = sorted((*known.lines, *others), key=lambda line: -line.score.value)
    return Iteration(searched.depth, tuple(lines[: len(searched.lines)]))


def key_of(position: Position) -> str:
    """Return the board that a position shares with its turned and mirrored copies."""
    return _orient(position)[0]


def as_text(position: Position, depth: int, values: Mapping[Move, float]) -> str:
    """Return a line of the book. Moves of equal value keep their order."""
    board, turned = _orient(position)
    decimals = 0 if depth == position.empties else 1
    moves = (
        f"{move_name(turned[move], position.size)}={values[move]:+z.{decimals}f}"
        for move in sorted(values, key=lambda move: -values[move])
    )
    return " ".join((board, str(depth), *moves))


def _orient(position: Position) -> tuple[str, dict[Move, Move]]:
    """Return the board as the book has it, and what each of the position's moves is there."""
    size, squares = position.size, squares_of(playable(position.size))
    (own, opponent), symmetry = canonical(
        to_grid(position.own, size), to_grid(position.opponent, size)
    )
    board = "".join("X" if own >> s & 1 else "O" if opponent >> s & 1 else "-" for s in squares)
    turned = (from_grid(symmetries(8)[symmetry][square], size) for square in squares)
    return board, dict(enumerate(turned)) | {PASS: PASS}


def _best_play(position: Position) -> tuple[Move, ...]:
    move = next(iter(_look_up(position)[1]), None)
    return () if move is None else (move, *_best_play(position.play(move)))


def _look_up(position: Position) -> tuple[int, dict[Move, float]]:
    """Return the depth and the values, best first: no values if the position is not there."""
    if position.size not in BOOKS:
        return 0, {}
    path, (board, turned) = BOOKS[position.size], _orient(position)
    entry = _entries(path).get(board)
    if entry is None:
        return 0, {}
    back = {there: here for here, there in turned.items()}
    try:
        depth, *choices = entry.split()
        number = int if int(depth) == position.empties else float
        values = {
            back[parse_move(name, position.size)]: number(value)
            for name, value in (choice.split("=") for choice in choices)
        }
        if not values or not set(values) <= set(position.legal_moves()):
            raise ValueError("it has no moves, or an illegal one")
    except ValueError as error:
        raise MasterError(f"{path} is damaged at {board}: {error}") from error
    return int(depth), values


@cache
def _entries(path: Path) -> dict[str, str]:
    """Index a book by its boards. The rest of a line is read only when it is asked for."""
    return {board: entry for board, _, entry in (line.partition(" ") for line in _read(path))}


def _read(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="ascii").splitlines()
    except (OSError, ValueError) as error:
        raise MasterError(f"cannot read {path}: {error}. Install the program again.") from error
