"""Counts, signs and sentences, written one way wherever they are shown."""

from othello.model import Position

_PLURALS = {"leaf": "leaves", "loss": "losses", "search": "searches"}


def counted(count: int, noun: str, zero: str = "0") -> str:
    """`1 node`, `2,048 nodes`. `zero` may be a word, for `no nodes`."""
    number = f"{count:,}" if count else zero
    return f"{number} {noun if count == 1 else _PLURALS.get(noun, noun + 's')}"


def compact(count: float) -> str:
    """A count in four characters at most: `812`, `4.2k`, `37k`, `1.5M`."""
    for suffix in ("", "k", "M", "G"):
        if count < 999.5:
            return f"{count:.{int(count < 9.95)}f}".removesuffix(".0") + suffix
        count /= 1000
    return f"{count:.0f}T"


def with_minus(value: object) -> str:
    """With a true minus sign for the hyphen."""
    return str(value).replace("-", "−")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def whose_move(position: Position) -> str:
    """`Black to move`, or `The game is over`."""
    return "The game is over" if position.is_over else f"{position.turn} to move"
