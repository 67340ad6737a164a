"""PGN, as Othello sites borrow it from chess: `[Black "Ann"]` lines, then `1. f5 d6 2. c3`."""

import re
from functools import lru_cache, partial
from itertools import chain

from othello.formats.boards import fen_of, parse_board
from othello.formats.checked import CheckedGame
from othello.formats.errors import FormatError
from othello.formats.game_record import Record, listed_info
from othello.formats.kinds import Format
from othello.formats.limits import check_game_size, check_nesting
from othello.formats.move_text import SQUARE, all_moves
from othello.formats.parsed import ParsedGame, parse_seconds, seconds_text
from othello.formats.results import (
    AS_WRITTEN,
    concession,
    margin_of,
    parse_result,
    read_result,
    termination_in,
)
from othello.formats.signatures import BRACKETS, PGN_TAG
from othello.formats.text import from_full_width, known, safe_text, to_full_width
from othello.model import Color, Position
from othello.model.game import Extra
from othello.model.notation import moves_by_name
from othello.model.outcome import Termination

# A value may hold bare quotes, or curly ones. One that is never closed counts as empty.
_CLOSE = r"[\"\u201d'] *+\]"
_TAG = re.compile(
    r"\[ *+(\w++)[ \t]*+[\"\u201c'](?:("
    rf"(?>\\[\\\"]|[^\n])*?(?={_CLOSE}[ \t]*+(?:[\[\n0-9*{{]|[A-Pa-p][0-9]|$))|[^\"\n]*+"
    rf"){_CLOSE}|[^\n]*+)"
)
# Between tags may stand the marks of a quoted mail, or a remark with no move in it.
_BETWEEN_TAGS = rf"(?:[\s>]++|%.*+|(?:(?![A-Pa-p][0-9])[^\n\[*])++(?=\n[ \t]*+{PGN_TAG}))*+"
_TAGS = re.compile(
    rf'(?>(?:\[\w++ "[^"\\\n]*+"\]|{_TAG.pattern})(?:\n(?=\[)|{_BETWEEN_TAGS})){{1,200}}'
)
_JSON_GAME = r'\{(?=\s*+"[^}]*?(?<=")(?:format|moves|players|position)"\s*+:)'
_COMMENT = rf"(?!{_JSON_GAME})\{{(?:[^}}\n]++|\n(?![ \t]*+{PGN_TAG}))*+\}}?"
_OPENS = "d3|c4|f5|e6"
# As much as is plainly movetext. It stops wherever the game might end.
_MOVETEXT = re.compile(
    rf"(?:[^-*/\[{{();\n]++|\n(?=[2-9][0-9]?\.|1[0-9]\.|[\n\[]|(?!{_OPENS})[a-p][0-9]++ )"
    rf"|{_COMMENT}|;(?:[^\n\[]++|(?!{PGN_TAG})\[)*+)*+"
)
_AFTER_RESULT = re.compile(rf"(?:\s*+{_COMMENT})*+(?:[ \t]*+;[^\n\[(]*+(?![^\n]))?\s*+")
_OTHER_GAME = re.compile(rf"{PGN_TAG}|{BRACKETS}|{_JSON_GAME}")
_RESULT = re.compile(r"\*|1/2-1/2|(?<![\w-])[0-9]{1,3}-[0-9]{1,3}(?![0-9.])")
_FIRST_MOVE = re.compile(rf"(1[.)] *+)?({_OPENS})([a-p][0-9])?")
_GOES_ON = re.compile(  # a line that begins as movetext does, or has a later move's number
    r"$|[{(;$%*)\[]|\.\.\.|[a-p][0-9]|(?:pass|pa|ps|--)(?![-\w.])"
    r"|[0-9]++ *+(?:$|[-.)/](?!\. |\w+/)|[a-p][0-9])|.*\b(?!1\.)[0-9]++\. *+[a-p][0-9]"
)
_TOKEN = re.compile(
    r"(?P<comment>\{[^}]*+\}?)|(?P<remark>;[^\n]*|^%[^\n]*)|(?P<bracket>[()])"
    r"|(?P<mark>\$[0-9]+|(?<![-!?])[!?]{1,2}(?![-!?])"
    r"|(?<=\s)(?:\+/?-|-/?\+|\+?=|=\+)(?!\S))"
    r"|(?P<result>\*|1/2-1/2|(?<![\w-])[0-9]{1,3}-[0-9]{1,3}(?![\w.]))",
    re.MULTILINE,
)
_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_CODES = {mark: code for code, mark in _GLYPHS.items()}
_CODES |= {sign: f"${n}" for n, sign in enumerate(["+=", "=+", "+/-", "-/+", "+-", "-+"], 14)}
_CODES["="] = "$10"
_COMMAND = re.compile(r"\[(%\w++)\s*+([^\[\]]*+)\] ?")  # in a comment, as in `[%clk 0:04:58]`
_CARRIED = re.compile(r"\$[0-9]+|%\w+")
# A comment has no escapes, so whatever would end it, or be read as more than words, is swapped.
_NOT_WORDS = re.compile(r"\}|\[(?=%\w|\s*\w+\s*[\"\u201c'])")
_ESCAPED = re.compile(r'\\([\\"])')
_FIELDS = {"Event": "event", "Site": "site", "Date": "date", "Black": "black", "White": "white"}
_OWN_TAGS = {*_FIELDS, "Result", "FEN", "SetUp"}
_SPELLINGS = {name.lower(): name for name in (*_OWN_TAGS, "Termination", "Variant", "Round")}
_ENDINGS = {
    Termination.RESIGNATION: "resignation",
    Termination.TIME: "time forfeit",
    Termination.FORFEIT: "rules infraction",
}
_WIDTH = 79
_LONGEST_PLAIN_GAME = 1 << 14


