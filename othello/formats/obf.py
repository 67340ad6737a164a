"""Lines that begin with a board: OBF positions with their scores, and games from a set position."""

import re
from collections.abc import Iterable
from functools import lru_cache

from othello.formats.boards import (
    AREAS,
    BLACK_MARKS,
    FEN,
    MARKS,
    SIDE_WORDS,
    WHITE_MARKS,
    parse_board,
    split_board,
)
from othello.formats.checked import CheckedGame
from othello.formats.errors import FormatError
from othello.formats.game_record import MoveScore
from othello.formats.text import excerpt
from othello.model import move_name
from othello.model.notation import parse_move

_MARK = f"[{re.escape(MARKS)}]"
_GAP = r"[\s,|/]"
_SIDE = "|".join(SIDE_WORDS)
# Words made of marks. `b1` is made of marks too, but after a board it is a move.
_BOARD = re.compile(rf"{_MARK}++(?:{_GAP}++(?!b1)(?:{_SIDE}|{_MARK}++))*(?![^\s,;%\"])", re.I)
# A name may begin with marks, as Box does, or with a side.
_NAMED_BOARD = re.compile(
    rf"{_MARK}{{64,}}+(?:{_GAP}++(?:{_SIDE}|{_MARK})(?![^\s,;]))?+(?=\s+[^\W\d]{{2}})", re.I
)
_DAMAGED_BOARD = re.compile(r"[^\s;]{32,300}(?:\s+\w(?!\w))?")
_NO_MARKS = str.maketrans("", "", MARKS + MARKS.upper())
_DISC_MARKS = BLACK_MARKS + WHITE_MARKS + "0"
_SCORE = re.compile(r"(?:(\S{1,4})\s*:\s*)?([-+]?[0-9]{1,3})(?:\.0*)?")
_SCORED_MOVE = re.compile(r"[;,\s]*[^\s:]{1,4}\s*:")
_FILLER = -127


def split_off_board(line: str) -> tuple[str, str] | None:
    """The board that begins a line and what follows it, or `None` if there is none."""
    if (fen := FEN.match(line)) and "p" in fen["rows"].lower():
        return fen[0], line[fen.end() :]
    board = _NAMED_BOARD.match(line) or _BOARD.match(line)
    if board is None or board.end() < 17:
        # Still a board if a few marks are wrong: it must be reported, not skipped as a title.
        board = _DAMAGED_BOARD.match(line) or board
        if board is None or board.end() < 16 or len(board[0].translate(_NO_MARKS)) > 4:
            return None
    marks, rest = board[0], line[board.end() :]
    return (marks, rest) if rest.startswith(";") or not _is_ornament(marks) else None


def _is_ornament(marks: str) -> bool:
    """Whether they only rule off a title, like `-*-*-*-`. A board has both colours, or a side."""
    squares, side = split_board(marks)
    counts = [count for mark in _DISC_MARKS if (count := squares.count(mark))]
    has_both = len(counts) > 1 and sum(counts) >= 4
    return not has_both and not (len(squares) in AREAS and side.isalnum())


def has_scores(tail: str) -> bool:
    """Whether what follows a board is OBF's list of scores, rather than moves to play."""
    return bool(_SCORED_MOVE.match(tail) or _SCORE.fullmatch(tail.strip("; \t").partition(";")[0]))


@lru_cache(maxsize=1)  # a line's scores are checked with its game, and then asked for
def parse_scores(board: str, tail: str) -> tuple[MoveScore, ...]:
    if not tail:
        return ()
    size = parse_board(board).size
    scores = []
    for entry in re.split(r"[;,\t]|(?<=[0-9])\s+(?=[A-Za-z-])", tail):
        if not (entry := entry.strip()):
            continue
        score = _SCORE.fullmatch(entry)
        if score is not None and int(score[2]) == _FILLER:
            continue
        if score is None or abs(int(score[2])) > size * size:
            raise FormatError(f"{excerpt(entry)!r} is not a move and its score, such as F5:+2")
        scores.append(MoveScore(parse_move(score[1], size) if score[1] else None, int(score[2])))
    return tuple(scores)


def write(checked: CheckedGame) -> str:
    return f"{checked.end};\n"


def with_scores(line: str, scores: Iterable[MoveScore], size: int) -> str:
    """A line that `write` gave, with these scores after its board."""
    entries = (
        f" {'' if move is None else move_name(move, size).upper() + ':'}{score:+};"
        for move, score in scores
    )
    return f"{line.rstrip()}{''.join(entries)}\n"
