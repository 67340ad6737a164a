"""Sends random clicks, keys, resizes, pastes and drops through an interface's real loop.

python -m tests.shake.monkey --events 100000 --seed 1 [--terminal]
"""

import argparse
import faulthandler
import gc
import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from functools import reduce
from pathlib import Path
from unittest import mock

import psutil

from othello.app.keys import BINDINGS
from othello.app.setup import Aid
from othello.formats import Format, write_game
from othello.model import Position
from othello.model.geometry import squares_of
from othello.ui.terminal.screen.output import Event
from othello.ui.window.file_dialog import FileDialog
from othello.ui.window.measuring import hidden_window
from tests.support import PASS8, THIRTEEN_PASSES, WIPE9, after, random_game
from tests.ui.terminal.driver import full_screen
from tests.ui.window.driver import Driver

HANG = 60  # seconds for one event
PAUSE = 0.1  # seconds that the window's clock gains with each event, so that engines get to move
MAIN_SHARE, OTHER_SHARE = 0.22, 0.015  # of the events, for each main use and for each other screen
HASTE = 0.5  # the chance, at each event, of leaving a screen that has had more than its share
BOUND_KEYS = sorted({key for name, each in BINDINGS.items() if name != "quit" for key in each.keys})
MOVING_KEYS = ["up", "down", "left", "right", "enter", "tab", "shift+tab", "space", "backspace"]
SIZES = [(800, 600), (801, 1200), (1024, 700), (1366, 768), (1600, 620), (1920, 1080)]
FORMATS = [Format.TRANSCRIPT, Format.GGF, Format.PGN, Format.SGF, Format.OBF, Format.JSON]
PROMPT_KEYS = ["escape", "escape", "escape", "enter", "tab", "up", "down", "left", "backspace", "a"]
SCREEN_KEYS = [*(key for key in BOUND_KEYS if "+" not in key), *MOVING_KEYS * 4]
ANSWERS = [
    "y",
    "y",
    "n",
    "done",
    "cancel",
    *["back"] * 4,
    "1",
    "2",
    "3",
    "4",
    "6",
    "16",
    "1m",
    "answer",
    "level2",
]
ARGUMENTS = [
    "2",
    "44",
    "all",
    "f5",
    "hard",
    "dp f5",
    "a.pgn",
    WIPE9,
    PASS8,
    "[red]\x1b[2J",
    "é" * 300,
]
TERMINAL_SIZES = [(80, 24), (80, 24), (81, 60), (100, 30), (160, 50), (250, 24), (40, 10)]


class Monkey:
    """Acts at random, but tends to leave a screen that has had more than its share of events.

    A subclass has weighted `acts`, and `routes` to the main uses, by the names that `place` gives.
    """

    def __init__(self, seed):
        self.rng, self.visits = random.Random(seed), Counter()

    def step(self):
        share = MAIN_SHARE if self.place in self.routes else OTHER_SHARE
        if self.visits[self.place] > share * self.visits.total() and self.rng.random() < HASTE:
            self.leave_for(self.routes[min(self.routes, key=self.visits.__getitem__)])
        else:
            [act] = self.rng.choices(list(self.acts), self.acts.values())
            act()
        self.visits[self.place] += 1
        self.check()


class WindowMonkey(Monkey):
    def __init__(self, app, seed, folder):
        super().__init__(seed)
        self.app, self.window, self.folder = app, Driver(app), folder
        now = app.now
        app.now = lambda: now() + PAUSE * self.visits.total()
        self.routes = {
            "GameScreen": lambda: self.window.click("start"),
            "thinking": lambda: self.window.click("watch"),
            "ReviewScreen": self.review_a_game,
            "LabScreen": lambda: self.window.click("search"),
        }
        self.acts = {
            self.click_anywhere: 12,
            self.click_a_control: 20,
            self.play_a_move: 18,
            self.press_a_bound_key: 18,
            self.press_a_moving_key: 14,
            self.hover: 5,
            self.drag: 4,
            self.scroll: 4,
            self.type: 2,
            self.go_back: 1.5,
            self.paste: 0.6,
            self.drop: 0.4,
            self.resize: 0.4,
        }

    @property
    def place(self):
        screen = self.app.screen
        name = type(screen).__name__
        is_watched = name == "GameScreen" and screen.controller.assistance.shows(Aid.PANEL)
        return "thinking" if is_watched else name

    def leave_for(self, route):
        """Every route starts from the first screen."""
        route() if self.place == "HomeScreen" else self.go_back()

    def review_a_game(self):
        """One that is over, or nearly, so that going back from the review reaches endings too."""
        game = random_game(self.rng.random(), plies=self.rng.randrange(50, 66))
        self.window.start(game.transcript(), white="level1")
        self.window.press("v")

    def check(self):
        assert self.app.running
        assert "internal error" not in self.app.message
        if controller := getattr(self.app.page, "controller", None):
            game = controller.game
            assert reduce(Position.play, game.moves, game.root.position) == game.position
            assert "internal error" not in controller.error

    def point(self, within=None):
        x, y, width, height = within or (0, 0, *self.app.size)
        return x + self.rng.random() * width, y + self.rng.random() * height

    def text(self):
        rng = self.rng
        size = rng.choice([4, 6, 8, 8, 8, 10, 16])
        games = [random_game(rng.random(), size, rng.randrange(size * size)) for _ in range(3)]
        games[0].info.black = rng.choice(["Zoé [1]", "\0\x1b[2J", "W" * 300, "\U0001f600"])
        kind = rng.choice(FORMATS if size < 16 else [Format.TRANSCRIPT, Format.JSON])
        text = "".join(write_game(game, kind) for game in games[: rng.choice([1, 1, 3])])
        text = rng.choice([text] * 6 + [PASS8, WIPE9, THIRTEEN_PASSES, str(after(PASS8)), ""])
        if rng.random() < 0.3:
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(["", "a1", "(", "é"]) + text[at + rng.randrange(9) :]
        return text

    def click_anywhere(self):
        self.window.click_at(self.point(), self.rng.choice([1, 1, 1, 2, 3]))

    def click_a_control(self):
        self.window.click_at(self.point(self.rng.choice(self.app.controls.widgets()).rect))

    def play_a_move(self):
        """Blind clicks alone would hardly ever reach the end of a game."""
        screen = self.app.screen
        if not hasattr(getattr(screen, "layout", None), "board") or not getattr(
            screen, "controller", None
        ):
            return self.click_anywhere()
        position = screen.controller.game.position
        square = self.rng.choice(squares_of(position.legal_squares()) or [0])
        return self.window.click_square(screen.layout.board, position.size, square)

    def press_a_bound_key(self):
        key = self.rng.choice(BOUND_KEYS)
        if key != "ctrl+v" or not isinstance(self.app.screen, FileDialog):
            self.window.press(key)

    def press_a_moving_key(self):
        self.window.press(self.rng.choice(MOVING_KEYS))

    def go_back(self):
        self.window.press("escape")

    def hover(self):
        self.window.move(self.point())

    def drag(self):
        self.window.drag(self.point(), self.point())

    def scroll(self):
        self.window.wheel(self.point(), self.rng.choice([-9, -1, 1, 9]))

    def type(self):
        self.window.type(self.rng.choice("a19 é-"))

    def paste(self):
        if not isinstance(self.app.screen, FileDialog):  # no path may lead out of the folder
            self.window.paste(self.text().replace("\0", ""))

    def drop(self):
        path = self.folder / "dropped"
        path.write_bytes(self.rng.choice([self.text().encode(), self.rng.randbytes(200)]))
        self.window.drop(self.rng.choice([path, path, path, self.folder, self.folder / "none"]))

    def resize(self):
        self.window.resize(*self.rng.choice(SIZES))


