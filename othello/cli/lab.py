"""`othello lab`."""

import argparse

from othello.cli.options import add_engine, add_position, game_or_tree
from othello.cli.players import player_defaults
from othello.cli.startup import require_pygame
from othello.engines.calls import as_position
from othello.model import Move, OthelloError, Position
from othello.players.parser import parse_player


def configure(parser: argparse.ArgumentParser) -> None:
    add_engine(parser, "dp:depth=4, master or mine.py")
    add_position(parser, or_tree=True)
    parser.add_argument(
        "--node",
        metavar="c3,d3",
        help="open at the node that these moves lead to; the word root opens at the root",
    )


def run(args: argparse.Namespace) -> None:
    game = game_or_tree(args)
    engine = args.engine and parse_player(args.engine, player_defaults()).spec
    node = None if args.node is None else _line_to(args.node, as_position(game))
    require_pygame()
    from othello.app.services import Services
    from othello.ui.window.destinations import ToLab
    from othello.ui.window.launch import launch

    with Services() as services:
        launch(services, lambda app: app.go(ToLab(game, engine=engine, node=node)), args.seed)


def _line_to(node: str, position: Position) -> tuple[Move, ...]:
    line = []
    for name in [] if node.lower() == "root" else node.replace(",", " ").split():
        try:
            line.append(position.as_move(name))
            position = position.play(name)
        except OthelloError as error:
            raise OthelloError(f"--node {node} is not in the tree: {error}") from None
    return tuple(line)
