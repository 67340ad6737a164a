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
    # Plies are counted so that Black's are the even ones, and half of one is its move's number.
    plies = [1 if script.start.turn is Color.BLACK else 2]
    for step in range(1, len(words)):
        parent = script.parents.get(step, step - 1)
        plies.append(ply := plies[parent] + 1)
        if ply % 2 == 0:
            words[step] = f"{ply // 2}. {words[step]}"
        elif step == 1 or step in script.parents:
            words[step] = f"{ply // 2}... {words[step]}"
    for step in script.comments.keys() | script.seconds.keys():
        comment = _comment(script.comments.get(step, ""), script.seconds.get(step))
        words[step] = f"{words[step]} {comment}".lstrip()
    if script.parents:
        children: list[list[int]] = [[] for _ in words]
        for step in range(1, len(words)):
            children[script.parent_of(step)].append(step)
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
