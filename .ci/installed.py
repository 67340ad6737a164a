"""Uses an installed copy, to show that the wheel holds everything: fonts, weights and puzzles."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def command(*arguments, typed=""):
    program = Path(sys.executable).with_name("othello")
    return subprocess.run([program, *arguments], input=typed, capture_output=True, text=True)


def check_the_window():
    import othello
    from othello.lab.lessons import LESSONS
    from othello.ui.window.destinations import ToCourse, ToHelp, ToLab, ToPuzzles
    from othello.ui.window.measuring import hidden_window

    assert "site-packages" in othello.__file__, othello.__file__
    assert LESSONS
    with hidden_window((800, 600)) as app:
        for destination in (ToLab(), ToCourse(), ToPuzzles("daily"), ToHelp()):
            app.go(destination)
            assert app.frame()


def check_the_commands(with_numba):
    game = command("play", "--black", "level1", "--white", "hard", "--size", "6")
    assert "Game over" in game.stdout, game
    master = command("search", "--engine", "master:depth=6", "--json")
    if with_numba:
        assert json.loads(master.stdout)["unit"] == "discs", master
    else:
        assert master.returncode == 1, master
        assert "numba" in master.stderr.lower() and "Traceback" not in master.stderr, master
        aids = command("play", "--white", "level3", typed="f5\neval\nhint\n")
        assert (aids.returncode, aids.stderr) == (0, ""), aids
        assert "depth" in aids.stdout, aids


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OTHELLO_CONFIG_DIR"] = folder
        check_the_window()
        check_the_commands(with_numba="--without-numba" not in sys.argv)
    print("The installed copy works.")
