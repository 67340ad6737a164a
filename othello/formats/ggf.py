"""GGF, the format of the GGS server and of NBoard: `(;GM[Othello]...B[f5//1.2]W[d6];)`."""

import re
from functools import lru_cache, partial
from itertools import cycle

from othello.formats.boards import parse_board
from othello.formats.checked import CheckedGame
from othello.formats.errors import FormatError
from othello.formats.game_record import Record, listed_info
from othello.formats.kinds import Format
from othello.formats.limits import check_game_size
from othello.formats.parsed import ParsedGame, parse_seconds, seconds_text
from othello.formats.results import (
    AS_WRITTEN,
    BLACK_WON,
    WHITE_WON,
    Stated,
    from_margin,
    margin_of,
    read_result,
    termination_in,
)
from othello.formats.signatures import NEXT_GAME
from othello.formats.text import excerpt, from_full_width, known, safe_text, to_full_width
from othello.model import Color, Position
from othello.model.outcome import Termination

EVALUATION = "move evaluation"  # the name of the extra that carries one
_END = re.compile(r";(?<=[\]\s];)\s*+\)(?![^\[\](\n]*+\][A-Z])")  # and not a smiley in a name
_PAIR = re.compile(
    r"(?:CO\[(?=(?:EV|KM|R[BSW]|T[BIW])=))?([A-Za-z]{1,8}+)\s*+(?:\[|=(?<=CO\[..=))([^\]]*+)\]?"
)
_TYPE = re.compile(r"s?([0-9]{0,3})(.*)", re.DOTALL)
_KNOWN_TYPE = re.compile(r"s?[0-9]{1,2}(?<!88)(?:rand|[b-z][0-9]*)*", re.IGNORECASE)
_MARKS = "[];"  # GGF has no escapes
_COLORS = {"B": Color.BLACK, "W": Color.WHITE, "b": Color.BLACK, "w": Color.WHITE}
_TAGS = {
    "RB": "BlackElo",
    "RW": "WhiteElo",
    "TI": "Clock",
    "TB": "BlackClock",
    "TW": "WhiteClock",
    "KM": "Komi",
}
# `RS` is our own: the result in words, where a margin cannot give it.
_UNDERSTOOD = {*_TAGS, "B", "W", "GM", "PB", "PW", "EV", "PC", "DT", "TY", "RE", "RS", "BO"}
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
_UNFINISHED = -127  # the margin that Edax gives such a game


def _read(text: str) -> ParsedGame:
    end = _END.search(text)
    if end is None:
        check_game_size(text)
        raise FormatError("it is cut short: the closing ;) is missing")
    pairs = _PAIR.findall(text, 0, end.end())
    tags = {tag.upper(): value.strip() for tag, value in pairs if tag not in _COLORS}
    parsed = ParsedGame(_start(tags))
    parsed.add_result(_result(tags, text), "ggf", tags.get("RE", ""))
    if (kind := tags.get("TY")) and kind != _kind(parsed.start):
        parsed.add_extra(0, "ggf", "TY" if _KNOWN_TYPE.fullmatch(kind) else "odd type", kind)
    _read_moves(pairs, tags, parsed)
    parsed.info.tags = {name: said for tag, name in _TAGS.items() if (said := _value(tags, tag))}
    return parsed


def take(text: str, begin: int) -> tuple[int, list[Record]]:
    """The end of the game that begins there, and its record."""
    end = text.find(")", begin) + 1
    is_plain = text.endswith("];)", begin, end) and text.find("(", begin + 1, end) < 0
    if not is_plain or text.find("\n", begin, end) > 0:
        following = NEXT_GAME.search(text, begin + 1)
        limit = following.start() if following else len(text)
        end = close.end() if (close := _END.search(text, begin + 2, limit)) else limit
    tags = _header(game := text[begin:end])
    texts = [_value(tags, tag) for tag in ("PB", "PW", "EV", "PC", "DT")]
    info = listed_info(texts, _result(tags, game).result)
    return end, [Record(Format.GGF, info, partial(_read, game))]


def write(checked: CheckedGame) -> str:
    parsed = checked.parsed
    info, start = parsed.info, parsed.start
    texts = {"PC": info.site, "EV": info.event, "DT": info.date}
    texts |= {"PB": info.black or "?", "PW": info.white or "?"}
    texts |= {tag: info.tags.get(name, "") for tag, name in _TAGS.items()}
    texts["TI"] = texts["TI"] or _clock(info.tags.get("TimeControl", ""))
    result = _result_pairs(checked, texts["KM"])
    if result.startswith("KM"):
        del texts["KM"]
    moves = ["", *("PA" if move == "pass" else move for move in parsed.moves)]
    others = [""] * len(moves)  # the pairs that follow each move, or stand before the board
    for step, extras in parsed.extras.items():
        for source, name, value, *_ in extras:
            if source == "ggf" and name == EVALUATION and "/" not in moves[step]:
                moves[step] += f"/{_escape(value)}"
            elif source == "ggf" and _is_unknown(name):
                others[step] += f"{name}[{_escape(value)}]"
    for step, seconds in parsed.seconds.items():
        moves[step] += f"{'/' if '/' in moves[step] else '//'}{seconds_text(seconds)}"
    kind = _KNOWN_TYPE.fullmatch(parsed.extra("ggf", "TY"))
    parts = [_pair(tag, text) for tag, text in texts.items() if text]
    parts += [f"TY[{kind[0] if kind else _kind(start)}]{result}{others[0]}BO[{_board(start)}]"]
    movers = cycle("BW" if start.turn is Color.BLACK else "WB")
    plies = zip(movers, moves[1:], others[1:], strict=False)
    parts += [f"{mover}[{move}]{after}" for mover, move, after in plies]
    return f"(;GM[Othello]{''.join(parts)};)\n"


