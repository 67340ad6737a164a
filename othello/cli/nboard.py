"""`othello nboard`."""

import argparse

from othello.cli.players import player_defaults
from othello.cli.serving import add_engine, player_from
from othello.protocols.channel import standard_channel
from othello.protocols.nboard import serve_nboard


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser)


def run(args: argparse.Namespace) -> int:
    with standard_channel() as channel, player_from(args) as player:
        serve_nboard(player, channel, args.seed, player_defaults())
    return 0
