"""Kills the game at random moments, continues it, and checks that nothing shown was lost.

python -m tests.shake.kills --kills 200 --seed 1

The rounds alternate between the terminal and the window, which continue each other's games.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import psutil

from othello.app.services import Services
from othello.model import move_name
from tests.support import wait_until

PLAYERS = ["--black", "random", "--white", "alphabeta:depth=2", "--time", "10m", "--size", "10"]


def play_and_kill(interface, dice, fresh):
    """Returns the moves that were shown, once every process of that run has gone."""
    flags = [*PLAYERS, "--seed", str(dice.randrange(10**6))] if fresh else ["--continue"]
    module = ["othello", "play"] if interface == "terminal" else [__spec__.name, "--window"]
    command = [sys.executable, "-u", "-m", *module, *flags]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as game:
        shown, wanted = "", dice.randrange(8)
        while shown.count(" plays ") < wanted and (line := game.stdout.readline()):
            shown += line
        time.sleep(dice.random() * (0.03 if wanted else 0.8))  # mid-move, or mid-start
        family = psutil.Process(game.pid).children(recursive=True)
        game.kill()
        shown += game.stdout.read()  # ends only when the workers, which share the pipe, have gone
    wait_until(lambda: not any(map(is_alive, family)))
    return re.findall(r" plays ([a-p]\d+)", shown)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def shake(kills, seed):
    """Returns how many moves were shown in all."""
    dice, total, before = random.Random(seed), 0, None
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, OTHELLO_CONFIG_DIR=folder),
    ):
        for number in range(kills):
            known = set(Path(folder).glob("games/*.json"))
            shown = play_and_kill(("terminal", "window")[number % 2], dice, fresh=before is None)
            total += len(shown)
            services = Services()
            paths = services.saves.paths()
            if before is None and set(paths) == known:
                assert not shown
                continue
            saved = services.saves.load(paths[0])
            moves = re.findall(r"[a-p]\d+", saved.game.transcript())
            expected = (before or []) + shown
            assert moves[: len(expected)] == expected, f"kill {number} lost a move"
            assert saved.remaining is not None
            assert services.take_warnings() == []
            before = None if saved.game.outcome else moves
    return total


def window_that_tells(flags):
    """The real window, printing each move once a frame has shown it."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    from othello.cli.main import main
    from othello.ui.window.app import App
    from othello.ui.window.screens import game as game_screen

    game_screen.PACE = 0.0
    frame, told = App.frame, []

    def telling_frame(app):
        if not hasattr(app.page, "controller"):
            return frame(app)
        game = app.page.controller.game
        told[:] = told or [len(game.moves)]
        drew = frame(app)
        for move in game.moves[told[0] :]:
            print(f"The window plays {move_name(move, game.size)}")
        told[0] = len(game.moves)
        app.running = not game.outcome
        return drew

    App.frame = telling_frame
    main(flags)


if __name__ == "__main__" and sys.argv[1:2] == ["--window"]:
    window_that_tells(sys.argv[2:])
elif __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"{args.kills} kills, {shake(args.kills, args.seed)} moves shown, none lost")
