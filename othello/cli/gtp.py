"""`othello gtp`."""

import argparse

from othello.cli.serving import add_engine, player_from
from othello.protocols.channel import standard_channel
from othello.protocols.gtp import serve_gtp


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser)


def run(args: argparse.Namespace) -> int:
    with standard_channel() as channel, player_from(args) as player:
        serve_gtp(player, channel, args.seed)
    return 0
