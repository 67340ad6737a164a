"""The project's own JSON, which holds everything that a `Game` does.

The tree is flat, so that no depth of variations needs recursion: node 0 is the start, node `n` is
the `n`th of `moves`, and it follows node `n - 1` unless `parents` says otherwise.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any, Final, TypeVar

from othello.formats.boards import parse_board
from othello.formats.checked import CheckedGame, whole_tree
from othello.formats.errors import FormatError, NewerVersionError
from othello.formats.game_record import safe_info
from othello.formats.parsed import LONGEST_TIME, ParsedGame
from othello.formats.replay import replay
from othello.formats.results import parse_result
from othello.formats.text import excerpt
from othello.model import Game, Position
from othello.model.errors import NotationError
from othello.model.game import GameInfo
from othello.model.outcome import Outcome, Termination

NAME: Final = "othello"
VERSION: Final = 1
TEXT_KEYS: Final = ("black", "white", "event", "site", "date")
_KINDS: Final = {str: "text", int: "a whole number", dict: "an object", list: "a list"}
_T = TypeVar("_T")


def to_data(game: Game) -> dict[str, Any]:
    """`game` as a document that `json.dumps` takes."""
    return _document(whole_tree(game))


def from_data(data: object) -> Game:
    """The game in a document. Unknown keys are ignored; anything damaged is a `FormatError`."""
    try:
        return replay(parse_document(data))
    except NotationError as error:
        raise FormatError(f"the saved game is damaged: {error}") from None


def write(checked: CheckedGame) -> str:
    return json.dumps(_document(checked), separators=(",", ":")) + "\n"


def parse_document(document: object) -> ParsedGame:
    data = _checked(document)
    size = _get(data, "size", 8)
    start = parse_board(_get(data, "start", "")) if "start" in data else Position.start(size)
    if "size" in data and start.size != size:
        raise _damaged("size", 'does not fit "start"')
    parsed = ParsedGame(
        start, _as(str, data.get("moves"), "moves").lower().split(), info=info_in(data)
    )
    count = len(parsed.moves) + 1
    for step, value in _by_node(data, "parents", count):
        parsed.parents[step] = _node(value, step, "parents")
    for step, value in _by_node(data, "comments", count):
        parsed.add_comment(step, _as(str, value, "comments"))
    for step, value in _by_node(data, "extras", count):
        for extra in _as(list, value, "extras"):
            if len(_as(list, extra, "extras")) < 3:
                raise _damaged("extras", "should give the format, the name and a value of each")
            parsed.add_extra(step, *(_as(str, text, "extras") for text in extra))
    for step, value in _by_node(data, "conceded", count):
        parsed.conceded[step] = _outcome(value, start.size)
    for step, value in _by_node(data, "selected", count):
        parsed.selected[step] = None if value is None else _node(value, count, "selected")
    for step, value in enumerate(_as(list, data.get("seconds", []), "seconds"), 1):
        if type(value) in (int, float) and 0 <= value < LONGEST_TIME and step < count:
            parsed.seconds[step] = value
        elif value is not None:
            raise _damaged("seconds", "should hold a time for each move")
    if "current" in data:
        parsed.current = _node(data["current"], count, "current")
    return parsed


def _document(checked: CheckedGame) -> dict[str, Any]:
    parsed = checked.parsed
    data: dict[str, Any] = {"format": NAME, "version": VERSION}
    data |= {key: getattr(parsed.info, key) for key in TEXT_KEYS}
    data |= {
        "result": checked.result,
        "size": parsed.start.size,
        "start": str(parsed.start),
        "moves": " ".join(parsed.moves),
        "current": parsed.current,
    }
    if parsed.seconds:
        data["seconds"] = [parsed.seconds.get(step + 1) for step in range(len(parsed.moves))]
    tables: dict[str, Mapping[Any, object]] = {
        "tags": parsed.info.tags,
        "parents": parsed.parents,
        "comments": parsed.comments,
        "extras": {step: list(map(list, extras)) for step, extras in parsed.extras.items()},
        "conceded": {
            step: {"by": outcome.termination.value, "black": outcome.black}
            for step, outcome in parsed.conceded.items()
        },
        "selected": parsed.selected,
    }
    for name, table in tables.items():
        if table:
            data[name] = {str(key): table[key] for key in sorted(table)}
    return data


def _checked(data: object) -> Mapping[str, Any]:
    if not isinstance(data, Mapping) or data.get("format") != NAME:
        raise FormatError(f'this JSON is not a saved game: it has no "format": "{NAME}"')
    version = _as(int, data.get("version"), "version")
    if version > VERSION:
        raise NewerVersionError(
            f"this game is in version {excerpt(str(version))} of the format, and this release "
            f"reads up to version {VERSION}: upgrade othello to open it"
        )
    return data


def info_in(data: Mapping[str, Any]) -> GameInfo:
    info = GameInfo(result=parse_result(_get(data, "result", "")))
    for key in TEXT_KEYS:
        setattr(info, key, _get(data, key, ""))
    for name, value in _as(dict, data.get("tags", {}), "tags").items():
        info.tags[str(name)] = _as(str, value, "tags")
    return safe_info(info, info)


def _outcome(value: object, size: int) -> Outcome:
    fields = _as(dict, value, "conceded")
    how = next((how for how in Termination if how.value == fields.get("by")), None)
    black = _as(int, fields.get("black"), "conceded")
    if how is None or not 0 <= black <= size * size:
        raise _damaged("conceded", "should say how the game ended, and Black's score")
    return Outcome(how, black, size * size - black)


def _by_node(data: Mapping[str, Any], key: str, count: int) -> Iterator[tuple[int, Any]]:
    for name, value in _as(dict, data.get(key, {}), key).items():
        is_number = isinstance(name, str) and name.isdecimal() and len(name) < 10
        yield _node(int(name) if is_number else -1, count, key), value


def _node(value: object, count: int, key: str) -> int:
    if not 0 <= (number := _as(int, value, key)) < count:
        raise _damaged(key, "names a move that is not in the game")
    return number


def _get(data: Mapping[str, Any], key: str, default: _T) -> _T:
    return default if data.get(key) is None else _as(type(default), data[key], key)


def _as(kind: type[_T], value: object, key: str) -> _T:
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON itself does not tell 8 from 8.0
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _damaged(key, f"should hold {_KINDS[kind]}")
    return value


def _damaged(key: str, why: str) -> FormatError:
    return FormatError(f'the saved game is damaged: "{key}" {why}')
