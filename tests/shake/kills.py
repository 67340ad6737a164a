"""Kills the game at random moments, continues it, and checks that nothing shown was lost.

python -m tests.shake.kills --kills 200 --seed 1

The prompt, the window and the full screen take turns, and continue each other's games.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from functools import partialmethod
from pathlib import Path
from unittest import mock

import psutil

from othello.app.services import Services
from othello.model import move_name
from tests.support import wait_until

PLAYERS = ["--black", "random", "--white", "alphabeta:depth=2", "--time", "10m", "--size", "10"]
SCREEN = "othello.ui.terminal.screen"
PATIENCE = 60  # seconds for a run to show its few moves


def play_and_kill(interface, rng, fresh):
    """Returns the moves that were shown, once every process of that run has gone."""
    flags = [*PLAYERS, "--seed", str(rng.randrange(10**6))] if fresh else ["--continue"]
    module = ["othello", "play"] if interface == "prompt" else [__spec__.name, interface]
    command = [sys.executable, "-u", "-m", *module, *flags]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as game:
        shown, wanted = "", rng.randrange(8)
        deadline = threading.Timer(PATIENCE, game.kill)
        deadline.start()
        while shown.count(" plays ") < wanted and (line := game.stdout.readline()):
            shown += line
        deadline.cancel()
        if (count := shown.count(" plays ")) < wanted:  # which is right only at a game's end
            assert game.wait() == 0, f"the {interface} failed or stalled after {count} moves"
            return moves_in(shown)
        time.sleep(rng.random() * (0.03 if wanted else 0.8))  # mid-move, or mid-start
        family = psutil.Process(game.pid).children(recursive=True)
        game.kill()
        shown += game.stdout.read()  # ends only when the workers, which share the pipe, have gone
    wait_until(lambda: not any(map(is_alive, family)))
    return moves_in(shown)


def moves_in(output):
    return re.findall(r" plays ([a-p]\d+)", output)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def shake(kills, seed):
    """Returns how many moves were shown in all."""
    rng, total, before = random.Random(seed), 0, None
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, OTHELLO_CONFIG_DIR=folder),
    ):
        for number in range(kills):
            known = set(Path(folder).glob("games/*.json"))
            shown = play_and_kill(("prompt", *TELLERS)[number % 3], rng, fresh=before is None)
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
    from othello.ui.window.screens.game import screen as game_screen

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


def screen_that_tells(flags):
    """The real full screen, printing each move once it has been sent to be drawn."""
    from othello.cli.main import main
    from othello.ui.terminal.screen.app import OthelloApp
    from othello.ui.terminal.screen.output import ScreenOutput

    class TellingApp(OthelloApp):
        told = len(Services().saves.latest().game.moves) if "--continue" in flags else 0
        run = partialmethod(OthelloApp.run, headless=True, size=(80, 24))

        def __init__(self, *arguments):
            with mock.patch(f"{SCREEN}.app.ScreenOutput", self.telling_output):
                super().__init__(*arguments)

        def telling_output(self, services, post):
            return ScreenOutput(services, lambda frame: (post(frame), self.tell()))

        def tell(self):
            game = self.session.controller.game
            for move in game.moves[self.told :]:
                print(f"The screen plays {move_name(move, game.size)}", file=sys.__stdout__)
                self.told += 1
            if game.outcome:
                self.action_leave()

    with (
        mock.patch(f"{SCREEN}.app.OthelloApp", TellingApp),
        mock.patch(f"{SCREEN}.session.PACE", 0.0),
        mock.patch("othello.cli.play._can_take_the_screen", lambda: True),
    ):
        main(["play", *flags])


TELLERS = {"window": window_that_tells, "screen": screen_that_tells}

if __name__ == "__main__" and sys.argv[1:2] and sys.argv[1] in TELLERS:
    TELLERS[sys.argv[1]](sys.argv[2:])
elif __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"{args.kills} kills, {shake(args.kills, args.seed)} moves shown, none lost")
