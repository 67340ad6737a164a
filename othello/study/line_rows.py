"""The words for lists of lines, as both interfaces show them: a report, or a repertoire's gaps."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from othello.engines.score import Score, Unit
from othello.formats.wording import counted
from othello.study.opponent import Record, SideReport
from othello.study.preparation import Gap
from othello.study.repertoire import RepertoireLine


class LineRow(NamedTuple):
    """Without a `line`, it is a heading over the rows that follow. `note` is what stands out."""

    title: str
    figure: str = ""
    line: RepertoireLine | None = None
    note: str = ""


def value_text(score: Score) -> str:
    """`+1.5`; points, unlike discs, say what they are."""
    value = f"{score.value:+z.{0 if score.is_exact else 1}f}"
    return value if score.unit is Unit.DISCS else f"{score.value:+z.0f} pts"


def last_move(line: RepertoireLine) -> str:
    """`4. e6`."""
    number = line.start.empties - line.positions[-1].empties
    return f"{number}. {line.start.move_name(line.plies[-1])}"


def report_rows(sides: Iterable[SideReport]) -> Iterator[LineRow]:
    for overall, openings, weaknesses, exits in sides:
        side = f"As {overall.line.color}"
        yield LineRow(f"{side}: what they play", _record(overall))
        yield from (LineRow(each.line.name, _record(each), each.line) for each in openings)
        yield LineRow(f"{side}: where they score badly", "" if weaknesses else "nowhere clearly")
        for each in weaknesses:
            title = ", ".join(filter(None, (each.line.name, last_move(each.line))))
            yield LineRow(title, _record(each), each.line)
        yield LineRow(f"{side}: where they leave the book", "" if exits else "nowhere")
        for record, better, loss in exits:
            line = record.line
            title = f"{last_move(line)} instead of {line.start.move_name(better)}"
            yield LineRow(title, _record(record), line, f"costs {counted(round(loss), 'disc')}")


def gap_rows(gaps: Iterable[Gap], opponent: str) -> list[LineRow]:
    """The most played first, under their heading. Nothing if there are none."""
    rows = [
        LineRow(
            last_move(line),
            f"{counted(games, 'game')} ({share:.0%})" if games else "sound, by the book",
            line,
        )
        for line, games, share in sorted(gaps, key=lambda gap: (-gap.games, len(gap.line.plies)))
    ]
    heading = LineRow("Replies that you have no line for", opponent and f"against {opponent}")
    return [heading, *rows] if rows else []


def _record(record: Record) -> str:
    games = counted(record.games, "game")
    return games if record.score is None else f"{games}, scoring {record.score:.0%}"
