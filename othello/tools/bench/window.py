"""The window's frame time, idle cost, start-up and memory, measured in a process of its own."""

import time
from collections.abc import Iterator
from dataclasses import replace

import psutil

from othello.tools.bench.apart import figures_from
from othello.tools.bench.figure import Figure, p99
from othello.ui.window.destinations import ToGame

FRAMES = 900
MIDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8b6b5f7"


def measure() -> Iterator[Figure]:
    started = time.perf_counter()
    figures = figures_from(_in_the_window)
    yield replace(next(figures), value=time.perf_counter() - started)
    yield from figures


def _in_the_window() -> Iterator[Figure]:
    from othello.app.controller import Controller
    from othello.app.setup import Aid, Setup
    from othello.engines import master
    from othello.model import Game
    from othello.model.clock import TimeControl
    from othello.ui.window.measuring import frame_times, hidden_window, idle_share

    with hidden_window() as app:
        yield Figure("start to first frame", 0, "s", at_most=1)  # only the parent can time this
        engine = "deepening:time=0.6"
        thinking = Setup(black=engine, white=engine, time=TimeControl(600), seed=1)
        app.go(ToGame(Controller(app.services, Game.from_moves(MIDGAME), thinking)))
        times, name = frame_times(app, FRAMES), "frame at 1080p while an engine thinks"
        yield Figure(f"{name}, median", times[FRAMES // 2], "ms")
        yield Figure(f"{name}, p99", p99(times), "ms", at_most=17)
        for aids, where in ((frozenset[Aid](), ""), (frozenset([Aid.PANEL]), ", thinking shown")):
            waiting = Setup(white="hard", aids=aids)
            controller = Controller(app.services, Game.from_moves(MIDGAME[:-2]), waiting)
            app.go(ToGame(controller))
            while not controller.human_to_move:  # so that there is a search to show
                frame_times(app, FRAMES // 30)
            yield Figure(f"idle in a game{where}", idle_share(app), "% of a core", at_most=2)
        if not master.unavailable_reason():
            app.services.settings_file.override(ponder=True)
            timed = Setup(white="master", time=TimeControl(600))
            app.go(ToGame(Controller(app.services, Game.from_moves(MIDGAME), timed)))
            while not master.is_compiled():
                frame_times(app, FRAMES // 10)
            before = _workers_seconds(), time.perf_counter()
            times = frame_times(app, FRAMES)
            cores = (_workers_seconds() - before[0]) / (time.perf_counter() - before[1])
            yield Figure("frame at 1080p while master ponders, p99", p99(times), "ms", at_most=17)
            yield Figure("pondering meanwhile", cores, "cores")
        megabytes = psutil.Process().memory_info().rss / 2**20
        yield Figure("the window's memory", megabytes, "MB", at_most=150)


def _workers_seconds() -> float:
    return sum(child.cpu_times().user for child in psutil.Process().children(recursive=True))