def _read(text: str, moves_at: int) -> ParsedGame:
    check_game_size(text)
    header = text[:moves_at]
    tags = _header(header, 0, len(header))
    parsed = ParsedGame(parse_board(tags["FEN"]) if tags.get("FEN") else Position.start())
    if not _tidy_names(tuple(header.split('"')[::2])):
        _add_rest_of_header(header, tags, parsed)
    closing = _read_moves(text[moves_at:], parsed)
    if closing is None and not parsed.moves:
        raise FormatError("it is cut short: no moves follow its tags")
    others = ((name, _value(each)) for name, each in tags.items() if name not in _OWN_TAGS)
    parsed.info.tags = {name: value for name, value in others if value}
    _add_result(parsed, _value(tags.get("Result", "")), parse_result(closing or ""))
    return parsed


def take(text: str, begin: int) -> tuple[int, list[Record]]:
    """The end of the game that begins there, and its record."""
    block = _TAGS.match(text, begin)
    assert block is not None  # a `PGN_TAG` is there
    moves_at = block.end()
    if text.count('[Black "', begin, moves_at) > 1 and (cut := _second_header(text, block)):
        moves_at = end = cut
    else:
        end = _end_of_moves(text, moves_at)
    tags = _header(text, begin, moves_at)
    texts = [_value(tags.get(name, "")) for name in ("Black", "White", "Event", "Site", "Date")]
    info = listed_info(texts, read_result(tags.get("Result", ""), 8).result)
    return end, [Record(Format.PGN, info, partial(_read, text[begin:end], moves_at - begin))]


def _header(text: str, begin: int, end: int) -> dict[str, str]:
    parts = text[begin:end].split('"')
    if text.find("\\", begin, end) < 0 and (names := _tidy_names(tuple(parts[::2]))):
        return dict(zip(names, parts[1::2], strict=False))
    tags: dict[str, str] = {}
    for written, value in _TAG.findall(text, begin, end):
        name = _SPELLINGS.get(written.lower(), written)
        if not known(tags.get(name, "")):  # Edax adds a second date, of zeros
            tags[name] = value
    return tags


