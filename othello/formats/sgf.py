"""SGF with `GM[2]`. It is written as Quarry needs it: squares as `fe`, and no `B[]`."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from othello.formats.checked import CheckedGame
from othello.formats.errors import FormatError
from othello.formats.game_record import Record, listed_info
from othello.formats.kinds import Format
from othello.formats.limits import check_game_size, check_nesting
from othello.formats.parsed import ParsedGame, parse_seconds, seconds_text
from othello.formats.results import AS_WRITTEN, BLACK_WON, WHITE_WON, margin_of, read_result
from othello.formats.sgf_syntax import (
    FIELDS,
    MOVE_TIME,
    PASS_BY,
    TAGS,
    TOKEN,
    end_of_game,
    escape,
    points,
    unescape,
    values,
)
from othello.formats.text import excerpt, known, safe_text
from othello.model import PASS, Color, Position, move_name
from othello.model.game import Extra
from othello.model.geometry import geometry, squares_of
from othello.model.notation import moves_by_name, parse_move
from othello.model.outcome import Termination

_ROOT_NODE = re.compile(r"\(\s*;(?:[^;()\[]++|\[(?:[^\]\\]++|\\.)*+\])*+", re.DOTALL)
_ONLY_MOVES = re.compile(r"(?:;[BW]\[[a-p]{2}\]\s*+)++\)")
_UNESCAPED = re.compile(r"([A-Za-z]{1,32}+)\s*+\[([^\]]*+)\]")
_COLORS = {"B": Color.BLACK, "W": Color.WHITE}
_CLOCKS = {"BL": Color.BLACK, "WL": Color.WHITE}
_SETUP = ("AB", "AW", "AE")
_MARKS = {"TE[1]": "!", "TE[2]": "!!", "BM[1]": "?", "BM[2]": "??", "IT[]": "!?", "DO[]": "?!"}
_PROPERTIES = {mark: written for written, mark in _MARKS.items()}
_IN_ROOT = {*FIELDS, *TAGS, "GM", "FF", "CA", "SZ", "RE"}
_UNDERSTOOD = {*_IN_ROOT, *_COLORS, *_SETUP, PASS_BY, "C"}
_POINTS = {"AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TB", "TR", "TW", "VW"}  # on the board
_ENDINGS = {Termination.RESIGNATION: "R", Termination.TIME: "T", Termination.FORFEIT: "F"}
_OTHER_GAMES = {"1": "Go", "3": "chess"}
_MOVES_A_LINE = 12


def _read(text: str) -> ParsedGame:
    check_game_size(text)
    root = _root(text)
    if (kind := root.get("GM", "2").strip()) != "2":
        name = _OTHER_GAMES.get(kind, f"another kind (GM[{excerpt(kind)}])")
        raise FormatError(f"it is a game of {name}, not of Othello, which is GM[2]")
    size = _size(root.get("SZ", "8"))
    parsed, clocks = _read_tree(text, root, size)
    if root.get("OT", "none") == "none":
        _add_times(parsed, clocks, parse_seconds(root.get("TM", "")))
    result = root.get("RE", "")
    parsed.add_result(read_result(result, size), "sgf", unescape(result))
    tags = {name: known(unescape(root.get(tag, ""))) for tag, name in TAGS.items()}
    tags["TimeControl"] = tags["TimeControl"].removesuffix(".0")
    parsed.info.tags = {name: value for name, value in tags.items() if value}
    return parsed


def take(text: str, begin: int) -> tuple[int, list[Record]]:
    """The end of the game that begins there, and its record."""
    end = end_of_game(text, begin)
    root = _root(game := text[begin:end])
    texts = [known(unescape(root[tag])) if tag in root else "" for tag in FIELDS]
    size = root.get("SZ", "").strip()[:2].strip(":")
    result = read_result(root.get("RE", ""), int(size) if size.isdecimal() else 8).result
    return end, [Record(Format.SGF, listed_info(texts, result), partial(_read, game))]


@lru_cache(maxsize=256)
def _name(written: str) -> str:
    """Old files pad a name with small letters, as in `PlayerBlack`; others are all small."""
    return written if written.isupper() else re.sub("[a-z]", "", written) or written.upper()


def _root(text: str) -> dict[str, str]:
    node = _ROOT_NODE.match(text)
    text = node[0] if node else ""
    if "\\" not in text and "".join(root := dict(_UNESCAPED.findall(text))).isupper():
        return root
    return {_name(name): value for _, name, value, _ in TOKEN.findall(text) if name}


def _size(text: str) -> int:
    sides = {side.strip() for side in text.split(":")}
    if len(sides) > 1 or not re.fullmatch("[0-9]{1,3}", side := sides.pop()):
        raise FormatError(f"SZ[{excerpt(text)}] is not the size of a square board")
    return geometry(int(side)).size


def _read_tree(
    text: str, root: dict[str, str], size: int
) -> tuple[ParsedGame, dict[int, float | None]]:
    """The game, and the time that each step left on its mover's clock."""
    clocks: dict[int, float | None] = {}
    parsed = ParsedGame(Position.start(size))
    names = _names(size)
    setup: list[tuple[str, list[str]]] = []
    turn: Color | None = None
    step, outer = 0, []  # `outer` holds the step at which each open variation began
    held: list[tuple[str, list[str]]] = []  # a node's other properties may come before its move
    marks: list[tuple[int, str, Extra]] = []
    first = _ROOT_NODE.match(text)
    plain = _ONLY_MOVES.fullmatch(text, first.end()) if first else None  # as in most large files
    for mark, written, value, others in TOKEN.findall(
        text[: plain.start()] + ")" if plain else text
    ):
        if mark and held:
            _add_properties(parsed, step, held, marks, clocks)
            held.clear()
        if mark == "(":
            outer.append(step)
            check_nesting(len(outer) - 1)
        elif mark == ")" and outer:
            step = outer.pop()
        if (name := _name(written)) in _COLORS:
            square = value.strip().lower()
            step = parsed.add("pass" if value in ("PA", "PP") else names.get(square, square), step)
            parsed.colors.append(_COLORS[name])
        elif not name or (name in _IN_ROOT and root.get(name) == value):
            continue
        elif name == PASS_BY and value in _COLORS:
            step = parsed.add("pass", step)
            parsed.colors.append(_COLORS[value])
        elif name in _SETUP:
            if parsed.moves:
                raise FormatError(
                    "it sets up discs in the middle of a game, which is not supported"
                )
            setup.append((name, values(value, others)))
        elif name == "PL" and not parsed.moves:
            turn = Color.WHITE if value.strip().upper() in ("W", "2") else Color.BLACK
        else:
            held.append((name, values(value, others)))
    if outer:
        raise FormatError("it is cut short: the closing ) is missing")
    parsed.add_marks(marks)
    if plain:
        nodes = plain[0].split(";")[1:]
        parsed.moves += [names.get(node[2:4], node[2:4]) for node in nodes]
        parsed.colors += [_COLORS[node[0]] for node in nodes]
    if setup:
        parsed.start = _set_up(setup, size, turn or next(iter(parsed.colors), Color.BLACK))
    elif turn:
        parsed.start = parsed.start.with_turn(turn)
    return parsed, clocks


