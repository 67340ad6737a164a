"""GGF, the format of the GGS server and of NBoard: `(;GM[Othello]...B[f5//1.2]W[d6];)`."""

import re
from functools import lru_cache
from itertools import cycle

from othello.formats.boards import parse_board
from othello.formats.checked import CheckedGame
from othello.formats.errors import FormatError
from othello.formats.game_record import Record
from othello.formats.kinds import Format
from othello.formats.limits import check_game_size
from othello.formats.parsed import ParsedGame, parse_seconds, seconds_text
from othello.formats.results import concession, margin_of, result_from_margin
from othello.formats.signs import NEXT_GAME
from othello.formats.text import disguise, excerpt, known, reveal, safe_text
from othello.model import Color, Position
from othello.model.game import GameInfo
from othello.model.outcome import Termination

_END = re.compile(r";(?<=[\]\s];)\s*+\)(?![^\[\](\n]*+\][A-Z])")  # and not a smiley in a name
_PAIR = re.compile(r"(?:CO\[(?=[A-Z]{2}=))?([A-Za-z]{1,8}+)\s*+(?:\[|=(?<=CO\[..=))([^\]]*+)\]?")
_TYPE = re.compile(r"s?([0-9]{0,3})(.*)", re.DOTALL)
_MARKS = "[];"  # GGF has no escapes
_COLORS = {"B": Color.BLACK, "W": Color.WHITE, "b": Color.BLACK, "w": Color.WHITE}
_ENDINGS = {"r": Termination.RESIGNATION, "t": Termination.TIME}
_TAGS = {
    "RB": "BlackElo",
    "RW": "WhiteElo",
    "TI": "Clock",
    "TB": "BlackClock",
    "TW": "WhiteClock",
    "KM": "Komi",
}
# NBoard refuses a game with a tag that it does not know, such as `EV`, with a rating or a clock
# that is not a number, and with any `KM`. It skips comments, so these go there: `CO[EV=Open]`.
_NUMBER, _TIME = r"[0-9]{1,9}(?:\.[0-9]+)?", r"[0-9]{1,6}(?::[0-9]{1,2}){0,2}"
_NBOARD_READS = {
    **dict.fromkeys(("PC", "DT", "PB", "PW"), re.compile(".*")),
    **dict.fromkeys(("RB", "RW"), re.compile(_NUMBER)),
    **dict.fromkeys(("TI", "TB", "TW"), re.compile(rf"{_TIME}(?:/{_TIME}|/(?:{_TIME})?/{_TIME})?")),
}
_LONGEST_HEADER = 1 << 16
_OCTAGON = 88


class _GgfRecord(Record):
    __slots__ = ("_text",)

    def __init__(self, text: str) -> None:
        tags = _header(text)
        komi = tags["KM"] if "KM" in tags and "CO[KM=" not in text else ""  # as taken from RE
        info = GameInfo(
            _value(tags, "PB"),
            _value(tags, "PW"),
            _value(tags, "EV"),
            _value(tags, "PC"),
            _value(tags, "DT"),
            result=_result(tags.get("RE", ""), komi, tags.get("BO", "").strip()[:2]),
        )
        super().__init__(0, Format.GGF, info)
        self._text = text

    def _read(self) -> ParsedGame:
        end = _END.search(self._text)
        if end is None:
            check_game_size(self._text)
            raise FormatError("it is cut short: the closing ;) is missing")
        pairs = _PAIR.findall(self._text, 0, end.end())
        tags = {tag.upper(): value.strip() for tag, value in pairs if tag not in _COLORS}
        parsed = ParsedGame(_start(tags))
        parsed.colors = [_COLORS[tag] for tag, _ in pairs if tag in _COLORS]
        moves = [value.split("/") for tag, value in pairs if tag in _COLORS]
        parsed.moves = [parts[0].strip().lower() for parts in moves]
        for step, parts in enumerate(moves, 1):
            if len(parts) > 2:
                parsed.add_time(step, parts[2])
        how = _ENDINGS.get(tags.get("RE", "").partition(":")[2].strip().lower())
        parsed.ending = concession(self.result, how, parsed.start.size)
        parsed.info.tags = {
            name: text for tag, name in _TAGS.items() if (text := _value(tags, tag))
        }
        return parsed


def take(text: str, begin: int) -> tuple[int, list[Record]]:
    """The end of the game that begins there, and its record."""
    end = text.find(")", begin) + 1
    is_plain = text.endswith("];)", begin, end) and text.find("(", begin + 1, end) < 0
    if not is_plain or text.find("\n", begin, end) > 0:
        following = NEXT_GAME.search(text, begin + 1)
        limit = following.start() if following else len(text)
        end = close.end() if (close := _END.search(text, begin + 2, limit)) else limit
    return end, [_GgfRecord(text[begin:end])]


