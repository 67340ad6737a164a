"""The project's own JSON, which holds everything that a `Game` does.

The tree is flat, so that no depth of variations needs recursion: node 0 is the start, node `n` is
the `n`th of `moves`, and it follows node `n - 1` unless `parents` says otherwise.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any, Final, TypeVar

from othello.formats.boards import parse_board
from othello.formats.errors import FormatError, NewerVersionError
from othello.formats.names import excerpt
from othello.formats.record import safe_info
from othello.formats.replay import replay
from othello.formats.results import main_end, parse_result, result_at
from othello.formats.script import Script
from othello.model import Game, GameInfo, Node, Outcome, Position, Termination, move_name

NAME: Final = "othello"
VERSION: Final = 1
TEXT_KEYS: Final = ("black", "white", "event", "site", "date")
_KINDS: Final = {str: "text", int: "a whole number", dict: "an object", list: "a list"}
_T = TypeVar("_T")


def to_data(game: Game) -> dict[str, Any]:
    """`game` as a document that `json.dumps` takes. Keys with nothing to say are left out."""
    nodes = list(_walk(game.root))
    index = {node: number for number, node in enumerate(nodes)}
    size, info = game.size, game.info
    data: dict[str, Any] = {"format": NAME, "version": VERSION}
    data |= {key: getattr(info, key) for key in TEXT_KEYS}
    data |= {
        "result": result_at(game, main_end(game)),
        "size": size,
        "start": str(game.root.position),
        "moves": " ".join([move_name(node.move, size) for node in nodes[1:]]),
        "current": index[game.node],
    }
    parents, comments, conceded, selected = {}, {}, {}, {}
    for number, node in enumerate(nodes):
        if node.parent and node.parent is not nodes[number - 1]:
            parents[str(number)] = index[node.parent]
        if node.comment:
            comments[str(number)] = node.comment
        if outcome := node.conceded:
            conceded[str(number)] = {"by": outcome.termination.value, "black": outcome.black}
        if node.children and node.selected is not node.children[0]:
            selected[str(number)] = node.selected and index[node.selected]
    seconds = [node.seconds for node in nodes[1:]]
    optional = {
        "tags": dict(info.tags),
        "parents": parents,
        "seconds": seconds if seconds.count(None) < len(seconds) else None,
        "comments": comments,
        "conceded": conceded,
        "selected": selected,
    }
    return data | {key: value for key, value in optional.items() if value}


def from_data(data: object) -> Game:
    """The game in a document. Unknown keys are ignored; anything damaged is a `FormatError`."""
    data = _checked(data)
    info = GameInfo()
    for key in TEXT_KEYS:
        setattr(info, key, _get(data, key, ""))
    written = _as(dict, data.get("tags", {}), "tags")
    tags = {str(name): _as(str, value, "tags") for name, value in written.items()}
    info.result = parse_result(_get(data, "result", ""))
    game, nodes = replay(_script(data), safe_info(info, tags))
    for number, value in _by_node(data, "conceded", len(nodes)):
        nodes[number].conceded = _outcome(value, game.size)
    if main_end(game).conceded:
        game.info.result = ""
    for number, value in _by_node(data, "selected", len(nodes)):
        child = None if value is None else nodes[_node(value, len(nodes), "selected")]
        if child and child.parent is not nodes[number]:
            raise _damaged("selected", "names a move that does not follow its node")
        nodes[number].selected = child
    current = data.get("current")
    game.go_to(_line_end(game) if current is None else nodes[_node(current, len(nodes), "current")])
    return game


def write(game: Game) -> str:
    return json.dumps(to_data(game), separators=(",", ":")) + "\n"


def _walk(root: Node) -> Iterator[Node]:
    """Every node, the main line first."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.children[::-1]


def _line_end(game: Game) -> Node:
    return (game.line() or [game.root])[-1]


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


def _script(data: Mapping[str, Any]) -> Script:
    size = _get(data, "size", 8)
    start = parse_board(_get(data, "start", "")) if "start" in data else Position.start(size)
    if "size" in data and start.size != size:
        raise _damaged("size", 'does not fit "start"')
    script = Script(start, _as(str, data.get("moves"), "moves").lower().split())
    count = len(script.moves) + 1
    for number, value in _by_node(data, "parents", count):
        script.parents[number] = _node(value, number, "parents")
    for number, value in _by_node(data, "comments", count):
        script.comments[number] = _as(str, value, "comments")
    for number, value in enumerate(_as(list, data.get("seconds", []), "seconds"), 1):
        if type(value) in (int, float) and 0 <= value < 1e12:
            script.seconds[number] = value
        elif value is not None:
            raise _damaged("seconds", "should hold times in seconds")
    return script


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
    if type(value) is not int or not 0 <= value < count:
        raise _damaged(key, "names a move that is not in the game")
    return value


def _get(data: Mapping[str, Any], key: str, default: _T) -> _T:
    return _as(type(default), data.get(key, default), key)


def _as(kind: type[_T], value: object, key: str) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise _damaged(key, f"should hold {_KINDS[kind]}")
    return value


def _damaged(key: str, why: str) -> FormatError:
    return FormatError(f'the saved game is damaged: "{key}" {why}')