def _add_properties(
    parsed: ParsedGame,
    step: int,
    properties: list[tuple[str, list[str]]],
    marks: list[tuple[int, str, Extra]],
    clocks: dict[int, float | None],
) -> None:
    for name, listed in properties:
        texts = list(map(unescape, listed))
        if name == "C":
            parsed.add_comment(step, "\n".join(texts))
        elif name == MOVE_TIME and step and (seconds := parse_seconds(texts[0])) is not None:
            parsed.seconds[step] = seconds
        elif mark := _MARKS.get(f"{name}[{texts[0]}]") or _MARKS.get(f"{name}[1]"):
            marks.append((step, mark, ("sgf", name, *texts)))
        else:
            parsed.add_extra(step, "sgf", name, *texts)
            if step and _CLOCKS.get(name) is parsed.colors[step - 1]:
                clocks[step] = parse_seconds(texts[0])


def _add_times(parsed: ParsedGame, clocks: dict[int, float | None], main: float | None) -> None:
    """With no overtime, a move took as long as its mover's clock went down."""
    if not clocks:
        return
    left = [dict.fromkeys(Color, main)]  # on both clocks, after each step
    for step, color in enumerate(parsed.colors, 1):
        both = left[parsed.parent_of(step)]
        before, after = both[color], clocks.get(step)
        if before is not None and after is not None and after <= before:
            parsed.seconds.setdefault(step, round(before - after, 3))
        left.append(both | {color: after})


