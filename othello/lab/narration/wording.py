"""How a search's values and windows are written."""

import math
import re
from functools import lru_cache

from othello.engines.score import WIN, Kind
from othello.formats.wording import with_minus
from othello.model import Color
from othello.model.geometry import SIZES

BOUND_SIGNS = {Kind.LOWER: "≥", Kind.UPPER: "≤"}
BOUND_WORDS = {Kind.LOWER: "at least ", Kind.UPPER: "at most "}
# fmt: off
_ASCII = str.maketrans({
    "α": "alpha", "β": "beta", "∞": "inf", "−": "-", "≥": ">=", "≤": "<=", "→": "->", "·": "-",
    "×": "x", "“": '"', "”": '"',
    "…": "...", "’": "'", "▲": "^", "▼": "v", "│": "|", "├": "|", "└": "`", "─": "-",
})
# fmt: on


def number(value: float, maximizer: Color) -> str:
    """`3`, `−2.5` or `∞`. A finished game is written as its result: `B+6`, Black wins by 6."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if WIN < abs(value) <= WIN + max(SIZES) ** 2:  # any more is a student's own scale
        winner = maximizer if value > 0 else maximizer.other
        return f"{str(winner)[0]}+{abs(value) - WIN:g}"
    return with_minus(f"{round(value, 2) + 0.0:g}")


@lru_cache(maxsize=1024)
def signed(value: float, kind: Kind, maximizer: Color) -> str:
    """`3` or `≥3`. A bound on a result is on the winner's margin: `W≥14`, by 14 or more."""
    if kind in BOUND_SIGNS and _is_result(value):
        return number(value, maximizer).replace("+", "≥" if _or_more(value, kind) else "≤")
    return BOUND_SIGNS.get(kind, "") + number(value, maximizer)


def spoken(value: float, kind: Kind, maximizer: Color) -> str:
    """`3`, `at least 3`, or `W+14 or more`."""
    if kind in BOUND_WORDS and _is_result(value):
        return f"{number(value, maximizer)} or {'more' if _or_more(value, kind) else 'less'}"
    return BOUND_WORDS.get(kind, "") + number(value, maximizer)


def _is_result(value: float) -> bool:
    return WIN < abs(value) < math.inf


def _or_more(value: float, kind: Kind) -> bool:
    """Values are MAX's, so an upper bound on a loss is a lower bound on MIN's win."""
    return (kind is Kind.LOWER) == (value > 0)


def as_subject(side: str, player: str) -> str:
    """`Black is MAX and`; or only `MAX`, where that is the side's own name."""
    return player if side == player else f"{side} is {player} and"


def window_text(window: tuple[float, float], maximizer: Color, between: str = "   ") -> str:
    return f"α={number(window[0], maximizer)}{between}β={number(window[1], maximizer)}"


def in_encoding(text: str, encoding: str | None) -> str:
    """`text`, spelled out in ASCII unless the encoding has all of the lab's symbols."""
    if (encoding or "").lower().startswith("utf"):
        return text
    # A bound's sign becomes two characters, so its column gives up a blank.
    return re.sub(r"([≥≤]\S+) (?= |$)", r"\1", text).translate(_ASCII)
