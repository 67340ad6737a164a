"""What the benchmarks need of the window: the real loop, in a folder of its own, timed."""

import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import pygame

from othello.app.services import Services
from othello.ui.window.app import BUSY_RATE, IDLE_AFTER, App
from othello.ui.window.destinations import ToHome
from othello.ui.window.display import Display

IDLE_SECONDS = 10
_MOUSE_STEPS = count()


@contextmanager
def hidden_window(size: tuple[int, int] = (1920, 1080)) -> Iterator[App]:
    """The first screen, on SDL's invisible driver unless `SDL_VIDEODRIVER` names another."""
    with ExitStack() as stack:
        stack.callback(os.environ.update, dict(os.environ))
        stack.callback(os.environ.clear)
        os.environ["OTHELLO_CONFIG_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        display = stack.enter_context(closing(Display(size)))
        app = App(stack.enter_context(Services()), display)
        app.go(ToHome())
        app.frame()
        yield app
        app.close()


def idle_share(app: App) -> float:
    """The percentage of a core that the loop takes, once nothing has been drawn for a while."""
    drawn_at = app.now()
    while app.now() - drawn_at < IDLE_AFTER:
        drawn_at = app.now() if app.frame() else drawn_at
        time.sleep(1 / BUSY_RATE)
    marks: list[float] = []
    threading.Timer(IDLE_AFTER + 1, lambda: marks.append(time.process_time())).start()
    threading.Timer(IDLE_AFTER + 1 + IDLE_SECONDS, app.quit).start()
    app.running = True
    app.run()
    return 100 * (time.process_time() - marks[0]) / IDLE_SECONDS


def frame_times(
    app: App, frames: int, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The milliseconds of work in each frame, sorted. A moving mouse makes every frame draw."""
    pacer, times = pygame.time.Clock(), []
    width, height = app.display.window.size
    for _ in range(frames):
        step = next(_MOUSE_STEPS)
        place = (step * 7 % width, step * 3 % height)
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=place))
        started = clock()
        app.frame()
        times.append(1000 * (clock() - started))
        pacer.tick(BUSY_RATE)
    return sorted(times)
