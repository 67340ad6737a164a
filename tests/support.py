"""Games, strategies and helpers that many tests share."""

import ctypes
import os
import random
import subprocess
import sys
import time

from hypothesis import strategies as st

from othello.model import Color, Game, Position, move_name

UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")

PASS8 = "d3c3b3b2f5a3a1c1"  # Black must pass; White may play e3 or f6
WIPE9 = "d3c3b3d2e1d6d7e3f4"  # 13-0, and over
THIRTEEN_PASSES = (
    "f5f6f7g7h7h8e6h6g6g5h5h4g8f8d3g4h3h2g3f4d7e7d8e8d6c8b8c4b5b4b3a6b6c6b7a8a4d2b2b1c2e2f1f2f3g2"
    "h1e1e3c1d1a1c3a5c7"
)


def after(moves, size=8):
    return Game.from_moves(moves, Position.start(size)).position


def random_game(seed, size=8, plies=1000):
    rng = random.Random(seed)
    game = Game(Position.start(size))
    for _ in range(plies):
        if not (moves := game.position.legal_moves()):
            break
        game.play(rng.choice(moves))
    return game


@st.composite
def positions(draw, sizes=(4, 6, 8)):
    """Positions from every stage of a random game, finished ones included."""
    size = draw(st.sampled_from(sizes))
    plies = draw(st.integers(0, size * size))
    return random_game(draw(st.integers(0, 2**32)), size, plies).position


def othello(*args, stdin="", env=None, timeout=180):
    """Runs the real command in a new process."""
    return subprocess.run(
        [sys.executable, "-m", "othello", *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=timeout,
        check=False,
    )


def wait_until(condition, step=lambda: None, patience=120):
    """Calls `step` until `condition` holds. The patience only keeps a failure from hanging."""
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        step()
        time.sleep(0.002)


def grid_of(position):
    """The position as the naive reference holds it."""
    lines = range(position.size)
    return [[int(position.at(row * len(lines) + column) or 0) for column in lines] for row in lines]


def names(moves, size=8):
    return [move_name(move, size) for move in moves]


def discs(position):
    return position.count(Color.BLACK), position.count(Color.WHITE)


class FakeTime:
    """A time source that moves only when told to."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now
