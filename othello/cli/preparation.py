"""The parts of `othello explore` that prepare for a game: a report, and the repertoire."""

import json
import textwrap
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from othello.cli.startup import say
from othello.coach.engine import Effort, best_line
from othello.engines.score import Score
from othello.files.saving import save_file
from othello.model import Color, OthelloError, Position, move_name
from othello.study.archive import Archive
from othello.study.explorer import GameFilter, explore
from othello.study.line_rows import LineRow, gap_rows, report_rows, value_text
from othello.study.opponent import Record, report
from othello.study.preparation import as_pgn, for_user, gaps, known_value
from othello.study.repertoire import Repertoire, RepertoireLine

_MOST_NAMES = 5
_WIDTH = 79


def print_report(archive: Archive, wanted: GameFilter, *, as_json: bool) -> None:
    names = explore(archive, Position.start(), wanted).players
    if not names:
        raise OthelloError(f"no player's name has {wanted.player!r} in it")
    if len(names) > 1:
        some = "; ".join(names[:_MOST_NAMES])
        raise OthelloError(f"{len(names):,} players match, such as {some}: give more of the name")
    sides = list(report(archive, wanted))
    if not as_json:
        print(names[0] if sides else f"{names[0]} has no such game on the 8x8 board.")
        _print_rows(report_rows(sides))
        return
    for overall, openings, weaknesses, exits in sides:
        side = {"player": names[0], "color": overall.line.color.name.lower()}
        side_data = side | {"games": overall.games, "score": overall.score}
        lists = {
            "openings": list(map(_record_data, openings)),
            "weaknesses": list(map(_record_data, weaknesses)),
            "book_exits": [
                _record_data(record) | {"book": move_name(better), "loss": round(loss, 1)}
                for record, better, loss in exits
            ],
        }
        print(json.dumps(side_data | lists))


def print_repertoire(
    repertoire: Repertoire, archive: Archive, wanted: GameFilter, *, as_json: bool
) -> None:
    for color in _colors(repertoire, wanted.color):
        values = {line: _value(line) for line in repertoire.lines_as(color)}
        missing = list(chain.from_iterable(gaps(repertoire, color, archive, wanted)))
        if as_json:
            lines = [
                _line_data(line) | {"value": round(score.value, 1), "unit": score.unit.value}
                for line, score in values.items()
            ]
            lacks = [_line_data(gap.line) | {"games": gap.games} for gap in missing]
            print(json.dumps({"color": color.name.lower(), "lines": lines, "lacks": lacks}))
            continue
        rows = [
            LineRow(line.name or "Unnamed", value_text(each), line) for line, each in values.items()
        ]
        heading = LineRow(f"Your lines as {color}", "forecast for you, in discs")
        _print_rows([heading, *rows, *gap_rows(missing, wanted.player.strip())])


def save_repertoire(repertoire: Repertoire, color: Color | None, path: Path) -> None:
    text = "".join(as_pgn(repertoire, each) for each in _colors(repertoire, color))
    say(str(save_file(path, text)))


def _colors(repertoire: Repertoire, wanted: Color | None) -> list[Color]:
    repertoire.load()
    if colors := [each for each in Color if wanted in (None, each) and repertoire.lines_as(each)]:
        return colors
    side = f" as {wanted}" if wanted else ""
    raise OthelloError(f"your repertoire has no lines{side}: add them under Study, in the window")


def _value(line: RepertoireLine) -> Score:
    end = line.positions[-1]
    return known_value(line) or for_user(line, best_line(end, Effort.usual(end.size)).score)


def _line_data(line: RepertoireLine) -> dict[str, Any]:
    return {"opening": line.name, "moves": line.text}


def _record_data(record: Record) -> dict[str, Any]:
    return _line_data(record.line) | {"games": record.games, "score": record.score}


def _print_rows(rows: Iterable[LineRow]) -> None:
    for title, figure, line, note in rows:
        left = f"  {title}  {note}" if line else title
        print(f"{left:<44} {figure}".rstrip() if line else f"\n{left:<44} {figure}".rstrip())
        if line:
            print(textwrap.indent(textwrap.fill(line.text, _WIDTH - 6), " " * 6))
