"""`othello play`."""

import argparse
import os
import sys
from contextlib import suppress

from othello.app.services import Services
from othello.cli.game_flags import add_game, game_and_setup
from othello.cli.startup import quick_imports, use_ascii_in_c_locale
from othello.ui.terminal.commands import Commands
from othello.ui.terminal.output import Output
from othello.ui.terminal.session import TerminalSession


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plain", action="store_true", help="use a scrolling prompt instead of the full screen"
    )
    add_game(parser)


def run(args: argparse.Namespace) -> int:
    use_ascii_in_c_locale(even_in_a_pipe=True)
    with Services() as services:
        game, setup = game_and_setup(args, services)
        if not args.plain and _can_take_the_screen():
            with quick_imports():  # and only here, as Textual is slow to import
                from othello.ui.terminal.screen.app import run_full_screen

            return run_full_screen(services, args.seed, lambda c: c.play(game, setup, args.resume))
        if sys.stdin and sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 - importing it gives `input` editing and history
        session = TerminalSession(Output(), services, args.seed)
        return Commands(session).run(game, setup, resume=args.resume)


def _can_take_the_screen() -> bool:
    terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return terminals and os.environ.get("TERM") not in ("dumb", "unknown") and _obeys_escapes()


def _obeys_escapes() -> bool:
    """An old Windows console prints them instead, and so does Wine's while claiming not to."""
    if sys.platform != "win32":
        return True
    from rich._win32_console import LegacyWindowsTerm
    from textual.drivers import win32

    console, mode = LegacyWindowsTerm(sys.stdout), win32.get_console_mode(sys.stdout)
    win32.set_console_mode(sys.stdout, mode | win32.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
    before = console.cursor_position
    console.write_text("\x1b[m")
    win32.set_console_mode(sys.stdout, mode)
    if moved := console.cursor_position != before:
        console.write_text("\r   \r")
    return not moved