def write(checked: CheckedGame) -> str:
    info, start = checked.parsed.info, checked.parsed.start
    size = start.size
    texts = {"PC": info.site, "EV": info.event, "DT": info.date}
    texts |= {"PB": info.black or "?", "PW": info.white or "?"}
    texts |= {tag: info.tags.get(name, "") for tag, name in _TAGS.items()}
    texts["TI"] = texts["TI"] or _clock(info.tags.get("TimeControl", ""))
    parts = [_pair(tag, text) for tag, text in texts.items() if text]
    kind = "" if start == Position.start(size) else f"r{size * size - start.empties}"
    parts += [f"TY[{size}{kind}]RE[{_margin(checked)}]BO[{_board(start)}]"]
    moves = ["PA" if move == "pass" else move for move in checked.parsed.moves]
    for step, seconds in checked.parsed.seconds.items():
        moves[step - 1] += f"//{seconds_text(seconds)}"
    movers = cycle("BW" if start.turn is Color.BLACK else "WB")
    parts += [f"{mover}[{move}]" for mover, move in zip(movers, moves, strict=False)]
    return f"(;GM[Othello]{''.join(parts)};)\n"


def holds_tag(name: str, value: str) -> bool:
    return name in _TAGS.values() or (name == "TimeControl" and bool(_clock(value)))


def parse_clock(text: str) -> tuple[float, float] | None:
    """The main time and the increment in `15:00/0:02/2:00`; `None` if the game has no clock."""
    main, _, rest = text.partition("/")
    seconds = parse_seconds(main.partition(",")[0])
    increment = parse_seconds(rest.partition("/")[0].partition(",")[0])
    return (seconds, increment or 0.0) if seconds else None


def _header(text: str) -> dict[str, str]:
    """The pairs that are not moves. The moves are nearly always last, and so can be skipped."""
    board = text.find("BO[")
    end = text.find("]", board) + 1
    if board < 0 or text.count("[", end) != text.count("]B[", end - 1) + text.count("]W[", end - 1):
        return {tag.upper(): value for tag, value in _PAIR.findall(text, 0, _LONGEST_HEADER)}
    return dict(_PAIR.findall(text, 0, end))


def _value(tags: dict[str, str], tag: str) -> str:
    return reveal(known(tags[tag]), _MARKS) if tag in tags else ""


@lru_cache(maxsize=512)
def _result(margin: str, komi: str, size: str) -> str:
    try:
        lead = float(margin.partition(":")[0]) + float(komi or 0)
        return result_from_margin(lead, int(size) if size.strip().isdecimal() else 8)
    except ValueError:
        return ""


def _start(tags: dict[str, str]) -> Position:
    if tags.get("GM", "othello").lower() not in ("othello", "reversi"):
        raise FormatError(f"it is a game of {excerpt(tags['GM'])}, not of Othello")
    kind = _TYPE.fullmatch(tags.get("TY", "").lower())
    assert kind is not None  # it matches anything
    size = re.match("[0-9]{0,3}", tags.get("BO", ""))
    assert size is not None
    if _OCTAGON in (int(kind[1] or 0), int(size[0] or 0)):
        raise FormatError("it is played on an octagon, which is not supported")
    if "a" in kind[2].replace("rand", ""):
        raise FormatError("it is an anti game (the fewest discs win), which is not supported")
    if "BO" in tags:
        start = parse_board(tags["BO"][size.end() :])
        if start.size != int(size[0] or start.size):
            raise FormatError(f"BO says size {size[0]}, but has {start.size**2} squares")
        return start
    if "r" in kind[2]:
        raise FormatError("it has a random start, but no BO to say which")
    return Position.start(int(kind[1] or 8))


@lru_cache(maxsize=16)
def _board(position: Position) -> str:
    size, marks = position.size, str(position).replace("X", "*")
    rows = (marks[row * size : (row + 1) * size] for row in range(size))
    return f"{size} {' '.join(rows)} {marks[-1]}"


def _margin(checked: CheckedGame) -> str:
    parsed, end, result = checked
    margin = margin_of(result, end.size**2)
    if margin is None:
        return "?"
    endings = {None: "", Termination.TIME: ":t"}
    ending = endings.get(parsed.ending.termination if parsed.ending else None, ":r")
    return f"{margin:+.3f}{ending}"


def _pair(tag: str, text: str) -> str:
    text = disguise(safe_text(text), _MARKS)
    is_read = tag in _NBOARD_READS and _NBOARD_READS[tag].fullmatch(text)
    return f"{tag}[{text}]" if is_read else f"CO[{tag}={text}]"


def _clock(control: str) -> str:
    """PGN's `300+3` as GGF's `5:00/0:03`."""
    parts = [parse_seconds(part) for part in control.split("+", 1)]
    if None in parts:
        return ""
    return "/".join("{}:{:02}".format(*divmod(round(part or 0), 60)) for part in parts)
