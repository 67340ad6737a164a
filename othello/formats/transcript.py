"""Files that are read a line at a time: transcripts, tables of them, boards and score sheets."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from typing import cast

from othello.formats import obf
from othello.formats.boards import assumed_of, names_side, parse_board
from othello.formats.checked import CheckedGame
from othello.formats.decoding import lines_of
from othello.formats.diagrams import find_diagrams, side_in
from othello.formats.errors import FormatError
from othello.formats.fields import NO_MOVES, add_details
from othello.formats.game_record import MoveScore, Record
from othello.formats.kinds import Format
from othello.formats.lines import (
    LONGEST,
    WORDS_LEFT,
    LineReader,
    ListEntry,
    labelled,
    moves_of,
    unflatten,
)
from othello.formats.logs import join_logs
from othello.formats.move_text import SQUARE, add_numbered_moves, first_moves
from othello.formats.parsed import ParsedGame, legal_count, play_line
from othello.formats.tables import find_rows
from othello.model import OthelloError, Position
from othello.model.notation import PASS_WORDS

_SKIPPED = "a board beside it gives no side to move, so it was taken for a picture, and skipped"
_CUT_OFF = "its start is cut off, or missing"
_WHOSE = "names stand between it and the next game, and were taken for its own"
_MAY_GO_ON = "it could also go on from the line above, but was taken for a game of its own"
_SOME_MOVES = re.compile(r"[a-p][0-9]{1,2}(?:[ -]?[a-p][0-9]{1,2}){3}", re.IGNORECASE)
_SURELY_A_GAME = 8  # this many moves are not legal from the start by chance
_TWO_RUNS = re.compile(r" (?<=[0-9][a-p][0-9] )[a-p][0-9][a-p][0-9]")
_PAIRING = re.compile(r" vs?\.? |対|●.+○|^(?:black|white|黒|白) +\w", re.IGNORECASE)  # in a title
_MOVE_NUMBER = re.compile(r"[0-9]{1,3}\b")


class _LineRecord(Record):
    __slots__ = ("_line",)

    def __init__(self, line: ListEntry, size: int) -> None:
        kind = Format.OBF if line.board and not line.moves else Format.TRANSCRIPT
        super().__init__(kind, line.info, partial(_parse, line, size))
        self._line = line

    @property
    def scores(self) -> tuple[MoveScore, ...]:
        try:
            return obf.parse_scores(self._line.board, self._line.scores)
        except OthelloError as error:
            raise self._with_place(error) from None

    def _place(self) -> str:
        return f"game {self.number} (line {self._line.number})"


def _parse(line: ListEntry, size: int) -> ParsedGame:
    if line.fault:
        raise FormatError(line.fault)
    if len(line.moves) >= LONGEST:
        raise FormatError("it is far longer than any game: put each game on a line of its own")
    obf.parse_scores(line.board, line.scores)
    parsed = ParsedGame(_start_of(line, size), moves_of(line))
    if not SQUARE.search(line.moves) and re.search("[0-9]", line.moves):
        add_numbered_moves(parsed, line.moves)
    parsed.notes += filter(None, (line.board and assumed_of(line.board), line.note))
    if line.fields:
        add_details(parsed, line.fields)
    return parsed


def read(parts: Iterator[tuple[int, str]], size: int, is_mixed: bool) -> Iterator[Record]:
    """The games in some text, whose parts come with their line numbers.

    `is_mixed` says that the file also has games in tags or brackets.
    """
    first_line, head = next(parts)
    lines = lines_of(chain([head], (text for _, text in parts)))
    # Among games, a board with nothing else is a picture of one; on its own it is a position.
    among_games = _SOME_MOVES.search(head) is not None
    held, skipped = None, False  # a game waits for the next, so that it can tell of a picture
    for game in _whole_games(enumerate(lines, first_line), size):
        if among_games and not (game.moves or game.closes or game.fault or names_side(game.board)):
            skipped = True
        else:
            if is_mixed and game.moves and not game.board and not _begins_as_a_game(game, size):
                game.fault = _CUT_OFF
            if held and held.fault == game.fault == _CUT_OFF:
                continue  # one more line of the same
            for line in _run_together(game, size):
                if held:
                    yield _LineRecord(held, size)
                held = line
        if held and skipped:
            held.note, skipped = _SKIPPED, False
    if held:
        yield _LineRecord(held, size)


def write(checked: CheckedGame) -> str:
    start, moves = checked.parsed.start, "".join(checked.parsed.moves).replace("pass", "")
    return f"{moves}\n" if moves and start == Position.start() else f"{start};{moves}\n"


def _whole_games(lines: Iterable[tuple[int, str]], size: int) -> Iterator[ListEntry]:
    """The games, each with the lines that it spans and the labelled lines that describe it."""
    reader, details = LineReader(size), _Details(size)
    game: ListEntry | None = None
    wrapped, title = False, ""
    for item in _items(lines, reader):
        number, text = item if isinstance(item, tuple) else (item.number, "")
        if not text.isalnum() and (detail := labelled(text)):
            if detail[0] in details.fields and detail[0] != "comment":
                yield from details.settle(game, None)
                game = None
            details.add(number, *detail)
            continue
        entries = reader.read(number, text) if isinstance(item, tuple) else [item]
        if game and game.board and not (entries or game.moves or names_side(game.board)):
            game.board = f"{game.board} {side_in(text)}".strip()
        if entries and title and _PAIRING.search(title):
            entries[0].note = entries[0].note or WORDS_LEFT
        for line in entries:
            line.opens |= bool(title or details.fields) and _begins_as_a_game(line, size)
            if game and _continues(game, line, text, size, wrapped=wrapped):
                if len(game.moves) < LONGEST:
                    game.moves += " " + line.moves
                game.info.result = line.info.result or game.info.result
                game.closes, wrapped, details.game_ends = line.closes, True, number
                continue
            if details.fields:
                yield from details.settle(game, line)
            elif game:
                yield game
            game, wrapped, details.game_ends = line, False, number
        title = "" if entries or text.lower().rpartition(" ")[2] in PASS_WORDS else text[:200]
    yield from details.settle(game, None)


class _Details:
    """Lines such as `Black: Ann`, held until it is clear whether their game is above or below."""

    def __init__(self, size: int) -> None:
        self.fields: dict[str, str] = {}
        self.game_ends = 0  # the last line of the game above
        self._size = size
        self._first = self._last = 0

    def add(self, number: int, field: str, value: str) -> None:
        self._first, self._last = self._first if self.fields else number, number
        self.fields[field] = f"{self.fields.get(field, '')}\n{value}".strip()

    def settle(self, above: ListEntry | None, below: ListEntry | None) -> list[ListEntry]:
        """Give the details to one of the two. Returns the games that are now complete."""
        done = [above] if above else []
        if not self.fields:
            return done
        fields, self.fields = self.fields, {}
        is_named = bool({"black", "white"} & fields.keys())
        owner = above if above and not (above.info.black or above.info.white) else below
        if owner is above and above and below and "black discs" not in fields:  # Sensei's follow
            gap_above, gap_below = self._first - self.game_ends, below.number - self._last
            owner = above if gap_above <= gap_below and is_named else below
            if gap_above == gap_below and is_named:
                above.note = _WHOSE
        if owner is None and {"black", "white"} <= fields.keys():
            done.append(owner := ListEntry(self._first, fault=NO_MOVES))
        if owner := owner or above:
            owner.fill_in(fields, self._size)
        return done


def _items(
    lines: Iterable[tuple[int, str]], reader: LineReader
) -> Iterator[tuple[int, str] | ListEntry]:
    """Numbered lines, with the rows of tables, the grids and the logs among them made whole."""
    for kind, group in groupby(find_rows(lines, reader), type):
        if kind is ListEntry:
            yield from group
        else:
            text = _unflattened(cast(Iterator[tuple[int, str]], group))
            yield from find_diagrams(join_logs(text, reader.size))


def _unflattened(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if (text := line.strip()).isalnum() or len(text) >= LONGEST:
            yield number, text
        elif text:
            yield from ((number, part) for part in unflatten(text))


def _run_together(line: ListEntry, size: int) -> list[ListEntry]:
    """The games in an entry: more than one if the line breaks between them were lost."""
    openings = first_moves(size)
    repeats = max(map(line.moves.count, openings)) > 1
    may_be_two = repeats or (line.board and line.moves.lstrip("1. ")[:2] in openings)
    may_be_two = may_be_two or (" " in line.moves and _TWO_RUNS.search(line.moves) is not None)
    if not may_be_two or line.fault or len(line.moves) >= LONGEST:
        return [line]
    games, moves, at = [line], moves_of(line), 0
    longest = 2 * size * size + _SURELY_A_GAME
    while (cut := _next_game_at(games[-1], moves[at : at + longest], size)) is not None:
        games[-1].moves, at = " ".join(moves[at : at + cut]), at + cut
        games.append(ListEntry(line.number))
    if len(games) > 1:
        games[-1].moves = " ".join(moves[at:])
        games[-1].info.result, line.info.result = line.info.result, ""
    return games


def _next_game_at(game: ListEntry, moves: list[str], size: int) -> int | None:
    """Where another game begins, at or just before the first move that this one cannot play."""
    try:
        legal = legal_count(_start_of(game, size), moves)
    except OthelloError:
        return None
    earliest = max(0 if game.board else 1, legal - _SURELY_A_GAME)
    for cut in range(legal, earliest - 1, -1) if legal < len(moves) else ():
        rest = moves[cut : cut + 2 * _SURELY_A_GAME]
        count = legal_count(Position.start(size), rest)
        is_followed = count < len(rest) and rest[count] in first_moves(size)
        if count >= _SURELY_A_GAME or (count >= 3 and (count == len(rest) or is_followed)):
            return cut
    return None


def _continues(game: ListEntry, line: ListEntry, text: str, size: int, *, wrapped: bool) -> bool:
    """Whether `line` goes on with `game`. The chief clue is that no game plays a square twice."""
    if game.closes or game.fault or line.opens or not (first := SQUARE.search(line.moves)):
        return False
    opens = first[0] in first_moves(size)
    repeated = first[0] in game.moves
    if repeated and (opens or not wrapped) and len(text) > 16 and size <= 8:
        return False  # the usual case in a list, settled without splitting any moves
    if len(game.moves) > 16 * size * size:
        return not opens
    moves = moves_of(line)
    numbered = _MOVE_NUMBER.match(text)
    if numbered and len(moves) <= 2 and game.moves and not (line.closes and opens):
        return not (opens and int(numbered[0]) == 1)
    if wrapped and not opens:
        return True
    before = moves_of(game)
    if len(set(before).intersection(moves).difference(PASS_WORDS)) > 1:
        return False
    if not _is_legal(game, before + (moves[:1] if before else moves), size):
        return False
    in_pairs = len(moves) == 2 and " " in text
    stands_alone = opens and play_line(Position.start(size), moves) is not None
    if not before:  # the moves after a board
        return not stands_alone or _is_legal(game, moves, size)
    if stands_alone and not (wrapped or in_pairs) and _is_legal(game, before + moves, size):
        line.note = line.note or _MAY_GO_ON
    return wrapped or in_pairs or not stands_alone


def _begins_as_a_game(line: ListEntry, size: int) -> bool:
    first = SQUARE.search(line.moves)
    return first is not None and first[0] in first_moves(size)


def _is_legal(game: ListEntry, moves: list[str], size: int) -> bool:
    try:
        return play_line(_start_of(game, size), moves) is not None
    except OthelloError:
        return False


def _start_of(line: ListEntry, size: int) -> Position:
    return parse_board(line.board) if line.board else Position.start(size)
