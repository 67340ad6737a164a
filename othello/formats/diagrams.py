"""Grids drawn a row to a line: a board as a console prints it, or a score sheet of move numbers.

  A B C D                       .. 02 01 ..
1 - - - - 1                     03 () ## ..
2 - O * - 2   White to move     .. ## () ..
3 - * O - 3                     .. .. .. ..
4 - - - - 4
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from othello.formats.boards import typed
from othello.formats.lines import ListEntry
from othello.model import Position, move_name
from othello.model.geometry import SIZES

_MARKS = {
    **dict.fromkeys([*"xb@#●⚫黒黑", "##"], "X"),
    **dict.fromkeys([*"ow○◯\u3007⚪白", "()"], "O"),
    **dict.fromkeys([*"-._·・+□", "..", "--", "__"], "-"),
    "*": "*",  # Black to Edax, but a legal move where Black has another mark
}
_MARK = f"[{re.escape(''.join(mark for mark in _MARKS if len(mark) == 1))}]"
_MAY_BE_A_ROW = re.compile(  # and is neither a whole board, nor a numbered move
    rf"(?!{_MARK}{{17}}|[0-9]+\. *[a-p][0-9])"
    rf"(?:[0-9]{{1,2}}:)?(?:{_MARK}|[0-9()\[\] \t|│,;\ufe0f]){{4}}",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(rf"([0-9]{{1,2}})?({_MARK}{{4,15}})([0-9]{{1,2}})?")
_FRAME = re.compile(r"[\s|,;]*a[\s|,;]*b[\s|,;]*c[\s|,;]*d(?![0-9]).*|(?:[+┼├┌└┬┴][-─]+)+.?", re.I)
_SIDE = re.compile(
    r"(black|white|(?<!\w)[xo*])(?:'s)? *(?:\(.\) *)?(?:to move|to play|turn)"
    r"|(?:turn|to move|to play) *: *(black|white|[xo*](?!\w))|(黒|白)の?手?番"
    r"|^(black|white|[xo*bw])[;.]?$",
    re.IGNORECASE,
)
_LEGEND = re.compile(r"   \S:? +[^\W\d]{2}.*")  # beside the board, as in `X Ann 12`
_WHITE = ("white", "w", "o", "白")
_MOST_HELD = 1680  # rows; boards of any one size fill this exactly


class _DiagramRow(NamedTuple):
    number: int  # of its line
    text: str
    cells: list[str]  # marks as in `_MARKS`, and numbers


def find_diagrams(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str] | ListEntry]:
    """Numbered lines as they came, but with an entry in place of those that draw a grid."""
    rows: list[_DiagramRow] = []
    before = ""  # the line above the rows, which may be their caption
    for number, text in chain(lines, [(0, "")]):
        if _MAY_BE_A_ROW.match(text) and len(cells := _cells(text)) >= SIZES[0]:
            rows.append(_DiagramRow(number, text, cells))
            if len(rows) < _MOST_HELD:
                continue
            text = ""
        elif (rows or text[:1] in "aA+|") and len(text) < 100 and _FRAME.fullmatch(text):
            continue
        if rows:
            caption = side_in(before) if _is_only_side(before) else ""
            side = caption or side_in(text)
            text = "" if not caption and _is_only_side(text) else text
            yield from _grids(rows, side)
            rows = []
        before = text
        if text:
            yield number, text


def _cells(text: str) -> list[str]:
    """The marks and numbers with which a line begins, however they are set apart."""
    text = _LEGEND.sub("", _SIDE.sub("", typed(text).lower())).replace("\ufe0f", "")
    for rule in "|│,;\t":
        if text.count(rule) >= SIZES[0] - 1:
            cells = (text.strip(rule) if rule in "|│" else text).split(rule)
            text = " ".join(cell.strip() or "-" for cell in cells)
    cells = []
    for word in re.split(r"[\s|│:;\[\]]+", text.strip("| ")):
        if word in _MARKS:
            cells.append(_MARKS[word])
        elif re.fullmatch("[0-9]{1,3}", word):
            cells.append(str(int(word)))
        elif run := _RUN_TOGETHER.fullmatch(word):
            cells += filter(None, (run[1], *map(_MARKS.__getitem__, run[2]), run[3]))
        elif len(word) < 4 and "-" in word and set(word) <= set("-xo*"):  # a blank was left out
            cells += map(_MARKS.__getitem__, word)
        else:
            return [] if re.match("[a-p][0-9]", word) else cells  # a game, after its board
    return cells if len(cells) <= SIZES[-1] + 2 or cells[0].isdecimal() else []


def _grids(rows: list[_DiagramRow], side: str) -> Iterator[tuple[int, str] | ListEntry]:
    """The grids in a run of rows. Rows that make none are text after all, or a damaged grid."""
    while rows:
        is_labelled = all(row.cells[0] == str(label) for label, row in enumerate(rows[:3], 1))
        grid = [row.cells[is_labelled:] for row in rows[: SIZES[-1]]]
        size = _size_of(grid[:3])
        if size in SIZES and len(rows) % size and len(rows) > size and _is_rule(rows[0]):
            yield rows.pop(0)[:2]
            continue
        taken, rows = rows[: max(size, 1)], rows[max(size, 1) :]
        side = next(filter(None, (side_in(row.text) for row in taken)), side)
        entry = ListEntry(taken[0].number, opens=True)
        if size in SIZES and _read_grid(entry, grid[:size], size, side):
            yield entry
        else:
            yield from (row[:2] for row in taken)


def _size_of(rows: list[list[str]]) -> int:
    """The width of a grid: up to where its rows' labels are repeated, or else that of most rows."""
    for size in SIZES:
        if all(row[size : size + 1] == [str(label)] for label, row in enumerate(rows, 1)):
            return size
    return sorted(map(len, rows))[len(rows) // 2] // 2 * 2


def _read_grid(entry: ListEntry, grid: list[list[str]], size: int, side: str) -> bool:
    """Fill in `entry`, if only with a fault. False if the rows are not meant as a board at all."""
    middle = size // 2 - 1
    if len(grid) == size:
        for row in grid[middle : middle + 2]:
            if len(row) == size - 2:  # a score sheet may leave the first four discs blank
                row[middle:middle] = "--"
        if not side and len(grid[-1]) == size + 1 and grid[-1][-1] in "XO*":
            side = grid[-1].pop().replace("*", "X")
    cells = [cell for row in grid for cell in row[:size]]
    uneven = [row for row in grid if len(row) < size or (row[size:] and not row[size].isdecimal())]
    if len(grid) < size or uneven:
        entry.fault = f"its board is damaged: it should have {size} rows of {size} squares"
        return len(grid) > 2 and "O" in cells and ("X" in cells or "*" in cells)
    if "X" in cells:
        cells = [cell.replace("*", "-") for cell in cells]
    cells = [cell.replace("*", "X") for cell in cells]
    if not any(map(str.isdecimal, cells)):
        entry.board = f"{''.join(cells)} {side}".strip()
        return bool(side) or {"X", "O"} <= set(cells)
    if {"1", "2"} <= set(cells) <= {"0", "1", "2"} and cells.count("1") > 1:
        entry.fault = "programs differ on which digit of a board is Black: use X, O and -"
        return True
    return _read_score_sheet(entry, [cell if cell != "0" else "-" for cell in cells], size)


def _read_score_sheet(entry: ListEntry, cells: list[str], size: int) -> bool:
    """Each square has the number of the move that took it, or the disc that it began with."""
    start = Position.start(size)
    moves = sorted((int(cell), square) for square, cell in enumerate(cells) if cell.isdecimal())
    if not moves or any(start.at(square) for _, square in moves):
        return False  # some other table of numbers
    first = moves[0][0]
    for expected, (number, _) in enumerate(moves, first):
        if number != expected:
            twice = number < expected
            entry.fault = f"its score sheet has {'more than one' if twice else 'no'} move "
            entry.fault += str(min(number, expected))
            return True
    discs = "".join("-" if cell.isdecimal() else cell for cell in cells)
    is_usual = first == 1 and (discs.count("-") == len(discs) or f"{discs} X" == str(start))
    entry.board = str(start) if is_usual else f"{discs} {'X' if first % 2 else 'O'}"
    entry.moves, entry.closes = " ".join(move_name(square, size) for _, square in moves), True
    return True


def _is_rule(row: _DiagramRow) -> bool:
    return set(row.cells) in ({"-"}, {"*"})


def side_in(text: str) -> str:
    """`X` or `O`, if the text says who is to move."""
    said = _SIDE.search(text) if len(text) < 200 else None
    if said is None:
        return ""
    return "O" if said[said.lastindex or 0].lower() in _WHITE else "X"


def _is_only_side(text: str) -> bool:
    return len(text) < 24 and not _SIDE.sub("", text).strip(" .;:>()")