def _set_up(setup: list[tuple[str, list[str]]], size: int, turn: Color) -> Position:
    discs = dict.fromkeys(_SETUP, 0)
    for name, listed in setup:
        for point in listed:
            squares = _rectangle(point.strip().lower(), size)
            discs = {other: held & ~squares for other, held in discs.items()}
            discs[name] |= squares
    return Position.from_discs(size, discs["AB"], discs["AW"], turn)


@lru_cache(maxsize=512)
def _rectangle(point: str, size: int) -> int:
    """The set of squares in `fe`, `f5` or `aa:cc`."""
    corners = [parse_move(_names(size).get(name, name), size) for name in point.split(":", 1)]
    if PASS in corners:
        return 0
    rows, columns = zip(*(divmod(corner, size) for corner in corners), strict=True)
    strip = (2 << max(columns)) - (1 << min(columns))
    return sum(strip << row * size for row in range(min(rows), max(rows) + 1))


@cache
def _names(size: int) -> dict[str, str]:
    return {"": "pass", "tt": "pass"} | {point: name for name, point in points(size).items()}


def write(checked: CheckedGame) -> str:
    parsed = checked.parsed
    nodes = _nodes(parsed)
    nodes[0] = "".join(["(;GM[2]FF[4]CA[UTF-8]", *_root_properties(checked)])
    for step in parsed.comments.keys() | parsed.seconds.keys() | parsed.extras.keys():
        nodes[step] += "".join(_properties(parsed, step))
    for step in [step for step, text in enumerate(nodes) if text][::_MOVES_A_LINE]:
        nodes[step] += "\n"
    return "".join(_with_brackets(parsed, nodes) if parsed.parents else nodes) + ")\n"


def holds_tag(name: str, tags: dict[str, str]) -> bool:
    return name in TAGS.values()


def holds_extra(name: str) -> bool:
    return name == AS_WRITTEN or _is_unknown(name)


def holds_score(checked: CheckedGame) -> bool:
    """`RE` has a margin or the way that a game was lost, which may leave its score untold."""
    parsed, end, result = checked
    margin = margin_of(result, 0)
    if not (checked.stops_early and margin):
        return True
    is_full = sum(map(int, result.split("-"))) == end.size**2
    return is_full and (not parsed.ending or abs(margin) == end.size**2)


def moved_marks(
    extras: tuple[Extra, ...], size: int, move: Callable[[int, int], int]
) -> tuple[Extra, ...]:
    """The same extras, with each square that one marks or labels put at `move(square, size)`."""

    def moved(name: str, value: str) -> str:
        parts = value.split(":")
        for at, point in enumerate(parts[: 1 if name == "LB" else 2]):
            if (square := moves_by_name(size).get(_names(size).get(point, point), PASS)) != PASS:
                parts[at] = points(size)[move_name(move(square, size), size)]
        if name not in ("LB", "AR", "LN") and [len(part) for part in parts] == [2, 2]:
            columns, rows = map(sorted, zip(*parts, strict=True))  # a rectangle, from its top left
            parts = [column + row for column, row in zip(columns, rows, strict=True)]
        return ":".join(parts)

    return tuple(
        (kind, name, *(moved(name, value) for value in listed))
        if kind == "sgf" and name in _POINTS
        else (kind, name, *listed)
        for kind, name, *listed in extras
    )


