"""Flags that several commands share, and the settings that stand behind them."""

import argparse
import math
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from othello.cli.startup import say
from othello.files.encoding import COMMON_ENCODINGS, encoding_named
from othello.model import Game, OthelloError, Position, TreePosition
from othello.model.errors import NotationError
from othello.model.geometry import SIZES
from othello.model.textbook import EXAMPLE

if TYPE_CHECKING:
    from othello.app.settings import Settings


class UsageError(OthelloError):
    """Flags that are each fine but make no sense together. The exit status is 2."""


def checked(parse: Callable[[str], object]) -> Callable[[str], object]:
    """An argparse type that gives `parse`'s own reason for refusing a value."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except (ValueError, OthelloError) as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def add_number(
    parser: argparse._ActionsContainer,
    flag: str,
    help: str,
    least: int,
    most: int | None = None,
    **more: Any,
) -> None:
    """A flag for a whole number in a range. `more` is as for `add_argument`."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if least <= int(text) <= (most or math.inf):
                return int(text)
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, {allowed}")

    more.setdefault("metavar", "N")
    parser.add_argument(flag, type=parse, help=help, **more)


def add_common(parser: argparse.ArgumentParser, default: object = None) -> None:
    """Every command gets these, so `args.seed` and `args.config_dir` are always there."""
    add = partial(parser.add_argument, default=default)
    add("--seed", type=int, metavar="N", help="make random choices repeatable")
    add("--config-dir", metavar="DIR", help="keep the settings and saved games in this folder")


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object on each line")


def add_engine(parser: argparse.ArgumentParser, such_as: str, default: str | None = None) -> None:
    parser.add_argument(
        "--engine", default=default, metavar="PLAYER", help=f"an engine such as {such_as}"
    )


def add_out(parser: argparse.ArgumentParser) -> None:
    """The `>` of Windows's own PowerShell spoils pictures and foreign names."""
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="write to this file instead of standard output"
    )


def add_encoding(parser: argparse._ActionsContainer) -> None:
    about = f"the encoding of a non-Unicode file, such as {COMMON_ENCODINGS}"
    parser.add_argument("--encoding", type=checked(encoding_named), metavar="NAME", help=about)


def add_size(
    parser: argparse._ActionsContainer, help: str = "the board size: even, 4 to 16"
) -> None:
    parser.add_argument("--size", type=int, choices=SIZES, metavar="N", help=help)


def add_position(parser: argparse.ArgumentParser, *, or_tree: bool = False) -> None:
    group = parser.add_argument_group("position")
    add_size(group)
    group.add_argument(
        "--board",
        metavar='"SQUARES X|O"',
        help="X (Black), O (White) or - for each square from a1, row by row, then the side to move",
    )
    group.add_argument(
        "--moves", metavar="f5d6c3", help="moves to play first, from --board or the usual start"
    )
    if or_tree:
        group.add_argument(
            "--tree",
            metavar="TREE",
            help=f'a textbook tree instead of a board: "{EXAMPLE}" or random:depth=3,width=3',
        )


def stored_settings(warn: Callable[[str], None] = lambda problem: None) -> "Settings | None":
    """The user's settings, if there is a file of them. A command never makes one."""
    from othello.files.folders import settings_path

    if not os.path.isfile(settings_path()):  # noqa: PTH113 - unlike Path's, it never raises
        return None
    from othello.app.storage.settings_file import SettingsFile  # slow to import
    from othello.files.writer import Writer

    return SettingsFile(settings_path(), warn, Writer()).current


def add_profile(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--profile",
        metavar="NAME",
        help="use this person's games and rating; a new name creates a profile",
    )


def names_position(args: argparse.Namespace) -> bool:
    return args.board is not None or args.moves is not None


def game_from(args: argparse.Namespace) -> Game:
    """The game that the position flags describe. It stops before a pass that is then due."""
    from othello.formats.boards import NO_SIDE_ADVICE, names_side, parse_board
    from othello.formats.move_text import parse_line  # kept out of every other start-up

    if args.board is None:
        start = Position.start(args.size or 8)
    else:
        start = parse_board(args.board)
        if not names_side(args.board):
            say(NO_SIDE_ADVICE)
        if args.size not in (None, start.size):
            raise NotationError(f"--board is {start.size}x{start.size}, but --size is {args.size}")
    return parse_line(args.moves or "", start)


def game_or_tree(args: argparse.Namespace) -> Game | TreePosition:
    """For a tree, a player that needs a board is refused before anything is compiled or started."""
    from othello.engines import Style
    from othello.engines.driver import needs_board
    from othello.players.spec import BUILT_IN, Spec, style_of

    if args.tree is None:
        return game_from(args)
    if names_position(args) or args.size:
        raise UsageError(
            "a --tree has no board, so it cannot be used with --size, --board or --moves"
        )
    spec = Spec.parse(args.engine or "alphabeta")
    if spec.name in BUILT_IN and style_of(spec.expanded()) is not Style.FIXED_DEPTH:
        raise needs_board(spec.name)
    return TreePosition.parse(args.tree, args.seed)
