"""HeatSquare what the user's code hands over: generous about its form, strict about its meaning."""

import math
import reprlib
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral, Real

from othello.engines import Line, Result
from othello.engines.score import final_value
from othello.formats.text import safe_text
from othello.model import PASS, Move, Position
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.notation import parse_move

LARGEST = 2**63 - 1  # what a recorded tree can hold


class MistakeError(Exception):
    """A value that will not do. Whoever catches this knows the file and the line."""


def shown(value: object) -> str:
    return reprlib.repr(value)


def first_line(function: object) -> int | None:
    code = getattr(function, "__code__", None)
    return None if code is None else int(code.co_firstlineno)


def as_number(value: object) -> float:
    if isinstance(value, int | Integral):
        if abs(int(value)) > LARGEST:
            raise MistakeError("the number is too large")
        return int(value)
    if not isinstance(value, float | Real) or math.isnan(value):
        raise MistakeError(f"{shown(value)} is not a number")
    return float(value)


def as_count(value: object) -> int:
    if not isinstance(value, Integral) or not 0 <= int(value) <= LARGEST:
        raise MistakeError(f"{shown(value)} is not a count")
    return int(value)


def as_square(value: object, position: Position) -> Move:
    """A move given as a square's number or its name, legal or not."""
    size = position.size
    if isinstance(value, str):
        with suppress(NotationError):
            return parse_move(value, size)
    if not isinstance(value, int | Integral) or isinstance(value, bool):
        raise MistakeError(f"{shown(value)} is not a move: give a square, as 37 or 'f5'")
    if position.has_board and not PASS <= int(value) < size * size:
        raise MistakeError(f"illegal move: there is no square {value} on the {size}×{size} board")
    return int(value)


def played(value: object, position: Position) -> tuple[Move, Position]:
    """A legal move, and the position after it."""
    move = as_square(value, position)
    try:
        return move, position.play(move)
    except IllegalMoveError as error:
        raise MistakeError(f"illegal move: {error}") from None


def as_moves(values: object, position: Position) -> list[Move]:
    """Moves that are all legal in one position."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise MistakeError(f"{shown(values)} is not a list of moves")
    return [played(value, position)[0] for value in values]


def as_played_line(values: object, position: Position) -> tuple[list[Move], Position]:
    """Moves that are legal one after another, and the position after them."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise MistakeError(f"{shown(values)} is not a list of moves")
    moves = []
    for value in values:
        move, position = played(value, position)
        moves.append(move)
    return moves, position


def as_variation(values: object, position: Position) -> tuple[Move, ...]:
    """Moves played one after another. Only the first has to be right: the rest are for show."""
    if not isinstance(values, tuple | list):
        values = () if values is None else (values,)
    if not values:
        if not position.must_pass:
            raise MistakeError("there is no move in it")
        return (PASS,)
    moves: list[Move] = []
    for value in values:
        try:
            move, position = played(value, position)
        except MistakeError:
            if not moves:
                raise
            break
        moves.append(move)
    return tuple(moves)


def has_value(answer: object) -> bool:
    return isinstance(answer, Result | Line | tuple)


def as_answer(answer: object, position: Position, value: float = 0) -> Line:
    """What an engine returned: a `Line`, a `Result`, `(value, move)`, or a move worth `value`."""
    if isinstance(answer, Result):
        answer = Line(answer.score.value, answer.pv, answer.reason)
    elif isinstance(answer, tuple) and len(answer) == 2:
        answer = Line(answer[0], (answer[1],))
    if isinstance(answer, Line):
        value, moves = as_number(answer.value), as_variation(answer.moves, position)
        reason = safe_text(str(answer.reason))
    elif answer is None and position.must_pass:
        moves, reason = (PASS,), ""
    else:
        moves, reason = (played(answer, position)[0],), ""
    if abs(value) > final_value(position.size**2):  # infinity, say: a win by an unknown margin
        value = final_value(1 if value > 0 else -1)
    return Line(value, moves, reason)