def _is_unknown(name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{1,32}", name)) and name not in _UNDERSTOOD


def _properties(parsed: ParsedGame, step: int) -> Iterator[str]:
    """What a step's node holds besides its move."""
    mark, comment = parsed.split_mark(step) if step in parsed.comments else ("", "")
    if mark:
        yield _PROPERTIES[mark]
    if step in parsed.seconds:
        yield f"{MOVE_TIME}[{seconds_text(parsed.seconds[step])}]"
    if comment:
        yield f"C[{escape(comment)}]"
    in_node: set[str] = set()
    for kind, name, *listed in parsed.extras.get(step, ()):
        if kind == "sgf" and _is_unknown(name):
            if name in in_node:  # it came from a node with no move, and needs one again
                in_node.clear()
                yield ";"
            in_node.add(name)
            yield name + "".join(f"[{escape(safe_text(text, multiline=True))}]" for text in listed)


def _nodes(parsed: ParsedGame) -> list[str]:
    """The text of each step's node."""
    point_of = points(parsed.start.size)
    to_move = ["B" if parsed.start.turn is Color.BLACK else "W"]
    nodes = [""]
    for step, move in enumerate(parsed.moves, 1):
        mover = to_move[parsed.parents.get(step, step - 1)]
        to_move.append("W" if mover == "B" else "B")
        if move != "pass":
            nodes.append(f";{mover}[{point_of[move]}]")
        else:
            nodes.append(f";{PASS_BY}[{mover}]" if any(_properties(parsed, step)) else "")
    return nodes


def _with_brackets(parsed: ParsedGame, nodes: list[str]) -> Iterator[str]:
    """Wherever there is a choice of moves, each goes in brackets with all that follows it."""
    forks = set(parsed.parents.values())
    open_at: list[int] = []  # the first step of each open variation
    yield nodes[0]
    for step in range(1, len(nodes)):
        parent = parsed.parent_of(step)
        while open_at and open_at[-1] > parent:
            open_at.pop()
            yield ")"
        if parent in forks:
            open_at.append(step)
            yield "\n("
        yield nodes[step]
    yield ")" * len(open_at)


def _root_properties(checked: CheckedGame) -> Iterator[str]:
    info, start = checked.parsed.info, checked.parsed.start
    yield f"SZ[{start.size}]"
    texts = {tag: getattr(info, field) for tag, field in FIELDS.items()}
    texts |= {tag: info.tags.get(name, "") for tag, name in TAGS.items()}
    texts["RE"] = _result_text(checked)
    yield from (f"{tag}[{escape(safe_text(text))}]" for tag, text in texts.items() if text)
    if start != Position.start(start.size):
        point_of = points(start.size)
        setup = {"AB": start.discs(Color.BLACK), "AW": start.discs(Color.WHITE)}
        for tag, discs in setup.items() if any(setup.values()) else [("AE", 1)]:
            names = [point_of[move_name(square, start.size)] for square in squares_of(discs)]
            yield f"{tag}[{']['.join(names)}]" if names else ""
        yield f"PL[{'B' if start.turn is Color.BLACK else 'W'}]"


def _result_text(checked: CheckedGame) -> str:
    written = checked.parsed.extra("sgf", AS_WRITTEN)
    if written and checked.ends_as(read_result(written, checked.end.size)):
        return written
    margin = margin_of(checked.result, 1)
    if not margin:
        return "" if margin is None else "0"
    by = "" if checked.result in (BLACK_WON, WHITE_WON) else str(abs(margin))
    if ending := checked.parsed.ending:
        by = _ENDINGS.get(ending.termination, by)
    return f"{'B' if margin > 0 else 'W'}+{by}"