@lru_cache(maxsize=16)
def _tidy_names(outside_quotes: tuple[str, ...]) -> list[str]:
    """The tags' names, if they need no closer reading. A file's games nearly all have the same."""
    skeleton = '""'.join(outside_quotes)
    names = re.findall(r"\w+", skeleton)
    is_tidy = re.fullmatch(r'(?:\[\w++ ""\]\s*+)++', skeleton) and len(set(names)) == len(names)
    return [_SPELLINGS.get(name.lower(), name) for name in names] if is_tidy else []


def _second_header(text: str, block: re.Match[str]) -> int | None:
    """Where the next game's tags begin, when they follow those of a game with no moves."""
    seen = set()
    for tag in _TAG.finditer(text, *block.span()):
        if tag[1] in seen and "White" in seen:
            return tag.start()
        seen.add(tag[1])
    return None


def _end_of_moves(text: str, begin: int) -> int:
    """A game ends with its result or, in files that give none, where something else begins."""
    at, depth = begin, 0
    while (at := _skip(_MOVETEXT, text, at)) < len(text):
        mark = text[at]
        if mark in "[{(" and _OTHER_GAME.match(text, at):
            break
        if mark in "()":
            depth = max(0, depth + (1 if mark == "(" else -1))
        elif mark == "\n":
            if not depth and _begins_other_text(text, begin, at):
                break
        elif not depth:
            result = _RESULT.search(text, max(begin, at - 3), at + 8)
            if result and result.start() <= at < result.end():
                return _skip(_AFTER_RESULT, text, result.end())
        at += 1
    return at


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _begins_other_text(text: str, begin: int, at: int) -> bool:
    """Whether the line after `at` is a title or a game in another form, and not more moves."""
    line = text[at + 1 : at + 100].partition("\n")[0].strip().lower()
    first = _FIRST_MOVE.match(line)
    if not first and _GOES_ON.match(line):
        return False
    played = re.sub(_COMMENT, "", text[begin : min(at, begin + _LONGEST_PLAIN_GAME)]).lower()
    if not first or first[1]:
        return SQUARE.search(played) is not None
    return (first[2] in played and not {"(", ";"} & set(played)) or bool(first[3] and "." in played)


@lru_cache(maxsize=1024)
def _value(text: str) -> str:
    return known(_ESCAPED.sub(r"\1", text) if "\\" in text else text)


def _add_rest_of_header(header: str, tags: dict[str, str], parsed: ParsedGame) -> None:
    """A tag that is repeated is carried along, and remarks between the tags become a comment."""
    for written, value in _TAG.findall(header):
        if known(value) and value != tags[name := _SPELLINGS.get(written.lower(), written)]:
            parsed.add_extra(0, "pgn", name, _value(value))
    for line in _TAG.sub("\n", header).split("\n"):
        parsed.add_comment(0, line.strip(" \t;%>{}"))


def _add_result(parsed: ParsedGame, written: str, closing: str) -> None:
    tags, size = parsed.info.tags, parsed.start.size
    parsed.add_result(read_result(written, size), "pgn", written)
    result = parsed.info.result = parsed.info.result or closing
    if closing != result and (margin_of(closing, 1) or 0) * (margin_of(result, 1) or 0) < 0:
        parsed.notes.append(f"its result is given as {result}, but as {closing} after its moves")
    if how := termination_in(tags.get("Termination", "")):
        parsed.ending = concession(result, how, size)
        if parsed.ending and tags["Termination"].lower() == _ENDINGS[how]:
            del tags["Termination"]  # it says no more than the ending does


