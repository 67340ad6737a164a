"""The flags that describe a game, for the window and the terminal alike."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from othello.app.match import BestOf
from othello.app.services import Services
from othello.app.settings import check_setting
from othello.app.setup import HUMAN, Setup, canonical
from othello.cli.options import (
    add_encoding,
    add_position,
    add_profile,
    checked,
    game_from,
    names_position,
)
from othello.model import Game


def add_game(parser: argparse.ArgumentParser) -> None:
    add_encoding(parser)
    group = parser.add_argument_group("game")
    for color in ("black", "white"):
        group.add_argument(
            f"--{color}", metavar="PLAYER", help="human, or an engine such as level7 or dp:depth=6"
        )
        group.add_argument(
            f"--{color}-name",
            type=_setting("first_name"),
            metavar="NAME",
            help=f"the name of the person who plays {color} in the first game",
        )
    group.add_argument(
        "--best-of",
        type=_setting("best_of"),
        metavar="N",
        help="play a match, with colours swapping each game",
    )
    group.add_argument(
        "--time",
        type=_setting("clock"),
        metavar="5m+3s",
        help="each side's time and increment; none turns the clocks off",
    )
    group.add_argument(
        "--continue", dest="resume", action="store_true", help="continue the last unfinished game"
    )
    add_profile(parser)
    add_position(parser)


def game_and_setup(
    args: argparse.Namespace, services: Services
) -> tuple[Game | None, Setup | None]:
    """What the flags ask for, each `None` where they are silent. Flags override the settings."""
    if args.profile is not None:
        services.use_profile(services.profiles.find_or_add(args.profile))
    overrides = {"size": args.size, "clock": args.time, "encoding": args.encoding}
    players = bool(args.black or args.white)
    match = args.black_name is not None or args.white_name is not None or args.best_of is not None
    if players or match:  # a game named on the command line owes nothing to the last menu
        overrides |= {"handicap": 0, "opening": "standard"}
    services.settings_file.override(**{k: v for k, v in overrides.items() if v is not None})
    settings = services.settings
    game = game_from(args) if names_position(args) else None
    if not (players or match):
        return game, None
    other = settings.opponent if players and canonical(args.black or args.white) == HUMAN else HUMAN
    if args.black_name and args.white_name and not (args.black and args.white):
        other = HUMAN  # two names are two people, unless the flags say otherwise
    setup = Setup(
        black=canonical(args.black or other),
        white=canonical(args.white or other),
        time=settings.time_control,
    )
    if match or len(setup.humans) == 2:
        names = args.black_name or "", args.white_name or ""
        if not (players or any(names)):
            names = settings.first_name, settings.second_name
        setup = replace(setup, match=BestOf(names, args.best_of or 1))
    return game, setup if args.seed is None else replace(setup, seed=args.seed)


def _setting(key: str) -> Callable[[str], object]:
    """A flag's type, which accepts what that setting does."""
    return checked(partial(check_setting, key))
