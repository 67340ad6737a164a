"""Endgames with exactly one winning move, made by self-play and proved by the solver."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Final

from othello.coach.analysis import Cancelled, Effort, best_line, has_master, rate_moves
from othello.coach.discs import is_corner
from othello.engines import Variation
from othello.engines.heuristics import mobility
from othello.model import Move, Position

FEWEST_CHOICES: Final = 3
NOISE: Final = 4  # points of chance in each move of the games that puzzles come from
CLOSE_GAME: Final = 16  # in a game won by more, more than one move nearly always wins


class Difficulty(Enum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @classmethod
    def of(cls, position: Position, answer: Move) -> Difficulty:
        """By how far one must see, and two squares more if the answer is not the tempting move."""
        tempting = max(
            position.legal_moves(),
            key=lambda move: (is_corner(move, position.size), position.flips(move).bit_count()),
        )
        weight = position.empties + (0 if answer == tempting else 2)
        return next(level for level, weights in _WEIGHTS.items() if weight < weights.stop)


_WEIGHTS: Final = {
    Difficulty.EASY: range(4, 7),
    Difficulty.MEDIUM: range(7, 9),
    Difficulty.HARD: range(9, 11),
    Difficulty.EXPERT: range(11, 100),
}
_MOST_EMPTIES: Final = {True: 14, False: 9}  # with the master, and without it


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`lines` holds the proof: every move's exact result. The first wins, and the others lose."""

    position: Position
    lines: tuple[Variation, ...]

    @property
    def answer(self) -> Move:
        return self.lines[0].moves[0]

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty.of(self.position, self.answer)


def make_puzzle(
    difficulty: Difficulty, seed: int | None = None, cancelled: Cancelled = None
) -> Puzzle:
    """A new puzzle on the usual board. The same seed gives the same one."""
    dice = random.Random(seed)
    weights = _WEIGHTS[difficulty]
    most = min(weights.stop - 1, _MOST_EMPTIES[has_master(8)])
    while True:
        empties = dice.randint(max(4, weights.start - 2), most)
        for position in _endgame(dice, empties):
            puzzle = _as_puzzle(position, cancelled)
            if puzzle and puzzle.difficulty is difficulty:
                return puzzle


def _endgame(dice: random.Random, empties: int) -> Iterator[Position]:
    """Where a plausible game has `empties` squares left, with each side to move in turn."""
    position = Position.start()
    while position.empties > empties and not position.is_over:
        children = [position.play(move) for move in position.legal_moves()]
        position = min(children, key=lambda child: mobility(child) + dice.uniform(0, NOISE))
    if not position.is_over:
        yield from (position, position.with_turn(position.turn.other))


def _as_puzzle(position: Position, cancelled: Cancelled) -> Puzzle | None:
    if len(position.legal_moves()) < FEWEST_CHOICES:
        return None
    solve = Effort(depth=position.empties, exact=position.empties)
    if not 0 < best_line(position, solve, cancelled).score.value <= CLOSE_GAME:
        return None
    lines = rate_moves(position, solve, cancelled)
    return Puzzle(position, lines) if lines[1].score.value < 0 else None
