"""Textual's side of the full screen: it shows the frames that it is sent, and has the prompt."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Region
from textual.strip import Strip
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Label

from othello.app.services import Services
from othello.ui.terminal.output import Output
from othello.ui.terminal.screen.layout import Block
from othello.ui.terminal.screen.output import Event, Frame, ScreenOutput
from othello.ui.terminal.screen.session import ScreenCommands, ScreenSession

_GRACE = 2  # seconds for an orderly end
_LONGEST_LINE = 10_000  # characters
_ROOM_TO_TYPE = 16  # columns


class Stage(Widget, can_focus=True):
    """Everything above the prompt. While it has the focus, keys are not letters."""

    FOCUS_ON_CLICK = False
    ALLOW_SELECT = False

    def __init__(self, send: Callable[[Event], None]) -> None:
        super().__init__()
        self.lines: Block = []
        self._send = send

    def show(self, lines: Block) -> None:
        """Only the lines that have changed are sent to the terminal."""
        before, self.lines = self.lines, lines
        for y in range(max(len(before), len(lines))):
            if before[y : y + 1] != lines[y : y + 1]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        strip = Strip(self.lines[y] if y < len(self.lines) else [])
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        self._send(Event("click", x=event.x, y=event.y))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._send(Event("point", x=event.x, y=event.y))

    def on_mouse_scroll_up(self) -> None:
        self._send(Event("key", "pageup"))

    def on_mouse_scroll_down(self) -> None:
        self._send(Event("key", "pagedown"))


class OthelloApp(App[None]):
    """`play` runs the commands, in a thread. When it returns or fails, the screen is given back."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Stage { height: 1fr; }
    Horizontal { height: 1; }
    #prompt { text-style: bold; }
    #hint { text-style: dim; }
    Input, Input:focus { width: 1fr; background: ansi_default; background-tint: transparent; }
    Input > .input--cursor { color: ansi_default; background: ansi_default; text-style: reverse; }
    Input > .input--suggestion { color: ansi_default; text-style: dim; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "leave", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
        *(
            Binding(key, f"special('{key}')", priority=True)
            for key in ("escape", "tab", "up", "down", "pageup", "pagedown")
        ),
    ]

    def __init__(
        self, services: Services, seed: int | None, play: Callable[[ScreenCommands], object]
    ) -> None:
        self.output = ScreenOutput(services, partial(self.call_later, self._show))
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # which, in spite of its name, leaves the terminal's colours alone
        self.session = ScreenSession(self.output, services, seed)
        self.commands = ScreenCommands(self.session)
        self.output.commands = [*self.commands.names, "quit"]
        self.failure: BaseException | None = None
        self.thread = threading.Thread(target=self._run, args=(play,), daemon=True)
        self.stage = Stage(self.output.events.put)
        self.input = Input(compact=True, max_length=_LONGEST_LINE)
        self.input.cursor_blink = self.input.select_on_focus = False
        self.prompt, self._hint = Label(id="prompt"), Label(id="hint")
        self._frame: Frame | None = None
        self._history: list[str] = []
        self._back = 0  # lines back in the history

    def compose(self) -> ComposeResult:
        yield self.stage
        yield Horizontal(self.prompt, self.input, self._hint)

    def on_mount(self) -> None:
        # Textual's stand-in for standard error has no descriptor, and starting a worker needs one.
        sys.stderr.fileno = lambda: 2  # type: ignore[method-assign]
        self.input.focus()
        self.output.console.size = self.size
        self.thread.start()

    def _run(self, play: Callable[[ScreenCommands], object]) -> None:
        try:
            play(self.commands)
            self.session.controller.suspend()
        except BaseException as error:  # it is raised again once the terminal is as it was
            self.failure = error
        self.call_later(self.exit)

    def _show(self, frame: Frame) -> None:
        before, self._frame = self._frame, frame
        self.stage.show(frame.lines)
        self.input.suggester = SuggestFromList(frame.words, case_sensitive=False)
        if before and frame.goes_back and not before.goes_back:
            self._take_keys(False)  # a review or a puzzle offers words to type
        elif before is None or _bottom_line(before) != _bottom_line(frame):
            self._show_prompt()

    def on_resize(self, event: events.Resize) -> None:
        self.output.events.put(Event("resize", "", *event.size))
        self._show_prompt()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.output.events.put(Event("line", event.value))
        self._history += [event.value] * bool(event.value.strip())
        self.input.value, self._back = "", 0

    def on_key(self, event: events.Key) -> None:
        if self.focused is not self.stage:
            if event.key in ("left", "right") and not self.input.value:
                self._take_keys(True)
                self.output.events.put(Event("key", event.key))
        elif event.character == ":":
            self._take_keys(False)
        else:
            name = event.is_printable and event.key != "space" and event.character
            shifted = f"shift+{name.lower()}" if name and name.isupper() else name
            self.output.events.put(Event("key", shifted or event.key))

    def action_special(self, key: str) -> None:
        """The keys that mean one thing to the prompt and another to the view."""
        typing, typed = self.focused is self.input, self.input.value
        if key == "escape" and self._frame and self._frame.goes_back:
            self._take_keys(False)  # so that what is typed next is never taken for shortcuts
            self.output.events.put(Event("key", key))
        elif key == "escape":
            self._take_keys(typing)
        elif key == "tab" and typing:
            words = self._frame.words if self._frame and typed else ()
            self._type(next((word for word in words if word.startswith(typed.lower())), typed))
        elif typing and key in ("up", "down") and not self._view_takes_arrows():
            self._back = min(max(self._back + (1 if key == "up" else -1), 0), len(self._history))
            self._type(self._history[-self._back] if self._back else "")
        else:
            self.output.events.put(Event("key", key))

    def action_leave(self) -> None:
        self.output.events.put(Event("quit"))

    def _view_takes_arrows(self) -> bool:
        return bool(self._frame and self._frame.takes_up_and_down and not self.input.value)

    def _type(self, text: str) -> None:
        self.input.value, self.input.cursor_position = text, len(text)

    def _take_keys(self, wanted: bool) -> None:
        self.set_focus(self.stage if wanted else self.input)
        self._show_prompt()

    def _show_prompt(self) -> None:
        """A question needs letters, so it takes the keyboard back."""
        if (frame := self._frame) is None:
            return
        asking = frame.prompt.endswith("]> ")
        if asking:
            self.set_focus(self.input)
        keys = self.focused is self.stage
        escape = "Esc goes back" if frame.goes_back else "Esc to type" if keys else "Esc for keys"
        if keys:
            prompt, hint = "", f"{frame.keys_hint}  {'Press : to type  ' * frame.goes_back}{escape}"
        else:
            prompt, room = frame.prompt, self.size.width - len(frame.prompt) - _ROOM_TO_TYPE
            hints = f"Tab completes  {escape}  ? help" * (not asking), escape * frame.goes_back
            hint = next((each for each in hints if 0 < len(each) < room), "")
        self.prompt.update(Text(prompt[-max(10, self.size.width - 12) :]))
        self._hint.update(Text(hint))


def _bottom_line(frame: Frame) -> tuple[str, str, bool]:
    return frame.prompt, frame.keys_hint, frame.goes_back


def run_full_screen(
    services: Services, seed: int | None, play: Callable[[ScreenCommands], object]
) -> int:
    """Returns the exit status, or raises what `play` did, with the terminal as it was."""
    if not os.environ.get("NO_COLOR"):  # an empty one asks for nothing, but Textual would heed it
        os.environ.pop("NO_COLOR", None)
    app = OthelloApp(services, seed, play)

    def end_without_a_terminal() -> None:
        """Textual can wait for ever to write to one that has gone. The game is saved first."""
        app.action_leave()
        app.thread.join()
        time.sleep(_GRACE)
        os._exit(0)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: app.action_leave())
    if sys.platform != "win32":
        hang_up = partial(threading.Thread, target=end_without_a_terminal, daemon=True)
        signal.signal(signal.SIGHUP, lambda *_: hang_up().start())
    try:
        app.run()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        app.action_leave()
        if app.thread.is_alive():
            app.thread.join()
    status = app.session.take_leave(Output())
    if app.failure:
        raise app.failure
    return status
