"""`othello check`."""

import argparse
import csv
import io
import json
import os
import shlex
import subprocess
import sys
import textwrap
from functools import partial
from pathlib import Path

from othello.cli.jobs import add_jobs, workers_from
from othello.cli.options import add_json
from othello.cli.startup import say
from othello.files.saving import check_output, save_file
from othello.formats.text import safe_text
from othello.formats.wording import counted
from othello.lab.narration.wording import in_encoding
from othello.protocols.gtp import diagram
from othello.tools.check.checker import CheckFault, FileReport, check_file
from othello.tools.check.submissions import find_submissions
from othello.tools.check.trials import trials

WIDTH = 80
_FORMULA_STARTS = ("=", "+", "-", "@")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a file with evaluate(position) and choose(position, depth), or a folder of them",
    )
    parser.add_argument(
        "--as",
        dest="algorithm",
        choices=("minimax", "alphabeta"),
        required=True,
        help="both must choose as minimax does, and alphabeta must also prune",
    )
    parser.add_argument("--csv", type=Path, metavar="OUT", help="also write a row for each file")
    add_json(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    files = list(dict.fromkeys(file for path in args.paths for file in find_submissions(path)))
    if args.csv:
        check_output(args.csv, files)
    must_prune = args.algorithm == "alphabeta"
    check = partial(check_file, trials=trials(args.seed or 0), must_prune=must_prune)
    if len(files) == 1:
        args.jobs = 1  # the file gets a process of its own anyway
    reports: list[FileReport] = []
    try:
        with workers_from(args) as workers:
            for report in workers.map(check, files):
                reports.append(report)
                text = _as_json(report) if args.json else _as_text(report, alone=len(files) == 1)
                print(text, flush=True)
    finally:  # after Ctrl-C too
        if (
            args.csv
            and reports
            and (notice := save_file(args.csv, _as_csv(reports, args.paths)).notice)
        ):
            say(notice)
    passed = sum(not report.faults for report in reports)
    if len(files) > 1 and not args.json:
        print(f"\n{passed} of {counted(len(files), 'file')} passed.")
    return 0 if passed == len(files) else 1


def _as_text(report: FileReport, *, alone: bool) -> str:
    name = safe_text(str(report.file))
    if not report.faults:
        return f"pass  {name} ({counted(report.searches, 'search')})"
    lines = [f"FAIL  {name}"]
    for fault in report.faults:
        lines += textwrap.wrap(_message(fault), WIDTH - 6, break_on_hyphens=False)
        if fault.trial and alone:
            lines += ["", *diagram(fault.trial.position).splitlines(), ""]
        if command := _lab_command(report.file, fault):
            lines.append(command)
    text = "\n".join([lines[0], *(line and f"      {line}" for line in lines[1:])])
    return in_encoding(text, sys.stdout.encoding)


def _message(fault: CheckFault) -> str:
    parts = [fault.message if fault.message.endswith((".", "?")) else f"{fault.message}."]
    if fault.line:
        parts.append(f"See line {fault.line}.")
    if trial := fault.trial:
        parts.append(f"Seen at depth {trial.depth}, with {trial.position.turn} to move as MAX.")
    return safe_text(" ".join([*parts, fault.effect]).strip())


def _lab_command(file: Path, fault: CheckFault) -> str:
    """The command that opens the lab on the failing search, at the failing node."""
    if (trial := fault.trial) is None:
        return ""
    path = os.path.join(os.curdir, file) if str(file).startswith("-") else str(file)  # noqa: PTH118
    engine = f"{path}:depth={trial.depth}" + f",heuristic={path}" * fault.takes_limits
    words = ["othello", "lab", "--engine", engine, "--board", str(trial.position)]
    if fault.node is not None:
        words += ["--node", ",".join(map(trial.position.move_name, fault.node)) or "root"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return safe_text(join(words))


def _as_json(report: FileReport) -> str:
    faults = [
        {
            "kind": fault.kind.value,
            "message": _message(fault),
            "line": fault.line,
            "board": fault.trial and str(fault.trial.position),
            "depth": fault.trial and fault.trial.depth,
            "command": _lab_command(report.file, fault) or None,
        }
        for fault in report.faults
    ]
    file, searches = str(report.file), report.searches
    return json.dumps({"file": file, "passed": not faults, "faults": faults, "searches": searches})


def _as_csv(reports: list[FileReport], paths: list[Path]) -> str:
    """It is for handing on, so it leaves out the folders above a path that was given in full."""
    above = [path.parent for path in paths if path.is_absolute()]
    table = io.StringIO("\N{BYTE ORDER MARK}")  # without it, Excel garbles names beyond ASCII
    table.seek(0, io.SEEK_END)
    rows = csv.writer(table)
    rows.writerow(["file", "passed", "kind", "message", "command"])
    for whole, faults, _ in reports:
        file = next((whole.relative_to(top) for top in above if whole.is_relative_to(top)), whole)
        cells = [str(file), "no" if faults else "yes", "", "", ""]
        if faults:
            cells[2:] = faults[0].kind.value, _message(faults[0]), _lab_command(file, faults[0])
        rows.writerow(map(_as_cell, cells))
    return table.getvalue()


def _as_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits rows at semicolons."""
    parts = safe_text(text).split(";")
    return ";".join("'" * part.lstrip(' "').startswith(_FORMULA_STARTS) + part for part in parts)