def holds_tag(name: str, tags: dict[str, str]) -> bool:
    if name == "TimeControl":
        return "Clock" not in tags and bool(_clock(tags[name]))
    return name in _TAGS.values()


def holds_extra(name: str) -> bool:
    return name in (EVALUATION, AS_WRITTEN, "TY") or _is_unknown(name)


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
    return from_full_width(known(tags[tag]), _MARKS) if tag in tags else ""


def _result(tags: dict[str, str], text: str) -> Stated:
    size = tags.get("BO", "").strip()[:2].strip()
    if "RS" in tags:
        return read_result(tags["RS"], 8)
    komi = tags["KM"] if "KM" in tags and "CO[KM=" not in text else ""
    return _read_margin(tags.get("RE", ""), komi, int(size) if size.isdecimal() else 8)


@lru_cache(maxsize=512)
def _read_margin(text: str, komi: str, size: int) -> Stated:
    """The result in `RE`, which is Black's margin less the komi."""
    margin, _, how = text.partition(":")
    try:
        lead = float(margin) + float(komi or 0)
    except ValueError:
        return read_result(text, size)
    if lead == _UNFINISHED:
        return Stated()
    result, _, is_whole = from_margin(lead, size)
    termination = termination_in(how.strip()) if margin_of(result, 1) else None
    return Stated(result, termination, is_whole and not komi and bool(termination or not how))


def _read_moves(pairs: list[tuple[str, str]], tags: dict[str, str], parsed: ParsedGame) -> None:
    """Add the moves to `parsed`, and carry along every pair that was not read into `tags`."""
    moves, step = parsed.moves, 0
    for tag, value in pairs:
        if color := _COLORS.get(tag):
            step += 1
            move, _, rest = value.partition("/")
            moves.append(move.strip().lower())
            parsed.colors.append(color)
            if rest:
                evaluation, _, time = rest.partition("/")
                if (seconds := parse_seconds(time)) is not None:
                    parsed.seconds[step], rest = seconds, evaluation
                if rest:
                    parsed.extras[step] = [("ggf", EVALUATION, rest)]
        elif tag.upper() not in _UNDERSTOOD or tags[tag.upper()] != value.strip():
            parsed.add_extra(step, "ggf", tag, from_full_width(value, _MARKS))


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


def _kind(start: Position) -> str:
    size = start.size
    return str(size) if start == Position.start(size) else f"{size}r{size * size - start.empties}"


def _result_pairs(checked: CheckedGame, komi: str) -> str:
    """`RE` as it was read, with the komi that was taken from it, if it still holds. Or afresh."""
    parsed, end, result = checked
    written = parsed.extra("ggf", AS_WRITTEN)
    for taken in (komi, "") if written else ():
        if checked.ends_as(_read_margin(written, taken, end.size)):
            return f"KM[{_escape(taken)}]" * bool(taken) + f"RE[{_escape(written)}]"
    margin, how = margin_of(result, end.size**2), parsed.ending and parsed.ending.termination
    if margin is None or (result in (BLACK_WON, WHITE_WON) and not how):
        written = "?"
    else:
        written = f"{margin:+.3f}{':t' if how is Termination.TIME else ':r' if how else ''}"
    if _read_margin(written, "", end.size)[:2] == (result, how):
        return f"RE[{written}]"
    return f"RE[{written}]CO[RS={result}{f' {how.value}' if how else ''}]"


def _is_unknown(name: str) -> bool:
    return name.isascii() and name.isalpha() and len(name) <= 8 and name.upper() not in _UNDERSTOOD


@lru_cache(maxsize=1024)
def _escape(value: str) -> str:
    """A semicolon can stay, unless a bracket could make it begin or end a game."""
    return to_full_width(safe_text(value), _MARKS if "(" in value or ")" in value else "[]")


def _pair(tag: str, text: str) -> str:
    text = to_full_width(safe_text(text), _MARKS)
    is_read = tag in _NBOARD_READS and _NBOARD_READS[tag].fullmatch(text)
    return f"{tag}[{text}]" if is_read else f"CO[{tag}={text}]"


def _clock(control: str) -> str:
    """PGN's `300+3` as GGF's `5:00/0:03`."""
    parts = [parse_seconds(part) for part in control.split("+", 1)]
    if any(part is None or part % 1 for part in parts):
        return ""
    return "/".join("{}:{:02}".format(*divmod(round(part or 0), 60)) for part in parts)
