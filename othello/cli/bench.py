"""`othello bench`."""

import argparse
import json
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from othello.cli.options import UsageError, add_json
from othello.cli.startup import say
from othello.model import OthelloError
from othello.tools.bench.figure import Figure

SECTIONS = ("engines", "window", "terminal", "lab", "master", "convert", "review")
ON_GAMES = ("causes", "accuracy", "evaluation", "moves")
SLOW = ("thinking", "explore", *ON_GAMES)  # slow or in need of a file, so run only when named


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sections",
        nargs="*",
        metavar="SECTION",
        help=f"run by default: {', '.join(SECTIONS)}; run only if named: {', '.join(SLOW)}",
    )
    parser.add_argument(
        "--games",
        type=Path,
        metavar="FILE",
        help=f"the input for the sections {', '.join(ON_GAMES)}",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    """A missed target is marked but is no failure: on a busy machine it says little."""
    known = (*SECTIONS, *SLOW)
    if unknown := [name for name in args.sections if name not in known]:
        raise UsageError(f"there is no section {unknown[0]!r}: choose from {', '.join(known)}")
    status = 0
    for section in args.sections or SECTIONS:
        if not args.json:
            print(section, flush=True)
        try:
            measure = import_module(f"othello.tools.bench.{section}").measure
            for figure in measure(args.games) if section in ON_GAMES else measure():
                record = {"section": section, **asdict(figure), "met": figure.met}
                print(json.dumps(record) if args.json else _row(figure), flush=True)
        except OthelloError as error:
            say(f"{section} was not measured: {error}")
            status = 1
    return status


def _row(figure: Figure) -> str:
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
    row = f"  {figure.name:<52}{value:>13} {figure.unit:<12}"
    if figure.met is None:
        return row.rstrip()
    target = f">= {figure.at_least:g}" if figure.at_most is None else f"<= {figure.at_most:g}"
    return f"{row}{'meets' if figure.met else 'MISSES'} {target}"
