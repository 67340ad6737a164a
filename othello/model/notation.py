"""The names of moves: `a1` at the top left, `p16` at the bottom right of the largest board."""

import re
from functools import cache

from othello.model.errors import NotationError
from othello.model.geometry import PASS, Move

COLUMNS = "abcdefghijklmnop"
PASS_WORDS = ("pass", "pa", "ps", "pp", "--", "@@@@")
_TOKEN = re.compile(rf"[a-z]\d+|{'|'.join(PASS_WORDS)}|[^\s,-]+")


def move_name(move: Move, size: int = 8) -> str:
    """`f5`, or `pass`."""
    if move == PASS:
        return "pass"
    row, column = divmod(move, size)
    return f"{COLUMNS[column]}{row + 1}"


def parse_move(text: str, size: int = 8) -> Move:
    """The move that `text` names, in either case."""
    move = moves_by_name(size).get(text.strip().lower())
    if move is None:
        last = move_name(size * size - 1, size)
        raise NotationError(f"{text.strip()[:20]!r} is not a square: they run from a1 to {last}")
    return move


def parse_moves(text: str, size: int = 8) -> list[Move]:
    """The moves in a plain run such as `f5d6c3` or `F5 D6 pass c3`."""
    return [parse_move(token, size) for token in _TOKEN.findall(text.lower())]


@cache
def move_names(size: int) -> dict[Move, str]:
    """`move_name` as a table, for those who name many moves."""
    return {move: move_name(move, size) for move in (*range(size * size), PASS)}


@cache
def moves_by_name(size: int) -> dict[str, Move]:
    """Every square and every word for a pass, in lower case."""
    squares = {name: move for move, name in move_names(size).items()}
    return squares | dict.fromkeys(PASS_WORDS, PASS)
