"""`othello gtp`."""

import argparse

from othello.cli.options import add_engine
from othello.cli.players import player_to_serve
from othello.protocols.channel import standard_channel
from othello.protocols.gtp import serve_gtp


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser, "level7 or alphabeta:depth=6 (default master)")


def run(args: argparse.Namespace) -> None:
    with standard_channel() as channel, player_to_serve(args.engine) as player:
        serve_gtp(player, channel, args.seed)
