"""A puzzle, and the making of endings with exactly one winning move, proved by the solver."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import zip_longest
from typing import Final

from othello.coach.causes.discs import is_corner
from othello.coach.causes.faults import ErrorTheme, Reason
from othello.coach.causes.reasons import reasons
from othello.coach.causes.trials import tested
from othello.coach.engine import Cancelled, Effort, best_line, evaluate_moves, has_master
from othello.coach.review.verdict import Verdict
from othello.engines.events import Variation
from othello.engines.heuristics import mobility
from othello.model import Move, Position

CLEAR_GAP: Final = 6  # discs: a mistake's worth, and well beyond the error of an estimate
LONGEST_ENDING: Final = 14  # empty squares
FEWEST_CHOICES: Final = 3
EASY_CHOICES: Final = 5
EASY_PLIES: Final = 3
EASY_ENDING: Final = 6  # empty squares
HIDDEN: Final = 2  # an answer that is not the tempting move is as hard as this many more empties
NOISE: Final = 4  # points of chance in each move of the games that puzzles come from
CLOSE_GAME: Final = 12  # in a game won by more, more than one move nearly always wins


class Difficulty(Enum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @classmethod
    def of(cls, position: Position, answer: Move) -> Difficulty:
        """By how far one must see, and by whether a corner or the biggest flip is the answer."""
        tempting = max(
            position.legal_moves(),
            key=lambda move: (is_corner(move, position.size), position.flips(move).bit_count()),
        )
        weight = position.empties + (0 if answer == tempting else HIDDEN)
        return next((level for level in cls if weight < _WEIGHTS[level].stop), cls.EXPERT)


_WEIGHTS: Final = {
    Difficulty.EASY: range(5, 8),
    Difficulty.MEDIUM: range(8, 11),
    Difficulty.HARD: range(11, 14),
    Difficulty.EXPERT: range(14, 17),
}


@dataclass(frozen=True)
class Puzzle:
    """A position with one right move. `lines` holds every move's result, best first.

    In an ending the first wins and the others lose. Earlier, the first is `CLEAR_GAP` discs better.
    """

    position: Position
    lines: tuple[Variation, ...]
    rating: int | None = None  # only the shipped puzzles have one
    causes: tuple[frozenset[str] | None, ...] = ()  # against each wrong move, as in a `Verdict`

    @classmethod
    def tested(cls, position: Position, lines: tuple[Variation, ...]) -> Puzzle:
        """A puzzle with the reasons that a search bears out."""
        effort = Effort.usual(position.size)
        causes = tuple(tested(each, effort).causes for each in cls(position, lines).verdicts)
        return cls(position, lines, causes=causes)

    @property
    def verdicts(self) -> list[Verdict]:
        """On each wrong move."""
        wrong = zip_longest(self.lines[1:], self.causes)
        return [
            Verdict(self.position, line, self.lines[0], causes=causes) for line, causes in wrong
        ]

    @property
    def verdict(self) -> Verdict:
        """On the next best move."""
        return self.verdicts[0]

    @property
    def is_ending(self) -> bool:
        """Whether it is to be played out to the last square."""
        return self.position.empties <= LONGEST_ENDING

    @cached_property
    def reason(self) -> Reason | None:
        """The idea behind the answer, if the coach can name one."""
        return next(reasons(self.verdict, self.position.turn), None)

    @property
    def theme(self) -> ErrorTheme | None:
        return self.reason.kind.theme if self.reason else None

    @property
    def is_easy(self) -> bool:
        """Whether there are few moves to choose from, and the idea shows within three plies."""
        if self.reason is None or len(self.lines) > EASY_CHOICES:
            return False
        if self.is_ending:
            return self.position.empties <= EASY_ENDING
        return max(len(self.reason.line), len(self.reason.better_line)) < EASY_PLIES

    @property
    def answer(self) -> Move:
        return self.lines[0].moves[0]

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty.of(self.position, self.answer)


def make_puzzle(
    difficulty: Difficulty, seed: int | None = None, cancelled: Cancelled = None
) -> Puzzle:
    """A new puzzle on the usual board. The same seed gives the same one.

    Without the master an expert puzzle would take minutes to prove, so a hard one comes instead.
    """
    if difficulty is Difficulty.EXPERT and not has_master():
        difficulty = Difficulty.HARD
    rng, weights = random.Random(seed), _WEIGHTS[difficulty]
    fewest = max(4, weights.start - HIDDEN)
    most = min(weights[-1] - HIDDEN, max(fewest, Effort.usual(8).exact))
    empties = rng.randint(fewest, most)
    while True:
        for position in _close_endgames(rng, empties, cancelled):
            puzzle = _as_puzzle(position, cancelled)
            if puzzle and puzzle.difficulty is difficulty:
                return puzzle


def _close_endgames(rng: random.Random, empties: int, cancelled: Cancelled) -> Iterator[Position]:
    """Play a plausible game; if it is close, yield the ways it could reach `empties` squares."""
    position = Position.start()
    while position.empties > empties + 1 and not position.is_over:
        children = [position.play(move) for move in position.legal_moves()]
        position = min(children, key=lambda child: mobility(child) + rng.uniform(0, NOISE))
    for move in position.legal_moves():
        child = position.play(move)
        margin = best_line(child, Effort.to_the_end(child), cancelled).score.value
        if abs(margin) > 2 * CLOSE_GAME:
            return
        if 0 < margin <= CLOSE_GAME:
            yield child


def _as_puzzle(position: Position, cancelled: Cancelled) -> Puzzle | None:
    if len(position.legal_moves()) < FEWEST_CHOICES:
        return None
    lines = evaluate_moves(position, Effort.to_the_end(position), cancelled)
    only_one_wins = lines[0].score.value > 0 > lines[1].score.value
    return Puzzle.tested(position, lines) if only_one_wins else None
