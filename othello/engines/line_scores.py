"""The tactician's last resort: score a square by the row, column and diagonals through it."""

from othello.model import PASS, Move, Position
from othello.model.geometry import geometry

RATINGS = {
    "anchored edge": 20,  # it runs from the mover's own corner, so it will not be lost
    "anchored diagonal": 8,
    "open edge": 5,
    "clean line": 1,  # no opposing disc is left on it to strike back along it
    "mixed line": 0,
    "spoiled diagonal": -12,  # it puts a disc beside an empty corner
    "spoiled edge": -15,  # the same, or the opponent already holds a corner of it
}
_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


def score_lines(position: Position, move: Move) -> tuple[int, str]:
    """The move's score, and how it adds up."""
    if move == PASS:
        return 0, "a pass"
    after = position.play(move).with_turn(position.turn)
    lines = (_line_through(move, axis, position.size) for axis in _AXES)
    kinds = [_classify(after, line, move) for line in lines if len(line) > 2]
    working = ", ".join(f"{kind} {RATINGS[kind]:+}" for kind in kinds if RATINGS[kind])
    return sum(RATINGS[kind] for kind in kinds), working or "only mixed lines"


def _line_through(square: int, axis: tuple[int, int], size: int) -> list[int]:
    row, column = divmod(square, size)
    cells = ((row + step * axis[0], column + step * axis[1]) for step in range(-size, size))
    return [row * size + column for row, column in cells if 0 <= row < size and 0 <= column < size]


def _classify(after: Position, line: list[int], move: Move) -> str:
    mine, theirs = after.turn, after.turn.other
    if not geometry(after.size).corners >> line[0] & 1:
        return "mixed line" if any(after.at(square) is theirs for square in line) else "clean line"
    shape = "edge" if line[1] - line[0] in (1, after.size) else "diagonal"
    ends = [after.at(line[0]), after.at(line[-1])]
    if any(ends[end] is None and line[beside] == move for end, beside in ((0, 1), (1, -2))):
        return f"spoiled {shape}"
    if mine in ends:
        return f"anchored {shape}"
    if shape == "diagonal":
        return "mixed line"
    return "spoiled edge" if theirs in ends else "open edge"
