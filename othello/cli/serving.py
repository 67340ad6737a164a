"""What `othello gtp` and `othello nboard` share: the choice of a player."""

import argparse

from othello.cli.players import make_player
from othello.cli.startup import say
from othello.engines import master
from othello.players.player import Player

_STAND_IN = "deepening"


def add_engine(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        metavar="PLAYER",
        help="a player such as level7 or alphabeta:depth=6 (default master)",
    )


def player_from(args: argparse.Namespace) -> Player:
    """The player that was asked for; if none was, the strongest that can play here."""
    if args.engine is None and (reason := master.unavailable_reason()):
        say(f"{reason.rstrip('.')}; playing as {_STAND_IN} instead")
        return make_player(_STAND_IN, 8)
    return make_player("master" if args.engine is None else args.engine, 8)
