"""Two lines from one position, and what a rule finds in them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from itertools import accumulate
from operator import or_
from statistics import fmean
from typing import Final, NamedTuple

from othello.coach.causes.discs import (
    copied,
    edges,
    filled,
    frontier_flips,
    is_corner,
    mobility_lead,
    new_safe_squares,
    passed,
    ring_of,
    safe_squares,
)
from othello.coach.review.verdict import Verdict, in_discs
from othello.engines.events import Variation
from othello.model import PASS, Color, Move, Position
from othello.model.geometry import geometry, squares_of

HORIZON: Final = 8  # plies: as much of a line as a person can follow on a board
SOON: Final = 6  # plies: a corner that falls later is a result of the error, not its cause
LEAST_SHARE: Final = 0.5  # of a solved loss: what accounts for less is not the reason
LAST_CHANCE: Final = 12  # plies: a corner that falls so soon in both lines is lost either way
CORNER_DISCS: Final = 16  # about what a corner is worth, before the edges that come with it
EDGE_DISC: Final = 2  # discs: what one on an edge is worth, with those that it protects
FREE_MOVE_DISCS: Final = 7
LASTING_MOVE_DISCS: Final = 2.5  # for each move of a lead that lasts
PLAIN_LEAD: Final = 2  # moves: so large a lead, if it lasts, needs no search to bear it out
CLOSE_COUNT: Final = 4  # discs: a solved loss so small comes from counting, not from having moves
LASTING: Final = 1  # moves, on average: what is lost on one turn must not all come back
NEARLY_OUT: Final = 3  # safe moves
GAP: Final = 2  # moves or frontier discs: the least difference that counts
WIDE_GAP: Final = 3
OPENING_SHARE: Final = 0.55  # of the squares: with so many empty, it is still the opening
LATE_SHARE: Final = 0.27  # of the squares: with no more empty, edges matter more than the frontier
ENDING_SHARE: Final = 0.2  # of the squares: with no more empty, no move is safe and none is quiet


class Continuation:
    """A line in which `moves[ply]` is played on `boards[ply]`. Even plies are the mover's."""

    def __init__(self, position: Position, line: Variation) -> None:
        self.moves, self.score = line
        self.boards = tuple(accumulate(self.moves, Position.play, initial=position))
        self.move, self.after, self.end = self.moves[0], self.boards[1], self.boards[-1]
        self.flipped = position.flips(self.move)

    def at(self, ply: int) -> Move:
        """The move at a ply. A line that stops before it counts as a pass."""
        return self.moves[ply] if ply < len(self.moves) else PASS

    @property
    def reply(self) -> Move:
        return self.at(1)

    def changed(self, ply: int) -> int:
        """The disc that the move at `ply` places, and those that it flips."""
        move = self.at(ply)
        return 0 if move == PASS else 1 << move | self.boards[ply].flips(move)

    def turns(self, first: int, horizon: int | None = HORIZON) -> Iterator[tuple[int, Move]]:
        """One side's plies and squares: the mover's from 0, and the opponent's from 1."""
        plies = range(len(self.moves))[first:horizon:2]
        return ((ply, self.moves[ply]) for ply in plies if self.moves[ply] != PASS)

    def changed_by(self, first: int, horizon: int | None = None) -> int:
        """The discs that one side's `turns` place or flip."""
        return reduce(or_, (self.changed(ply) for ply, _ in self.turns(first, horizon)), 0)

    def first_of(self, squares: int, first: int, horizon: int = HORIZON) -> Move | None:
        """The first of these squares among one side's `turns`."""
        return next((move for _, move in self.turns(first, horizon) if squares >> move & 1), None)

    def count(self, first: int) -> int:
        """How many discs one side places in the whole line."""
        return len(list(self.turns(first, None)))

    def repeats(self, other: "Continuation", move: Move, first: int) -> bool:
        """Whether one side's `move` in the `other` line happens here too.

        It does if it comes on that side's next turn, as the answer to the same move, or a turn
        later with the same flips.
        """
        there = other.moves.index(move)
        return any(
            ply <= 2
            or (there and self.moves[ply - 1] == other.moves[there - 1])
            or (ply <= 4 and self.changed(ply) == other.changed(there))
            for ply, square in self.turns(first)
            if square == move
        )

    def safe_at(self, ply: int) -> int:
        """The safe squares of the side to move after so many plies, if the line is so long."""
        return safe_squares(self.boards[ply]) if ply < len(self.boards) else 0

    def corners(self, first: int, horizon: int | None = HORIZON) -> dict[Move, int]:
        """The corners among one side's `turns`, each with its ply."""
        size = self.after.size
        return {move: ply for ply, move in self.turns(first, horizon) if is_corner(move, size)}


