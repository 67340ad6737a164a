"""`othello trace`."""

import argparse
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from rich.console import Console

from othello.cli.options import add_engine, add_number, add_out, add_position, game_or_tree
from othello.cli.players import make_player
from othello.cli.startup import say
from othello.files.saving import check_output, save_file
from othello.jobs.isolated import work_with
from othello.lab.export import as_dot, as_html, as_jsonl, as_svg, as_text
from othello.lab.export.finished_tree import whole_picture
from othello.lab.narration.sentences import sentence
from othello.lab.narration.summaries import progress, title_of, truncation, work_done
from othello.lab.narration.wording import in_encoding
from othello.lab.recording.columns import Batch
from othello.lab.recording.recorder import record
from othello.lab.recording.tree import Tree
from othello.players.player import Player, Turn
from othello.players.spec import Spec


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser, "dp:depth=3 or mine.py", "alphabeta")
    parser.add_argument("--format", choices=("text", "jsonl", "svg", "dot", "html"), default="text")
    fold = "show only this many plies, with a node count for each hidden subtree"
    add_number(parser, "--fold", fold, 0, metavar="PLIES")
    add_out(parser)
    add_position(parser, or_tree=True)


def run(args: argparse.Namespace) -> None:
    turn = Turn.of(game_or_tree(args), seed=args.seed)
    with make_player(args.engine, turn.start.size) as player:
        if args.out:
            check_output(args.out, [Spec.parse(args.engine).name])
        tree = _record(player, turn)
    if tree.truncated:
        print(truncation(tree), file=sys.stderr)
    title = title_of(player, with_depth=tree.board is not None)
    lines = _lines(tree, title, Spec.parse(player.spec).expanded().name, args.format, args.fold)
    if args.out is None:
        for line in lines:
            print(in_encoding(line, sys.stdout.encoding))
    else:
        say(save_file(args.out, "".join(f"{line}\n" for line in lines)).notice)


def _record(player: Player, turn: Turn) -> Tree:
    tree = Tree(turn.position)
    with Console(stderr=True).status("Searching", spinner="line") as status:

        def grow(batch: Batch) -> None:
            tree.extend(batch)
            status.update(f"Searching: {progress(tree)} (Ctrl-C stops)")

        work_with(player, partial(_send_search, turn), grow)
    return tree


def _send_search(turn: Turn, player: Player, send: Callable[[Batch], None]) -> None:
    record(player, replace(turn, watched=True), send)


def _lines(tree: Tree, title: str, engine: str, kind: str, fold: int | None) -> Iterable[str]:
    if kind == "jsonl":
        return as_jsonl(tree, fold)
    if kind == "html":
        return as_html(tree, title, fold, engine)
    if kind == "text":
        return as_text(tree, title, fold)
    roots, heading = whole_picture(tree, fold), f"{title}: {work_done(tree, tree.last)}"
    if kind == "svg":
        lines = as_svg(roots, heading, sentence(tree, tree.last), position=tree.board)
    else:
        lines = as_dot(roots, heading)
    # Both formats read character references, which survive any encoding of standard output.
    return (line.encode("ascii", "xmlcharrefreplace").decode() for line in lines)
