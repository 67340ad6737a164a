"""Tables with a heading, as spreadsheets save them: a game or a position to a row."""

import csv
import re
from collections.abc import Iterable, Iterator

from othello.formats.fields import NO_MOVES, board_in, field_of, fill_in, unread_note
from othello.formats.lines import LONGEST, LineReader, ListEntry, labelled
from othello.formats.move_text import SQUARE
from othello.formats.text import known
from othello.model.game import GameInfo

_DELIMITERS = "\t;,|"
_MAY_BE_A_HEADING = re.compile(rf"(?![-.XO*]{{16}}|(?:[a-pA-P][0-9]){{2}})[^{_DELIMITERS}]*+.")
_MOST_LINES = 500  # in one row
_MEANT_AS_MOVES = re.compile(r"(?:[0-9][^0-9]{0,3}){8}")


def find_rows(
    lines: Iterable[tuple[int, str]], reader: LineReader
) -> Iterator[tuple[int, str] | ListEntry]:
    """Numbered lines as they came, but with entries in place of the rows of a table."""
    table = _Table(reader)
    held: list[tuple[int, str]] = []  # a row that stops inside quotes, at a line break in a cell
    for number, line in lines:
        has_odd_quote = bool(table.delimiter) and line.count('"') % 2 == 1
        if held and not has_odd_quote and len(held) < _MOST_LINES:
            held.append((number, line))
            continue
        if held:
            whole = "\n".join([*(text for _, text in held), line])
            rows = table.read_row(held[0][0], whole, strict=True) if has_odd_quote else []
            yield from rows or (item for each in held for item in table.read(*each))  # a stray one
            held = []
            if rows:
                continue
        if has_odd_quote:
            held = [(number, line)]
        elif table.delimiter or (not line.isalnum() and _MAY_BE_A_HEADING.match(line)):
            yield from table.read(number, line)
        else:
            yield number, line
    yield from (item for each in held for item in table.read(*each))


class _Table:
    """The latest heading, which says what the lines below it mean."""

    def __init__(self, reader: LineReader) -> None:
        self.delimiter = ""
        self._reader = reader
        self._fields: list[str] = []
        self._unread = ""  # a note that names the columns that mean nothing to us

    def read(self, number: int, line: str) -> Iterable[tuple[int, str] | ListEntry]:
        if self.delimiter and (rows := self.read_row(number, line)):
            return rows
        if len(line) < LONGEST and _MAY_BE_A_HEADING.match(line):
            self._take_heading(number, line.strip())
        return [(number, line)]

    def read_row(self, number: int, text: str, *, strict: bool = False) -> list[ListEntry]:
        cells = self._cells(text, strict=strict)
        if len(cells) < len(self._fields) or any(map(str.strip, cells[len(self._fields) :])):
            return []
        named = list(zip(self._fields, cells, strict=False))
        fields = {field: cell for field, cell in named if cell.strip()}
        moves = max((cell for field, cell in named if field == "moves"), key=len, default="")
        entries = self._reader.read(number, moves.replace("\n", " ").strip())
        if not entries and board_in(fields):
            entries = [ListEntry(number, moves.lower() if _MEANT_AS_MOVES.search(moves) else "")]
        elif not entries and self._is_a_game(fields, moves):
            if SQUARE.search(text.lower()) and not moves.strip():
                return []  # its columns are out of place, but its moves may still be found
            entries = [ListEntry(number, moves.lower(), fault="" if known(moves) else NO_MOVES)]
        for entry in entries:
            entry.opens = entry.closes = True
            entry.note = self._unread
            entry.fill_in(fields, self._reader.size)
        return entries

    def _is_a_game(self, fields: dict[str, str], moves: str) -> bool:
        """Whether a row in which no moves were found should have some, unlike a total."""
        fill_in(info := GameInfo(), fields, self._reader.size)
        is_described = info.result or {"black", "white"} <= fields.keys()
        is_heading = any(field_of(cell) == "moves" for cell in fields.values())
        return bool(is_described or _MEANT_AS_MOVES.search(moves)) and not is_heading

    def _take_heading(self, number: int, text: str) -> None:
        for delimiter in _DELIMITERS:
            names = [name.strip('" ') for name in text.split(delimiter)]
            fields = [field_of(name) if len(name) < 40 else "" for name in names]
            if len(names) > 1 and {"moves", "board"} & set(fields):
                if not (labelled(text) or self._reader.read(number, text)):
                    self._set_columns(delimiter, names, fields)
                return

    def _set_columns(self, delimiter: str, names: list[str], fields: list[str]) -> None:
        """Of two columns for one detail, the first is read."""
        self.delimiter, self._fields = delimiter, []
        for field in fields:
            self._fields.append("" if field != "moves" and field in self._fields else field)
        unread = (name for name, field in zip(names, self._fields, strict=True) if not field)
        self._unread = unread_note("columns of its table", unread)

    def _cells(self, text: str, *, strict: bool) -> list[str]:
        if '"' not in text:
            return text.split(self.delimiter)
        try:
            rows = csv.reader(
                [text.strip(" ")], delimiter=self.delimiter, skipinitialspace=True, strict=strict
            )
            return next(rows)
        except csv.Error:
            return []
