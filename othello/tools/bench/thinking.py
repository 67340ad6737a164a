"""What it costs to watch an opponent think: the window's frames, and `master`'s search."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from othello.engines import master
from othello.engines.mcts import simulate
from othello.model import Game, Position
from othello.players.parser import parse_player
from othello.players.player import Turn
from othello.tools.bench.apart import figures_from
from othello.tools.bench.figure import Figure, cpu_seconds, p99

FRAMES, TURN_FRAMES = 1200, 90  # for each opponent and board, and for each of the player's turns
PLIES = {8: 20, 16: 80}  # of random play, before the watching begins
POSITIONS = 20


def measure() -> Iterator[Figure]:
    if not master.unavailable_reason():
        player, ratios = parse_player("level10"), []
        player.prepare(8)
        for seed in range(POSITIONS):
            turn = Turn.of(_random_game(8, seed))
            plain = cpu_seconds(partial(player.choose, turn))
            ratios.append(cpu_seconds(partial(player.choose, replace(turn, watched=True))) / plain)
        yield Figure("level 10's search, watched against unwatched", median(ratios), "x")
    yield from figures_from(_in_the_window)


def _random_game(size: int, seed: int) -> Game:
    moves, _ = simulate(Position.start(size), random.Random(seed))
    return Game.from_moves(moves[: PLIES[size]], Position.start(size))


def _in_the_window() -> Iterator[Figure]:
    from othello.app.controller import Controller
    from othello.app.setup import Aid, Setup
    from othello.ui.window.destinations import ToGame
    from othello.ui.window.measuring import frame_times, hidden_window
    from othello.ui.window.screens.game.screen import GameScreen

    opponents = ["hard"] if master.unavailable_reason() else ["hard", "level10"]
    with hidden_window() as app:
        for opponent, size in ((opponent, size) for opponent in opponents for size in PLIES):
            parse_player(opponent).prepare(size)  # so that no frames are spent on its compiling
            setup = Setup(white=opponent, seed=1, aids=frozenset([Aid.PANEL]), dp=True)
            controller = Controller(app.services, _random_game(size, 1), setup)
            app.go(ToGame(controller))
            frame_times(app, TURN_FRAMES)
            assert isinstance(app.page, GameScreen) and app.page.thinking
            app.page.thinking.commentary.toggle_shares()
            times: list[float] = []
            while len(times) < FRAMES and not controller.finished:
                if controller.human_to_move:
                    times += frame_times(app, TURN_FRAMES, time.thread_time)
                    controller.play(controller.game.position.legal_moves()[0])
                times += frame_times(app, TURN_FRAMES, time.thread_time)
            name = f"frame at 1080p, watching {opponent} on {size}x{size}"
            yield Figure(f"{name}, median", median(times), "ms")
            yield Figure(f"{name}, p99", p99(times), "ms", at_most=17)
