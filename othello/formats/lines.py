"""What one line of a list holds: moves, a board, both, or nothing but words."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise
from urllib.parse import parse_qsl

from othello.formats import obf
from othello.formats.boards import typed, without_sizes
from othello.formats.fields import board_in, field_of, fill_in
from othello.formats.move_text import (
    SQUARE,
    MoveRun,
    add_numbered_moves,
    all_moves,
    find_runs,
    first_moves,
)
from othello.formats.parsed import ParsedGame, play_line
from othello.formats.results import parse_result
from othello.model import Position
from othello.model.game import GameInfo
from othello.model.notation import PASS_WORDS, moves_by_name

LONGEST = 1 << 16  # characters; the largest game takes about 2,500
_RUN_TOGETHER = re.compile(r"(?:[a-p][1-9][0-6]?+)++")
_LONG_RUN = re.compile(r"(?<![^\s,;:\"])(?:[a-p][1-9][0-6]?+){4,}+(?![^\s,;:\"])")
_MOVE_MARKS = re.compile(r"[-+ \t,;.:\"a-p0-9]++")
_STRAY_LETTER = re.compile(r"[a-p](?![0-9])")
_COMMENT = re.compile(r"%|//|#(?![0-9])")
_RESULT = re.compile(r"[\s,;(]([0-9]{1,3}-[0-9]{1,3})[\s,;)]*$")
_NUMBERS = re.compile(r"(?<![0-9])(?:-?[0-9]{1,3}[ ,\t]++){7}")
_LINK = re.compile(r"(?<!\S)(?=\S*?[?&#]\w++=)\S++")
_LABEL = re.compile(
    r"(?<!\S)([^\W\d]++(?: (?:dis[ck]s|name|player|score|elo|rating))?) *+[:=\uff1a](?!//)", re.I
)
_MARK = "[-.xXoO*]"
_LATER_BOARD = re.compile(
    rf"(?<!{_MARK})(?:{_MARK}{{64,257}}+|{_MARK}{{16,36}}+ [XO];)"
    r"|(?<=\s)[-.01]{64}"
)
_FLAT_ROW = re.compile(r"(?<= )[1-8] +(?:[-.*XO] +){7}[-.*XO]")
_DRAWN_ROW = re.compile(r"[0-9]{0,2}(?:[ |]+[-.*XO]){4}")
_FLAT_SHEET = re.compile(r"(?<!\S)(?:[0-9.]{2} ){27}\(\) ## (?:[0-9.()#]{2} ){34}[0-9.]{2}")
_FLAT_GAME = re.compile(
    rf"(?<=[\s,])(?:{_LONG_RUN.pattern}|1\. *[c-f][3-6] [c-f][3-6] 2\.|https?://|{_MARK}{{64}})",
    re.I,
)
_MOVE_OR_COUNT = re.compile("[a-p]?[0-9]{1,3}|pass(?:es)?|パス", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d]{2,}")
_AROUND_A_NAME = ' \t,;:=-"'
WORDS_LEFT = "the other words beside its moves are not read: give names as in `Black: Ann`"


@dataclass(slots=True)
class ListEntry:
    """A game or a board in a list. Its moves stay text, which keeps long lists quick to open."""

    number: int
    moves: str = ""
    board: str = ""
    scores: str = ""
    info: GameInfo = field(default_factory=GameInfo)
    opens: bool = False  # it cannot continue the line before
    closes: bool = False  # the next line cannot continue it
    fields: dict[str, str] | None = None  # its details, if they came under labels
    note: str = ""  # what was assumed, or left unread
    fault: str = ""  # why it cannot be read, if that is known already

    def fill_in(self, fields: dict[str, str], size: int) -> None:
        """Take the details that a table, a link or some labelled lines give."""
        fill_in(self.info, fields, size)
        self.board = self.board or board_in(fields)
        self.fields = self.fields | fields if self.fields else fields


class LineReader:
    """A reader of single lines, for a board of one `size`."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._openings = first_moves(size)

    def read(self, number: int, text: str) -> list[ListEntry]:
        """Usually one `ListEntry`; none for a title, and more if games stand side by side."""
        if len(text) >= LONGEST:  # kept, if it may hold moves, so as to be refused
            too_long = ListEntry(number, text[:LONGEST], opens=True, closes=True)
            return [too_long] if SQUARE.search(text.lower()) else []
        text = typed(text)
        if text[:1] in "1468" or "[" in text:
            text = without_sizes(text)
        if ":" in text and (label := _LABEL.match(text)) and field_of(label[1]) == "moves":
            text = text[label.end() :].strip()
        lower = text.lower()
        if _RUN_TOGETHER.fullmatch(lower) and (len(lower) > 3 or self._on_board(lower)):
            return [ListEntry(number, lower)]
        if _COMMENT.match(text):
            return []
        if "=" in text and (lines := self._read_links(number, text)):
            return lines
        may_have_boards = "--" in text or "OO" in text or ".." in text
        if may_have_boards and (lines := self._read_boards_in_turn(number, text)):
            return lines
        first = SQUARE.search(lower)
        opens = first is not None and first[0] in self._openings and lower.count(first[0]) == 1
        if not (first and opens and first.start() < 16) and (line := _with_board(number, text)):
            return [line]
        if first is None:
            return self._read_numbers(number, text)
        # The two usual shapes of a long list are known at a glance, without splitting the moves.
        if opens and _is_only_moves(lower):
            return [self._with_result(ListEntry(number, lower), lower)]
        run = _LONG_RUN.match(lower, first.start()) if opens else None
        if run and not SQUARE.search(lower, run.end()):
            return [self._named(ListEntry(number, run[0], closes=True), text, *run.span())]
        return self._among_words(number, text, lower)

    def _read_links(self, number: int, text: str) -> list[ListEntry]:
        """The games in links with a board or names, such as `?start_board=...&kifu=d3`."""
        lines, end = [], 0
        for link in _LINK.finditer(text):
            query = re.split("[?#]", link[0].replace("&amp;", "&").rstrip(">)\"'"))
            fields = {field_of(key): value for key, value in parse_qsl("&".join(query))}
            if board_in(fields) or (fields.get("moves") and {"black", "white"} & fields.keys()):
                line = ListEntry(number, fields.get("moves", "").lower(), opens=True, closes=True)
                line.fill_in(fields, self.size)
                lines += [*self.read(number, text[end : link.start()].strip()), line]
                end = link.end()
        return lines and lines + self.read(number, text[end:].strip())

    def _read_boards_in_turn(self, number: int, text: str) -> list[ListEntry]:
        """A line that has a board after a label, or after another board or game."""
        starts = [board.start() for board in _LATER_BOARD.finditer(text, 1)]
        starts = [at for at in starts if obf.split_off_board(text[at : at + 300])]
        parts = pairwise([0, *starts, len(text)] if starts else [])
        lines = [line for at, end in parts for line in self.read(number, text[at:end].strip())]
        name = text[: starts[0]] if len(lines) == len(starts) == 1 else ""
        if any(map(str.isalpha, name)) and not field_of(name):
            lines[0].info.event = lines[0].info.event or name.strip(_AROUND_A_NAME)
        return lines

    def _read_numbers(self, number: int, text: str) -> list[ListEntry]:
        """With no heading to say so, numbers are moves only if they begin as a legal game does."""
        if (numbers := _NUMBERS.search(text)) is None:
            return []
        moves = _RESULT.sub("", text[numbers.start() :]).lower()
        add_numbered_moves(parsed := ParsedGame(Position.start(self.size)), moves)
        if play_line(parsed.start, parsed.moves[:4]) is None:
            return []
        line = ListEntry(number, moves, opens=True, closes=True)
        return [self._named(line, text, numbers.start(), len(text))]

    def _among_words(self, number: int, text: str, lower: str) -> list[ListEntry]:
        runs, has_text = find_runs(lower, self.size)
        if len(runs) == 1 and not has_text:
            moves = runs[0].moves
            is_game = len(moves) > 2 or any(map(self._on_board, moves))
            return [self._with_result(ListEntry(number, " ".join(moves)), lower)] if is_game else []
        lines = []
        for run in self._games_among(runs, is_row=bool(re.search("[,;|\t]", text))):
            line = ListEntry(number, " ".join(run.moves), opens=len(runs) > 1, closes=True)
            lines.append(self._named(line, text, run.start, run.end) if len(runs) == 1 else line)
        if lines and len(runs) > 1 and has_text:
            lines[0].note = WORDS_LEFT
        told = SQUARE.findall(lower)  # a game may also be told in a sentence, a move at a time
        if not lines and len(told) > 2 and play_line(Position.start(self.size), told):
            return [ListEntry(number, " ".join(told), opens=True, closes=True)]
        return lines

    def _named(self, line: ListEntry, text: str, start: int, end: int) -> ListEntry:
        """When the moves begin a line, the words after them are its name."""
        if start == 0:
            line.info.event = _RESULT.sub("", " " + text[end:].lstrip()).strip(_AROUND_A_NAME)
        elif len(_NAME.findall(text, 0, start)) > 1 and not _LINK.search(text):
            line.note = WORDS_LEFT
        return self._with_result(line, text)

    def _games_among(self, runs: list[MoveRun], *, is_row: bool) -> list[MoveRun]:
        """The runs that are games, and not a chance `B2` in a title or a game's own opening."""
        for run in runs:
            while run.moves and run.moves[-1] in PASS_WORDS:  # a dash before a name
                run.moves.pop()
            run.moves = list(dropwhile(PASS_WORDS.__contains__, run.moves))
        pairs = [run for run in runs if sum(map(self._on_board, run.moves[:2])) == 2]
        games = list(dropwhile(lambda run: run.moves[0] not in self._openings, pairs))
        if not games:
            return [run for run in runs if sum(map(self._on_board, run.moves)) > 3][:1]
        shortest, *others = sorted(games, key=lambda run: len(run.moves))
        if is_row and len(others) == 1 and others[0].moves[: len(shortest.moves)] == shortest.moves:
            return others
        return games

    def _on_board(self, move: str) -> bool:
        return move in moves_by_name(self.size) and move not in PASS_WORDS

    def _with_result(self, line: ListEntry, text: str) -> ListEntry:
        if "-" in text and (score := _RESULT.search(text[-16:])):
            black, white = map(int, score[1].split("-"))
            if black + white in (1, self.size**2):
                line.info.result, line.closes = parse_result(score[1]), True
        return line


