"""One position as text: a board string in any program's letters, or a FEN."""

import re
import unicodedata
from functools import lru_cache

from othello.formats.decoding import plain
from othello.formats.text import excerpt
from othello.model import Color, Position
from othello.model.errors import NotationError
from othello.model.geometry import SIZES

NO_SIDE = "no side to move is given, so Black moves"
NO_SIDE_ADVICE = f"{NO_SIDE}; for White, put O after the board"
BLACK_MARKS, WHITE_MARKS, EMPTY_MARKS = "x*b@●", "ow1○", "-._·"
MARKS = BLACK_MARKS + WHITE_MARKS + EMPTY_MARKS + "0"
SIDE_WORDS = {"black": "x", "white": "o"}
FEN = re.compile(
    r"(?P<rows>(?:[pP0-9]{1,16}/){3,15}[pP0-9]{1,16})(?P<spare>\[[pP]*\])?"
    r"(?:\s+(?P<side>[bwBW])\b(?P<counts>[-\s0-9]*))?"
)
_SIZED = re.compile(r"(?:BO\[|\[|^)([0-9]{1,2}) +((?:[-*OX]{4,257}+ *+){1,16}+[*OX]?)\]?", re.I)
AREAS = {size * size for size in SIZES}
_STANDARD = str.maketrans(
    dict.fromkeys(BLACK_MARKS, "x")
    | dict.fromkeys(WHITE_MARKS, "o")
    | dict.fromkeys(EMPTY_MARKS, "-")
)
_CIRCLED = re.compile("[\u2460-\u2473\u2776-\u277f\u3251-\u325f\u32b1-\u32bf]")  # move numbers
_LONG_DASH = str.maketrans({"\u2014": "--", "\u2013": "-", "\u2212": "-"})


@lru_cache(maxsize=4)  # most games in a file start from the same one
def parse_board(text: str) -> Position:
    """The position that `text` spells. Black moves unless it says otherwise."""
    text = _bare(text)
    if fen := FEN.fullmatch(text):
        return _from_fen(fen)
    squares, side = split_board(text)
    marks = _settle_zero(squares, side)
    if strange := marks.translate(_STANDARD).strip("xo-"):
        raise NotationError(
            f"{excerpt(strange[0])!r} is not a square of a board: use X, O and - for an empty one"
        )
    if len(squares) not in AREAS:
        raise NotationError(
            f"a board has 64 squares (or 16, 36, 100 ... 256) and then X or O for the side to move,"
            f" but this has {len(squares)}"
        )
    marks = marks.translate(_STANDARD)
    if side and marks[-1] == "-":
        raise NotationError(f"the side to move is X or O, not {side!r}")
    return Position.from_text(f"{marks[: len(squares)]} {marks[-1] if side else 'x'}".upper())


def names_side(text: str) -> bool:
    """Whether a board says who is to move."""
    text = _bare(text)
    return bool(fen["side"] if (fen := FEN.match(text)) else split_board(text)[1])


def assumed_of(text: str) -> str:
    """What had to be assumed in order to read a board, if anything."""
    if not names_side(text):
        return NO_SIDE
    if (fen := FEN.fullmatch(_bare(text))) and not _is_playstrategy(fen):
        position = parse_board(text)
        if position.empties % 2 != (position.turn is Color.WHITE):  # as it is, but for passes
            return "its FEN was read as Edax writes it: the bottom row first, and p and b for Black"
    return ""


def split_board(text: str) -> tuple[str, str]:
    """The squares and the side to move, which may be missing, both in lower case."""
    words = [SIDE_WORDS.get(word, word) for word in re.split(r"[\s,|/]+", text.lower()) if word]
    marks = "".join(words)
    stands_alone = len(words) > 1 and len(words[-1]) == 1 and len(words[-2]) > 1
    return (marks[:-1], marks[-1]) if stands_alone or len(marks) - 1 in AREAS else (marks, "")


def without_sizes(text: str) -> str:
    """`text` with each board that is given as GGS gives it, `[8 ... O]`, made an ordinary one."""

    def board(sized: re.Match[str]) -> str:
        return sized[2] if len(split_board(sized[2])[0]) == int(sized[1]) ** 2 else sized[0]

    return _SIZED.sub(board, text)


def typed(text: str) -> str:
    """`text` in ASCII as far as possible, undoing what keyboards and word processors do to it."""
    if text.isascii():
        return text
    text = _CIRCLED.sub(lambda number: f" {unicodedata.numeric(number[0]):.0f} ", plain(text))
    return unicodedata.normalize("NFKC", text).translate(_LONG_DASH)


def fen_of(position: Position) -> str:
    """Edax's FEN: the bottom row first, `p` for Black and `P` for White."""
    size = position.size
    marks = str(position).translate(str.maketrans("XO", "pP"))
    rows = "/".join(marks[row * size : (row + 1) * size] for row in reversed(range(size)))
    side = "b" if position.turn is Color.BLACK else "w"
    return re.sub("-+", lambda run: str(len(run[0])), rows) + f" {side} - - 0 1"


def _bare(text: str) -> str:
    """A board without the quotes or the size before it, or the scores after it."""
    return without_sizes(typed(text)).strip().strip("\"'").partition(";")[0].strip()


def _settle_zero(squares: str, side: str) -> str:
    """`0` is Black to Egaroucid and White to GRhino, so it is whichever colour is missing."""
    marks = squares + side
    if "0" not in marks:
        return marks
    present = set(squares.translate(_STANDARD)) & set("xo")
    if len(present) != 1:
        raise NotationError(
            "the digit 0 is ambiguous here, as it means Black to some programs and White to "
            "others: use X and O"
        )
    return marks.replace("0", "o" if present == {"x"} else "x")


def _is_playstrategy(fen: re.Match[str]) -> bool:
    """PlayStrategy lists the spare discs and counts the moves. Edax always ends with `0 1`."""
    counts = (fen["counts"] or "").replace("-", " ").split()
    return fen["spare"] is not None or (len(counts) == 2 and counts[1] not in ("0", "1"))


def _from_fen(fen: re.Match[str]) -> Position:
    """Edax has the bottom row first, and `p` and `b` for Black. PlayStrategy has all reversed."""
    is_reversed = _is_playstrategy(fen)
    small, capital = ("O", "X") if is_reversed else ("X", "O")
    rows = [
        re.sub("[0-9]{1,2}", lambda run: "-" * int(run[0]), row)
        for row in fen["rows"].replace("p", small).replace("P", capital).split("/")
    ]
    if len(rows) not in SIZES or any(len(row) != len(rows) for row in rows):
        raise NotationError("the rows of this FEN do not make a square board of an even size")
    side = {"b": small, "w": capital}.get((fen["side"] or "").lower(), "X")
    return Position.from_text(f"{''.join(rows if is_reversed else rows[::-1])} {side}")
