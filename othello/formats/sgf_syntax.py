"""SGF's names and brackets: where each game ends, and the tokens within it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from othello.formats.decoding import read_more
from othello.formats.limits import MAX_GAME
from othello.model import Termination, move_name
from othello.model.notation import COLUMNS

ENDINGS = {"R": Termination.RESIGNATION, "T": Termination.TIME, "F": Termination.FORFEIT}
FIELDS = {"PB": "black", "PW": "white", "EV": "event", "PC": "site", "DT": "date"}
TAGS = {"BR": "BlackElo", "WR": "WhiteElo", "RO": "Round", "TM": "TimeControl"}
MOVE_TIME = "MT"  # a property of our own: the standard has only the time that is left

_INSIDE = r"(?:[^\]\\]++|\\.)*+"
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.DOTALL)
# A bracket or a semicolon; then a property's name, its first value and its other values.
TOKEN = re.compile(
    rf"(?=[();A-Za-z\[])([();]?)"
    rf"(?:([A-Za-z]++)\s*+\[({_INSIDE})\]?((?:\s*+\[{_INSIDE}\]?)*+)|[A-Za-z]++|\[{_INSIDE}\]?)?",
    re.DOTALL,
)
_START = re.compile(r"\(\s*;\s*[A-Za-z)]")
_ROOT = re.compile(r"\(\s*;\s*(?:GM|FF|SZ|CA|AP)\[")
_PARENTHESIS = re.compile(r"[()]")
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_LOOKAHEAD = 256


def games(chunks: Iterable[str]) -> Iterator[str]:
    """The text of each game. One that is never closed ends where the next one begins."""
    text, position, depth = "", 0, 0
    chunks, ended = iter(chunks), False
    while not ended:
        chunk = read_more(chunks, text)
        text, ended = text + chunk, not chunk
        stop = len(text) if ended else len(text) - _LOOKAHEAD
        begin = 0
        while position < stop:
            if depth == 0:
                start = _START.search(text, position)
                if start is None:
                    position = stop
                    break
                begin, position, depth = start.start(), start.start() + 1, 1
            bracket = _PARENTHESIS.search(text, position, max(stop, position))
            if bracket is None:
                break
            at = bracket.start()
            if bracket[0] == "(" and _ROOT.match(text, at):
                yield text[begin:at]
                position, depth = at, 0
            elif (past := _skip_value(text, position, at)) is None:
                break
            elif past > at:
                position = past
            else:
                position, depth = at + 1, depth + (1 if bracket[0] == "(" else -1)
                if depth == 0:
                    yield text[begin:position]
        if depth and (ended or len(text) - begin > MAX_GAME):
            yield text[begin:]
            position, depth = len(text), 0
        keep = begin if depth else position
        text, position = text[keep:], position - keep


@cache
def points(size: int) -> dict[str, str]:
    """SGF's name for each square: `f5` is `fe`."""
    squares = range(size * size)
    return {move_name(n, size): COLUMNS[n % size] + COLUMNS[n // size] for n in squares}


def values(first: str, others: str) -> list[str]:
    """All the values of a property, from the last two parts of its `TOKEN`."""
    return [first, *_VALUE.findall(others)]


def unescape(value: str) -> str:
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]").replace("[", "\\[")


def _skip_value(text: str, outside: int, at: int) -> int | None:
    """The end of the last value that opens before `at`; `None` if that end has yet to be read."""
    opening = text.rfind("[", outside, at)
    if opening < 0:
        return outside
    value = _VALUE.match(text, opening)
    return value.end() if value else None
