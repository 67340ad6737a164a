"""Finds the command, runs it, and turns whatever went wrong into a message and an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from othello import __version__
from othello.cli.options import UsageError, add_common
from othello.cli.startup import (
    discard_output,
    expanded,
    explain_missing,
    heed_plain_locale,
    is_closed_pipe,
    say,
    tolerate_any_encoding,
)
from othello.model import OthelloError

# Each is a module here. Only the one that is asked for gets imported, which keeps start-up short.
COMMANDS = {
    "play": "play in the terminal",
    "lab": "open the window in the search lab",
    "search": "search one position with any player",
    "trace": "write a search's tree as text, JSON lines, SVG, DOT or a web page",
    "worksheet": "write printable game-tree exercises, each copy different, with keys",
    "solve": "solve a position, or a file of them, exactly",
    "review": "grade every move of every game in a file",
    "explore": "count what was played from a position, in files or in your archive",
    "convert": "rewrite a file of games in another format",
    "match": "play two or more players against each other and rate them",
    "check": "hold students' searches to minimax, and name their slips",
    "ladder": "measure the strength of the levels",
    "gtp": "be an engine for a program that speaks GTP",
    "nboard": "be an engine for a program that speaks the NBoard protocol",
    "perft": "count the leaves of the game tree",
    "bench": "measure speed and memory",
    "train": "rebuild the master engine's weights by self-play",
}
FAILED, INTERRUPTED = 1, 130
_SWITCHES = ("--continue", "--json")  # flags that take no value


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `othello` command and return its exit status."""
    tolerate_any_encoding()
    heed_plain_locale()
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


def _run(arguments: list[str]) -> int:
    name, arguments = _split_off_command(arguments)
    if name in COMMANDS:
        parser = argparse.ArgumentParser(f"othello {name}", description=COMMANDS[name])
    else:
        parser = _window_parser()
    command = import_module(f"othello.cli.{name}")
    command.configure(parser)
    add_common(parser)
    args = parser.parse_args(_glue_board(arguments))
    if args.config_dir:
        os.environ["OTHELLO_CONFIG_DIR"] = args.config_dir  # so that child processes see it too
    try:
        return int(command.run(args))
    except UsageError as error:
        parser.error(str(error))


def _split_off_command(arguments: list[str]) -> tuple[str, list[str]]:
    """The command is the first word that is neither a flag nor a flag's value."""
    for index, word in enumerate(arguments):
        before = arguments[index - 1] if index else ""
        is_value = before.startswith("--") and "=" not in before and before not in _SWITCHES
        if word in COMMANDS and not is_value:
            return word, arguments[:index] + arguments[index + 1 :]
    return "window", arguments


def _glue_board(arguments: list[str]) -> list[str]:
    """A board usually begins with hyphens, and argparse would take it for a flag."""
    if "--board" not in arguments[:-1]:
        return arguments
    index = arguments.index("--board")
    return [*arguments[:index], f"--board={arguments[index + 1]}", *arguments[index + 2 :]]


def _window_parser() -> argparse.ArgumentParser:
    listing = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "othello",
        usage="othello [FILE] [options]\n       othello COMMAND [options]",
        description="An Othello that shows its thinking. Without a command it opens the window.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"othello {__version__}")
    return parser
