"""Finds the command, runs it, and turns whatever went wrong into a message and an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from othello import __version__
from othello.cli.options import UsageError, add_common
from othello.cli.startup import (
    discard_output,
    expanded,
    explain_missing,
    is_closed_pipe,
    quick_imports,
    say,
    tolerate_any_encoding,
    use_ascii_in_c_locale,
)
from othello.model import OthelloError

# Each has a module here. Only the one that is asked for gets imported, which keeps start-up short.
COMMANDS = {
    "play": "play in the terminal",
    "lab": "open the window in the search lab",
    "search": "search one position with any engine",
    "trace": "write a search's tree as text, JSON lines, SVG, DOT or a web page",
    "worksheet": "write printable game-tree exercises, all different, with answers",
    "solve": "solve a position, or a file of them, exactly",
    "review": "grade every move of every game in a file",
    "explore": "list the moves played from a position, in game files or your archive",
    "convert": "rewrite a file of games in another format",
    "match": "play two or more engines against each other and rate them",
    "check": "check students' searches against minimax, and report their bugs",
    "starter": "write an assignment: a file to fill in, a handout and a marking scheme",
    "ladder": "measure the strength of the levels",
    "gtp": "act as an engine for a GTP (Go Text Protocol) program",
    "nboard": "act as an engine for a program that uses the NBoard protocol",
    "perft": "count the leaves of the game tree",
    "bench": "measure speed and memory",
    "train": "rebuild the master engine's weights by self-play",
}
_MODULES = {"gtp": "serve", "nboard": "serve"}  # the others have their command's name
_SWITCHES = "--continue", "--json"  # which may come before the command
FAILED, INTERRUPTED = 1, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `othello` command and return its exit status."""
    tolerate_any_encoding()
    use_ascii_in_c_locale()
    try:
        status = _run(expanded(sys.argv[1:]) if arguments is None else list(arguments))
        sys.stdout.flush()
    except OthelloError as error:
        say(error)
        return FAILED
    except ModuleNotFoundError as error:
        if (advice := explain_missing(error.name)) is None:
            raise
        say(advice)
        return FAILED
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:  # a full disk behind standard output, say
        discard_output()
        if is_closed_pipe(error):
            return 0
        say(error)
        return FAILED
    return status


class _CommandParser(argparse.ArgumentParser):
    """It learns its flags only once it is chosen."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        command = self.get_default("command")
        with quick_imports():
            module = import_module(f"othello.cli.{_MODULES.get(command, command)}")
        module.configure(self)
        add_common(self, default=argparse.SUPPRESS)  # for its help: they have been read already
        self.set_defaults(run=module.run, error=self.error)
        return super().parse_known_args(args, namespace)


def _run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("othello", add_help=False, allow_abbrev=False)
    add_common(parser)
    args, rest = parser.parse_known_args(_glue_board(arguments))
    _add_commands(parser)
    rest.sort(key=_SWITCHES.__contains__)
    has_command = rest and rest[0] in COMMANDS
    args, unknown = parser.parse_known_args(rest if has_command else ["window", *rest], args)
    if unknown:
        args.error(f"unrecognized arguments: {' '.join(unknown)}")
    if args.config_dir:
        os.environ["OTHELLO_CONFIG_DIR"] = args.config_dir  # so that child processes see it too
    try:
        return args.run(args) or 0  # a command that cannot partly fail returns nothing
    except UsageError as error:
        return int(args.error(str(error)))


def _glue_board(arguments: list[str]) -> list[str]:
    """A board usually begins with hyphens, and argparse would take it for a flag."""
    if "--board" not in arguments[:-1]:
        return arguments
    index = arguments.index("--board")
    return [*arguments[:index], f"--board={arguments[index + 1]}", *arguments[index + 2 :]]


def _add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(prog="othello", parser_class=_CommandParser)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, description=summary).set_defaults(command=name)
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    window = commands.add_parser(
        "window",
        prog="othello",
        usage="othello [FILE] [options]\n       othello COMMAND [options]",
        description="An Othello that shows its thinking. Without a command it opens the window.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    window.set_defaults(command="window")
    window.add_argument("--version", action="version", version=f"othello {__version__}")
