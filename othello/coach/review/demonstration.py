"""Explanations as lines to play out on a board, and the two ends of a solved game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from typing import NamedTuple

from othello.coach.causes.discs import named_edges
from othello.coach.causes.endgame import edge_that_changes_hands
from othello.coach.causes.reasons import SHOWN_PLIES, explain, why_it_works
from othello.coach.review.verdict import Verdict
from othello.coach.words import counted, does, part_of_board
from othello.engines.events import Variation
from othello.model import Color, Move, Position, move_name


@dataclass(frozen=True)
class ShownLine:
    """Moves to play out from `start`. After `point` plies, `squares` show what `text` says."""

    start: Position
    moves: tuple[Move, ...]
    point: int
    squares: int
    title: str
    text: str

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
    start, point = verdict.position, 1 + len(reason.line)
    played, better = (move_name(move, start.size) for move in (verdict.move, verdict.best_move))
    fault = reason.fault or "The coach finds no simple reason: the difference only shows later."
    punished = verdict.played.moves[: max(2, point)]
    instead = (verdict.best_move, *reason.better_line)
    return (
        ShownLine(start, punished, point, reason.squares, f"Played: {played}", fault),
        ShownLine(
            start, instead, len(instead), reason.better_squares, f"Better: {better}", reason.remedy
        ),
    )


def solution(
    position: Position, lines: Sequence[Variation], move: Move, you: Color | None = None
) -> ShownLine:
    """A right move with the reason that it works. `lines` are those of `analyse`, best first."""
    name = move_name(move, position.size)
    if reason := why_it_works(position, lines, move, you):
        moves, squares, text = (move, *reason.better_line), reason.better_squares, reason.remedy
    else:
        line = next((line.moves for line in lines if line.moves[0] == move), (move,))
        moves, squares, text = line[:SHOWN_PLIES], 0, f"This is how play could go after {name}."
    return ShownLine(position, moves, len(moves), squares, f"Why {name} works", text)


class FinalBoards(NamedTuple):
    """How a solved game ends after each move, and the `squares` where most changes hands."""

    played: Position
    best: Position
    squares: int
    text: str


def final_boards(verdict: Verdict, you: Color | None = None) -> FinalBoards | None:
    """`None` unless both lines are solved to the end, and the one played loses discs."""
    played, best = (
        reduce(Position.play, line.moves, verdict.position)
        for line in (verdict.played, verdict.best)
    )
    if not (verdict.exact and verdict.loss and played.is_over and best.is_over):
        return None
    color, size = verdict.color, played.size

    def held(squares: int) -> tuple[int, ...]:
        return tuple((board.discs(color) & squares).bit_count() for board in (played, best))

    if side := edge_that_changes_hands(played, best, color):
        squares, start = (
            named_edges(size)[side],
            f"Played to the end, the {side} edge changes hands",
        )
    else:
        corners = (0, size - 1, size * (size - 1), size * size - 1)
        quarters = [part_of_board(corner, size) for corner in corners]
        place, squares = max(quarters, key=lambda each: held(each[1])[1] - held(each[1])[0])
        start = f"Played to the end, the {place} quarter differs most"
    kept, won = held(squares)
    if won <= kept:  # a line stops with squares empty, and those go to the winner
        return FinalBoards(played, best, 0, "The empty squares count for the winner.")
    move, better = (move_name(each, size) for each in (verdict.move, verdict.best_move))
    text = (
        f"{start}: {does(color, you, 'have')} {counted(kept, 'disc')} there after {move}, "
        f"and {won} after {better}."
    )
    return FinalBoards(played, best, squares, text)