class TerminalMonkey(Monkey):
    def __init__(self, screen, seed, _folder):
        super().__init__(seed)
        self.screen = screen
        self.routes = {
            "GameView": "think",  # which hides the thinking again
            "thinking": "think",
            "LiveReview": "review",
            "LiveLessons": "lab",
            "PageView": "puzzle",  # and everything else that has no view of its own
        }
        self.words = [*screen.app.commands.names, *ANSWERS]
        self.acts = {
            self.play_a_move: 30,
            self.type_a_command: 16,
            self.press_a_key: 36,
            self.click: 10,
            self.hover: 7,
            self.resize: 1,
        }

    @property
    def place(self):
        view = self.screen.app.output.on_show
        return "thinking" if getattr(view, "shows_thinking", False) else type(view).__name__

    def leave_for(self, route):
        """A route is a command, which is typed in a game or at the menu."""
        if self.place in ("GameView", "thinking", "MenuView"):
            self.type(f"lab {self.rng.randint(1, 6)}" if route == "lab" else route)
        else:
            self.screen.press("escape")
        if self.screen.app.session._asking:
            self.type("y")

    def check(self):
        screen = self.screen
        assert screen.app.thread.is_alive(), screen.app.failure
        assert "internal error" not in screen.text
        assert "\x1b" not in screen.text

    def type(self, line):
        self.screen.app.output.events.put(Event("line", line))
        self.screen.settle()

    def play_a_move(self):
        pane = self.screen.app.output.on_show.pane
        moves = pane.position.legal_moves() if pane else []
        self.type(pane.position.move_name(self.rng.choice(moves)) if moves else "")

    def type_a_command(self):
        word = self.rng.choice(self.words)
        self.type(f"{word} {self.rng.choice(ARGUMENTS)}" if self.rng.random() < 0.25 else word)

    def press_a_key(self):
        typing = self.screen.app.focused is self.screen.app.input
        self.screen.press(self.rng.choice(PROMPT_KEYS if typing else SCREEN_KEYS))

    def point(self):
        return tuple(self.rng.randrange(each) for each in self.screen.app.size)

    def click(self):
        self.screen.click(self.point())

    def hover(self):
        self.screen.hover(self.point())

    def resize(self):
        self.screen.resize(*self.rng.choice(TERMINAL_SIZES))


def shake(events, seed, report=lambda done: None, terminal=False):
    """Returns how many events each kind of screen was left showing after."""
    interface = full_screen(animation=True) if terminal else hidden_window((1024, 700))
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, OTHELLO_CONFIG_DIR=folder),
        interface as app,
    ):
        # Deep inside, so that rubbing out part of a suggested path still saves in the folder.
        inner = Path(folder, "a-folder-name-far-longer-than-any-run-of-backspaces")
        inner.mkdir()
        with chdir(inner):
            monkey = (TerminalMonkey if terminal else WindowMonkey)(app, seed, inner)
            try:
                for done in range(1, events + 1):
                    faulthandler.dump_traceback_later(HANG, exit=True, file=sys.__stderr__)
                    monkey.step()
                    if done % max(1, events // 20) == 0:
                        report(done)
            finally:
                faulthandler.cancel_dump_traceback_later()
    return monkey.visits


def print_memory(events):
    """The size steps up when a library loads or the window grows. Leaked objects add blocks."""
    gc.collect()
    megabytes = psutil.Process().memory_info().rss / 2**20
    blocks = sys.getallocatedblocks()
    print(f"{events} events, {megabytes:.0f} MB, {blocks} Python blocks", file=sys.__stdout__)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--terminal", action="store_true", help="the full screen, not the window")
    args = parser.parse_args()
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    visits = shake(args.events, args.seed, print_memory, args.terminal)
    print(dict(visits.most_common()))
