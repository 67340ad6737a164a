"""Writes PGN, with the score as its result and move times as `[%emt]` comments."""

import re

from othello.formats.boards import fen_of
from othello.formats.names import disguise, safe_text
from othello.formats.pgn import COMMENT_MARKS, FIELDS, OWN_TAGS, SPELLINGS
from othello.formats.script import Script, seconds_text
from othello.formats.sheet import Sheet
from othello.model import Color, Position, Termination

_ENDINGS = {
    Termination.RESIGNATION: "resignation",
    Termination.TIME: "time forfeit",
    Termination.FORFEIT: "rules infraction",
}
_WIDTH = 79


def write(sheet: Sheet) -> str:
    script, result = sheet.script, sheet.result or "*"
    info, start = script.info, script.start
    tags = {name: getattr(info, field) or "?" for name, field in FIELDS.items()}
    tags["Date"] = info.date or "????.??.??"
    tags["Result"] = result
    if script.ending:
        tags["Termination"] = _ENDINGS.get(script.ending.termination, "normal")
    if start != Position.start():
        tags |= {"SetUp": "1", "FEN": fen_of(start)}
    for name, value in info.tags.items():
        if re.fullmatch(r"\w+", name) and SPELLINGS.get(name.lower()) not in OWN_TAGS:
            tags[name] = value
    head = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items())
    return f"{head}\n{_wrap([*_words(script), result])}\n\n"


def _escape(value: str) -> str:
    return safe_text(value).replace("\\", "\\\\").replace('"', '\\"')


def _words(script: Script) -> list[str]:
    """Black's moves carry the numbers. Passes are written, so that each keeps its colour."""
    words = ["", *script.moves]
    first_black = 1 if script.start.turn is Color.BLACK else 2
    for number, step in enumerate(range(first_black, len(words), 2), first_black):
        words[step] = f"{number}. {words[step]}"
    if first_black == 2 and script.moves:
        words[1] = f"1... {words[1]}"
    for step in script.comments.keys() | script.seconds.keys():
        comment = _comment(script.comments.get(step, ""), script.seconds.get(step))
        words[step] = f"{words[step]} {comment}".lstrip()
    return words if words[0] else words[1:]


def _comment(text: str, seconds: float | None) -> str:
    text = text and disguise(safe_text(text, multiline=True), COMMENT_MARKS)
    if seconds is not None:
        minutes, seconds = divmod(round(seconds, 3), 60)
        hours, minutes = divmod(int(minutes), 60)
        text = f"[%emt {hours}:{minutes:02}:{'0' * (seconds < 10)}{seconds_text(seconds)}] {text}"
    return f"{{{text.strip()}}}"


def _wrap(words: list[str]) -> str:
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + len(word) < _WIDTH:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return "\n".join(lines)
