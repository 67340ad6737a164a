"""`othello check`."""

import argparse
import json
import re
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from othello.cli.check_report import Marked, as_csv, as_json, as_text
from othello.cli.jobs import add_jobs, workers_from
from othello.cli.options import add_json
from othello.cli.progress import ProgressBar
from othello.files.saving import check_output, is_same_file, save_file
from othello.formats.wording import counted
from othello.players.plugins.hand_ins import HandIn, find_hand_ins, with_scratch
from othello.tools.check.assignment import Part, read_assignment
from othello.tools.check.checker import Task, check_hand_in
from othello.tools.check.verdicts import Algorithm, Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a student's file, or a folder of them",
    )
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "--as",
        dest="algorithm",
        choices=[each.value for each in Algorithm],
        help="the algorithm that each file is meant to be",
    )
    what.add_argument(
        "--assignment",
        type=Path,
        metavar="FILE",
        help="mark by this assignment.toml, which othello starter writes",
    )
    parser.add_argument(
        "--csv", type=Path, metavar="OUT", help="also write the results to a CSV file"
    )
    add_json(parser)
    add_jobs(parser)


def run(args: argparse.Namespace) -> int:
    parts = read_assignment(args.assignment, args.seed) if args.assignment else []
    tasks = [part.task for part in parts] or [Task(Algorithm(args.algorithm), seed=args.seed or 0)]
    hand_ins = _hand_ins(args, parts)
    if args.csv:
        code = (file for each in hand_ins for file in (each.file, *each.others))
        check_output(args.csv, [*code, args.assignment])
    if alone := len(hand_ins) == 1:
        args.jobs = 1  # the file gets a process of its own anyway
    rows: list[Marked] = []
    try:
        with (
            with_scratch(hand_ins) as hand_ins,
            workers_from(args) as workers,
            ProgressBar("Checking", len(hand_ins), "files") as bar,
        ):
            checked = workers.map(partial(check_hand_in, tasks), hand_ins)
            for hand_in, reports in zip(hand_ins, checked, strict=True):
                function = tasks[0].for_file(hand_in.file).function
                rows.append(row := Marked(hand_in.file, parts, reports, function))
                text = json.dumps(as_json(row)) if args.json else as_text(row, alone=alone)
                print(text, flush=True)
                bar.advance()
        verdicts = Counter(row.verdict for row in rows)
        if not (alone or args.json):
            unchecked = verdicts[Verdict.UNCHECKED]
            more = f" Unchecked: {unchecked}." if unchecked else ""
            did = "got full marks" if parts else "passed"
            passed = f"{verdicts[Verdict.PASS]} of {counted(len(rows), 'file')} {did}."
            print(f"\n{passed}{more}", flush=True)
    finally:  # after Ctrl-C too
        if args.csv and rows:
            print(save_file(args.csv, as_csv(rows, args.paths)), file=sys.stderr)
    return 0 if verdicts[Verdict.PASS] == len(rows) else 1


def _hand_ins(args: argparse.Namespace, parts: list[Part]) -> list[HandIn]:
    functions = [part.task.function or "" for part in parts if part.task.algorithm]

    def is_the_teachers(path: Path) -> bool:
        """The assignment, its handout, and the marks of this run or an earlier one."""
        if args.assignment and (path.name == "handout.md" or is_same_file(path, args.assignment)):
            return True
        unnumbered = re.sub(r"\.\d+(?=\.[^.]*$)", "", path.name)
        return bool(args.csv) and path.suffix != ".py" and unnumbered == args.csv.name

    found = (
        each for path in args.paths for each in find_hand_ins(path, functions, is_the_teachers)
    )
    return list({each.file: each for each in found}.values())
