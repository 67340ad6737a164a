"""`othello` with no command: the window."""

from __future__ import annotations

import argparse
import difflib
from pathlib import Path
from typing import TYPE_CHECKING

from othello.app.new_game import continued, fresh_game
from othello.app.services import Services
from othello.cli.game_flags import add_game, game_and_setup
from othello.cli.main import COMMANDS
from othello.cli.options import UsageError
from othello.cli.startup import require_pygame
from othello.model import OthelloError

if TYPE_CHECKING:
    from othello.ui.window.app import App


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a file of games to open")
    add_game(parser)


def run(args: argparse.Namespace) -> None:
    if args.file and not Path(args.file).exists():
        _refuse(args.file)
    require_pygame()
    from othello.ui.window.destinations import ToGame, ToPlayOn
    from othello.ui.window.launch import launch
    from othello.ui.window.opening import open_path, start_game

    with Services() as services:
        game, setup = game_and_setup(args, services)
        saved = services.saves.latest() if args.resume else None

        def start(app: App) -> None:
            if args.file:
                open_path(app, args.file)
            elif saved:
                app.go(ToGame(continued(services, saved)))
            elif setup:
                chosen = (game, setup) if game else fresh_game(services.settings, setup)
                start_game(app, *chosen)
            elif game:
                app.go(ToPlayOn(game))

        launch(services, start, args.seed)


def _refuse(name: str) -> None:
    if not name.isalpha():
        raise OthelloError(f"there is no file {name}")
    if name in COMMANDS:
        raise UsageError(f"the command goes first: othello {name} [options]")
    alike = difflib.get_close_matches(name, COMMANDS, n=1)
    hint = f"Did you mean {alike[0]}?" if alike else "See othello --help."
    raise UsageError(f"{name!r} is neither a command nor a file. {hint}")
