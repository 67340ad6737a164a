from contextlib import closing

import pytest

from othello.app.services import Services
from othello.jobs import Worker
from othello.ui.window.app import App
from othello.ui.window.display import Display
from othello.ui.window.screens.game import screen as game_screen
from othello.ui.window.screens.home import HomeScreen
from tests.ui.window.driver import Driver


@pytest.fixture
def window(monkeypatch):
    """A 1366x768 window on the first screen, with real workers and a folder of its own."""
    monkeypatch.setattr(game_screen, "PACE", 0)
    display = Display((1366, 768))
    with Services() as services:
        app = App(services, display)
        app.push(HomeScreen(app))
        app.frame()
        yield Driver(app)
        app.close()
    display.close()


@pytest.fixture(scope="module")
def _workers():
    with closing(Worker("player")) as player, closing(Worker("analyst")) as analyst:
        yield player, analyst


@pytest.fixture
def shared_workers(window, _workers):
    """One pair for a whole file of tests, since starting one costs more than most of its jobs."""
    services = window.app.services
    own = services.player, services.analyst
    services.player, services.analyst = _workers
    yield
    services.player, services.analyst = own
    for worker in _workers:
        if not worker.idle:
            worker.close()  # it starts again with the next job
