"""A program that speaks GTP and NBoard, plays its first legal move, and misbehaves on request.

Usage: fake_engine.py FAULT [LOG]. The log gets its process id, and then each line that it reads.
"""

import os
import subprocess
import sys
import time

from othello.model import PASS, Game, Position, move_name
from othello.model.notation import parse_move

fault = sys.argv[1]
game = Game()
depth = 0


def log(line):
    if len(sys.argv) > 2:
        with open(sys.argv[2], "a", encoding="utf-8") as file:  # noqa: PTH123
            print(line, file=file)


def think():
    if fault == "hang":
        time.sleep(600)
    if fault == "die":
        sys.exit("out of cheese")
    if fault == "no-clock":  # like Edax, it searches to its depth however long that takes
        time.sleep(600 if depth > 3 else 0)
    while fault == "babble":
        print("status thinking")
    move = game.position.legal_moves()[0]
    game.play(move)
    honest = move_name(move, game.size).upper()
    return {"illegal": "d4", "nonsense": "zz", "pass": "pass", "resign": "resign"}.get(
        fault, honest
    )


log(os.getpid())
if fault == "has-a-helper":
    log(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid)
if fault == "needs-data" and not os.path.exists("eval.dat"):  # noqa: PTH110
    sys.exit("Cannot open eval.dat")
for line in sys.stdin:
    log(line.strip())
    match line.split():
        case _ if fault == "stillborn":
            sys.exit(3)
        case ["quit"]:
            break
        case ["set", "depth", number]:
            depth = int(number)
        case ["nboard", _]:
            from othello.formats import read_text  # now, so that no move's time goes on it

            print("set myname Fake")
        case ["set", "game", *_]:
            game = next(read_text(line.removeprefix("set game "))).game()
        case ["ping", number]:
            print("pong", number)
        case ["go"]:
            separator = " " if fault == "blanks" else "/"
            print(f"search F5 1.00 0 {depth if fault == 'no-clock' else 7}\nnodestats 1234 0.1")
            print("===", separator.join([think(), "" if fault == "no-value" else "-2.50", "0.1"]))
        case ["list_commands"]:
            print("= genmove\nplay\ntime_settings\ntime_left\n")
        case ["boardsize", size] if int(size) <= 10:
            game = Game(Position.start(int(size)))
            print("a stray line\n=\n")
        case ["play", _, square]:
            game.replay([parse_move(square, game.size)])
            print("=\n")
        case ["genmove", _]:
            if game.position.must_pass:
                game.play(PASS)
            print(f"= {think()}\r\n\r")
        case ["clear_board" | "time_settings" | "time_left", *_]:
            print("=\n")
        case _:
            print("? unacceptable\n")
    sys.stdout.flush()