def _read_moves(text: str, parsed: ParsedGame) -> str | None:
    """Add the moves, variations and comments to `parsed`. Returns the closing result, if any."""
    words = [word for word in text.lower().split() if word[-1] != "." or not word[:-1].isdecimal()]
    closing = words.pop() if words and (words[-1] == "*" or parse_result(words[-1])) else None
    if moves_by_name(parsed.start.size).keys() >= set(words):
        parsed.moves = words  # nothing but numbers and moves, as in nearly every large file
        return closing
    step = position = 0
    closing = None
    marks: list[tuple[int, str, Extra]] = []
    ahead: list[str] | None = None  # the comments that open a variation, for its first move
    outer: list[int] = []  # the step to go back to after each open variation
    for token in chain(_TOKEN.finditer(text), [None]):
        moves = all_moves(text[position : token.start() if token else None])
        if moves:
            step = parsed.add(moves[0], step)
        if ahead is not None and (moves or (token and token["bracket"])):
            for comment in ahead:
                _add_comment(parsed, step, comment)
            ahead = None
        if moves[1:]:
            parsed.moves += moves[1:]
            step = len(parsed.moves)
        if token is None:
            break
        position = token.end()
        if ahead is not None and (token["comment"] or token["remark"]):
            ahead.append(token[0])
        elif token["comment"] or token["remark"]:
            _add_comment(parsed, step, token[0])
        elif token["mark"] and (code := _CODES.get(token[0], token[0])) in _GLYPHS:
            marks.append((step, _GLYPHS[code], ("pgn", code, "")))
        elif token["mark"]:
            parsed.add_extra(step, "pgn", code, "")
        elif token[0] == "(":
            outer.append(step)
            check_nesting(len(outer))
            step, ahead = parsed.parent_of(step), []
        elif token[0] == ")" and outer:
            step = outer.pop()
        elif token["result"] and not outer:
            closing = token[0]
    if outer:
        raise FormatError("it is cut short: a variation is never closed")
    parsed.add_marks(marks)
    return closing


def _add_comment(parsed: ParsedGame, step: int, comment: str) -> None:
    if comment[0] == "{" and not comment.endswith("}"):
        raise FormatError("it is cut short: a {comment} is never closed")
    text = comment[1:-1] if comment[0] == "{" else comment[1:]
    for name, value in _COMMAND.findall(text):
        if name == "%emt" and (seconds := parse_seconds(value)) is not None and step:
            parsed.seconds[step] = seconds
        else:
            parsed.add_extra(step, "pgn", name, from_full_width(value.strip(), "[]}"))
    text = from_full_width(_COMMAND.sub("", text).strip(), "{}[]")
    parsed.add_comment(step, from_full_width(text[:1], '"') + text[1:])


def write(checked: CheckedGame) -> str:
    parsed, result = checked.parsed, checked.result or "*"
    info, start = parsed.info, parsed.start
    tags = {name: getattr(info, field) or "?" for name, field in _FIELDS.items()}
    tags["Date"] = info.date or "????.??.??"
    written = parsed.extra("pgn", AS_WRITTEN)
    still_holds = written and checked.ends_as(read_result(written, start.size))
    tags["Result"] = written if still_holds else result
    if termination := _termination(checked):
        tags["Termination"] = termination
    if start != Position.start():
        tags |= {"SetUp": "1", "FEN": fen_of(start)}
    pairs = [*tags.items()]
    pairs += [(name, text) for name, text in info.tags.items() if _is_plain_tag(name)]
    pairs += [(name, text) for name, text in _extras(parsed, 0) if _may_repeat(name)]
    head = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in pairs)
    return f"{head}\n{_wrap([*_words(parsed), result])}\n\n"


def holds_tag(name: str, tags: dict[str, str]) -> bool:
    return name == "Termination" or _is_plain_tag(name)


def holds_extra(name: str) -> bool:
    return name == AS_WRITTEN or _may_repeat(name) or bool(_CARRIED.fullmatch(name))


def _is_plain_tag(name: str) -> bool:
    is_own = _SPELLINGS.get(name.lower()) in (*_OWN_TAGS, "Termination")
    return not is_own and bool(re.fullmatch(r"\w+", name))


