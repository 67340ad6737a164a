"""Games in JSON: the project's own, Othello Quest's, Egaroucid's, and any list of moves."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from othello.formats.boards import parse_board
from othello.formats.errors import FormatError
from othello.formats.fields import NO_MOVES, add_details, board_in, field_of, fill_in, unread_note
from othello.formats.game_record import Record, listed_info, unreadable
from othello.formats.kinds import Format
from othello.formats.limits import MAX_GAME, MEGABYTE
from othello.formats.move_text import SQUARE, add_numbered_moves, all_moves
from othello.formats.native import NAME, TEXT_KEYS, parse_document
from othello.formats.parsed import ParsedGame, parse_seconds, play_line
from othello.formats.results import BLACK_WON, WHITE_WON, Stated, parse_result, termination_in
from othello.formats.signatures import BRACKETS, PGN_TAG
from othello.model import Color, Position, move_name
from othello.model.game import GameInfo

# After a damaged document, the next game is one that begins a line or begins as ours do.
_RESTART = re.compile(rf'\n(?:\{{|{BRACKETS}|{PGN_TAG})|\{{\s*"format"')
_DECODER = json.JSONDecoder()
_MOVE_KEYS = ("m", "move", "square")
_OTHER_KEYS = {*_MOVE_KEYS, "s", "t", "players", "size"}  # that are read, besides the labels


class _OwnRecord(Record):
    __slots__ = ()

    def __init__(self, text: str, data: dict[str, object]) -> None:
        *texts, result = [
            value if isinstance(value := data.get(key), str) else ""
            for key in (*TEXT_KEYS, "result")
        ]
        read = partial(_read_own, text)  # which is far smaller than `data`
        super().__init__(Format.JSON, listed_info(texts, parse_result(result)), read)

    def _check_rules(self, parsed: ParsedGame) -> None:
        """Whatever its event is called, a game that we saved is one that we play."""


def _read_own(text: str) -> ParsedGame:
    try:
        return parse_document(json.loads(text))
    except RecursionError:
        raise FormatError("its JSON is nested too deeply") from None


def _read_other(
    fields: dict[str, str], names: list[str], items: list[Any], size: int
) -> ParsedGame:
    """Another program's game. Othello Quest has `{"m": "f5", "t": 900}` for a move."""
    board, dealt = fields.get("board", ""), []
    if SQUARE.match(board.lower()):
        board, dealt = "", all_moves(board)  # Othello Quest gives a set opening as moves
    parsed = ParsedGame(Position.start(size), dealt)
    status, keys = "", dict.fromkeys(names)
    for item in items:
        entry = item if isinstance(item, dict) else {"move": item}
        status = str(entry.get("s", status))
        keys.update(entry)
        if "s" not in entry or "m" in entry:
            move = str(next((entry[key] for key in _MOVE_KEYS if key in entry), "?"))
            parsed.moves += ["pass"] if move == "-" else all_moves(move) or [move.lower()]
            if "m" in entry and (seconds := parse_seconds(f"{entry.get('t')}e-3")) is not None:
                parsed.seconds[len(parsed.moves)] = seconds
    if board and not (parsed.moves and _ends_on(parsed, board)):
        parsed.start = parse_board(board_in(fields) or board)
    if not SQUARE.search(written := " ".join(parsed.moves)) and re.search("[0-9]", written):
        add_numbered_moves(parsed, written)
        parsed.seconds.clear()
    add_details(parsed, fields)
    _add_ending(parsed, status)
    unread = (key for key in keys if key not in _OTHER_KEYS and not field_of(key))
    if note := unread_note("keys of its JSON", unread):
        parsed.notes.append(note)
    return parsed


def take(text: str, begin: int, size: int, *, is_all: bool) -> tuple[int, list[Record]]:
    """The end of the document that begins there, and its games. More may follow unless `is_all`."""
    try:
        data, end = _DECODER.raw_decode(text, begin)
        if _is_ours(data):
            return end, [_OwnRecord(text[begin:end], data)]
        games = list(_games_in(data, size))
    except (ValueError, RecursionError) as error:
        following = _RESTART.search(text, begin + 1) if is_all or not _runs_out(error) else None
        end = following.start() if following else len(text)
        return end, [unreadable(Format.JSON, _why(error, too_long=end - begin > MAX_GAME))]
    why = f'this JSON is not a saved game: it has no "format": "{NAME}", and no "moves"'
    return end, games or [unreadable(Format.JSON, why)]


def _is_ours(data: dict[str, Any]) -> bool:
    return data.get("format") == NAME or {"version", "moves", "current"} <= data.keys()


