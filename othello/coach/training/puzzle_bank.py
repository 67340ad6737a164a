"""The shipped puzzles, and the choice among them. `othello.tools.puzzles` builds the file.

A puzzle comes with the engine's line for every move, so it opens at once, and without Numba.
"""

import random
from collections.abc import Container
from datetime import date
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

from othello.coach.causes.faults import ErrorTheme
from othello.coach.training.puzzles import Puzzle
from othello.coach.words import line_text
from othello.engines.events import Variation
from othello.engines.score import Kind, Score, Unit
from othello.model import Position
from othello.model.notation import parse_moves

FILE: Final = Path(__file__).with_name("data") / "puzzles.tsv"
EASIER_BY: Final = 100  # than the player's rating, so that about two in three are solved
SPREAD: Final = 150  # of rating: puzzles this near to each other come in any order
GENTLE_START: Final = 5  # so many of a player's first puzzles on a theme are easy ones
DAILY_RATINGS: Final = range(400, 1600)  # within a beginner's reach, and not trivial


class BankRow(NamedTuple):
    """A line of the file. Only the puzzle that is chosen is parsed further."""

    rating: int
    theme: str
    board: str
    lines: str  # `+3.5~ f5 d6` for each move, best first, with commas between; `~` is an estimate
    causes: str  # the act against each wrong move, or `-`, with blanks between

    @classmethod
    def of(cls, puzzle: Puzzle, rating: int) -> "BankRow":
        lines = (
            f"{score.value:+.3g}{'' if score.is_exact else '~'} {line_text(moves, 8)}"
            for moves, score in puzzle.lines
        )
        theme = puzzle.theme.value if puzzle.theme else "-"
        causes = " ".join(min(each or "-") for each in puzzle.causes)
        return cls(rating, theme, str(puzzle.position), ",".join(lines), causes)

    @property
    def puzzle(self) -> Puzzle:
        lines = tuple(map(_variation, self.lines.split(",")))
        causes = tuple(frozenset({act} - {"-"}) for act in self.causes.split())
        return Puzzle(Position.from_text(self.board), lines, self.rating, causes)


def _variation(text: str) -> Variation:
    value, moves = text.split(" ", 1)
    kind = Kind.ESTIMATE if value.endswith("~") else Kind.EXACT
    return Variation(tuple(parse_moves(moves)), Score(float(value.rstrip("~")), Unit.DISCS, kind))


@cache
def rows() -> tuple[BankRow, ...]:
    cells = (line.split("\t") for line in FILE.read_text(encoding="ascii").splitlines())
    return tuple(BankRow(int(rating), *rest) for rating, *rest in cells)


def daily_puzzle(day: date) -> Puzzle:
    """The same for everyone. The file is in no order, so the days simply go down it."""
    fitting = [row for row in rows() if row.rating in DAILY_RATINGS]
    return fitting[day.toordinal() % len(fitting)].puzzle


def next_puzzle(
    rating: float, seen: Container[str], rng: random.Random, theme: ErrorTheme | None = None
) -> Puzzle:
    """One that suits a player of `rating`. A board in `seen` comes only when all have been.

    The first few on a theme are its easiest, whatever the player's rating.
    """

    def distance(row: BankRow) -> tuple[bool, float]:
        if row.board in seen:
            return True, rng.random()
        return False, abs(row.rating - rating + EASIER_BY) + rng.uniform(0, SPREAD)

    listed = [row for row in rows() if theme is None or row.theme == theme.value]
    fresh = sorted(row for row in listed if row.board not in seen)
    if theme and len(listed) - len(fresh) < GENTLE_START:
        return next((row for row in fresh if row.puzzle.is_easy), fresh[0]).puzzle
    return min(listed, key=distance).puzzle
