"""`othello solve`."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from time import process_time

from othello.cli.inputs import records_in, with_notes
from othello.cli.options import (
    UsageError,
    add_encoding,
    add_json,
    add_number,
    add_position,
    game_from,
    names_position,
)
from othello.cli.players import compile_master, make_player
from othello.cli.progress import ProgressBar
from othello.cli.startup import say
from othello.engines import Limits, Result, master
from othello.engines import run as run_engine
from othello.engines.events import Event, Iteration, Progress, relayed
from othello.formats import RecordError
from othello.model import OthelloError, Position, move_name
from othello.tools.bench.master import Lap, rival_lap

MOST_THREADS = 256
MOST_TABLE_MB = 1 << 20
_HOPELESS_EMPTIES = 34  # each empty square more takes two or three times as long


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a file of positions, such as an OBF file; - reads standard input",
    )
    add_number(parser, "--threads", "search threads (default: 1)", 1, MOST_THREADS, default=1)
    table = "size of the transposition table (default: %(default)s)"
    add_number(parser, "--table", table, 1, MOST_TABLE_MB, default=Limits().table_mb, metavar="MB")
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="PLAYER",
        help="compare with another engine, such as nboard:depth=60,command=...",
    )
    add_position(parser)
    add_encoding(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.against and args.json:
        raise UsageError("--against prints a table, so it cannot be used with --json")
    tasks = list(_tasks(args))
    for size in sorted({task.size for task in tasks if isinstance(task, Position)}):
        compile_master(size)
        master.prepare(size)
    races = []
    with ExitStack() as stack:
        rivals = [stack.enter_context(make_player(spec, 8)) for spec in args.against]
        bar = stack.enter_context(ProgressBar("Solving", total=len(tasks), unit="positions"))
        for number, task in enumerate(tasks, 1):
            if isinstance(task, OthelloError):
                say(f"skipped {task}")
            else:
                started = process_time()
                ours = Lap(_solve(task, args, bar), process_time() - started)
                label = f"{number:>3}  " if args.file and not args.json else ""
                write = _as_json if args.json else _as_text
                print(label + write(ours.result, task), flush=True)
                races.append([ours, *(rival_lap(rival, task) for rival in rivals)])
            bar.advance()
    if rivals and races:
        print(_standings(["master", *(rival.name for rival in rivals)], races))
    return 0 if len(races) == len(tasks) else 1


def _tasks(args: argparse.Namespace) -> Iterator[Position | OthelloError]:
    """Yield each position to solve, or the reason why it cannot be."""
    if args.file is None:
        if not names_position(args) and args.size is None:
            raise UsageError("name a FILE, or a position with --board, --moves or --size")
        yield game_from(args).position
        return
    if names_position(args):
        raise UsageError("name either a FILE or a position, not both")
    for record in with_notes(records_in(args.file, args), advise=True):
        try:
            yield record.game().position
        except RecordError as error:
            yield error


def _solve(position: Position, args: argparse.Namespace, bar: ProgressBar) -> Result:
    so_far = ""

    def show(event: Event) -> Event:
        nonlocal so_far
        if isinstance(event, Iteration):
            moves, score = event.lines[0]
            move = position.move_name(moves[0])
            so_far = f"depth {event.depth} of {position.empties}: {move} {score}, "
        elif isinstance(event, Progress):
            bar.advance(0, note=f"{so_far}{event.nodes / 1e6:,.0f} M nodes")
        return event

    if not position.is_over and position.empties >= _HOPELESS_EMPTIES:
        warning = f"With {position.empties} empty squares this may take days. Ctrl-C stops it."
        print(warning, file=sys.stderr)
    limits = Limits(depth=position.empties, threads=args.threads, table_mb=args.table)
    return run_engine("master", position, limits, tap=partial(relayed, change=show))


def _as_json(result: Result, position: Position) -> str:
    return json.dumps(
        {
            "move": None if result.move is None else move_name(result.move, position.size),
            "score": int(result.score.value),
            "nodes": result.nodes,
            "seconds": round(result.seconds, 6),
        }
    )


def _as_text(result: Result, position: Position) -> str:
    margin = int(result.score.value)
    winner = position.turn if margin > 0 else position.turn.other
    outcome = f"{winner} wins by {abs(margin)}" if margin else "a draw"
    if result.move is None:
        return f"the game is over: {outcome}"
    line = " ".join(move_name(move, position.size) for move in result.pv)
    return (
        f"{move_name(result.move, position.size):<4} {result.score!s:>3}  {outcome:<16} "
        f"{result.nodes:>14,} nodes {result.seconds:>7.2f} s  {line}"
    )


def _standings(names: list[str], races: list[list[Lap]]) -> str:
    """Total each engine's work. One that finds other scores was not really solving."""
    rows = ["", f"{'':<12}{'nodes':>16}{'CPU s':>9}{'master takes':>14}{'same score':>12}"]
    our_seconds = sum(laps[0].cpu_seconds for laps in races)
    for index, name in enumerate(names):
        nodes = sum(laps[index].result.nodes for laps in races)
        seconds = sum(laps[index].cpu_seconds for laps in races)
        same = sum(laps[index].result.score.value == laps[0].result.score.value for laps in races)
        ratio = f"{our_seconds / seconds:.2f}x" if seconds else "?"
        rows.append(f"{name:<12}{nodes:>16,}{seconds:>9.2f}{ratio:>14}{f'{same}/{len(races)}':>12}")
    return "\n".join(rows)
