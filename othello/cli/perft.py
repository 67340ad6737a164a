"""`othello perft`."""

import argparse

from othello.cli.options import add_number, add_position, game_from
from othello.model import perft


def configure(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "depth", "depth in plies; a pass counts as one", 0, metavar="depth")
    add_position(parser)


def run(args: argparse.Namespace) -> None:
    print(perft(game_from(args).position, args.depth))
