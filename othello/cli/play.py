"""`othello play`."""

import argparse
import sys
from contextlib import suppress

from othello.app.services import Services
from othello.cli.game_flags import add_game, game_and_setup
from othello.cli.startup import use_ascii_in_c_locale
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.session import TerminalSession


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)


def run(args: argparse.Namespace) -> int:
    use_ascii_in_c_locale(even_in_a_pipe=True)
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` editing and history
    with Services() as services:
        game, setup = game_and_setup(args, services)
        session = TerminalSession(Output(), services, args.seed)
        return Commands(session).run(game, setup, resume=args.resume)