def _may_repeat(name: str) -> bool:
    return name in ("Event", "Site", "Date") or _is_plain_tag(name)


def _extras(parsed: ParsedGame, step: int) -> list[tuple[str, str]]:
    return [(extra[1], extra[2]) for extra in parsed.extras.get(step, ()) if extra[0] == "pgn"]


def _termination(checked: CheckedGame) -> str:
    """The tag as it was read, unless the game has since come to another end."""
    parsed = checked.parsed
    written = parsed.info.tags.get("Termination", "")
    if concession(checked.result, termination_in(written), parsed.start.size) == parsed.ending:
        return written
    return _ENDINGS.get(parsed.ending.termination, "normal") if parsed.ending else ""


def _escape(value: str) -> str:
    return safe_text(value).replace("\\", "\\\\").replace('"', '\\"')


def _words(parsed: ParsedGame) -> list[str]:
    """Black's moves carry the numbers. Passes are written, so that each keeps its colour."""
    words = ["", *parsed.moves]
    # Plies are counted so that Black's are the even ones, and half of one is its move's number.
    plies = [1 if parsed.start.turn is Color.BLACK else 2]
    for step in range(1, len(words)):
        parent = parsed.parents.get(step, step - 1)
        plies.append(ply := plies[parent] + 1)
        if ply % 2 == 0:
            words[step] = f"{ply // 2}. {words[step]}"
        elif step == 1 or step in parsed.parents:
            words[step] = f"{ply // 2}... {words[step]}"
    for step in parsed.comments.keys() | parsed.seconds.keys() | parsed.extras.keys():
        words[step] = " ".join(filter(None, (words[step], *_annotations(parsed, step))))
    if parsed.parents:
        children: list[list[int]] = [[] for _ in words]
        for step in range(1, len(words)):
            children[parsed.parent_of(step)].append(step)
        words = _line_from(0, words, children)
    return words if words[0] else words[1:]


def _line_from(step: int, words: list[str], children: list[list[int]]) -> list[str]:
    """A line, with the alternatives to each move in brackets straight after that move."""
    line = [words[step]]
    while children[step]:
        step, *others = children[step]
        line.append(words[step])
        for other in others:
            variation = _line_from(other, words, children)
            variation[0] = f"({variation[0]}"
            variation[-1] += ")"
            line += variation
    return line


def _annotations(parsed: ParsedGame, step: int) -> list[str]:
    """What follows a move: its `$` codes, then one comment, which begins with its commands."""
    mark, text = parsed.split_mark(step) if step in parsed.comments else ("", "")
    codes, parts = [_CODES[mark]] if mark else [], []
    if (seconds := parsed.seconds.get(step)) is not None:
        minutes, seconds = divmod(round(seconds, 3), 60)
        hours, minutes = divmod(int(minutes), 60)
        parts.append(f"[%emt {hours}:{minutes:02}:{'0' * (seconds < 10)}{seconds_text(seconds)}]")
    for name, value in _extras(parsed, step) if step in parsed.extras else ():
        if name.startswith("$") and _CARRIED.fullmatch(name):
            codes.append(name)
        elif _CARRIED.fullmatch(name):
            parts.append(f"[{name} {to_full_width(safe_text(value), '[]}')}".rstrip() + "]")
    if text := text.strip():
        text = _NOT_WORDS.sub(lambda found: to_full_width(found[0], found[0]), text)
        if re.match(_JSON_GAME, "{" + text):  # in its braces, it would be taken for the next game
            text = to_full_width(text[0], '"') + text[1:]
        parts.append(text)
    return [*codes, f"{{{' '.join(parts)}}}"] if parts else codes


def _wrap(words: list[str]) -> str:
    lines, line = [], words[0]
    for word in words[1:]:
        if len(line) + len(word) < _WIDTH:
            line += " " + word
        else:
            lines.append(line)
            line = word
    return "\n".join([*lines, line])
