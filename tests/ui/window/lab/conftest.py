from collections import Counter
from unittest import mock

import pytest

from othello.model import Game, Position
from othello.ui.window.destinations import ToLab
from othello.ui.window.kit import sprites
from tests.ui.window.driver import Driver


class LabDriver(Driver):
    """The window's time stands still unless a test lets it pass."""

    def __init__(self, app):
        super().__init__(app)
        self.time = 0.0
        app.now = lambda: self.time
        app.services.settings_file.update(animation=False)

    @property
    def session(self):
        return self.app.page.session

    @property
    def control(self):
        return self.app.page.control

    @property
    def tree(self):
        return self.session.main.tree

    def open(self, engine, moves="", size=8, **more):
        self.app.go(ToLab(Game.from_moves(moves, Position.start(size)), engine, **more))
        self.searched()

    def searched(self):
        self.app.frame()
        self.wait(lambda: all(watched.tree.finished for watched in self.session.searches))

    def let_pass(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            self.app.frame()

    def texts(self):
        """Cards bypass the canvas, so their text is caught a level lower."""
        label, written = sprites.label, []
        with mock.patch.object(
            sprites, "label", lambda text, *rest: written.append(text) or label(text, *rest)
        ):
            on_the_canvas = super().texts()
        return on_the_canvas + list((Counter(written) - Counter(on_the_canvas)).elements())

    def card(self, line):
        """The middle of the card that these moves lead to."""
        view = self.app.page.stage.cards
        names = view.watched.tree.names
        return next(view.camera.rect(c).center for c in view.scene.cards if names(c.line) == line)

    def play(self, square):
        self.click_square(self.screen.places.board, self.session.game.size, square)


@pytest.fixture
def lab(window, shared_workers):
    return LabDriver(window.app)
