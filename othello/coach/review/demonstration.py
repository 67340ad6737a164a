"""Explanations as lines to play out on a board, and the two ends of a solved game."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate
from typing import NamedTuple

from othello.coach.causes.faults import Fault
from othello.coach.causes.reasons import explain
from othello.coach.review.praise import Praise
from othello.coach.review.verdict import Verdict
from othello.coach.words import outlook
from othello.engines.events import Variation
from othello.model import Color, Move, Position, move_name
from othello.model.outcome import Outcome


@dataclass(frozen=True)
class ShownLine:
    """Moves to play out from `start`. After `point` plies, `squares` show what `text` says."""

    start: Position
    moves: tuple[Move, ...]
    point: int
    squares: int
    title: str
    text: str
    outlook: str = ""  # how the game stands after this line's first move

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        return tuple(accumulate(self.moves, Position.play, initial=self.start))

    @property
    def board(self) -> Position:
        """The one position to show where nothing can move, with `numbered` on it."""
        return self.positions[self.point]

    @property
    def numbered(self) -> tuple[Move, ...]:
        return self.moves[: self.point]


def demonstration(verdict: Verdict, you: Color | None = None) -> tuple[ShownLine, ...]:
    """The move with its punishment, and then the better one. Empty for a best move."""
    if (reason := explain(verdict, you)) is None:
        return ()
    start = verdict.position

    def shown(
        title: str, line: Variation, rest: tuple[Move, ...], squares: int, text: str
    ) -> ShownLine:
        first = line.moves[0]
        moves = (first, *(rest or line.moves[1:2]))
        title, forecast = f"{title}: {move_name(first, start.size)}", outlook(start, line, you)
        return ShownLine(start, moves, 1 + len(rest), squares, title, text, forecast)

    played, better = line_labels(verdict, you)
    return (
        shown(played, verdict.played, reason.line, reason.squares, reason.fault),
        shown(better, verdict.best, reason.better_line, reason.better_squares, reason.remedy),
    )


def line_labels(verdict: Verdict, you: Color | None = None) -> tuple[str, str]:
    """An opponent's are named, or its better move would seem to be the one that loses."""
    if you is verdict.color.other:
        return f"{verdict.color} played", f"Better for {verdict.color}"
    return "Played", "Better"


def solution(against: Verdict, you: Color | None = None) -> ShownLine:
    """A right move with the reason that it works, given the verdict on a worse one."""
    name, reason = move_name(against.best_move, against.position.size), explain(against, you)
    line = replace(demonstration(against, you)[1], title=f"Why {name} works")
    if reason is None or reason.kind is Fault.UNNAMED:
        return replace(line, text=f"No rule of thumb finds {name}: this is how play goes on.")
    return line


def praised_line(praise: Praise, you: Color | None = None) -> ShownLine:
    return replace(solution(praise.against, you), text=praise.reason)


class FinalBoards(NamedTuple):
    """How a solved game ends after each move, and the `squares` that change hands."""

    played: Position
    best: Position
    squares: int
    text: str
    results: tuple[str, str]  # a caption for each board


def _result(color: Color, move: Move, end: Position) -> str:
    outcome = Outcome.on_board(end)
    assert outcome is not None
    own = outcome.black if color is Color.BLACK else outcome.white
    other = end.size**2 - own
    verb = "wins" if own > other else "loses" if own < other else "draws"
    return f"{move_name(move, end.size)} {verb} {own}-{other}"


def final_boards(verdict: Verdict) -> FinalBoards | None:
    """`None` unless both lines are solved to the end, and the one played loses discs."""
    played, best = (
        reduce(Position.play, line.moves, verdict.position)
        for line in (verdict.played, verdict.best)
    )
    if not (verdict.exact and verdict.loss and played.is_over and best.is_over):
        return None
    color, better = verdict.color, move_name(verdict.best_move, played.size)
    squares = best.discs(color) & ~played.discs(color)
    results = _result(color, verdict.move, played), _result(color, verdict.best_move, best)
    if not squares:  # a line stops with squares empty
        return FinalBoards(played, best, 0, "The empty squares count for the winner.", results)
    text = f"With {better} and best play, the marked squares end up {color.name.lower()} instead."
    return FinalBoards(played, best, squares, text, results)