def labelled(text: str) -> tuple[str, str] | None:
    """The field and the value in a line such as `Black: Ann`."""
    label = _LABEL.match(text)
    field = field_of(label[1]) if label else ""
    if label is None or field in ("", "moves", "board", "side"):
        return None
    value = text[label.end() :].strip()
    is_move = field in ("black", "white") and _MOVE_OR_COUNT.fullmatch(value)
    is_game = field != "comment" and _LONG_RUN.search(value.lower())
    return None if is_move or is_game else (field, value)


def unflatten(text: str) -> list[str]:
    """A line as the lines that it was, if labels or a grid show that it lost its breaks."""
    cuts = []
    is_drawn = len(text) <= 150 and _DRAWN_ROW.match(text)  # and has its legend beside it
    if not is_drawn and text.count(":") + text.count("\uff1a") + text.count("=") > 1:
        cuts = [label.start() for label in _LABEL.finditer(text) if field_of(label[1])]
    if len(text) > 150:
        cuts += [row.start() for row in _FLAT_ROW.finditer(text)]
        for sheet in _FLAT_SHEET.finditer(text) if "##" in text else ():
            cuts += range(sheet.start(), sheet.end() + 2, 24)
    if len(cuts) < 2:
        return [text]
    cuts += [run.start() for run in _FLAT_GAME.finditer(text)]
    parts = (text[begin:end].strip() for begin, end in pairwise([0, *sorted(cuts), len(text)]))
    return [part for part in parts if part]


