"""The results of `othello check`, as text, JSON and CSV."""

import csv
import io
import os
import shlex
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from othello.formats.text import safe_text
from othello.formats.wording import counted
from othello.lab.narration.wording import in_encoding
from othello.players.spec import Spec
from othello.protocols.gtp import diagram
from othello.tools.check.assignment import Part
from othello.tools.check.verdicts import UNWRITTEN, Fault, Report, Verdict

WIDTH = 80
_INDENT = " " * 6
_FORMULA_STARTS = ("=", "+", "-", "@")
_LABELS = {Verdict.PASS: "pass", Verdict.FAIL: "FAIL", Verdict.UNCHECKED: "unchecked"}


class Marked(NamedTuple):
    """One hand-in, with a report for each part; or with no parts, and one report."""

    file: Path
    parts: list[Part]
    reports: list[Report]
    function: str | None = None  # with no parts: the one that was checked, if it must be named

    @property
    def verdict(self) -> Verdict:
        verdicts = {report.verdict for report in self.reports}
        return next(v for v in (Verdict.FAIL, Verdict.UNCHECKED, Verdict.PASS) if v in verdicts)

    @property
    def marks(self) -> list[float | None]:
        return [part.mark(report) for part, report in self.by_part]

    @property
    def by_part(self) -> Iterator[tuple[Part, Report]]:
        return zip(self.parts, self.reports, strict=False)

    @property
    def total(self) -> float | None:
        """None until every part has its mark."""
        return None if None in self.marks else sum(filter(None, self.marks))

    @property
    def out_of(self) -> float:
        return sum(part.points for part in self.parts)


def as_text(row: Marked, *, alone: bool) -> str:
    name = safe_text(str(row.file))
    if not row.parts:
        report = row.reports[0]
        lines = [f"{_LABELS[row.verdict]}  {name}{_figures(report)}"]
        lines += _details(row.file, report, row.function, alone)
    else:
        points = f"{sum(filter(None, row.marks)):g} of {row.out_of:g} points"
        lines = [f"{name}: {'at least ' * (row.total is None)}{points}"]
        unwritten = [part for part, report in row.by_part if _message(report) == UNWRITTEN]
        is_alike = len(row.parts) > 1 and len(set(row.reports)) == 1
        is_one_cause = is_alike and row.verdict is not Verdict.PASS and not unwritten
        if is_one_cause:
            lines += _details(row.file, row.reports[0], None, alone=False)
        for part, report in () if is_one_cause else row.by_part:
            if part not in unwritten and (alone or report.verdict is not Verdict.PASS):
                mark = "?" if (earned := part.mark(report)) is None else f"{earned:g}"
                label = f"{_LABELS[report.verdict]}  {safe_text(part.name)}"
                lines.append(f"  {label}, {mark} of {part.points:g}{_figures(report)}")
                lines += _details(row.file, report, part.task.function, alone=False)
        if unwritten:
            lines.append(f"  Not written yet: {safe_text(', '.join(p.name for p in unwritten))}")
    return in_encoding("\n".join(lines), sys.stdout.encoding)


def _figures(report: Report) -> str:
    if report.verdict is not Verdict.PASS or not report.searches:
        return ""
    work = f", {report.work:.2f} times as many nodes as the built-in search" if report.work else ""
    return f" ({counted(report.searches, 'search')}{work})"


def _details(file: Path, report: Report, function: str | None, alone: bool) -> list[str]:
    texts = [_message(report), *(f"Note: {note}" for note in report.notes)]
    width = WIDTH - len(_INDENT)
    lines = [line for text in texts for line in textwrap.wrap(text, width, break_on_hyphens=False)]
    if (fault := report.fault) and fault.trial:
        lines += ["", *diagram(fault.trial.position).splitlines(), ""] * alone
        lines.append(_lab_command(file, fault, function))
    return [line and _INDENT + line for line in lines]


def _message(report: Report) -> str:
    if (fault := report.fault) is None:
        return safe_text(report.reason)
    parts = [fault.message if fault.message.endswith((".", "?")) else f"{fault.message}."]
    if fault.line:
        parts.append(f"See line {fault.line}.")
    if trial := fault.trial:
        parts.append(f"Seen at depth {trial.depth}, with {trial.position.turn} to move as MAX.")
    if report.work:
        parts.append(f"It visits {report.work:.2f} times as many nodes as the built-in search.")
    return safe_text(" ".join([*parts, fault.effect]).strip())


