"""Reads what a user's function returns or yields. Many forms are accepted, but no wrong value."""

import math
import reprlib
from collections.abc import Iterable
from numbers import Integral, Real

from othello.engines.driver import Result
from othello.engines.events import Line
from othello.engines.score import final_value
from othello.formats.text import safe_text
from othello.model import PASS, Move, OthelloError
from othello.model.errors import IllegalMoveError, NotationError
from othello.model.geometry import SIZES
from othello.model.state import State

LARGEST = 2**63 - 1  # what a recorded tree can hold


class MistakeError(OthelloError):
    """A value of the wrong kind. For a file, whoever catches this adds its name and the line."""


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


def played(value: object, position: State) -> tuple[Move, State]:
    """A legal move, given as its number or its name, and the position after it."""
    try:
        if isinstance(value, bool) or not isinstance(value, str | Integral):
            raise NotationError
        move = position.as_move(value)
        return move, position.play(move)
    except NotationError:
        raise MistakeError(f"{shown(value)} is not a move: give a square, as 37 or 'f5'") from None
    except IllegalMoveError as error:
        raise MistakeError(f"illegal move: {error}") from None


def as_moves(values: object, position: State) -> list[Move]:
    """Moves that are all legal in one position."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise MistakeError(f"{shown(values)} is not a list of moves")
    return [played(value, position)[0] for value in values]


def as_played_line(values: object, position: State) -> tuple[list[Move], State]:
    """Moves that are legal one after another, and the position after them."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise MistakeError(f"{shown(values)} is not a list of moves")
    moves = []
    for value in values:
        move, position = played(value, position)
        moves.append(move)
    return moves, position


def as_variation(values: object, position: State) -> tuple[Move, ...]:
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


def as_answer(answer: object, position: State, value: float = 0) -> Line:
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
    if abs(value) > final_value(max(SIZES) ** 2):  # infinity, say: a win by an unknown margin
        value = final_value(1 if value > 0 else -1)
    return Line(value, moves, reason)
