"""`othello gtp` and `othello nboard`, which differ only in the protocol."""

import argparse

from othello.cli.options import add_engine
from othello.cli.players import player_defaults, player_to_serve
from othello.protocols.channel import standard_channel
from othello.protocols.gtp import serve_gtp
from othello.protocols.nboard import serve_nboard


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser, "level7 or alphabeta:depth=6 (default master)")


def run(args: argparse.Namespace) -> None:
    with standard_channel() as channel, player_to_serve(args.engine) as player:
        if args.command == "gtp":
            serve_gtp(player, channel, args.seed)
        else:
            serve_nboard(player, channel, args.seed, player_defaults())
