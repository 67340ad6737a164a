"""What a search makes of one move, and the questions that any kind of search can answer."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Final, NamedTuple, TypeAlias

from othello.engines import Result
from othello.engines.score import WIN, Kind, Score, Unit
from othello.formats.wording import with_minus
from othello.lab.narration.wording import BOUND_SIGNS, BOUND_WORDS, signed, spoken
from othello.lab.recording.facts import Role
from othello.model import Color, Move
from othello.model.state import State

Moves: TypeAlias = tuple[Move, ...]
NO_BETTER: Final = "no better"


class Standing(Enum):
    """How a move stands among those of its position."""

    WAITING = "waiting"  # not tried; any value that it has is that of the depth before
    SEARCHING = "searching"
    BEST = "best"  # so far; in the end, the move that is played
    EVALUATED = "evaluated"  # it has a value, and another move is preferred
    REFUTED = "refuted"  # given up as soon as it was known to be no better, so it has only a bound
    SKIPPED = "skipped"  # pruned, or ruled out


class Value(NamedTuple):
    """A value for the side that is searching, and how it is written."""

    score: Score
    order: float  # on the search's own scale, where a win is above every estimate
    text: str  # `≤+3`
    words: str  # `at most +3`
    is_bound: bool = False

    @classmethod
    def of(cls, value: float, kind: Kind, side: Color, unit: Unit, *, proved: bool) -> "Value":
        """`kind` says whether the search found the value, or only a bound on it."""
        score = Score.from_search(value, unit, exact=proved)
        if is_bound := kind in BOUND_SIGNS:
            score = Score(score.value, score.unit, kind)
        if abs(value) > WIN:
            return cls(score, value, signed(value, kind, side), spoken(value, kind, side), is_bound)
        number = f"{round(value, 2):+g}" if unit is Unit.POINTS or proved else f"{value:+.1f}"
        number = with_minus(number) if float(number) else number[1:]
        text, words = BOUND_SIGNS.get(kind, "") + number, BOUND_WORDS.get(kind, "") + number
        return cls(score, value, text, words, is_bound)


class Branch(NamedTuple):
    """One move in a search's tree, as it stands at some step."""

    path: Moves  # from the root, and ending in this move
    standing: Standing
    value: Value | None = None
    reply: Move | None = None  # the best answer found, which is what refutes a refuted move
    work: int = 0  # the positions, or the playouts, that have gone into it; 0 if not known
    role: Role = Role.WAITING
    note: str = ""  # how a move that was evaluated without a search got its value
    terms: tuple[tuple[str, float], ...] = ()  # the same, as the parts that add up to it
    is_no_better: bool = False  # its bound only repeats the value of the best move beside it
    is_missed: bool = False  # the move that a level would have played without its noise

    @property
    def move(self) -> Move:
        return self.path[-1]

    @property
    def is_leader(self) -> bool:
        """Whether it is the best of the root's moves."""
        return self.standing is Standing.BEST and len(self.path) == 1

    @property
    def has_subtree(self) -> bool:
        return self.role is Role.BRANCH and self.work > 1

    @property
    def text(self) -> str:
        return self.value.text if self.value else ""


class Beat(NamedTuple):
    """A step worth stopping at, and for how long at the ordinary speed."""

    step: int
    seconds: float


class Reading(ABC):
    """A search of `position`, which may still be running. `result` is set once it has ended."""

    unit = Unit.POINTS

    def __init__(self, position: State, result: Result | None) -> None:
        self.position = position
        self.result = result
        self._candidates: tuple[int, list[Branch]] | None = None  # the latest, and their step

    @property
    @abstractmethod
    def last(self) -> int:
        """The latest step. That of a search which has ended is its verdict."""

    @abstractmethod
    def beats(self) -> list[Beat]:
        """The steps before the verdict at which a playback stops, in order."""

    @abstractmethod
    def branches(self, path: Moves, step: int) -> list[Branch]:
        """The moves after `path`; none if the search has not looked beyond it."""

    @abstractmethod
    def line(self, path: Moves, step: int) -> Moves:
        """`path`, and the best play that has been found after it."""

    def focus(self, step: int) -> Moves:
        """The way to the move that `step` is about. In the verdict, that is the move played."""
        return self.result.pv[:1] if self.result and self.is_verdict(step) else self._at_work(step)

    @abstractmethod
    def _at_work(self, step: int) -> Moves:
        """The same, for a step before the verdict."""

    def plies(self, step: int) -> int:
        """How many rows the tree needs, so that they need not shift as the search goes on."""
        return 1

    def leaders(self, step: int) -> list[tuple[int, Move]]:
        """For a search that deepens: each depth that was finished by `step`, and its best move."""
        return []

    def earlier_estimate(self, move: Move, step: int) -> tuple[int, Value] | None:
        """The latest earlier depth that found a move's value, or a bound below the best move's."""
        return None

    def terms(self) -> list[str]:
        """The names of the parts into which the moves' values are broken down, if they are."""
        return []

    def is_verdict(self, step: int) -> bool:
        return self.result is not None and step >= self.last

    def candidates(self, step: int) -> list[Branch]:
        """Every legal move. In the verdict the best is the one played, whatever its value."""
        if self._candidates is None or self._candidates[0] != step:
            self._candidates = step, self._find_candidates(step)
        return self._candidates[1]

    def _find_candidates(self, step: int) -> list[Branch]:
        found = {branch.move: branch for branch in self.branches((), step)}
        for move in (legal := self.position.legal_moves()):
            found.setdefault(move, Branch((move,), Standing.WAITING))
        if self.result and self.is_verdict(step):
            for move, branch in found.items():
                if move == self.result.move:
                    found[move] = branch._replace(standing=Standing.BEST)
                elif branch.standing is Standing.BEST:
                    found[move] = branch._replace(standing=Standing.EVALUATED)
        return [branch for move, branch in found.items() if move in legal]  # a file may err

    def rows(self, line: Moves, step: int) -> list[list[Branch]]:
        """The moves of each position along `line`, as far as the search has looked."""
        rows = [self.candidates(step)]
        while len(rows) <= len(line) and (row := self.branches(line[: len(rows)], step)):
            rows.append(row)
        return [_compared(row) for row in rows]

    def branch(self, path: Moves, step: int) -> Branch | None:
        siblings = self.branches(path[:-1], step) if len(path) > 1 else self.candidates(step)
        return next((branch for branch in siblings if branch.path == path), None)

    def runner_up(self) -> Branch | None:
        """The nearest rival of the move that was played."""
        beaten = Standing.EVALUATED, Standing.REFUTED
        others = [each for each in self.candidates(self.last) if each.standing in beaten]
        return max(others, key=self._closeness, default=None)

    def best_lines(self) -> tuple[Moves, Moves]:
        """That of the move played, and that of the runner-up, if there is one."""
        rival = self.runner_up()
        chosen = self.line(self.result.pv[:1], self.last) if self.result else ()
        return chosen, self.line(rival.path, self.last) if rival else ()

    def _closeness(self, branch: Branch) -> tuple[float, ...]:
        return (branch.value.order, not branch.value.is_bound) if branch.value else (-2 * WIN,)


def _compared(row: list[Branch]) -> list[Branch]:
    """With `is_no_better` set for each refuted move whose bound is just the best move's value."""
    best = {each.value.order for each in row if each.standing is Standing.BEST and each.value}
    return [
        each._replace(is_no_better=True)
        if each.standing is Standing.REFUTED and each.value and each.value.order in best
        else each
        for each in row
    ]
