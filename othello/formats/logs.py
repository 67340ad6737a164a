"""Games that a program has logged a move to a line, such as `Player 'X' move: e6`."""

import re
from collections.abc import Iterable, Iterator

from othello.formats.move_text import first_moves
from othello.formats.parsed import play_line
from othello.model import Position

_SQUARES = re.compile(r"(?<![a-z0-9])(?:[a-p][0-9]{1,2})++(?![a-z0-9])")
_NOT_PLAYED = re.compile(r"\b(?:best|last|hint|(?:il)?legal|(?:in)?valid|possible|available)\b")
_PASS = re.compile(r"\bpass(?:es|ed)?\b|\bpa$|--$|パス")
_BOARD = re.compile(r"[-.xo*01]{16}|(?:/[p1-8]{1,8}){3}")
_WORD = re.compile(r"[^\W\d_](?![0-9])")
_SURELY_A_LOG = 3  # legal moves; a title or a sentence may name one or two
_MOST_HELD = 20_000  # lines


def join_logs(lines: Iterable[tuple[int, str]], size: int) -> Iterator[tuple[int, str]]:
    """Numbered lines as they came, but with one line of moves in place of each logged game."""
    openings, start = first_moves(size), Position.start(size)
    opening = re.compile(rf"(?:{'|'.join(openings)})(?![a-z0-9])(?<![a-z0-9]..)")
    held: list[tuple[int, str]] = []
    moves: list[str] = []
    after = 0  # where the lines that follow the last move begin, among those held

    for number, text in lines:
        if not held and (text.isalnum() or not opening.search(text.lower())):
            yield number, text  # as nearly all are, in any file but a log
            continue
        move = _move_in(text)
        if held:
            is_new = move in moves and move in openings
            is_wrong = move and len(moves) < _SURELY_A_LOG and not play_line(start, [*moves, move])
            if move is None or is_new or is_wrong or len(held) > _MOST_HELD:
                yield from _joined(held, moves, after)
                held, moves = [], []
        if not (held or move in openings):
            yield number, text
            continue
        held.append((number, text))
        if move:
            moves.append(move)
            after = len(held)
    yield from _joined(held, moves, after)


def _move_in(text: str) -> str | None:
    """The one move among a line's words. Nothing if it tells none, and `None` if it is no log's."""
    played = text.lower().partition("flip")[0]
    squares = _SQUARES.findall(played)
    if squares and _BOARD.search(played):
        return None  # a position with its solution
    if len(squares) == 1 and len(squares[0]) <= 3 and _WORD.search(played):
        return "" if _NOT_PLAYED.search(played) else squares[0]
    return None if squares and not _NOT_PLAYED.search(played) else ""


def _joined(held: list[tuple[int, str]], moves: list[str], after: int) -> list[tuple[int, str]]:
    if len(moves) < _SURELY_A_LOG:
        return held
    rest = [line for line in held[after:] if not _PASS.search(line[1].lower())]
    return [(held[0][0], " ".join(moves)), *rest]
