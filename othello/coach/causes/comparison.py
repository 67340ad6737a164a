"""Two lines from one position, with the boards and the words that every rule needs."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from statistics import fmean
from typing import Final, NamedTuple

from othello.coach.causes.discs import edges, frontier_discs, is_corner, mobility_lead
from othello.coach.causes.faults import Fault, Reason
from othello.coach.review.verdict import Verdict
from othello.coach.words import does, listed, who, whose
from othello.engines.events import Variation
from othello.model import PASS, Color, Move, Position, move_name
from othello.model.geometry import squares_of

HORIZON: Final = 8  # plies: as much of a line as a person can follow on a board
FOLLOWED: Final = 12  # plies: how far a gap is followed, to see whether it lasts
TOLD_MOVES: Final = 3  # as many as a sentence can hold
LATER_TURNS: Final = {3: "third", 4: "fourth"}  # beyond those, and within the horizon
EDGE_GAP: Final = 3  # discs of the mover's lead on the edges, where the lines end
ENDING_SHARE: Final = 0.2  # of the squares: with no more empty, no move is safe and none is quiet
FADE: Final = 0.88  # what lies a ply further on is less surely the move's doing, and harder to see


class Continuation:
    """A line in which `moves[ply]` is played on `boards[ply]`. Even plies are the mover's."""

    def __init__(self, position: Position, line: Variation) -> None:
        self.moves, self.score = line
        self.boards = tuple(accumulate(self.moves, Position.play, initial=position))
        self.move, self.after, self.end = self.moves[0], self.boards[1], self.boards[-1]
        self.name = move_name(self.move, position.size)

    @property
    def reply(self) -> Move:
        """The opponent's answer. A line that stops before it counts as a pass."""
        return self.moves[1] if len(self.moves) > 1 else PASS

    def turns(self, first: int, horizon: int = HORIZON) -> Iterator[tuple[int, Move]]:
        """One side's plies and squares: the mover's from 0, and the opponent's from 1."""
        plies = range(first, min(horizon, len(self.moves)), 2)
        return ((ply, self.moves[ply]) for ply in plies if self.moves[ply] != PASS)

    def corners(self, first: int, horizon: int) -> list[Move]:
        """The corners among one side's `turns`."""
        return [move for _, move in self.turns(first, horizon) if is_corner(move, self.after.size)]


class Shown(NamedTuple):
    """What makes a point on the board: these squares, after so many plies of a line."""

    squares: int = 0
    plies: int = 1