def moves_of(line: ListEntry) -> list[str]:
    """The moves on a line, one by one."""
    split = SQUARE.findall if _RUN_TOGETHER.fullmatch(line.moves) else all_moves
    return split(line.moves)


def _is_only_moves(lower: str) -> bool:
    squares = lower.replace("pass", "").replace("pa", "")
    return _MOVE_MARKS.fullmatch(squares) is not None and not _STRAY_LETTER.search(squares)


def _with_board(number: int, text: str) -> ListEntry | None:
    if (split := obf.split_off_board(text.lstrip('"'))) is None:
        return None
    board, (tail, _, remark) = split[0], split[1].partition("%")
    line, tail = ListEntry(number, board=board, opens=True, closes=True), tail.strip(' ",\t')
    line.fields = {"comment": remark} if remark else None
    words = tail.strip("; \t,").removeprefix("to move").removeprefix("to play")
    if obf.has_scores(tail):
        line.scores = tail
    elif _is_a_name(words.lower()):
        line.info.event = words.strip(_AROUND_A_NAME)
    else:
        line.moves, line.closes = words.lower(), tail == ";"
    return line


def _is_a_name(lower: str) -> bool:
    """Whether what follows a board is its name, such as `Tiger, with e3`, rather than moves."""
    if not lower or set(all_moves(lower)) & set(PASS_WORDS):
        return False
    squares = SQUARE.findall(lower)
    return not squares or (len(squares) == 1 and _NAME.match(lower) is not None)