def _games_in(document: object, size: int) -> Iterator[Record]:
    """Every game, however deep in the document it lies."""
    waiting = [document]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value[::-1]
        elif isinstance(value, dict) and _is_ours(value):
            yield _OwnRecord(json.dumps(value), value)
        elif isinstance(value, dict):
            inner = value.get("position")
            flat = value | (inner if isinstance(inner, dict) else {})
            flat = _from_egaroucid(flat) or flat
            fields, moves = _fields(flat), _moves(flat)
            if moves is not None or board_in(fields):
                side = flat["size"] if type(flat.get("size")) is int else size
                fill_in(info := GameInfo(), fields, side)
                read = partial(_read_other, fields, list(flat), moves or [], side)
                yield Record(Format.JSON, info, read)
            elif {"black", "white"} <= fields.keys() and "moves" not in str(value):
                yield unreadable(Format.JSON, NO_MOVES)
            else:
                waiting += list(value.values())[::-1]


def _from_egaroucid(data: dict[str, Any]) -> dict[str, Any] | None:
    """Egaroucid saves each position under its number of discs, with a1 as bit 63 of a board."""
    numbers = sorted((key for key in data if key.isdecimal() and len(key) < 3), key=int)
    try:
        first, *others = (data[number] for number in numbers)
        own, opponent = (f"{first[key]:064b}" for key in ("board_player", "board_opponent"))
        mover, other = ("O", "X") if first["player"] else ("X", "O")
        marks = {("1", "0"): mover, ("0", "1"): other}
        board = "".join(marks.get(bits, "-") for bits in zip(own, opponent, strict=True))
        moves = [move_name(63 - range(64)[each["policy"]]) for each in others]
    except (LookupError, TypeError, ValueError):
        return None
    details = {key: value for key, value in data.items() if key not in numbers}
    unread = dict.fromkeys(first.keys() & {"value"})  # to be named in the record's note
    return details | unread | {"board": f"{board} {mover}", "moves": moves}


def _fields(data: dict[str, Any]) -> dict[str, str]:
    players = data.get("players")
    if isinstance(players, list) and len(players) == 2:
        colors = [each.get("color") if isinstance(each, dict) else None for each in players]
        sides = ("white", "black") if str(colors[0]).lower() == "white" else ("black", "white")
        players = dict(zip(sides, players, strict=True))
    fields = {}
    for key, value in (data | players if isinstance(players, dict) else data).items():
        if isinstance(value, dict):
            value = value.get("name") or value.get("id")
        elif isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = " ".join(value)
        if type(value) in (str, int, float) and (field := field_of(key)):
            fields[field] = str(value)
    return fields


def _moves(data: dict[str, Any]) -> list[Any] | None:
    """The longest of the values that may be the moves."""
    lists = [
        [value] if isinstance(value, str) else value
        for key, value in data.items()
        if field_of(key) == "moves" and isinstance(value, (str, list))
    ]
    moves = [items for items in lists if not any(map(_is_a_game, items[:1]))]
    longest = max(moves, key=lambda items: len(str(items)), default=None)
    return [] if longest == [""] else longest


def _is_a_game(item: object) -> bool:
    return isinstance(item, dict) and any(field_of(key) in ("moves", "board") for key in item)


def _ends_on(parsed: ParsedGame, board: str) -> bool:
    """Whether a board beside the moves shows where they lead, rather than where they start."""
    played = play_line(parsed.start, parsed.moves)
    end = played[1] if played else None
    return end in [parse_board(board).with_turn(color) for color in Color]


def _add_ending(parsed: ParsedGame, status: str) -> None:
    """Othello Quest's last word, such as `LOSE:RESIGN`, is about the side that was to move."""
    verdict, _, reason = status.upper().partition(":")
    how = termination_in(reason) if verdict in ("WIN", "LOSE") else None
    if how and (played := play_line(parsed.start, parsed.moves)) and not played[1].is_over:
        has_black_won = (played[1].turn is Color.BLACK) == (verdict == "WIN")
        parsed.add_result(Stated(BLACK_WON if has_black_won else WHITE_WON, how), "json", status)


def _runs_out(error: Exception) -> bool:
    """Whether the document is sound as far as it has been read."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or len(error.doc) - error.pos < 16
    )


def _why(error: Exception, *, too_long: bool) -> str:
    if too_long:
        return f"it is damaged, or over the limit of {MAX_GAME // MEGABYTE} MB for one game"
    if isinstance(error, json.JSONDecodeError):
        return f"its JSON is damaged or cut short ({error.msg.removesuffix(' at').lower()})"
    return "its JSON is nested too deeply, or has an absurdly long number"
