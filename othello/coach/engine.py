"""The coach's engine: the master or, without Numba, the best in plain Python.

Nothing here knows who the opponent is, so the advice is as good at level 1 as at level 10.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Final, NamedTuple, TypeAlias

from othello.engines import ENGINES, Limits, Result, master, run
from othello.engines.catalog import SURVEY
from othello.engines.events import Variation
from othello.engines.limits import ALL_MOVES
from othello.engines.score import Kind, Score, Unit
from othello.model import Move, Position

Cancelled: TypeAlias = Callable[[], bool] | None

# By size. Larger boards have more moves to choose from, and more to review.
MASTER_DEPTH: Final = {4: 12, 6: 12, 8: 12, 10: 8, 12: 6, 14: 5, 16: 4}
MASTER_RECHECK: Final = 4
FEW_EMPTIES: Final = 5


class Reach(NamedTuple):
    """From how many empty squares the coach solves a game."""

    quick: int
    thorough: int
    unasked: int  # in a window, once the review is finished
    most: int  # when it is asked to go further back


def reach(size: int) -> Reach:
    if not has_master():  # each further empty square takes Python about three times as long
        return Reach(12, 12, 12, 13) if size == 4 else Reach(9, 9, 11, 13)
    # A larger board's ending has more moves to try, and a wider range of scores.
    return Reach(20, 24, 26, 30) if size <= 8 else Reach(16, 20, 22, 26)


@dataclass(frozen=True, slots=True)
class Effort:
    """How hard to look. It is set in moves rather than seconds, so that the answers repeat."""

    depth: int
    exact: int  # positions with this many empty squares, or fewer, are solved
    recheck: int = 0  # how many plies deeper a move is searched before it is called an error

    @classmethod
    def usual(cls, size: int) -> Effort:
        """The quick setting, for many games and for positions that somebody is waiting on."""
        if has_master():
            return cls(MASTER_DEPTH[size], reach(size).quick, MASTER_RECHECK)
        # Above 10x10, one more ply would take Python minutes for each game.
        return cls(4 if size <= 8 else 3, reach(size).quick, int(size <= 10))

    @classmethod
    def thorough(cls, size: int) -> Effort:
        """The setting for a single game."""
        return replace(cls.usual(size), exact=reach(size).thorough)

    @classmethod
    def to_the_end(cls, position: Position) -> Effort:
        return cls(position.empties, position.empties)

    @property
    def second_look(self) -> Effort:
        """For a move that seems to be an error: deeper, and solved if it is one square short."""
        return Effort(self.depth + self.recheck, self.exact + 1) if self.recheck else self

    def one_ply_on(self, position: Position) -> Effort:
        """For the position after a move, to look just as far ahead as from `position`."""
        return self if position.empties <= self.exact else Effort(self.depth - 1, self.exact - 1)

    def solves_slowly(self, position: Position) -> bool:
        """Whether a first or second look may solve this position, and take long over it."""
        is_long = min(self.exact, position.empties) > reach(position.size).quick and has_master()
        return (
            is_long
            and position.empties <= self.second_look.exact
            and len(position.legal_moves()) > 1
        )

    def limits(self, position: Position, lines: int = 1) -> Limits:
        depth = position.empties if position.empties <= self.exact else self.depth
        return Limits(depth=max(1, depth), exact_empties=self.exact, lines=lines)


def has_master() -> bool:
    """Whether the compiled engine can run on this computer."""
    return master.unavailable_reason() is None


def quick_setting(size: int) -> str:
    """What a review of many games leaves out, as a sentence; empty if it leaves out nothing."""
    quick, thorough, *_ = reach(size)
    if quick == thorough:
        return ""
    return f"Many games are solved from {quick} empty squares, and a single game from {thorough}."


def estimator(size: int) -> str:
    """The name of what makes the estimates on this board. It changes when they would."""
    return f"master {master.weights_checksum(size)}" if has_master() else "deepening"


def needs_master(position: Position) -> bool:
    """The last few squares are solved in less time than the master takes to load."""
    return position.empties > FEW_EMPTIES and has_master()


def evaluate_moves(
    position: Position, effort: Effort, cancelled: Cancelled = None
) -> tuple[Variation, ...]:
    """Every move's line, best first."""
    lines = search(position, effort.limits(position, ALL_MOVES), cancelled).lines
    return tuple(completed(position, line, cancelled) for line in lines)


def best_line(position: Position, effort: Effort, cancelled: Cancelled = None) -> Variation:
    known = master.book_values(position)
    if known and known.lines[0].score.is_exact and position.empties > effort.exact:
        return known.lines[0]  # a stored proof: carrying its line on to the end would be slow
    line = search(position, effort.limits(position), cancelled).lines[0]
    return completed(position, line, cancelled)


def completed(position: Position, line: Variation, cancelled: Cancelled) -> Variation:
    """An exact line, carried on to the end of the game: reasons and puzzles read all of it."""
    moves, score = line
    end = reduce(Position.play, moves, position)
    area = position.size**2  # no score lies beyond the whole board
    if len(moves) == 1 and not end.own:
        score = Score(area, Unit.DISCS, Kind.EXACT)
    elif score.kind is not Kind.ESTIMATE and abs(score.value) == area:
        score = replace(score, kind=Kind.EXACT)
    if score.is_exact and not end.is_over:
        moves += best_line(end, Effort.to_the_end(end), cancelled).moves
    return Variation(moves, score)


def line_after(
    position: Position, move: Move, effort: Effort, cancelled: Cancelled = None
) -> Variation:
    """The line that begins with `move`. It looks as far as `best_line`, so the two compare."""
    return preceded_by(move, best_line(position.play(move), effort.one_ply_on(position), cancelled))


def preceded_by(move: Move, line: Variation) -> Variation:
    """`line` as the other side sees it, one ply earlier."""
    return Variation((move, *line.moves), -line.score)


def search(
    position: Position,
    limits: Limits,
    cancelled: Cancelled = None,
    report: Callable[[Result], None] | None = None,
) -> Result:
    if needs_master(position):
        master.prepare(position.size)  # so that compiling is not charged to the search's time
        engine = ENGINES["master"]
    else:
        engine = SURVEY if limits.lines > 1 else ENGINES["deepening"]
    return run(engine, position, limits, cancelled=cancelled, report=report)
