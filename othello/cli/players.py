"""Turns a player named on the command line into one that is ready to move."""

import sys
from collections.abc import Sequence

from othello.cli.options import stored_settings
from othello.cli.progress import ProgressBar
from othello.cli.startup import say
from othello.engines import master
from othello.files.folders import engines_folder
from othello.jobs.isolated import isolated
from othello.jobs.process import COMPILING
from othello.players.parser import PlayerDefaults, parse_player
from othello.players.player import Player, PlayerError

_STAND_IN = "deepening"


def make_player(spec: str, size: int) -> Player:
    """The user's files run in another process: reach into that with `work_with`."""
    player = parse_player(spec, PlayerDefaults(folder=engines_folder()))
    if player.needs_master(size):  # no other player depends on the settings
        player = parse_player(spec, player_defaults())
    announce([player], size)
    player = isolated(player)
    player.prepare(size)
    return player


def player_to_serve(spec: str | None) -> Player:
    """For another program: the player that was asked for, or the strongest that can play here."""
    if spec is None and (reason := master.unavailable_reason()):
        say(f"{reason.rstrip('.')}; playing as {_STAND_IN} instead")
        spec = _STAND_IN
    return make_player("master" if spec is None else spec, 8)


def player_defaults() -> PlayerDefaults:
    """The user's folder of engines, and the settings for `master` if there is a file of them."""
    settings = stored_settings(_say)
    return settings.player_defaults if settings else PlayerDefaults(folder=engines_folder())


def announce(players: Sequence[Player], size: int) -> None:
    """Say what the user should know before these players start, or why one of them cannot."""
    compiled = [player for player in players if player.needs_master(size)]
    if compiled and master.unavailable_reason():
        raise PlayerError(compiled[0].notice(size))
    for notice in dict.fromkeys(player.notice(size) for player in players):
        if notice:
            _say(notice)
    if compiled:
        compile_master(size)


def compile_master(size: int) -> None:
    """Compile `master` for a board, with a progress bar, if that has never been done."""
    if not master.is_compiled(size) and not master.unavailable_reason():
        _say(COMPILING.format(size))
        with ProgressBar("Compiling", total=100) as bar:
            master.prepare(size, lambda done: bar.update(round(100 * done)))


def _say(message: str) -> None:
    print(message, file=sys.stderr)
