"""Drives the full screen through Textual's pilot, from a test that is not a coroutine."""

import asyncio
import time
from contextlib import AsyncExitStack, contextmanager
from contextvars import copy_context
from functools import partial

from textual import events

from othello.app.services import Services
from othello.ui.terminal.screen.app import OthelloApp
from othello.ui.terminal.screen.output import Event

PATIENCE = 40  # seconds


async def _deliver_messages():
    """A message takes a turn of the loop for each widget that it passes, and no time."""
    for _ in range(200):
        await asyncio.sleep(0)


class Driver:
    def __init__(self, app, pilot, run):
        self.app, self.pilot, self._run = app, pilot, run
        self._rests = 0  # times that the commands have drawn everything, with nothing left to do
        next_events = app.output._next_events

        def counting(seconds):
            self._rests += app.output.events.empty()
            return next_events(seconds)

        app.output._next_events = counting
        pilot.pause = partial(pilot.pause, 0)  # or a click sleeps until the processor is idle

    @property
    def controller(self):
        return self.app.session.controller

    @property
    def lines(self):
        return ["".join(segment.text for segment in line) for line in self.app.stage.lines]

    @property
    def text(self):
        return "\n".join([*self.lines, str(self.app.prompt.content)])

    @property
    def panel(self):
        """The words beside the board, as one line."""
        width = self.app.output.on_show.panel_width
        return " ".join(" ".join(line[-width - 1 :] for line in self.lines).split())

    def until(self, wanted):
        """`wanted` is a function, or words that must be on the screen."""
        test = wanted if callable(wanted) else lambda: wanted in self.text or wanted in self.panel
        deadline = time.monotonic() + PATIENCE
        while not test():
            assert self.app.thread.is_alive() or test(), self.app.failure
            assert time.monotonic() < deadline, f"no {wanted} in:\n{self.text}"
            self._run(asyncio.sleep(0.002))

    def settle(self):
        """Until all that was sent has been answered and drawn, or is waiting for a worker."""
        output, thread = self.app.output, self.app.thread
        self._run(_deliver_messages())
        for _ in range(2):  # the first may have been counted just before the last event came
            rests = self._rests
            output.events.put(Event("nothing"))
            self.until(lambda: self._rests > rests or output._typed_ahead or not thread.is_alive())  # noqa: B023
        self._run(_deliver_messages())
        self._run(self.pilot.pause())

    def send(self, event):
        self.app.post_message(event)
        self._run(_deliver_messages())

    def press(self, *keys):
        for key in keys:
            self.send(events.Key(key, {"space": " "}.get(key)))
        self.settle()

    def type(self, *lines):
        for line in lines:
            self.send(events.Paste(line))
            self.press("enter")

    def place_of(self, words):
        return next((line.index(words), y) for y, line in enumerate(self.lines) if words in line)

    def click(self, place):
        self._run(self.pilot.click(offset=place))
        self.settle()

    def hover(self, place):
        self._run(self.pilot.hover(offset=place))
        self.settle()

    def square(self, name):
        """Where that square is on the screen."""
        row = next(y for y, line in enumerate(self.lines) if line[:3].strip() == name[1:])
        return self.lines[0].index(name[0]), row

    def resize(self, width, height):
        self._run(self.pilot.resize_terminal(width, height))
        self.until(lambda: self.app.stage.size == (width, height - 1))  # Textual lays out later
        self.settle()


@contextmanager
def full_screen(game=None, setup=None, size=(80, 24), resume=False, **settings):
    with Services() as services, asyncio.Runner() as runner:
        services.settings_file.override(**{"animation": False, "analyst": "classic"} | settings)
        context, stack = copy_context(), AsyncExitStack()

        def run(coroutine):
            return runner.run(coroutine, context=context)

        app = OthelloApp(services, 1, lambda commands: commands.play(game, setup, resume))
        driver = Driver(app, run(stack.enter_async_context(app.run_test(size=size))), run)
        try:
            driver.until(lambda: driver.lines)
            yield driver
        finally:
            app.action_leave()
            app.thread.join()
            run(stack.aclose())
        if app.failure:
            raise app.failure
