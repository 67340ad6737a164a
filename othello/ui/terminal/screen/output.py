"""The commands' side of the full screen: what they print goes on a page, and a read runs a view."""

import queue
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from rich.console import Console
from rich.text import Text

from othello.app.services import Services
from othello.model import Position
from othello.ui.terminal.board import Marks
from othello.ui.terminal.output import NOTICE, Output, QuitError
from othello.ui.terminal.screen.layout import Block, link_at
from othello.ui.terminal.screen.views import PageView, View

LEAST_SIZE = 80, 24
BUSY_INTERVAL, IDLE_INTERVAL = 1 / 40, 1 / 10  # seconds between looks at the game


class Event(NamedTuple):
    """From the user: a typed `line`, a `key`, `click`, `point`, `resize`, or `quit`."""

    kind: str
    text: str = ""
    x: int = 0
    y: int = 0


class Frame(NamedTuple):
    """All that is on the screen, but for what is being typed."""

    lines: Block
    prompt: str
    keys_hint: str
    takes_up_and_down: bool
    goes_back: bool  # whether Esc does, instead of switching between the prompt and the keys
    words: Sequence[str]  # that Tab may complete


class _Page(Console):
    """A console that keeps what is printed, for a view to lay out."""

    def __init__(self) -> None:
        super().__init__(force_terminal=True, legacy_windows=False)
        self.texts: list[Text] = []
        self.version, self.printed_at = 0, 0.0

    def print(self, *objects: Any, soft_wrap: bool | None = None, **_: Any) -> None:
        for line in objects[0].split(allow_blank=True):
            line.no_wrap = bool(soft_wrap)
            if line or self.texts:
                self.texts.append(line)
        self.version, self.printed_at = self.version + 1, time.monotonic()

    def clear(self, home: bool = True) -> None:
        self.texts, self.version = [], self.version + 1


class ScreenOutput(Output):
    """`post` is given each frame. Events go into `events`, from any thread."""

    console: _Page

    def __init__(self, services: Services, post: Callable[[Frame], object]) -> None:
        # Until Textual turns on a Windows console's escape codes, Rich takes it for an old one,
        # with 16 colours and a column less.
        super().__init__(Console(legacy_windows=False))
        self.console = _Page()
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self.commands: Sequence[str] = ()
        self._services, self._post = services, post
        self._page = PageView(self)
        self._view: View | None = None  # else the page
        self.on_show: View = self._page
        self._lines: Block = []
        self._typed_ahead: list[Event] = []
        self._label = ""
        self._escape: str | None = None  # the line that goes back from the prompt being read
        self.shows_help = False

    @property
    def interactive(self) -> bool:
        return True

    @property
    def _is_covering(self) -> bool:
        """Whether the page hides a view."""
        return self._view is not None and self.on_show is self._page

    @contextmanager
    def showing(self, view: View) -> Iterator[None]:
        before, self._view = self._view, view
        try:
            yield
        finally:
            self._view = before

    def new_page(self) -> None:
        self.console.clear()
        self._page, self.shows_help = PageView(self), False

    def board(self, position: Position, *, beside: Sequence[Text] = (), **marks: Any) -> None:
        self._page.show_board(position, Marks(**marks), beside)

    def tip(self, text: str) -> None:
        pass

    def warn(self, message: str) -> None:
        self.say(message, NOTICE)

    def _input(self, prompt: str, escape: str | None) -> str:
        """Keep the view alive until the user has typed a line, or done what stands for one."""
        drawn, self._label, self._escape = None, "", escape
        self._page.reopen(from_top=self._view is not None)
        while True:
            self._services.poll()
            view = self._view or self._page
            age = time.monotonic() - self.console.printed_at
            if self.console.texts and view is self.on_show and age > view.notes_last:
                self.new_page()
            changed = view.update() | (view is not self._page and self._page.update())
            if changed or drawn != (self.console.version, view.prompt):
                self._draw(view if self._has_room(view) else self._page, view.prompt or prompt)
                drawn = self.console.version, view.prompt
            for event in self._next_events(BUSY_INTERVAL if view.busy else IDLE_INTERVAL):
                if event.kind != "point" or self.on_show.point(event.x, event.y):
                    drawn = None
                if (line := self._answer(event)) is not None:
                    return line

    @contextmanager
    def progress(self, label: Callable[[], str]) -> Iterator[Callable[[], None]]:
        """The last view stays, with `label` as its prompt. What is typed meanwhile is kept."""

        def tick() -> None:
            while not self.events.empty():
                self._typed_ahead.append(event := self.events.get())
                if event.kind == "quit":
                    raise QuitError
            if (text := f"{label()} ") != self._label:
                self._label = text
                self._draw(self.on_show, text)

        yield tick

    def _next_events(self, seconds: float) -> Iterator[Event]:
        """All that are waiting, so that a held key is drawn once."""
        while self._typed_ahead:
            yield self._typed_ahead.pop(0)
        try:
            yield self.events.get(timeout=seconds)
        except queue.Empty:
            return
        while not self.events.empty():
            yield self.events.get()

    def _has_room(self, view: View) -> bool:
        """For the page, beside its board. A wide table or a long text needs the whole screen."""
        texts = self.console.texts
        columns = (each for each in texts if each.no_wrap or re.search(r"\S {3}", each.plain))
        if self._page.takes_moves or len(texts) > self.console.height:
            return False
        if any(each.cell_len > view.panel_width for each in columns):
            return False
        return len(view.block(texts, view.panel_width)) + view.own_lines < self.console.height

    def _answer(self, event: Event) -> str | None:
        view = self.on_show
        match event.kind, event.text:
            case "quit", _:
                raise QuitError
            case ("line", "") | ("key", "enter") if self._is_covering and not view.chosen():
                self.new_page()
            case "key", "escape":
                if not (self._is_covering or self.shows_help):
                    return self._escape
                self.new_page()
            case "line", line:
                return line or view.chosen()
            case "key", name:
                return view.key(name)
            case "click", _:
                linked = link_at(self._lines, event.x, event.y)
                return view.click(event.x, event.y) if linked is None else linked
            case "resize", _:
                self.console.size = event.x, event.y
        return None

    def _draw(self, view: View, prompt: str) -> None:
        width, height = self.console.size
        self.on_show, notes, words = view, self.console.texts, list(self.commands)
        if view.takes_moves:
            position = view.pane.position
            words = [*map(position.move_name, position.legal_moves()), *words]
        if width < LEAST_SIZE[0] or height < LEAST_SIZE[1]:
            text = "Othello needs {}x{}, and this is {}x{}. Enlarge it, or use --plain."
            self._lines = view.block([Text(text.format(*LEAST_SIZE, width, height))], width)
        else:
            self._lines = view.draw(width, height - 1, notes)
        prompt, arrows = self.plain(prompt), view.takes_up_and_down
        goes_back = self._is_covering or self.shows_help or self._escape is not None
        self._post(Frame(self._lines, prompt, view.keys_hint, arrows, goes_back, words))
