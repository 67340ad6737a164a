"""The repair of an illegal line of moves: the one square that was mistyped or left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from othello.formats.parsed import play_line
from othello.model import PASS, Position, move_name
from othello.model.geometry import squares_of
from othello.model.notation import moves_by_name

_REACH = 64  # how many moves back to look, which keeps the largest boards quick


@dataclass(frozen=True, slots=True)
class Repair:
    """A move that belongs at `index`: instead of the one there, or `inserted` before it."""

    index: int
    move: str
    inserted: bool


def find_repair(start: Position, moves: Sequence[str], failed: int) -> Repair | None:
    """The likeliest single change that makes all of `moves` legal, if one stands out.

    The mistake may lie before the move that `failed`, since a wrong square can be a legal one.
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


def _repairs(
    start: Position, moves: Sequence[str], failed: int, *, inserted: bool
) -> Iterator[Repair]:
    """Every repair of one kind, from the move that failed backwards."""
    before = [start]
    for name in moves[:failed]:
        played = play_line(before[-1], [name])
        before.append(played[1] if played else before[-1])
    written = set(moves)  # no square is played twice, so the right one is not among these
    for index in range(failed, max(-1, failed - _REACH), -1):
        position = before[index].play(PASS) if before[index].must_pass else before[index]
        rest = moves[index if inserted else index + 1 :]
        for square in squares_of(position.legal_squares()):
            name = move_name(square, start.size)
            if name not in written and play_line(position, [name, *rest]):
                yield Repair(index, name, inserted)


def _alike(one: str, other: str) -> bool:
    """Whether two squares share a column or a row, so that a single key was wrong."""
    return one[:1] == other[:1] or one[1:] == other[1:]