class Shown(NamedTuple):
    """What makes a point on the board: these squares, after so many plies of a line.

    A line that is `supposed` follows the first move in place of the engine's.
    """

    squares: int = 0
    plies: int = 1
    supposed: tuple[Move, ...] = ()


class Trial(NamedTuple):
    """Each line's board after `plies`, changed so that a suspected cause is gone.

    `None` leaves a line as it is. The side to move on a changed board may not play the `barred`
    squares.
    """

    played: Position | None = None
    best: Position | None = None
    barred: int = 0
    plies: int = 1


class Contrast(NamedTuple):
    """What sets the two lines apart, if a finding is right.

    `discs` is how much of the loss it accounts for, less what the line played wins back. The
    opponent's move that is `allowed` belongs to the line played, and the mover's that is `missed`
    to the best line. Neither may happen in the other line too.
    """

    discs: float
    allowed: Move = PASS
    missed: Move = PASS


@dataclass(frozen=True)
class Finding:
    """What a rule has seen. `act` is its key in `wording`, which takes `squares` and `details`.

    A finding with `trials` is only suspected until one of them bears it out. Of those that stand,
    the coach gives the one with the largest share of the loss, times how `plain` it is to see.
    """

    act: str
    plain: float
    contrast: Contrast
    played: Shown
    best: Shown
    trials: Sequence[Trial] = ()
    squares: Mapping[str, Move] = field(default_factory=dict)
    details: Mapping[str, int | str] = field(default_factory=dict)