def _short_message(report: Report) -> str:
    """Only the first sentence and the line, for a cell that has those of every part."""
    if (fault := report.fault) is None:
        return _message(report)
    name = fault.message.partition(". ")[0].rstrip(".")
    return safe_text(f"{name} (line {fault.line})." if fault.line else f"{name}.")


def _lab_command(file: Path, fault: Fault | None, function: str | None) -> str:
    """The command that opens the lab on the failing search, at the failing node."""
    if fault is None or (trial := fault.trial) is None:
        return ""
    path = os.path.join(os.curdir, file) if str(file).startswith("-") else str(file)  # noqa: PTH118
    engine = Spec(path).with_options(function=function, depth=trial.depth, test=fault.test)
    words = ["othello", "lab", "--engine", str(engine), "--board", str(trial.position)]
    if fault.node is not None:
        words += ["--node", ",".join(map(trial.position.move_name, fault.node)) or "root"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return safe_text(join(words))


def as_json(row: Marked) -> dict[str, Any]:
    if not row.parts:
        return {"file": str(row.file), **_report_as_json(row.file, row.reports[0], row.function)}
    parts = [
        {
            "name": part.name,
            "points": part.mark(report),
            "out_of": part.points,
            **_report_as_json(row.file, report, part.task.function),
        }
        for part, report in row.by_part
    ]
    return {
        "file": str(row.file),
        "verdict": row.verdict.value,
        "passed": row.verdict is Verdict.PASS,
        "faults": [fault for part in parts for fault in part["faults"]],
        "searches": sum(report.searches for report in row.reports),
        "work": None,
        "points": row.total,
        "out_of": row.out_of,
        "parts": parts,
    }


def _report_as_json(file: Path, report: Report, function: str | None) -> dict[str, Any]:
    faults = [
        {
            "kind": fault.kind.value,
            "message": _message(report),
            "line": fault.line,
            "board": fault.trial and str(fault.trial.position),
            "depth": fault.trial and fault.trial.depth,
            "command": _lab_command(file, fault, function) or None,
        }
        for fault in filter(None, [report.fault])
    ]
    return {
        "verdict": report.verdict.value,
        "passed": report.verdict is Verdict.PASS,
        "faults": faults,
        "reason": report.reason or None,
        "notes": report.notes,
        "searches": report.searches,
        "work": report.work and round(report.work, 3),
    }


def as_csv(rows: list[Marked], paths: list[Path]) -> str:
    """It is for handing on, so it leaves out the folders above a path that was given in full."""
    above = [path.parent for path in paths if path.is_absolute()]
    table = io.StringIO("\N{BYTE ORDER MARK}")  # without it, Excel garbles names beyond ASCII
    table.seek(0, io.SEEK_END)
    writer = csv.writer(table)
    for index, row in enumerate(rows):
        top = next((top for top in above if row.file.is_relative_to(top)), None)
        file = row.file.relative_to(top) if top else row.file
        columns = [("file", str(file)), *(_marks(row) if row.parts else _findings(row, file))]
        if index == 0:
            writer.writerow(_as_cell(heading) for heading, _ in columns)
        prefix = f"{row.file.parent}{os.sep}"
        shorter = f"{file.parent}{os.sep}" if top else prefix
        writer.writerow(_as_cell(text.replace(prefix, shorter)) for _, text in columns)
    return table.getvalue()


def _findings(row: Marked, file: Path) -> list[tuple[str, str]]:
    report = row.reports[0]
    return [
        ("passed", "yes" if row.verdict is Verdict.PASS else "no"),
        ("kind", report.fault.kind.value if report.fault else ""),
        ("message", _message(report)),
        ("command", _lab_command(file, report.fault, row.function)),
        ("verdict", row.verdict.value),
        ("work", f"{report.work:.2f}" if report.work else ""),
        ("notes", " ".join(report.notes)),
    ]


def _marks(row: Marked) -> list[tuple[str, str]]:
    """An unchecked part is an empty cell, and so is the total: neither may pass for a zero."""
    headings = [*(part.name for part in row.parts), "total", "out of"]
    numbers = ("" if n is None else f"{n:g}" for n in (*row.marks, row.total, row.out_of))
    parts_by_message: dict[str, list[str]] = {}
    for part, report in row.by_part:
        if text := _short_message(report):
            parts_by_message.setdefault(text, []).append(part.name)
    messages = (f"{', '.join(names)}: {text}" for text, names in parts_by_message.items())
    return [*zip(headings, numbers, strict=True), ("message", " ".join(messages))]


def _as_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits rows at semicolons."""
    parts = safe_text(text).split(";")
    return ";".join("'" * part.lstrip(' "').startswith(_FORMULA_STARTS) + part for part in parts)
