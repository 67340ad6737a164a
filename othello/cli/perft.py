"""`othello perft`."""

import argparse

from othello.cli.options import add_position, game_from, whole_number
from othello.model import perft


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("depth", type=whole_number(0), help="depth in plies; a pass counts as one")
    add_position(parser)


def run(args: argparse.Namespace) -> int:
    print(perft(game_from(args).position, args.depth))
    return 0