class Comparison:
    """The line that was played and the best one. `you` is the person addressed, if there is one."""

    def __init__(self, verdict: Verdict, you: Color | None = None) -> None:
        self.position, self.size = verdict.position, verdict.position.size
        self.color, self.opponent = verdict.color, verdict.color.other
        self.played = Continuation(self.position, verdict.played)
        self.best = Continuation(self.position, verdict.best)
        self.solved = verdict.exact and self.played.end.is_over and self.best.end.is_over
        self._you = you
        self.is_midgame = self.position.empties > ENDING_SHARE * self.size**2
        self.name, self.better = self.played.name, self.best.name
        self.mover, self.other = who(self.color, you), who(self.opponent, you)
        self.mover_has, self.other_has = self.mover_does("have"), self.other_does("have")
        self.own_color, self.other_color = self.color.name.lower(), self.opponent.name.lower()

    def mover_does(self, verb: str) -> str:
        return does(self.color, self._you, verb)

    def other_does(self, verb: str) -> str:
        return does(self.opponent, self._you, verb)

    def square(self, move: Move) -> str:
        return move_name(move, self.size)

    def squares(self, squares: int) -> str:
        """`b7, b8 and d8`."""
        return listed([self.square(each) for each in squares_of(squares)])

    def when(self, line: Continuation, plies: int) -> str:
        """How a line gets to a ply, as in `after White's d3 and your e2`; empty for its first move.

        A long line is left to the board, but for its corners, which are never passed over.
        """
        if plies <= TOLD_MOVES + 1:
            told = [self._told(ply, line.moves[ply]) for ply in range(1, plies)]
            return f"after {listed(told)}" if told else ""
        turn = f"by {self._whose(plies)} {LATER_TURNS[(plies + 1) // 2]} turn from now"
        taken = [
            f"{has} taken the {listed(names)} corner{'s' * (len(names) > 1)}"
            for first, has in ((1, self.other_has), (2, self.mover_has))
            if (names := [self.square(corner) for corner in line.corners(first, plies)])
        ]
        return f"{turn}, once {listed(taken)}" if taken else turn

    def then(self, line: Continuation, plies: int) -> str:
        """`when`, to open a clause about that board."""
        return f"{self.when(line, plies)}, " if plies > 1 else ""

    def _whose(self, ply: int) -> str:
        return whose(self.opponent if ply % 2 else self.color, self._you)

    def _told(self, ply: int, move: Move) -> str:
        if is_corner(move, self.size):
            return f"{self._whose(ply)} move into the {self.square(move)} corner"
        return f"{self._whose(ply)} {self.square(move)}"

    def boards(self, *depths: int) -> Iterator[tuple[int, Position, Position]]:
        """Each depth in plies with both lines' boards there, until one stops or has a pass."""
        for plies in depths:
            for line in (self.played, self.best):
                if plies > len(line.moves) or PASS in line.moves[:plies]:
                    return
                if line.boards[plies].is_over:
                    return
            yield plies, self.played.boards[plies], self.best.boards[plies]

    @property
    def ends(self) -> tuple[Position, Position]:
        """The last boards on which the lines compare: the same number of plies on, or the end."""
        plies = -1 if self.solved else min(len(self.played.moves), len(self.best.moves))
        return self.played.boards[plies], self.best.boards[plies]

    def lost_on(self, squares: int) -> int:
        """How much smaller the mover's lead is on these squares, where the line played ends."""
        played, best = self.ends
        return self._lead(best, squares) - self._lead(played, squares)

    def _lead(self, board: Position, squares: int) -> int:
        own, other = (board.discs(color) & squares for color in (self.color, self.opponent))
        return own.bit_count() - other.bit_count()

    @cached_property
    def edges_lost(self) -> int:
        return self.lost_on(edges(self.size))

    @cached_property
    def mobility_lost(self) -> float:
        """How much smaller the mover's lead in moves stays in the line played."""
        return self._lasting_gap(lambda board: mobility_lead(board, self.color))

    @cached_property
    def ground_lost(self) -> float:
        """What the line played loses for good in moves, at two each, frontier discs and edge discs.

        Below zero, the move gets more than it gives, so what it gives is not what makes it bad.
        """
        if not self.solved and min(len(self.played.moves), len(self.best.moves)) <= TOLD_MOVES:
            return 0  # the lines are too short to tell
        exposed = -self._lasting_gap(lambda board: self._lead(board, frontier_discs(board)))
        return 2 * self.mobility_lost + exposed + self.edges_lost

    def _lasting_gap(self, count: Callable[[Position], int]) -> float:
        """The best line's mean lead in a count. The first third is left out: it may be made up."""
        boards = list(self.boards(*range(1, FOLLOWED + 1)))
        gaps = [count(best) - count(played) for _, played, best in boards[len(boards) // 3 :]]
        return fmean(gaps) if gaps else 0

    def reason(
        self,
        kind: Fault,
        weight: float,
        *,
        fault: str,
        remedy: str,
        idea: str,
        played: Shown,
        best: Shown,
    ) -> Reason:
        """A rule's finding. Its weight fades with how far along the lines it lies."""
        plies = min(HORIZON, max(played.plies, best.plies))
        return Reason(
            kind,
            fault,
            remedy,
            squares=played.squares,
            line=self.played.moves[1 : played.plies],
            better_squares=best.squares,
            better_line=self.best.moves[1 : best.plies],
            idea=idea,
            weight=weight * FADE ** (plies - 1),
        )
