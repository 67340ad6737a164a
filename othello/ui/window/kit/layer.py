"""A layer of the window: state, a list of widgets, a `draw`, and hooks for input."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from pygame import FRect

from othello.ui.window.kit.canvas import Canvas
from othello.ui.window.kit.layout import Point
from othello.ui.window.kit.scrolling import Scroller
from othello.ui.window.kit.theme import HEADER, PAD, Theme
from othello.ui.window.kit.widgets import Widget


class Host(Protocol):
    """The stack of layers, as one of them sees it."""

    now: Callable[[], float]

    @property
    def size(self) -> Point: ...

    @property
    def theme(self) -> Theme: ...

    @property
    def mouse(self) -> Point | None:
        """`None` outside the window, and while a menu or a question has the mouse."""

    @property
    def screens(self) -> Sequence[Layer]: ...

    @property
    def page(self) -> Layer:
        """The top layer that fills the window."""

    def canvas(self) -> Canvas:
        """A layout may use it to measure text."""

    def push(self, screen: Layer) -> None: ...

    def pop(self) -> None: ...

    def notify(self, message: str, *, warning: bool = False) -> None:
        """Show a message in the header for a while."""

    def focus(self, name: str) -> None:
        """Give the keyboard to a widget of the top layer, or to none."""


class Layer:
    """Input goes to the widgets first, then to these hooks. A frame is drawn after any input."""

    arrows_move_focus = False  # for forms: Up and Down go from control to control
    floating = False  # a menu or question, drawn over the screen beneath it

    def __init__(self, app: Host) -> None:
        self.app = app

    @property
    def body(self) -> FRect:
        """The window below the header, less its margins."""
        width, height = self.app.size
        return FRect(PAD, HEADER, width - 2 * PAD, height - HEADER - PAD)

    @property
    def aside(self) -> FRect | None:
        """A side panel, if there is one. Questions go there, to leave the rest in view."""
        return None

    def enter(self) -> None:
        """The screen has come to the top: newly opened, or uncovered."""

    def leave(self) -> None:
        """The screen is covered or closed, or the window is closing: stop work, and save."""

    def update(self) -> bool:
        """Let time pass, about sixty times a second. True if it needs drawing again."""
        return False

    def widgets(self) -> list[Widget]:
        """The controls as they are now. They are drawn after `draw`."""
        return []

    def scrollers(self) -> list[Scroller]:
        """The lists on show. Their bars, and the wheel over them, work without any hook."""
        return []

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Actions whose keys work although no widget here has them."""
        return {}

    def refusals(self) -> dict[str, str]:
        """Actions that would be among the `shortcuts` but are not possible now, and why not."""
        return {}

    def draw(self, canvas: Canvas) -> None:
        """Draw, and change nothing."""

    def back(self) -> None:
        self.app.pop()

    def interrupt(self, key: str) -> bool:
        """Every key, and every press (as ""), comes here first. True uses a key up."""
        return False

    def key(self, name: str) -> bool:
        """A key that no focused widget took, before any binding is tried. True if it was used."""
        return False

    def press(self, point: Point, button: int) -> None:
        """A mouse button went down away from every widget: 1 is the left and 3 the right."""

    def drag(self, point: Point, moved: Point) -> None:
        """The mouse moved after such a press."""

    def release(self, point: Point) -> None:
        """The button came up after such a press."""

    def wheel(self, point: Point, amount: float) -> None:
        """The wheel turned away from every list. Positive is away from the user."""
        for scroller in self.scrollers():
            scroller.wheel(amount)

    def paste(self, text: str) -> bool:
        """True if the layer took the text."""
        return False

    def drop(self, path: Path) -> bool:
        """True if the layer took the file."""
        return False
