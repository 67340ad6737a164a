"""Looks for the one slip of the pen that made a line of moves illegal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from othello.model import PASS, Position, move_name
from othello.model.geometry import squares_of
from othello.model.notation import moves_by_name

_REACH = 64  # how many moves back to look, which keeps the largest boards quick


@dataclass(frozen=True, slots=True)
class Repair:
    """`move` belongs at `index`: instead of the move that is there, or `inserted` before it."""

    index: int
    move: str
    inserted: bool


def find_repair(start: Position, moves: Sequence[str], failed: int) -> Repair | None:
    """The likeliest single change that makes all of `moves` legal, if one stands out.

    The slip may lie before the move that `failed`, since a wrong square can be a legal one.
    """
    if len(moves) > 2 * start.size**2 or moves_by_name(start.size).get(moves[failed]) == PASS:
        return None
    changes = list(_repairs(start, moves, failed, inserted=False))
    near = [change for change in changes if _alike(change.move, moves[change.index])]
    if near:
        return near[0]
    # A change to the last move or two proves little: almost any legal square would do.
    repairs = changes or list(_repairs(start, moves, failed, inserted=True))
    followed = [repair for repair in repairs if len(moves) - repair.index > 3]
    return repairs[0] if len(repairs) == 1 else next(iter(followed), None)


def play_through(position: Position, moves: Sequence[str]) -> Position | None:
    """The position after `moves`, passes written or not; `None` if any of them is illegal."""
    by_name = moves_by_name(position.size)
    for name in moves:
        move = by_name.get(name)
        if move is None or (move == PASS and position.legal_squares()):
            return None
        if move == PASS or not position.flips(move):
            position = position.with_turn(position.turn.other) if position.must_pass else position
            if move == PASS:
                continue
            if not position.flips(move):
                return None
        position = position.play(move)
    return position


def _repairs(
    start: Position, moves: Sequence[str], failed: int, *, inserted: bool
) -> Iterator[Repair]:
    """Every repair of one kind, from the move that failed backwards."""
    before = [start]
    for name in moves[:failed]:
        before.append(play_through(before[-1], [name]) or before[-1])
    written = set(moves)  # no square is played twice, so the right one is not among these
    for index in range(failed, max(-1, failed - _REACH), -1):
        position = before[index].play(PASS) if before[index].must_pass else before[index]
        rest = moves[index if inserted else index + 1 :]
        for square in squares_of(position.legal_squares()):
            name = move_name(square, start.size)
            if name not in written and play_through(position.play(square), rest):
                yield Repair(index, name, inserted)


def _alike(one: str, other: str) -> bool:
    """Whether two squares share a column or a row, so that a single key was wrong."""
    return one[:1] == other[:1] or one[1:] == other[1:]
