"""PGN, as Othello sites borrow it from chess: `[Black "Ann"]` lines, then `1. f5 d6 2. c3`."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from othello.formats.boards import parse_board
from othello.formats.decoding import pieces
from othello.formats.errors import FormatError
from othello.formats.kinds import Format
from othello.formats.limits import check_game_size, check_nesting
from othello.formats.move_text import all_moves
from othello.formats.names import excerpt, known, reveal
from othello.formats.record import Record
from othello.formats.results import concession, parse_result
from othello.formats.script import Script
from othello.model import GameInfo, Position, Termination
from othello.model.notation import moves_by_name

_TAG_LINES = re.compile(r"(?:\n[ \t]*+\[ *+\w++[ \t]*+[\"\u201c'][^\n]*+(?:\s*(?=\n))?)++")
# A value may hold bare quotes, or curly ones. One that is never closed counts as empty.
_TAG = re.compile(
    r"\[ *+(\w++)[ \t]*+[\"\u201c']"
    r"(?:((?>\\[\\\"]|[^\n])*?)[\"\u201d'] *+\](?=[ \t]*+(?:[\[\n0-9*]|$))|[^\n]*+)"
)
_TIDY_TAG = re.compile(r'\[([A-Z][a-z]\w*+) "([^"\\\n]*+)"\]')
_TOKEN = re.compile(
    r"(?P<comment>\{[^}]*+\}?)|(?P<remark>;[^\n]*|^%[^\n]*|\$[0-9]+)|(?P<bracket>[()])"
    r"|(?P<result>\*|1/2-1/2|(?<![\w-])[0-9]{1,3}-[0-9]{1,3}(?![\w.]))",
    re.MULTILINE,
)
_ELAPSED = re.compile(r"\[%emt\s+([0-9:.]+)\s*\]")
_ESCAPED = re.compile(r'\\([\\"])')
COMMENT_MARKS = "{}[]"  # a comment has no escapes
FIELDS = {"Event": "event", "Site": "site", "Date": "date", "Black": "black", "White": "white"}
OWN_TAGS = {*FIELDS, "Result", "FEN", "SetUp", "Termination"}
SPELLINGS = {name.lower(): name for name in (*OWN_TAGS, "Variant", "Round")}


class _PgnRecord(Record):
    __slots__ = ("_text",)

    def __init__(self, number: int, text: str) -> None:
        tags, _ = _header(text)
        info = GameInfo(
            _value(tags.get("Black", "")),
            _value(tags.get("White", "")),
            _value(tags.get("Event", "")),
            _value(tags.get("Site", "")),
            _value(tags.get("Date", "")),
            result=parse_result(tags.get("Result", "")),
        )
        super().__init__(number, Format.PGN, info)
        self._text = text

    def _read(self) -> Script:
        check_game_size(self._text)
        tags, end = _header(self._text)
        if re.search("anti|octagon|hex", variant := tags.get("Variant", "").lower()):
            raise FormatError(f"its variant is {excerpt(variant)!r}, which is not supported")
        script = Script(parse_board(tags["FEN"]) if tags.get("FEN") else Position.start())
        closing = _read_moves(self._text[end:], script)
        if closing is None and not script.moves:
            raise FormatError("it is cut short: no moves follow its tags")
        script.info.result = parse_result(closing or "")
        how = _ending(tags.get("Termination", "").lower())
        script.ending = concession(self.result or script.info.result, how, script.start.size)
        others = ((name, _value(text)) for name, text in tags.items() if name not in OWN_TAGS)
        script.info.tags = {name: value for name, value in others if value}
        return script


def read(chunks: Iterable[str]) -> Iterator[Record]:
    for number, text in enumerate(pieces(chain(["\n"], chunks), _TAG_LINES), 1):
        yield _PgnRecord(number, text)


def _header(text: str) -> tuple[dict[str, str], int]:
    """A game's tags, and where its moves begin."""
    lines = _TAG_LINES.match(text)
    end = lines.end() if lines else 0
    tags = dict(_TIDY_TAG.findall(text, 0, end))
    if len(tags) < text.count("[", 0, end) or "Black" not in tags:
        tags = {}
        for written, value in _TAG.findall(text, 0, end):
            name = SPELLINGS.get(written.lower(), written)
            if name != "Date" or not known(tags.get(name, "")):  # Edax adds a second, of zeros
                tags[name] = value
    if not text.endswith("]", 0, end):  # the moves may begin on the line of the last tag
        last_line = text.rfind("\n", 0, end)
        end = max((tag.end() for tag in _TAG.finditer(text, last_line, end)), default=end)
    return tags, end


def _value(text: str) -> str:
    return known(_ESCAPED.sub(r"\1", text) if "\\" in text else text)


def _ending(termination: str) -> Termination | None:
    if "time" in termination:
        return Termination.TIME
    if "resign" in termination:
        return Termination.RESIGNATION
    return Termination.FORFEIT if re.search("infraction|forfeit|abandon", termination) else None


def _read_moves(text: str, script: Script) -> str | None:
    """Add the moves, variations and comments to `script`. Returns the closing result, if any."""
    words = [word for word in text.lower().split() if word[-1] != "." or not word[:-1].isdecimal()]
    closing = words.pop() if words and (words[-1] == "*" or parse_result(words[-1])) else None
    if moves_by_name(script.start.size).keys() >= set(words):
        script.moves = words  # nothing but numbers and moves, as in nearly every large file
        return closing
    step = position = 0
    outer: list[int] = []  # the step to go back to after each open variation
    for token in chain(_TOKEN.finditer(text), [None]):
        moves = all_moves(text[position : token.start() if token else None])
        if moves:
            script.add(moves[0], step)
            script.moves += moves[1:]
            step = len(script.moves)
        if token is None:
            break
        position = token.end()
        if token["comment"]:
            _add_comment(script, step, token[0])
        elif token[0] == "(":
            outer.append(step)
            check_nesting(len(outer))
            step = script.parent_of(step)
        elif token[0] == ")" and outer:
            step = outer.pop()
        elif token["result"] and not outer:
            if re.search(r"\b1\.\s*[a-p][0-9]", _TOKEN.sub("", text[position:]).lower()):
                raise FormatError("more moves follow its result: the next game's tags are missing")
            return token[0]
    if outer:
        raise FormatError("it is cut short: a variation is never closed")
    return None


def _add_comment(script: Script, step: int, comment: str) -> None:
    if not comment.endswith("}"):
        raise FormatError("it is cut short: a {comment} is never closed")
    if elapsed := _ELAPSED.search(comment):
        script.add_time(step, elapsed[1])
    script.add_comment(step, reveal(_ELAPSED.sub("", comment[1:-1]).strip(), COMMENT_MARKS))
