"""SGF with `GM[2]`, the one common format that holds variations.

Squares are read in both notations, `f5` and `fe`, and written as `fe`, which the standard asks for.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from othello.formats.errors import FormatError
from othello.formats.kinds import Format
from othello.formats.limits import check_game_size, check_nesting
from othello.formats.names import excerpt, known, safe_text
from othello.formats.record import Record
from othello.formats.results import (
    BLACK_WON,
    DRAWN,
    WHITE_WON,
    concession,
    main_end,
    margin_of,
    result_at,
    result_from_margin,
)
from othello.formats.script import Script, seconds_text
from othello.formats.sgf_syntax import TOKEN, escape, games, unescape, values
from othello.model import (
    PASS,
    Color,
    Game,
    GameInfo,
    Node,
    Position,
    Termination,
    move_name,
    parse_move,
)
from othello.model.geometry import geometry, squares_of
from othello.model.notation import COLUMNS

_ROOT_NODE = re.compile(r"\(\s*;(?:[^;()\[]++|\[(?:[^\]\\]++|\\.)*+\])*+", re.DOTALL)
_RESULT = re.compile(r"([BW]) *\+ *(?:([0-9.]{1,8})|([RTF])[A-Z]*)?")
_COLORS = {"B": Color.BLACK, "W": Color.WHITE}
_ENDINGS = {"R": Termination.RESIGNATION, "T": Termination.TIME, "F": Termination.FORFEIT}
_FIELDS = {"PB": "black", "PW": "white", "EV": "event", "PC": "site", "DT": "date"}
_TAGS = {"BR": "BlackElo", "WR": "WhiteElo", "RO": "Round", "TM": "TimeControl"}
_SETUP = ("AB", "AW", "AE")
_MOVE_TIME = "MT"  # a property of our own: the standard has only the time that is left
_OTHER_GAMES = {"1": "Go", "3": "chess"}
_MOVES_A_LINE = 12


class _SgfRecord(Record):
    __slots__ = ("_text",)

    def __init__(self, number: int, text: str) -> None:
        root = _root(text)
        info = GameInfo(result=_result(root.get("RE", ""), root.get("SZ", "8"))[0])
        for tag, field in _FIELDS.items():
            if tag in root:
                setattr(info, field, known(unescape(root[tag])))
        super().__init__(number, Format.SGF, info)
        self._text = text

    def _game(self) -> Game:
        check_game_size(self._text)
        root = _root(self._text)
        if (kind := root.get("GM", "2").strip()) != "2":
            name = _OTHER_GAMES.get(kind, f"another kind (GM[{excerpt(kind)}])")
            raise FormatError(f"it is a game of {name}, not of Othello, which is GM[2]")
        size = _size(root.get("SZ", "8"))
        script = _read_tree(self._text, size)
        script.conceded = concession(*_result(root.get("RE", ""), str(size)), size)
        tags = {name: known(unescape(root.get(tag, ""))) for tag, name in _TAGS.items()}
        return self._replay(script, {name: value for name, value in tags.items() if value})


def read(chunks: Iterable[str]) -> Iterator[Record]:
    for number, text in enumerate(games(chunks), 1):
        yield _SgfRecord(number, text)


def _name(written: str) -> str:
    """Old files pad a name with small letters, as in `PlayerBlack`; others are all small."""
    return written if written.isupper() else re.sub("[a-z]", "", written) or written.upper()


def _root(text: str) -> dict[str, str]:
    node = _ROOT_NODE.match(text)
    tokens = TOKEN.findall(node[0] if node else "")
    return {name if name.isupper() else _name(name): value for _, name, value, _ in tokens if name}


def _size(text: str) -> int:
    sides = {side.strip() for side in text.split(":")}
    if len(sides) > 1 or not re.fullmatch("[0-9]{1,3}", side := sides.pop()):
        raise FormatError(f"SZ[{excerpt(text)}] is not the size of a square board")
    return geometry(int(side)).size


@lru_cache(maxsize=512)
def _result(text: str, size: str) -> tuple[str, Termination | None]:
    text = text.strip().upper()
    if text in ("0", "DRAW"):
        return DRAWN, None
    won = _RESULT.fullmatch(text)
    if won is None:
        return "", None
    try:
        result = result_from_margin(float(won[2] or "nan") * _COLORS[won[1]], _size(size))
    except ValueError:
        result = ""
    return result or (BLACK_WON if won[1] == "B" else WHITE_WON), _ENDINGS.get(won[3])


def _read_tree(text: str, size: int) -> Script:
    script = Script(Position.start(size))
    names = _names(size)
    setup: list[tuple[str, list[str]]] = []
    turn: Color | None = None
    step, outer = 0, []  # `outer` holds the step at which each open variation began
    notes: list[tuple[str, str]] = []  # a node's comment may come before its move
    for mark, written, value, others in TOKEN.findall(text):
        if mark:
            for name, note in notes:
                add = script.add_time if name == _MOVE_TIME else script.add_comment
                add(step, unescape(note))
            notes.clear()
            if mark == "(":
                outer.append(step)
                check_nesting(len(outer) - 1)
            elif mark == ")" and outer:
                step = outer.pop()
        elif (name := _name(written)) in _COLORS:
            square = value.strip().lower()
            step = script.add("pass" if value == "PA" else names.get(square, square), step)
            script.colors.append(_COLORS[name])
        elif name in ("C", _MOVE_TIME):
            notes.append((name, value))
        elif name in _SETUP:
            if script.moves:
                raise FormatError(
                    "it sets up discs in the middle of a game, which is not supported"
                )
            setup.append((name, values(value, others)))
        elif name == "PL" and not script.moves:
            turn = Color.WHITE if value.strip().upper() in ("W", "2") else Color.BLACK
    if outer:
        raise FormatError("it is cut short: the closing ) is missing")
    if setup:
        script.start = _set_up(setup, size, turn or next(iter(script.colors), Color.BLACK))
    elif turn:
        script.start = script.start.with_turn(turn)
    return script


def _set_up(setup: list[tuple[str, list[str]]], size: int, turn: Color) -> Position:
    discs = dict.fromkeys(_SETUP, 0)
    for name, points in setup:
        for point in points:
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
def _points(size: int) -> list[str]:
    return [COLUMNS[square % size] + COLUMNS[square // size] for square in range(size * size)]


@cache
def _names(size: int) -> dict[str, str]:
    squares = {point: move_name(square, size) for square, point in enumerate(_points(size))}
    return {"": "pass", "tt": "pass"} | squares


def write(game: Game) -> str:
    """Passes are left out, because Quarry refuses a file that has them."""
    points = _points(game.size)
    parts = ["(;GM[2]FF[4]CA[UTF-8]", *_root_properties(game), _notes(game.root), "\n"]
    waiting: list[Node | str] = _branches(game.root)
    written = 0
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            parts.append(node)
            continue
        written += 1
        mover = "W" if node.position.turn is Color.BLACK else "B"
        end = "" if written % _MOVES_A_LINE else "\n"
        parts.append(f";{mover}[{points[node.move]}]{_notes(node)}{end}")
        waiting += _branches(node)
    return "".join(parts) + ")\n"


def _branches(node: Node) -> list[Node | str]:
    """What follows a node, last first, with brackets round each move if there is a choice."""
    children = (_pass_after(node) or node).children
    if len(children) == 1:
        return [children[0]]
    return [part for child in reversed(children) for part in (")", child, "\n(")]


def _pass_after(node: Node) -> Node | None:
    return node.children[0] if node.children and node.children[0].move == PASS else None


def _notes(node: Node) -> str:
    comment = node.comment
    if (skipped := _pass_after(node)) and skipped.comment:
        comment = f"{comment}\n{skipped.comment}".strip()
    time = "" if node.seconds is None else f"{_MOVE_TIME}[{seconds_text(node.seconds)}]"
    return time + (f"C[{escape(safe_text(comment, multiline=True))}]" if comment else "")


def _root_properties(game: Game) -> Iterator[str]:
    yield f"SZ[{game.size}]"
    texts = {tag: getattr(game.info, field) for tag, field in _FIELDS.items()}
    texts |= {tag: game.info.tags.get(name, "") for tag, name in _TAGS.items()}
    texts |= {"TM": texts["TM"] if texts["TM"].isdecimal() else "", "RE": _result_text(game)}
    yield from (f"{tag}[{escape(safe_text(text))}]" for tag, text in texts.items() if text)
    start = game.root.position
    if start != Position.start(game.size):
        for tag, color in (("AB", Color.BLACK), ("AW", Color.WHITE)):
            squares = squares_of(start.discs(color))
            yield tag + ("".join(f"[{_points(game.size)[square]}]" for square in squares) or "[]")
        yield f"PL[{'B' if start.turn is Color.BLACK else 'W'}]"


def _result_text(game: Game) -> str:
    end = main_end(game)
    result = result_at(game, end)
    margin = {BLACK_WON: 1, WHITE_WON: -1}.get(result) or margin_of(result)
    if not margin:
        return "" if margin is None else "0"
    by = "" if result in (BLACK_WON, WHITE_WON) else str(abs(margin))
    if end.conceded:
        by = next((key for key, how in _ENDINGS.items() if how is end.conceded.termination), by)
    return f"{'B' if margin > 0 else 'W'}+{by}"