class Comparison:
    """The line that was played and the best one."""

    def __init__(self, verdict: Verdict) -> None:
        self.position, self.size = verdict.position, verdict.position.size
        self.color, self.opponent = verdict.color, verdict.color.other
        self.played = Continuation(self.position, verdict.played)
        self.best = Continuation(self.position, verdict.best)
        self.solved = verdict.exact and self.played.end.is_over and self.best.end.is_over
        self.loss = in_discs(verdict.loss, verdict.unit) if verdict.loss else 0
        self.is_opening = self.position.empties >= OPENING_SHARE * self.size**2
        self.is_late = self.position.empties <= LATE_SHARE * self.size**2
        self.is_midgame = self.position.empties > ENDING_SHARE * self.size**2
        self.is_last_few = self.position.empties < self.size
        self.threats = passed(self.position).legal_squares()

    def share(self, contrast: Contrast) -> float:
        """How much of the loss a finding explains: none if the same thing happens in both lines."""
        played, best, (discs, allowed, missed) = self.played, self.best, contrast
        if allowed != PASS and best.repeats(played, allowed, 1):
            return 0
        if missed != PASS and played.repeats(best, missed, 0):
            return 0
        return min(1, discs / max(self.loss, 1))

    def corner_discs(self, corner: Move) -> float:
        """What the opponent's way into a corner costs, unless it falls in the best line too."""
        is_sudden = self.played.after.flips(corner) and not self.is_late
        if corner in self.best.corners(1, SOON if is_sudden else LAST_CHANCE):
            return 0
        return CORNER_DISCS + self.edges_lost

    def move_discs(self, moves: float = 1) -> float:
        """What so many free moves cost, with the lead in moves that stays lost after them.

        A solved line shows whether they mattered: a small loss must come with fewer turns.
        """
        if self.solved and self.turns_lost <= 0 and self.loss <= CLOSE_COUNT:
            return 0
        return FREE_MOVE_DISCS * moves + LASTING_MOVE_DISCS * max(-1, self.mobility_lost)

    def unless_plain(self, *trials: Trial) -> tuple[Trial, ...]:
        """No search is needed if the moves that stay lost in the lines explain most of the loss."""
        is_plain = self.mobility_lost >= PLAIN_LEAD and self.move_discs() >= 3 / 4 * self.loss
        return () if is_plain else trials

    @property
    def turns_lost(self) -> int:
        return self.best.count(0) - self.played.count(0)

    def lost_on(self, squares: int) -> int:
        """How much smaller the mover's lead is on these squares in the line played.

        The lines are compared at the end if they are solved, or else the same number of plies on.
        """
        plies = -1 if self.solved else min(len(self.played.moves), len(self.best.moves))
        played, best = self.played.boards[plies], self.best.boards[plies]
        return self.lead(best, squares) - self.lead(played, squares)

    def lead(self, board: Position, squares: int) -> int:
        """The mover's discs on these squares, less the opponent's."""
        own, other = (board.discs(color) & squares for color in (self.color, self.opponent))
        return own.bit_count() - other.bit_count()

    @property
    def goes_outside(self) -> bool:
        """Whether it is the opening, and the move goes further out than the best move."""
        outer, inner = (ring_of(line.move, self.size) for line in (self.played, self.best))
        is_outside = outer <= 1 and not is_corner(self.played.move, self.size)
        return self.is_opening and is_outside and outer < inner

    @property
    def could_wait(self) -> bool:
        """Whether the opponent has no way to the square played, while the best line leaves it."""
        square, moves = self.played.move, self.best.moves
        boards = self.best.boards[: moves.index(square) + 1 if square in moves else None]
        return not any(board.with_turn(self.opponent).flips(square) for board in boards)

    @cached_property
    def offered(self) -> int:
        """The corners that only the best move opens to the opponent."""
        anyway = self.threats | self.played.after.legal_squares()
        return self.best.after.legal_squares() & geometry(self.size).corners & ~anyway

    @cached_property
    def frontiers(self) -> tuple[int, int]:
        """The frontier discs that the move played flips, and those that the best move flips."""
        flips = partial(frontier_flips, self.position)
        return flips(self.played.move), flips(self.best.move)

    @cached_property
    def new_squares(self) -> tuple[int, int]:
        """The safe squares that the move played opens, and those that the best move opens."""
        opens = partial(new_safe_squares, self.position)
        return opens(self.played.move), opens(self.best.move)

    @cached_property
    def left(self) -> int:
        """The mover's safe squares after the move played and the reply."""
        return self.played.safe_at(2)

    @property
    def runs_short(self) -> bool:
        """Whether an extra move would matter: the mover is left with few, or fewer."""
        few, many = self.left.bit_count(), self.best.safe_at(2).bit_count()
        is_short = few < NEARLY_OUT or few < many <= 2 * NEARLY_OUT or few + NEARLY_OUT <= many
        return is_short and PASS not in (self.played.reply, self.best.reply)

    @cached_property
    def edges_lost(self) -> int:
        return self.lost_on(edges(self.size))

    @cached_property
    def mobility_lost(self) -> float:
        """How much smaller the mover's lead in moves is in the line played, on average."""
        lead = partial(mobility_lead, color=self.color)
        boards = zip(self.played.boards[1 : HORIZON + 1], self.best.boards[1:], strict=False)
        return fmean(lead(best) - lead(played) for played, best in boards)

    def denying_disc(self, square: Move) -> Move | None:
        """A disc that only the best move flips, and that the opponent needs to play `square`."""
        flipped = self.best.flipped & ~self.played.flipped
        for disc in squares_of(flipped):
            jumped = copied(self.best.after, self.position, 1 << disc).flips(square)
            if jumped and not jumped & flipped:  # a line over the other flips never existed
                return disc
        return None

    def undone(self, squares: int) -> Position:
        """The board after the move played, with these squares as they were before it."""
        return copied(self.played.after, self.position, squares)

    @property
    def unplaced(self) -> Trial:
        """The move played, without the disc that it places."""
        return Trial(self.undone(1 << self.played.move))

    @property
    def unflipped(self) -> Trial:
        """The move played, without the flips that the best move does not make."""
        return Trial(self.undone(self.played.flipped & ~self.best.flipped))

    @property
    def without_reply(self) -> Trial:
        """Both lines, with the opponent's answer to the move played forbidden."""
        if self.played.reply == PASS:
            return Trial()  # there is none to forbid
        same = self.best.reply == self.played.reply
        return Trial(self.played.after, self.best.after if same else None, 1 << self.played.reply)

    @property
    def spare_move(self) -> Trial:
        """The line played, with a lost move given back: the mover may pass on the next turn."""
        has_reply = len(self.played.moves) > 1
        return Trial(passed(self.played.boards[2]), plies=2) if has_reply else Trial()

    @property
    def spare_reply(self) -> Trial:
        """The best line, with the opponent given the free move that the other line allows."""
        return Trial(best=passed(self.best.after))

    def settled(self, square: Move, color: Color) -> Trial:
        """Both lines with a disc of that colour on a square, so that it is at stake in neither."""
        played, best = (filled(line.after, square, color) for line in (self.played, self.best))
        return Trial(played, best)
