"""SGF's names and brackets: where each game ends, and the tokens within it."""

import re
from functools import cache

from othello.formats.signatures import NEXT_GAME
from othello.model import move_name
from othello.model.notation import COLUMNS

FIELDS = {"PB": "black", "PW": "white", "EV": "event", "PC": "site", "DT": "date"}
TAGS = {"BR": "BlackElo", "WR": "WhiteElo", "RO": "Round", "TM": "TimeControl"}
# Two properties of our own. The standard has only the time that is left, and a pass that has
# something to keep needs a node, but Quarry refuses `B[]`.
MOVE_TIME, PASS_BY = "MT", "PA"

_INSIDE = r"(?:[^\]\\]++|\\.)*+"
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.DOTALL)
# A bracket or a semicolon; then a property's name, its first value and its other values.
TOKEN = re.compile(
    rf"(?=[();A-Za-z\[])([();]?)"
    rf"(?:([A-Za-z]++)\s*+\[({_INSIDE})\]?((?:\s*+\[{_INSIDE}\]?)*+)|[A-Za-z]++|\[{_INSIDE}\]?)?",
    re.DOTALL,
)
_ROOT = re.compile(r"\(\s*;\s*(?:GM|FF|SZ|CA|AP)\[")
_PARENTHESIS = re.compile(r"[()]")
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)


def end_of_game(text: str, begin: int) -> int:
    """Where the game that begins there is closed. If it never is, where the next one begins."""
    position, depth = begin + 1, 1
    close = text.find(")", begin)
    if close > 0 and text.find("(", position, close) < 0:  # the usual case, and a quick one
        past = _skip_value(text, position, close)
        if past is not None and past <= close:
            return close + 1
    while depth and (bracket := _PARENTHESIS.search(text, position)):
        at = bracket.start()
        if _ROOT.match(text, at):
            return at
        if (past := _skip_value(text, position, at)) is None:
            break
        if past > at:
            position = past
        else:
            position, depth = at + 1, depth + (1 if bracket[0] == "(" else -1)
    if not depth:
        return position
    following = NEXT_GAME.search(text, position) if bracket is None else None
    return following.start() if following else len(text)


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
